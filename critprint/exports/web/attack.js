// From the set-up to the attack that is made. Everything here depends on the set-up alone.

// As Situation.between and Ruleset.with_shared_rulings: all that a system needs to know.
function situationOf(tab, setup) {
  const hero = changedHero(heroOf(setup), setup);
  const turn = turnOf(setup);
  const { weapon, number, place } = turn.current;
  const isDealt = (extra) => (number === 1 || !extra.first_only) && isExtraOn(extra, weapon, setup);
  const sizesLarger = DATA.sizes.indexOf(hero.size) - DATA.sizes.indexOf(setup.targetSize);
  const chosenType = setup.types[place];
  return {
    attack: { ...weapon, extra: weapon.extra.filter(isDealt) },
    turn,
    bonus: turn.current.bonus,
    ac: weapon.touch ? setup.touchAc : setup.ac,
    ownAc: hero.ac,
    level: hero.level,
    types: chosenType ? [chosenType] : weapon.types,
    sizesLarger,
    canFumble: !tab.only_first_attack_fumbles || (turn.isFirst && !setup.later),
    options: setup.options,
    tables: tab.tables,
    lacks: {
      target: -sizesLarger >= DATA.too_small_to_move ? ["force"] : [],
      attacker: weapon.kind === "magic" ? [...hero.lacks, "weapon"] : hero.lacks,
    },
  };
}

// A hero on the page, or else one with just the weapon that was typed in.
function heroOf(setup) {
  if (DATA.heroes[setup.hero]) return DATA.heroes[setup.hero];
  return {
    size: setup.size,
    level: setup.level,
    ac: setup.ownAc,
    lacks: [],
    attacks: [typedWeapon(setup)],
    full_attacks: [{ name: "", places: [0] }],
    choices: DATA.typed.choices,
  };
}

// The weapon of a player whose hero is not on the page, from the figures in the set-up.
function typedWeapon(setup) {
  const { threat, multiplier, kind, misfire } = setup;
  const extra = parseDice(setup.extra);
  return {
    ...DATA.blank_attack,
    ...{ threat, multiplier, kind, misfire },
    bonuses: parseBonuses(setup.bonuses) ?? [0],
    damage: parseDice(setup.damage),
    extra: extra ? [{ dice: extra, label: "extra", multiplier: 1 }] : [],
    confirm_bonus: setup.confirmBonus ?? 0,
    types: kind === "magic" ? ["magic"] : [],
    natural: kind === "natural",
    stances: DATA.typed.stances[kind],
    ability_use: { aim: "str", strength_share: DATA.typed.strength_shares[setup.hands] },
  };
}

// The hero with the size and AC that the stances give, whichever weapon is in hand.
function changedHero(hero, setup) {
  const taken = hero.choices.filter((choice) => setup.stances.includes(choice.name));
  const grown = DATA.sizes.indexOf(hero.size) + stacked(taken, "size");
  return {
    ...hero,
    size: DATA.sizes[Math.min(Math.max(grown, 0), DATA.sizes.length - 1)],
    ac: hero.ac === null ? null : hero.ac + stacked(taken, "ac"),
  };
}

// The hero's weapon at `place`, under each stance that is on and that fits it.
function changedWeapon(hero, place, setup) {
  const plain = hero.attacks[place];
  const stances = setup.stances.map((name) => stanceFor(plain, name)).filter(Boolean);
  const buffed = withBonus(plain, setup.plusHit ?? 0, setup.plusDamage ?? 0);
  return inStances(buffed, stances);
}

// What one of the hero's choices comes to for a weapon, if it fits. Its row may spell it otherwise.
function stanceFor(weapon, choiceName) {
  return weapon.stances.find((stance) => (stance.choice ?? stance.name) === choiceName);
}

// Every attack of the chosen full attack, and which of them is being made.
// On a charge or a Vital Strike, they are the weapons to choose one attack from.
function turnOf(setup) {
  const hero = heroOf(setup);
  const { places } = hero.full_attacks[setup.fullAttack];
  const weapons = places.map((place) => changedWeapon(hero, place, setup));
  const swings = weapons.flatMap((weapon, index) => swingsOf(weapon, places[index]));
  const isSingle = weapons.some((weapon) => weapon.isSingle);

  // A stance may have taken the chosen attack away. The weapon's first then stands in for it.
  const ofWeapon = swings.filter((swing) => swing.place === setup.swing?.place);
  const current = ofWeapon.find(({ key }) => key === setup.swing.key) ?? ofWeapon[0] ?? swings[0];
  const next = isSingle ? undefined : swings[swings.indexOf(current) + 1];
  const isFirst = isSingle || current === swings[0];
  const hasSeveralWeapons = weapons.length > 1 || weapons[0].count > 1;
  return { weapons, swings, current, next, isSingle, isFirst, hasSeveralWeapons };
}

// As Attack.swings. Hasted, two claws give the numbers 1, 2 and 2: only one claw attacks twice.
// A swing's key stays the same when a buff such as Haste adds attacks before it.
function swingsOf(weapon, place) {
  const { addedAttacks, bonuses, count } = weapon;
  const swings = [];
  for (const copy of range(1, count)) {
    const name = count > 1 ? `${weapon.name} (${copy} of ${count})` : weapon.name;
    const numbers = range(copy === 1 ? 1 : addedAttacks + 1, bonuses.length);
    for (const [index, number] of numbers.entries()) {
      const isAdded = copy === 1 && index > 0 && index <= addedAttacks;
      const ownNumber = index === 0 ? 1 : number - addedAttacks;
      const key = isAdded ? `added ${index}` : `copy ${copy}, attack ${ownNumber}`;
      swings.push({ weapon, place, key, name, number, bonus: bonuses[number - 1] });
    }
  }
  return swings;
}

// Whether extra dice are dealt. A stat block's sneak attack needs flanking, until the player says
// otherwise.
function isExtraOn(extra, weapon, setup) {
  if (!extra.precision) return true;
  const isFlanking = weapon.active.some((stance) => stance.precision);
  return setup.precision ?? (!extra.conditional || isFlanking);
}
