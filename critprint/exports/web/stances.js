// What stances do to one weapon, step for step as in model/attack.py and model/abilities.py.
// Python has already worked each stance out for the weapon. This only puts them together.

// As Attack.plus: a bonus that the player types in.
function withBonus(attack, hit, damage) {
  return {
    ...attack,
    bonuses: attack.bonuses.map((bonus) => bonus + hit),
    damage: attack.damage && added(attack.damage, flat(damage)),
  };
}

// As Attack.in_stances. The attack's figures count no stance yet, not even its `active` ones.
function inStances(plain, stances) {
  const active = [...plain.active, ...stances].map((stance) => ({
    ...DATA.blank_stance,
    ...stance,
  }));
  const counted = compatibleStances(active);
  const isSingle = counted.some(allowsOneAttack);
  const strength = stacked(counted, "strength");
  const dexterity = stacked(counted, "dexterity");
  const use = { ...DATA.blank_ability_use, ...plain.ability_use };

  const addedAttacks = isSingle ? 0 : stacked(counted, "attacks");
  const bonuses = bonusesIn(counted, plain, hitChange(use, strength, dexterity));
  const damage = damageIn(counted, plain, damageChange(use, strength, dexterity));
  return {
    ...plain,
    bonuses: isSingle ? bonuses.slice(0, 1) : bonuses,
    damage,
    count: isSingle ? 1 : plain.count,
    threat: Math.min(plain.threat, ...counted.map((stance) => stance.threat)),
    critical_effects: [...plain.critical_effects, ...criticalEffectsOf(counted)],
    extra: [...plain.extra, ...stanceDice(damage, plain, counted)],
    active,
    addedAttacks,
    isSingle,
  };
}

// A plain attack's bonuses in these stances, whose ability scores add `byScores`.
function bonusesIn(stances, plain, byScores) {
  const hit = stacked(stances, "hit") + byScores;
  const [first, ...later] = plain.bonuses.map((bonus) => bonus + hit);
  const addedAttacks = Array(stacked(stances, "attacks")).fill(first);
  // Furious Focus spares the very first attack the penalty of Power Attack.
  const sparedNames = stances.map((stance) => stance.spares);
  const spared = stances.filter((stance) => sparedNames.includes(stance.rule_name || stance.name));
  const sparedPenalty = sum(spared.map((stance) => stance.hit));
  return [first - sparedPenalty, ...addedAttacks, ...later];
}

// A plain attack's damage in these stances, whose ability scores add `byScores`.
function damageIn(stances, plain, byScores) {
  if (!plain.damage) return null;
  const bonus = stacked(stances, "damage") + byScores;
  const resized = stances.map((stance) => stance.resized_dice).filter(Boolean);
  const largest = greatest(resized, mean) ?? plain.damage;
  return { groups: largest.groups, modifier: plain.damage.modifier + bonus };
}

// What these stances add to a critical hit. An effect that several bring counts once.
function criticalEffectsOf(stances) {
  const effects = stances.flatMap((stance) => stance.critical_effects);
  return [...new Map(effects.map((effect) => [effect.name, effect])).values()];
}

const allowsOneAttack = (stance) => stance.single || stance.weapon_dice > 0;

// A charge rules out Vital Strike, and a single attack rules out what needs a full attack.
function compatibleStances(stances) {
  let counted = stances;
  if (counted.some((stance) => stance.charge)) {
    counted = counted.filter((stance) => !stance.weapon_dice);
  }
  if (counted.some(allowsOneAttack)) {
    counted = counted.filter((stance) => !stance.full_attack && !stance.second_arrow);
  }
  return counted;
}

// The sum of one figure. Of stances of one type, only the best bonus and the worst penalty count.
function stacked(stances, figure) {
  let total = 0;
  for (const type of new Set(stances.map((stance) => stance.type))) {
    const ofType = stances.filter((stance) => stance.type === type);
    const figures = ofType.map((stance) => stance[figure] ?? 0);
    total += type ? Math.max(0, ...figures) + Math.min(0, ...figures) : sum(figures);
  }
  return total;
}

