// A stage shows one play, which is an attack or a draw: its next question, or else its result.

const PAD_KEYS = 20; // a die with more totals is only typed

function newPlay(column) {
  return {
    column,
    answers: {}, // by question: the dice, the cards and what the GM said
    rolled: {}, // by what they are for: the faces of the dice that the page rolled
    kept: null, // the card that was chosen from a hand
    options: {}, // those taken for this attack alone
    rolledFor: null, // the attacker when the first die was rolled
  };
}

// Draws the play with this id. `resolve` settles it, given a Source.
function drawStage(id, resolve, situation) {
  const play = state.plays[id];
  const { question, outcome, source } = settleWithCards(resolve, play);
  function answer(value) {
    play.answers[question.key] = value;
    if (situation.turn) play.rolledFor ??= currentAttacker();
  }

  const lines = source.working.map(([label, text]) => make("li", make("b", label), " ", text));
  const canUndo = situation.turn ? earlierStates.length > 0 : wasPileChangedLast(id);
  const working = make("div.working", make("ol", lines), canUndo && undoButton(id));
  const soFar = source.working.at(-1)?.[1] ?? aimLine(situation);
  const frame = question
    ? questionFrame(id, question, soFar, answer)
    : resultFrame(id, outcome, situation);
  const offer = outcome?.offer;
  const offerButton = offer && button(offer.label, () => (play.options = offer.options), ".offer");
  put(byId(`${id}-stage`), newDiceButton(play), frame, offerButton, working);
}

function undoButton(id) {
  const node = make("button.plain", "Undo");
  node.onclick = () => update(undo, id);
  return node;
}

// The button that offers new dice once another hero or attack is picked. The player may be
// correcting a slip, or may be moving on.
function newDiceButton({ rolledFor }) {
  if (!rolledFor) return null;
  const picked = currentAttacker();
  if (JSON.stringify(picked) === JSON.stringify(rolledFor)) return null;
  function moveOn() {
    setUp(rolledFor);
    finishAttack();
    setUp(picked);
  }
  const label = [make("b", "Roll new dice"), make("small", DATA.sentences.other_attacks_dice)];
  return button(label, moveOn, ".offer");
}

// The line above the first die, such as "+9 against AC 18". The set-up may be out of sight, so in
// a turn with several weapons the line names the one that attacks.
function aimLine({ turn, bonus, ac }) {
  if (!turn) return "";
  const target = ac === null ? "to hit" : `against AC ${ac}`;
  const line = `${signed(bonus)} ${target}`;
  const { name } = turn.current;
  return turn.hasSeveralWeapons && name ? `${capital(name)} ${line}` : line;
}

// A question

function questionFrame(id, question, soFar, answer) {
  const { name, choices, lead } = question;
  if (!choices) return numberPad(id, question, soFar, answer);
  const buttons = choices.map((choice) => button(capital(choice), () => answer(choice), ".main"));
  return fill(fromTemplate("choice"), { ".title": name, ".call": lead, ".choices": buttons });
}

function numberPad(id, { name, dice, low, high, rerolled }, soFar, answer) {
  const frame = fromTemplate("pad");
  const totals = range(minimum(dice), maximum(dice));
  const counting = totals.filter((total) => !rerolled.includes(total));
  const rollIt = () => answer(rerolled.length ? pick(counting) : roll(dice));
  function key(total) {
    const node = button(minus(total), () => answer(total));
    node.disabled = rerolled.includes(total);
    return node;
  }

  const typed = frame.querySelector("input");
  typed.setAttribute("aria-label", name);
  frame.querySelector(".main").onclick = () => change(rollIt, id);
  frame.querySelector("form").onsubmit = (event) => {
    event.preventDefault();
    const total = totalIn(typed.value, dice);
    if (low <= total && total <= high) return change(() => answer(total), id);
    const limits = { least: minus(totals[0]), most: totals.at(-1) };
    fill(frame, { ".fault": say(DATA.sentences.type_a_total, limits) });
    typed.select();
  };
  const keys = totals.length <= PAD_KEYS && totals.map(key);
  const hint = keys && rerolled.length > 0 && make("div", DATA.sentences.dim_numbers);
  return fill(frame, { ".title": name, ".after": [soFar, hint], ".pad": keys });
}

