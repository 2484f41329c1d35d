"""The answer of `check` for a party, whose `characters` are made only when they are read."""

import json
import pickle

import pytest

import critprint


def test_the_text_makes_no_characters(monkeypatch):
    monkeypatch.delattr("critprint.answers.check.character")
    assert str(critprint.check("wolf")).endswith("\n1 character, 1 attack.")


def test_it_is_its_json_and_is_frozen(cli):
    checked = critprint.check("wolf")
    assert json.loads(json.dumps(checked, default=dict)) == cli.json("check", "wolf")
    assert (list(checked), checked.cards) == (["characters"], None)
    assert checked.characters is checked["characters"]
    assert repr(checked).startswith("Checked({'characters': (Character(")
    with pytest.raises(AttributeError):
        checked.characters = ()


def test_it_can_be_pickled_before_it_is_read():
    checked = critprint.check("wolf")
    copy = pickle.loads(pickle.dumps(checked))
    assert (copy, str(copy)) == (checked, str(checked))
    assert str(copy.characters[0]).startswith("Wolf, Medium animal, CR 1")
