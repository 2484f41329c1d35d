import html
from itertools import pairwise
from pathlib import Path

import pytest
from exported import read_json


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("horowitz-crit", 1),
        ("horowitz-fumble", 1),
        ("crit", 4),
        ("fumble", 4),
        ("wounds", 12),
        ("mishaps", 4),
    ],
)
def test_foundry_tables_have_no_gaps_and_the_resolvers_text(cli, name, files):
    cli.ok("export", "foundry", name, "-o", "out")
    entries = cli.json("show", name)["entries"]
    paths, found = list(Path("out").iterdir()), 0
    assert len(paths) == files
    for path in paths:
        table = read_json(path)
        assert table["_stats"] == {"coreVersion": "12.324"}
        ranges = [it["range"] for it in table["results"]]
        assert all(b[0] == a[1] + 1 for a, b in pairwise(ranges))
        column = [
            it
            for it in entries
            if path.stem == "-".join(filter(None, [name, it.get("type"), it.get("tier")]))
        ]
        if name.startswith("horowitz"):
            column.reverse()
            assert [it["high"] for it in column[:-1]] == [high for _, high in ranges[:-1]]
            assert ranges[0][0] < -2000 < 2000 < ranges[-1][1]
        else:
            assert (ranges[0][0], table["formula"]) == (1, f"1d{len(column)}")
        for result, entry in zip(table["results"], column, strict=True):
            assert html.unescape(result["text"]).endswith(entry["text"])
            assert result["weight"] >= 1
            found += 1
    assert found == len(entries)
