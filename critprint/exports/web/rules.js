// The rules that every system shares, as in critprint/rules/. Nothing here touches the page.
// A result depends only on the set-up and the answers so far, and every number comes from DATA.

const RESOLVERS = {}; // by system: (its numbers, situation, source) => outcome

// Asking

const VERDICT = "verdict on "; // and a total: the key of the GM's answer

// Runs `resolve` on the answers so far. It gives the outcome, or else the next question.
function settle(resolve, answers) {
  const source = new Source(answers);
  try {
    return { outcome: { reached: [], notes: [], ...resolve(source) }, source };
  } catch (question) {
    if (question instanceof Error) throw question;
    return { question, source };
  }
}

// Answers are kept by their question's name, so a change of set-up never moves one to another die.
class Source {
  constructor(answers) {
    this.answers = answers;
    this.asked = []; // the name of each question that has been answered so far
    this.working = []; // each line's label and text
  }

  // The answer to a question. One that has no answer yet is thrown, and `settle` catches it.
  ask(question) {
    const count = this.asked.filter((name) => name === question.name).length;
    const key = question.key ?? `${question.name} #${count + 1}`;
    if (!(key in this.answers)) throw { ...question, key };
    this.asked.push(question.name);
    return this.answers[key];
  }

  // Whether the GM says that this total hits. What was said of another total may already tell.
  hits(total, name, lead) {
    for (const [key, verdict] of Object.entries(this.answers)) {
      if (!key.startsWith(VERDICT)) continue;
      const told = Number(key.slice(VERDICT.length));
      if (verdict === "hit" && total >= told) return true;
      if (verdict === "miss" && total <= told) return false;
    }
    return this.ask({ name, choices: ["hit", "miss"], lead, key: VERDICT + total }) === "hit";
  }

  // Asks for a roll of the dice, and asks again while its total is in `rerolled`.
  die(name, { dice = die(20), low = minimum(dice), high = maximum(dice), rerolled = [] } = {}) {
    for (;;) {
      const face = this.ask({ name, dice, low, high, rerolled });
      if (!rerolled.includes(face)) return face;
      this.report(name, say(DATA.sentences.roll_again, { face }));
    }
  }

  // Asks for one of the choices. The answer holds only for the figures that the lead calls out.
  choice(name, choices, lead = "") {
    return this.ask({ name, choices, lead, key: `${name} ${lead}` });
  }

  report(label, working) {
    this.working.push([label, working]);
  }
}

// Hitting

// Whether an attack roll hits. Without the AC, the GM is asked unless an earlier answer tells.
function succeeds(face, bonus, { ac }, source, { supposing = false } = {}) {
  const total = face + bonus;
  if (face === 20 || face === 1) return face === 20;
  if (ac !== null) return total >= ac;
  const lead = supposing
    ? say(DATA.sentences.ask_the_gm, { face })
    : say(DATA.sentences.call_out, { total: minus(total) });
  const name = `${supposing ? "Would" : "Does"} ${minus(total)} hit?`;
  return source.hits(total, name, lead);
}

function rollAttack(situation, source) {
  const face = source.die("Attack d20");
  const swing = swingOf(face, situation, source);
  source.report("Attack d20", `${checkText(face, situation.bonus)}: ${swing}`);
  return { face, swing };
}

function swingOf(face, situation, source) {
  if (face <= situation.attack.misfire) return "misfire";
  if (face === 1 && situation.canFumble) return "natural 1";
  if (!succeeds(face, situation.bonus, situation, source)) return "miss";
  return face >= situation.attack.threat ? "threat" : "hit";
}

// A hit or a miss with nothing more to it.
function ordinary(swing) {
  if (swing === "hit") return { category: "hit", damage: DATA.normal_damage };
  return { category: "miss", notes: swing === "misfire" ? [DATA.sentences.misfire] : [] };
}

// Tables

const LARGEST_TYPED_TOTAL = 999;

// The attack's types of damage. If it has none and the deck needs one, the player is asked.
function damageTypes(deck, situation, source) {
  if (situation.types.length || !deck.columns[0]) return situation.types;
  return [source.choice("Which type of damage?", deck.columns).toLowerCase()];
}

