// The set-up: the hero and full attack or the typed figures, the stances, and the foe's AC.

const NEW_TURN = { swing: null, later: false }; // `swing` is {place, key}, or null for the first
const NO_BUFFS = { stances: [], precision: null, options: {}, plusHit: null, plusDamage: null };
const NEW_HERO = { fullAttack: 0, types: {}, ...NEW_TURN, ...NO_BUFFS }; // `types` is by weapon
const FOE = { ac: null, touchAc: null, targetSize: "Medium" };
// For a player whose hero is not on the page:
const WEAPON = { bonuses: "+5", threat: 20, multiplier: 2, damage: "1d8+3", extra: "", misfire: 0 };
const WIELDER = {
  kind: "melee",
  hands: "one",
  confirmBonus: null,
  level: null,
  size: "Medium",
  ownAc: null,
};
const NEW_SETUP = { hero: 0, ...NEW_HERO, ...FOE, ...WEAPON, ...WIELDER };

// Changes the set-up. The dice and cards are not touched, so the same attack is settled again.
function setUp(changes) {
  if ("hero" in changes) pickHero(changes.hero);
  Object.assign(state.setup, structuredClone(changes));
}

// Each hero keeps its own buffs and weapon. The foe is the same for all.
function pickHero(hero) {
  const own = Object.keys(NEW_HERO).map((name) => [name, state.setup[name]]);
  state.otherHeroes[state.setup.hero] = Object.fromEntries(own);
  Object.assign(state.setup, structuredClone(state.otherHeroes[hero] ?? NEW_HERO));
  delete state.otherHeroes[hero];
}

// Puts the dice away. What the attack did to the options, such as banking a critical, now holds.
function finishAttack() {
  const tab = DATA.tabs[state.tab];
  const { outcome } = settle(attackIn(tab), state.plays[tab.id].answers);
  Object.assign(state.setup.options, outcome?.optionsAfter);
  for (const { id } of DATA.tabs) delete state.plays[id];
}

// Who is attacking, and with which attack of which weapon.
function currentAttacker() {
  const { hero, fullAttack } = state.setup;
  return { hero, fullAttack, ...toSwing(turnOf(state.setup).current) };
}

// The change of set-up that picks this attack of the turn.
const toSwing = ({ place, key }) => ({ swing: { place, key } });

function listenToSetup(form) {
  form.oninput = ({ target }) => change(() => setUp(changesFrom(target)), null, typedField(target));
  form.onsubmit = (event) => event.preventDefault();
}

// The change of set-up that a control's new value stands for.
function changesFrom(control) {
  const value = valueOf(control);
  const { weapon, place } = turnOf(state.setup).current;
  if (control.name === "ac" && weapon.touch) return { touchAc: value };
  if (control.name === "fullAttack") return { fullAttack: value, swing: null };
  if (control.name !== "type") return { [control.name]: value };
  return { types: { ...state.setup.types, [place]: value } };
}

function drawSetup(form, tab, { attack, turn, ac }) {
  const { setup } = state;
  const hero = heroOf(setup);
  const isTyped = !DATA.heroes[setup.hero];
  const type = setup.types[turn.current.place];
  const fullAttacks = hero.full_attacks.map(({ name }, index) => new Option(name, index));
  if (form.fullAttack !== document.activeElement) form.fullAttack?.replaceChildren(...fullAttacks);
  for (const control of all(form, "[name]")) show(control, { ...setup, type, ac }[control.name]);
  for (const node of all(form, ".typed")) node.hidden = !isTyped;
  for (const node of all(form, ".for-hero")) node.hidden = isTyped;

  const choices = hero.choices.filter((choice) => isOffered(choice, turn));
  const inGroup = (group) => choices.filter((choice) => choice.group === group);
  const toggles = (group) => inGroup(group).map((choice) => stanceToggle(choice, attack));
  const routines = new Map(turn.weapons.flatMap((weapon) => weapon.routines));
  const remarked = choices.filter(({ name, remark }) => remark && setup.stances.includes(name));
  fill(form, {
    "#bonuses": swingToggles(turn),
    "#line": attackLine(attack, turn),
    "#ac-label": attack.touch ? "Touch AC" : "Foe’s AC",
    ".fault": faultIn(setup),
    "#stances": [
      [...routines].map((routine) => routineToggle(routine, inGroup("own"))),
      precisionToggle(turn),
      toggles("own"),
      laterToggle(tab),
    ],
    "#remarks": remarked.map(({ name, remark }) => make("p", make("b", `${name}: `), remark)),
    "#buffs": [toggles("buffs"), tab.switches.map(optionToggle)],
    "#features": toggles("features"),
  });
  byId("features").parentElement.hidden = !inGroup("features").length;
  fill(form, { "#on": drawerSummary(form, type) });
}

