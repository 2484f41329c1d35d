"""The manual's examples work as written, in order, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(````?)(\w+) ?(\S*)\n(.*?)^\1$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https:)([^)#]*)#?([^)]*)\)")


def apply_diff(path, diff):
    def side(sign):
        return "".join(line[1:] for line in diff.splitlines(keepends=True) if line[0] == sign)

    text = path.read_text(encoding="utf-8")
    assert side("-") in text
    path.write_text(text.replace(side("-"), side("+")), encoding="utf-8")


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if b"```console" in page.read_bytes()],
    ids=lambda page: page.name,
)
def test_examples_run_and_say_what_the_page_shows(cli, write, page):
    for _fence, language, name, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "diff":
            apply_diff(Path(name), body)
        elif name:
            write(name, body)
            if not name.endswith(".toml"):
                cli.ok("check", name)
        elif language == "python":
            exec(body, {})
        elif language == "console":
            for example in body.split("$ critprint ")[1:]:
                command, *shown = example.splitlines()
                said = cli.ok(*shlex.split(command)).replace("\\", "/")
                assert [line for line in shown if line not in said] == []


def links():
    """Each link's file, and its anchor if it has one."""
    return [
        ((page.parent / file if file else page).resolve(), anchor)
        for page in PAGES
        for file, anchor in LINK.findall(page.read_text(encoding="utf-8"))
    ]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_links_lead_to_a_file_and_a_heading():
    assert len(links()) > 20
    assert [file for file, _ in links() if not file.exists()] == []
    assert [anchor for file, anchor in links() if anchor and anchor not in anchors(file)] == []


def test_every_page_and_picture_is_linked():
    docs = ROOT.resolve() / "docs"
    kept = {*docs.glob("*.md"), *docs.glob("ready/*"), *docs.glob("pictures/*")}
    assert kept - {file for file, _ in links()} == set()