// The panel for an attack of these types, the likeliest type first.
function panelFor(deck, ref, types, tier) {
  const panels = deck.entries.filter(
    (entry) => entry.ref === ref && (!tier || entry.tier === tier),
  );
  return [...types, ...DATA.any_type]
    .map((type) => panels.find((panel) => panel.type === type))
    .find(Boolean);
}

// The panels of so many different cards. One that has none for these types is blank.
function drawHand(deck, types, count, source, { tier = "", onlyFitting = false } = {}) {
  let left = deck.cards.filter((card) => !onlyFitting || panelFor(deck, card.ref, types, tier));
  const hand = [];
  while (left.length && hand.length < count) {
    const name = `${deck.id} ${onlyFitting ? types : ""} card`;
    const ref = deck.by_range
      ? rollForCard(deck, left, source)
      : source.ask({ name, deck, cards: left });
    hand.push(panelFor(deck, ref, types, tier) ?? { ref, effects: [] });
    left = left.filter((card) => card.ref !== ref);
  }
  return hand;
}

// Rolls the die of a deck whose refs are ranges, and gives the ref of one of these cards.
function rollForCard(deck, cards, source) {
  const sides = Math.max(...deck.cards.map((card) => card.span[1]));
  const cardAt = (face) => cards.find(({ span: [low, high] }) => low <= face && face <= high);
  const name = `Card d${sides}`;
  const rerolled = range(1, sides).filter((face) => !cardAt(face));
  const face = source.die(name, { dice: die(sides), rerolled });
  source.report(name, String(face));
  return cardAt(face).ref;
}

// The row of one roll, then those of its follow-ups, which never roll again themselves.
function* rollOn(table, column, plus, name, source, typed = {}) {
  const rows = table.entries.filter((entry) => entry.type === column.toLowerCase());
  const rowAt = (total) => rows.find((row) => total <= (row.span?.[1] ?? total)) ?? rows.at(-1);
  function rolled(name, limits) {
    const face = source.die(name, { dice: table.die.dice, ...limits });
    const { again } = rowAt(face + plus);
    source.report(name, checkText(face, plus) + (again ? `: roll ${again} more` : ""));
    return face + plus;
  }

  const first = rolled(name, typed);
  const { again = 0 } = rowAt(first);
  yield rowAt(first);
  const rerolled = range(1, 20).filter((face) => rowAt(face + plus).again);
  if (rerolled.length < 20) {
    for (let count = 0; count < again; count++) yield rowAt(rolled("Follow-up d20", { rerolled }));
  } else if (again) {
    source.report("Follow-up", DATA.sentences.nearest_rows);
    yield* nearestFinalRows(rows, first).slice(0, again);
  }
}

// The rows that do not roll again, with those nearest to this total first.
function nearestFinalRows(rows, total) {
  function distance({ span: [low, high] }) {
    return Math.max((low ?? total) - total, total - (high ?? total));
  }
  return rows.filter((row) => !row.again).sort((row, other) => distance(row) - distance(other));
}

// A roll on a chart, or a hand of cards, with no attack. `dial` is the modifier or the multiplier.
function drawFrom(table, column, dial, source) {
  const { cards = 1, raised_by = 0 } = table.hands?.[dial ?? 2] ?? {};
  function reached(entry) {
    const multiplier = entry.multiplier && entry.multiplier + raised_by;
    return { table, entry, multiplier, ignored: [] };
  }
  if (table.die) {
    const typed = typedLimits(table);
    const rows = rollOn(table, column, dial ?? 0, `Your ${table.die.name}`, source, typed);
    return { reached: [...rows].map(reached) };
  }
  const hand = drawHand(table, [column.toLowerCase()], cards, source, { onlyFitting: true });
  const everyTier = (entry) => table.entries.filter((other) => other.ref === entry.ref);
  const entries = hand.flatMap((panel) => (panel.tier ? everyTier(panel) : [panel]));
  return { reached: entries.map(reached), choose: hand.length > 1 };
}

// A group's own chart with an open end takes typed totals beyond its dice, at that end.
function typedLimits(table) {
  if (!table.is_own) return {};
  const spans = table.entries.map((row) => row.span).filter(Boolean);
  const limits = {};
  if (spans.some(([low]) => low === null)) limits.low = -LARGEST_TYPED_TOTAL;
  if (spans.some(([, high]) => high === null)) limits.high = LARGEST_TYPED_TOTAL;
  return limits;
}