// Reads a typed total, or gives NaN for anything but one number. On percentile dice, 00 is 100.
function totalIn(text, dice) {
  const plain = text.trim().replace("−", "-");
  if (/^00+$/.test(plain) && maximum(dice) >= 100) return 10 ** plain.length;
  return /^-?\d+$/.test(plain) ? Number(plain) : NaN;
}

// A result

function resultFrame(id, outcome, situation) {
  const play = state.plays[id];
  const { attack } = situation;
  const kept = outcome.choose && outcome.reached.find(({ entry }) => cardKey(entry) === play.kept);
  const choosing = outcome.choose && !kept;
  const reached = kept ? [kept] : outcome.reached;
  const damage = !choosing && (outcome.damage ?? reached[0]?.damage);
  function entry(card, index) {
    const keepIt = () => (play.kept = cardKey(card.entry));
    const keep = choosing && button(keepLabel(card, attack), keepIt, ".keep");
    const key = `${card.entry.id} ${outcome.choose ? 0 : index}`;
    return make("li", entryLines(card, situation, play, key), keep);
  }

  const table = reached[0]?.table;
  const lacksDc = reached.some((card) => card.entry.save && !card.void && !card.save?.dc);
  return fill(fromTemplate(`${id}-${outcome.category ?? "drawn"}`), {
    ".field": [
      damage && make("li", damageLines(damage, attack, play), besideDamage(damage, attack, play)),
      outcome.callOut && make("li.call", outcome.callOut),
      reached.map(entry),
      outcome.notes.map((note) => make("li.remark", note)),
    ],
    ".choices": !choosing && nextSteps(id, situation),
    footer: table && [make("span", lacksDc && table.footnote), table.stamp],
  });
}

// A card stays chosen when the damage type changes. The tiers of one card are chosen apart.
const cardKey = ({ ref, tier = "" }) => `${ref} ${tier}`;

function keepLabel({ damage }, attack) {
  const [weapon] = damage ? damageParts(damage, attack) : [];
  return weapon ? `Keep this, for ${diceText(weapon.dice)}` : "Keep this";
}

// The buttons below a result, which go on to another draw, the next attack or a new turn.
function nextSteps(id, { turn }) {
  const drawAgain = () => (state.plays[id] = newPlay(state.plays[id].column));
  if (!turn) return button("Again", drawAgain, ".main");

  const { current, next, swings, isSingle, hasSeveralWeapons } = turn;
  function goOnTo(changes) {
    finishAttack();
    setUp(changes);
  }
  // One who charges with a second weapon is likely to do so again.
  const newTurn = () => goOnTo({ ...NEW_TURN, ...(isSingle && toSwing(current)) });
  if (!next) {
    const isOneAttack = isSingle || swings.length === 1;
    return button(isOneAttack ? "New attack" : "New turn", newTurn, ".main");
  }
  const label = [`Next: ${signed(next.bonus)}`, hasSeveralWeapons && make("small", next.name)];
  const goOn = () => goOnTo(toSwing(next));
  return [button("New turn", newTurn), button(label, goOn, ".main")];
}

// A hit's damage as dice, with a Roll button or else the total. `key` names its dice in the play.
function damageLines(damage, attack, play, { key = "damage", takesNonlethal = true } = {}) {
  const parts = damageParts(damage, attack);
  const bonus = damage.bonus.groups.length ? `, and ${diceText(damage.bonus)} bonus damage` : "";
  const words = capital(damage.words) + bonus;
  if (!parts.length) return !attack.drains.length && make("p.call", words);

  const [weapon, ...extras] = parts;
  const sortOf = (extra) => (weapon.nonlethal && !extra.nonlethal ? " (lethal)" : "");
  const figures = [
    make("p", make("b.figure", diceText(weapon.dice)), ` ${weapon.label} damage`),
    extras.map((extra) => make("p", `plus ${labelled(extra)}${sortOf(extra)}`)),
  ];
  const isSpared = !takesNonlethal && parts.some((part) => part.nonlethal);
  const lines = (total, why) => [
    make("div.damage", make("div", figures), total),
    make("p.remark", why),
    isSpared && make("p.feat", DATA.sentences.takes_no_nonlethal),
  ];
  const isFixed = parts.every((part) => !part.dice.groups.length);
  if (!isFixed && !play.rolled[key]) {
    const rollButton = button("Roll", () => (play.rolled[key] = {}));
    return lines(rollButton, words);
  }

  const totals = partTotals(parts, play.rolled[key] ?? {});
  const sorts = damageSorts(parts, totals);
  const total = takesNonlethal ? totalText(sorts) : String(sorts.lethal);
  const working = parts.map(({ label }, index) => labelled({ dice: flat(totals[index]), label }));
  const repeatsTheFigure = isFixed && [labelled(weapon), diceText(weapon.dice)].includes(total);
  const why = extras.length ? `${words}: ${working.join(" + ")}` : words;
  const style = sorts.nonlethal && takesNonlethal ? "b.figure.worded" : "b.figure";
  return lines(!repeatsTheFigure && make(style, `= ${total}`), why);
}