// The first of the items that measure the most, or undefined if there are none.
function greatest(items, measure) {
  const most = Math.max(...items.map(measure));
  return items.find((item) => measure(item) === most);
}

// The dice that stances add beside the weapon's `damage`. A critical multiplies none.
function stanceDice(damage, plain, stances) {
  if (!damage) return [];
  const likeTheWeapon = (dice, label) => ({
    dice,
    label,
    multiplier: 1,
    nonlethal: plain.nonlethal,
  });
  const extras = bestExtraDice(stances);

  const manyshot = stances.find((stance) => stance.second_arrow);
  if (manyshot) {
    const arrow = likeTheWeapon(damage, manyshot.name);
    extras.push(...secondArrow(arrow, [...plain.extra, ...extras]));
  }

  const vitalStrike = greatest(stances, (stance) => stance.weapon_dice);
  if (vitalStrike?.weapon_dice && damage.groups.length) {
    const dice = times({ ...damage, modifier: 0 }, vitalStrike.weapon_dice);
    extras.push(likeTheWeapon(dice, vitalStrike.name));
  }

  const charge = greatest(stances, (stance) => stance.multiples);
  if (charge?.multiples) extras.push(likeTheWeapon(times(damage, charge.multiples), charge.name));
  return extras;
}

// The stances' own extra dice, such as Bane's. Of one type, only the best count.
function bestExtraDice(stances) {
  const bestByType = new Map();
  for (const stance of stances.filter((stance) => stance.extra_dice)) {
    const type = stance.type || stance.name;
    const best = bestByType.get(type);
    const isBetter = !best || mean(stance.extra_dice.dice) > mean(best.dice);
    if (isBetter) bestByType.set(type, stance.extra_dice);
  }
  return [...bestByType.values()];
}

// The dice of a second arrow, given the arrow's own and the extra dice of the first.
function secondArrow(arrow, extras) {
  const parts = [arrow];
  for (const { dice, label, nonlethal, is_once_only } of extras) {
    if (is_once_only) continue;
    parts.push({ ...arrow, dice, label: `${label} (${arrow.label})`.trim(), nonlethal });
  }
  return parts.map((part) => ({ ...part, first_only: true }));
}

// Ability scores. A score is null where it is unknown.

const abilityModifier = (score) => Math.floor((score - 10) / 2);
const changedScore = (score, change) => Math.max(1, score + change);

function modifierChange(score, change) {
  const before = score ?? DATA.assumed_score;
  return abilityModifier(changedScore(before, change)) - abilityModifier(before);
}

// What the attack roll gains when the two scores change by so much.
function hitChange(use, strengthChange, dexterityChange) {
  const byStrength = modifierChange(use.strength, strengthChange);
  const byDexterity = modifierChange(use.dexterity, dexterityChange);
  if (use.aim === "str") return byStrength;
  if (use.aim === "dex" || use.strength === null || use.dexterity === null) return byDexterity;
  const strength = abilityModifier(use.strength);
  const dexterity = abilityModifier(use.dexterity);
  return Math.max(strength + byStrength, dexterity + byDexterity) - Math.max(strength, dexterity);
}

// What the damage gains. The share is taken of the whole bonus, and rounded once.
function damageChange(use, strengthChange, dexterityChange) {
  const strength = use.strength ?? DATA.assumed_score;
  const dexterity = use.dexterity ?? DATA.assumed_score;
  const dexterityDamage = (score) => Math.trunc(abilityModifier(score) * use.dexterity_share);
  const after =
    strengthDamage(use, changedScore(strength, strengthChange)) +
    dexterityDamage(changedScore(dexterity, dexterityChange));
  return after - strengthDamage(use, strength) - dexterityDamage(dexterity);
}

// What this Strength score adds to the damage. A penalty always counts in full.
function strengthDamage(use, score) {
  const bonus = Math.min(abilityModifier(score), use.strength_rating ?? Infinity);
  return bonus < 0 && use.strength_share ? bonus : Math.trunc(bonus * use.strength_share);
}
