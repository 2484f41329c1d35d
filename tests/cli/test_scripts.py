"""Text in a script that the press cannot set is never blamed on the fonts."""

from pathlib import Path


def test_a_card_in_hindi_is_not_told_to_try_another_font(cli):
    Path("deck.csv").write_text("title,text\nघाव,Bleed 1.\n", "utf-8")
    refusal = cli("deck", "deck.csv")
    assert refusal.status == 1
    assert "would print wrongly in any font" in refusal.err
    assert "--font" not in refusal.err


def test_a_name_in_hindi_is_not_told_to_try_another_font(cli):
    Path("party.csv").write_text("name,attack\nAsha आशा,club +1 (1d6)\n", "utf-8")
    printed = cli("handouts", "party.csv")
    assert printed.status == 0
    assert "is printed as 'Asha', as its script would print wrongly in any font" in printed.err
    assert "--font" not in printed.err