// The total of each part of the damage. Each part keeps its own dice, so turning one off leaves
// the others as they fell.
function partTotals(parts, facesByPart) {
  return parts.map(({ dice, label }, index) => {
    const namesakes = parts.slice(0, index).filter((part) => part.label === label).length;
    return totalOf(dice, (facesByPart[`${label} #${namesakes}`] ??= {}));
  });
}

// A critical feat's words, with each condition as a link to its rule.
function linkedEffect(text) {
  const templates = all(byId(DATA.tabs[state.tab].id), "template.effect");
  return templates.find((template) => template.dataset.text === text).content.cloneNode(true);
}

function totalText({ total, lethal, nonlethal }) {
  if (!nonlethal) return String(total);
  return say(lethal ? DATA.sentences.both_sorts : DATA.sentences.nonlethal, { nonlethal, lethal });
}

// What comes with the damage: drains, riders and critical feats.
function besideDamage(damage, attack, play) {
  const drained = asSpells(attack.drains, damage).map((drain, index) =>
    amountChip(drain, play, `drain ${index}`),
  );
  const effects = damage.critical ? attack.critical_effects : [];
  const mustChoose = effects.filter((effect) => effect.feat).length > attack.feats_at_once;
  const riders = attack.riders.join("; ");
  return [
    make("div.chips", drained),
    riders && make("p.remark", say(DATA.sentences.not_added, { riders })),
    effects.map((effect) =>
      make("p.feat", make("b", effect.name), ": ", linkedEffect(effect.text), "."),
    ),
    mustChoose &&
      make("p.remark", say(DATA.sentences.choose_feats, { count: attack.feats_at_once })),
  ];
}

// A row or a card in a result: its words, its amounts to roll, its save and any rulings.
function entryLines(reached, situation, play, key) {
  const { save, selfDamage } = reached;
  const takesNonlethal = !situation.lacks?.attacker.includes("nonlethal");
  const toRoll = reached.void ? [] : amounts(reached, situation, DATA.tabs[state.tab].abilities);
  const chips = [...toRoll].map((rollable, index) => amountChip(rollable, play, `${key} ${index}`));
  return [
    panelOf(reached),
    make("div.chips", chips),
    selfDamage && [
      make("p.feat", "You take:"),
      damageLines(selfDamage, situation.attack, play, { key, takesNonlethal }),
    ],
    save?.dc && !save.saved && saveLines(save, play),
    rulings(reached, situation).map((ruling) => make("p.feat", ruling)),
  ];
}

// A copy of the entry in its list, with the multiplier that it has for this attack.
function panelOf({ entry, multiplier }) {
  const panel = byId(entry.id)?.cloneNode(true) ?? make("div.panel", DATA.sentences.blank_card);
  panel.removeAttribute("id");
  panel.querySelector(".shield")?.remove();
  if (multiplier) panel.prepend(make(`span.shield.times-${multiplier}`, `×${multiplier}`));
  return panel;
}

function saveLines({ name, dc, instead }, play) {
  const save = make("b.save", say(DATA.sentences.save, { name, dc }));
  if (!instead) return make("p.feat", save);
  const more = amountChip({ dice: instead, label: "more damage" }, play, "instead");
  return [make("p.feat", save, " ", DATA.sentences.no_wound), make("div.chips", more)];
}

// Dice to roll at the table, or by a tap.
function amountChip({ dice, label, faces, least = -Infinity }, play, key) {
  const name = labelled({ dice, label });
  if (!dice.groups.length) return make("span", name);
  if (!(key in play.rolled)) return button(`Roll ${name}`, () => (play.rolled[key] = {}));
  const total = Math.max(least, totalOf(dice, play.rolled[key]));
  return make("span", `${name}: `, make("b", faces?.[total - 1] ?? minus(total)));
}
