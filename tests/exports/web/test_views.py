"""What the web page is given, which needs no browser."""

from pathlib import Path

import pytest

from critprint.products.system_pages import SystemPages
from critprint.products.web.views import system_view
from critprint.systems import SYSTEMS
from critprint.systems.horowitz import pages


def test_a_system_that_says_nothing_of_the_web_still_gets_its_charts(tables, monkeypatch):
    monkeypatch.setattr(
        pages, "PAGES", pages.PAGES._replace(web=SystemPages._field_defaults["web"])
    )
    view = system_view(tables.ruleset("horowitz"), tables.conditions)
    names = ["horowitz-crit", "horowitz-fumble"]
    assert [it.name for it in view.charts] == [it.choices[0].chart for it in view.checks] == names


def test_pictures_are_left_out_aloud(cli, write):
    ran = cli("export", "web", write("own.csv", "title,text,image\nA,Ouch.,a.png\n"))
    assert ran.status == 0
    assert "pictures are left off" in ran.err


def test_other_targets_need_a_name(cli):
    assert "Name a deck" in cli.fails(2, "export", "png")


def test_the_mark_on_our_rulings_is_explained_once(cli):
    cli.ok("export", "web", "critgen")
    assert Path("output/web/index.html").read_text("utf-8").count("† our ruling") == 1


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_groups_notes_are_among_the_rules(cli, house, system):
    data = house(f"{system}.toml", "notes = []", 'notes = ["Fumble <once>."]')
    cli.ok("export", "web", system, *data)
    page = Path("output/web/index.html").read_text("utf-8")
    assert "<b>House rule</b> Fumble &lt;once&gt;." in page
