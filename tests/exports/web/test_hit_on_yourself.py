"""The phone page and `roll` ask alike for an effect roll against an AC that they lack."""

REQUEST = "Critical Smash on yourself: roll d20+29 − your own AC"


def test_both_ask_for_the_same_roll(cli, phone, write):
    party = write("party.csv", "name,attack\nAda,longsword +9 (1d8+5)\n")
    page = phone("horowitz", "--party", party)
    page.set(ac=18)
    page.dice(1, 1, 14)  # a Catastrophe, whose row 5 is a Critical Smash on yourself
    assert f"{REQUEST} for its effect." in page.shown("li.remark")

    rolled = cli.json("roll", "horowitz", "Ada", "--party", party, "--ac", 18, "--d20", "1,1,14")
    assert rolled["notes"] == [f"{REQUEST} on horowitz-crit, or give --own-ac."]