// A stance is offered if it fits a weapon in hand, or if it is on and changes the hero.
function isOffered({ name, ac, size }, turn) {
  const fits = (weapon) => stanceFor(weapon, name);
  return turn.weapons.some(fits) || (state.setup.stances.includes(name) && Boolean(ac || size));
}

// The sentence that says what is wrong with a typed weapon, or "" if nothing is.
function faultIn({ hero, bonuses, damage, extra }) {
  if (DATA.heroes[hero]) return "";
  if (!parseBonuses(bonuses)) return DATA.sentences.type_the_bonus;
  const isUnread = (text) => text.trim() && !parseDice(text);
  return [damage, extra].some(isUnread) ? DATA.sentences.type_the_dice : "";
}

// A button for each attack of the turn. Each weapon's buttons stand together.
function swingToggles({ swings, current, weapons, isSingle }) {
  if (swings.length === 1) return make("b.figure", signed(current.bonus));
  function swingToggle(swing) {
    const key = `#${swing.place} ${swing.key}`;
    const node = toggle(signed(swing.bonus), swing === current, toSwing(swing), key);
    node.setAttribute("aria-label", `${swing.name} ${signed(swing.bonus)}`.trim());
    return node;
  }
  if (weapons.length === 1) return swings.map(swingToggle);
  return weapons.map((weapon, index) => {
    const buttons = swings.filter((swing) => swing.weapon === weapon).map(swingToggle);
    return make("span.weapon", isSingle && index > 0 && make("i", "or"), buttons);
  });
}

// The weapon in hand in one line, such as "2d4+10 plus 1d6 fire · 18–20/×2".
function attackLine(attack, turn) {
  const dealt = [...damageParts(DATA.normal_damage, attack), ...attack.drains].map(labelled);
  const critical = `${attack.threat}${attack.threat < 20 ? "–20" : ""}/×${attack.multiplier}`;
  const misfire = attack.misfire && `misfire ${attack.misfire}`;
  const parts = [dealt.join(" plus "), make("span.unbroken", critical), misfire].filter(Boolean);
  const figures = parts.map((part, index) => [index > 0 && " · ", part]);
  return [turn.hasSeveralWeapons && [make("b", turn.current.name), " "], figures];
}

// Lists what is turned on in the drawer, so that it is not forgotten while the drawer is shut.
function drawerSummary(form, type) {
  const { plusHit, plusDamage, targetSize } = state.setup;
  const on = all(form, "details [aria-pressed=true]").map((node) => node.dataset.key);
  if (plusHit || plusDamage) on.push(`${signed(plusHit ?? 0)}/${signed(plusDamage ?? 0)}`);
  if (type) on.push(type);
  if (targetSize !== NEW_SETUP.targetSize) on.push(`${targetSize} foe`);
  return on.length > 0 && `: ${on.join(", ")}`;
}

// A button that is on or off, and makes these changes of set-up. `key` finds it after a redraw.
function toggle(label, isOn, changes, key = label) {
  const node = button(label, () => setUp(changes));
  node.setAttribute("aria-pressed", isOn);
  node.dataset.key = key;
  return node;
}

// A stance that is not the hero's own is labelled with what it does to the weapon in hand.
function stanceToggle({ name, group }, attack) {
  const isOn = state.setup.stances.includes(name);
  const others = state.setup.stances.filter((other) => other !== name);
  const figures = group === "own" ? "" : (stanceFor(attack, name)?.figures ?? "");
  return toggle(name + figures, isOn, { stances: isOn ? others : [...others, name] }, name);
}

// A routine replaces the hero's own stances, and leaves the buffs on.
function routineToggle([name, wanted], own) {
  const { stances } = state.setup;
  const replaced = [...own.map((choice) => choice.name), ...wanted];
  const isOn = replaced.every((stance) => stances.includes(stance) === wanted.includes(stance));
  const buffs = stances.filter((stance) => !replaced.includes(stance));
  const node = toggle(name, isOn, { stances: isOn ? buffs : [...buffs, ...wanted] });
  node.classList.add("routine");
  return node;
}

// The switch for precision damage, such as sneak attack. It serves every weapon of the turn.
function precisionToggle({ current, weapons }) {
  for (const weapon of [current.weapon, ...weapons]) {
    const dice = weapon.extra.find((extra) => extra.precision);
    if (!dice) continue;
    const isOn = isExtraOn(dice, weapon, state.setup);
    return toggle(capital(dice.label), isOn, { precision: !isOn });
  }
  return null;
}

function laterToggle(tab) {
  const { later } = state.setup;
  return tab.only_first_attack_fumbles && toggle("Not my first attack", later, { later: !later });
}

// The switch for one of a system's options. `several` is its label for a count above `value`.
function optionToggle({ label, option, value, several }) {
  const { options } = state.setup;
  const count = options[option];
  const isSeveral = Boolean(several) && count > value;
  const isOn = count === value || isSeveral;
  const changes = { options: { ...options, [option]: isOn ? 0 : value } };
  return toggle(isSeveral ? say(several, { count }) : label, isOn, changes);
}
