import pytest


@pytest.fixture
def samples(cli):
    cli.ok("init", "house")


def test_a_foe_s_defenses(cli, samples):
    light, varga = cli.json("check", "house/foes.txt", "--who", "marsh,varga")["characters"]
    assert {key: light[key] for key in ("ac", "touch_ac", "hp", "cr", "type", "saves")} == {
        "ac": 18,
        "touch_ac": 18,
        "hp": 45,
        "cr": "5",
        "type": "undead",
        "saves": {"fortitude": 5, "reflex": 6, "will": 6},
    }
    assert light["crit_immune"] and light["precision_immune"] and light["incorporeal"]
    assert "bleed" in light["immunities"]
    assert (varga["fortification"], varga["attacks"][0]["confirm_bonus"]) == (25, 4)
    assert (
        "Medium humanoid, CR 8\n  AC 22, touch 11, hp 81, Fort +9, Ref +5, Will +5\n  25% fortif"
    ) in cli.ok("check", "house/foes.txt")


def test_stances_and_critical_dice(cli, write):
    party = write("party.csv", "name,attack,stances\nAl,icy burst axe +9 (1d8/x3),Rage +2/+3")
    [al] = cli.json("check", party)["characters"]
    assert (al["ac"], al["attacks"][0]["on_critical"]) == (None, ["2d10"])
    assert al["attacks"][0]["stances"] == [{"name": "Rage", "hit": 2, "damage": 3}]


def test_the_core_rules_may_be_house_ruled(cli, samples, house):
    data = house("core.toml", "light = 25", "light = 30")
    [varga] = cli.json("check", "house/foes.txt", "--who", "varga", *data)["characters"]
    assert varga["fortification"] == 30
    data = house("core.toml", 'swarm.immune = ["critical hits"]', 'swarm.immune = ["criticals"]')
    assert "traits.swarm: unknown immunity 'criticals'" in cli.fails(1, "check", *data)