// What an entry comes to

// The save that an entry names, if any. Its DC is `dc`, unless the entry sets one.
const statedSave = ({ save }, dc) =>
  save && { name: save.name, dc: save.dc ?? dc, escapes: save.negates };

// An entry as it reaches its victim, with the effects that cannot apply listed as `ignored`.
// If no effect is left, the entry is void.
function reach(table, entry, save, victim, situation) {
  const lacks = situation.lacks[victim];
  const needsNoSave = lacks.includes(entry.save?.name.toLowerCase()) && !entry.save.objects_too;
  const isIgnored = ({ needs = [], bearer = victim }) =>
    needsNoSave || needs.some((need) => situation.lacks[bearer].includes(need));
  const ignored = entry.effects.filter(isIgnored);
  const isLeft = (effect) => !isIgnored(effect) && effect.kind !== "multiple";
  const isVoid = ignored.length > 0 && !entry.effects.some(isLeft);
  if (save && needsNoSave) save = { ...save, saved: true };
  else if (isVoid) save = null;
  return { table, entry, victim, save, ignored, void: isVoid };
}

// The weapon's dice for this damage, then each of its extras: [{dice, label, nonlethal}].
function damageParts(damage, attack) {
  if (!attack.damage) return [];
  const fixed = flat(damage.maximums * maximum(attack.damage));
  const dice = added(times(attack.damage, damage.rolls), damage.bonus, fixed);
  const bursts = damage.critical ? attack.on_critical : [];
  const weapon = { dice, label: attack.damage_label, nonlethal: attack.nonlethal };
  return [weapon, ...asSpells(attack.extra, damage), ...bursts];
}

// As DamageDice.total: how much is of each sort, when those parts have come to these totals.
function damageSorts(parts, totals) {
  const total = Math.max(DATA.least_damage, sum(totals));
  const lethal = Math.max(0, sum(totals.filter((_, index) => !parts[index].nonlethal)));
  return { total, lethal, nonlethal: Math.max(0, total - lethal) };
}

// The extras, multiplied if this damage multiplies spells. A spellstrike's dice and a drain each
// have a multiplier of their own.
function asSpells(extras, damage) {
  return extras.map((extra) => ({
    ...extra,
    dice: times(extra.dice, damage.spell ? extra.multiplier : 1),
  }));
}

// Every amount that an entry asks to have rolled or worked out.
function* amounts({ entry, victim, ignored = [] }, { attack, level }, abilities) {
  const least = DATA.least_damage;
  const effects = entry.effects.filter((effect) => !ignored.includes(effect));
  for (const effect of effects) {
    const { kind, dice = [], damage_rolls, random_ability, levels, unit, bearer = victim } = effect;
    if (bearer === "attacker" && attack.natural && kind === "drop_weapon") continue;
    yield* dice.map((stated) => ({ dice: stated }));
    if (damage_rolls && attack.damage) {
      yield { dice: times(attack.damage, damage_rolls), label: "damage", least };
    }
    if (random_ability) yield { dice: die(abilities.length), label: "ability", faces: abilities };
    if (levels && level) {
      const amount = Math.max(least, Math.floor(levels * level));
      yield { dice: flat(amount), label: `${unit ?? ""} at level ${level}` };
    }
  }
}

// The sentences that say where an entry does not play out as it is printed.
function rulings({ entry, victim, save, ignored, void: isVoid, selfDamage }, { attack }) {
  if (save?.saved) return [say(DATA.sentences.immune, { save: save.name })];
  const names = { target: "this target", attacker: "you" };
  const said = ignored.map(({ text, bearer = victim }) =>
    say(DATA.sentences.cannot_apply, { text, victim: names[bearer] }),
  );
  if (isVoid && victim === "attacker" && !selfDamage) return [...said, DATA.sentences.plain_miss];
  const onAttacker = entry.effects.filter(({ bearer = victim }) => bearer === "attacker");
  const natural = attack.natural ? onAttacker.map(({ kind }) => DATA.natural_weapon[kind]) : [];
  return [...said, ...new Set(natural.filter(Boolean))];
}
