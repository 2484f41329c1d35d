// The page is drawn from one state, which is stored after every change.

const DOUBLE_TAP = { milliseconds: 400, pixels: 30 };

let lastTap = null;
let usesKeys = false;

document.documentElement.hidden = true; // or a phone would first lay out every list
addEventListener("DOMContentLoaded", start);

function start() {
  document.documentElement.hidden = false;
  listenToSetup(byId("setup"));
  DATA.tabs.flatMap((tab) => Object.values(tab.tables)).forEach(listenToPile);
  all(document, "nav a").forEach((link, index) => {
    link.onclick = (event) => openTab(event, index);
  });
  byId("condition").onclick = () => byId("condition").close();
  addEventListener("click", ignoreSecondTap, { capture: true });
  addEventListener("click", showCondition);
  addEventListener("focusout", () => (typingIn = null));
  addEventListener("keydown", () => (usesKeys = true));
  addEventListener("pointerdown", () => (usesKeys = false));
  for (const event of ["storage", "pageshow", "visibilitychange"]) addEventListener(event, catchUp);
  for (const list of all(document, "article details")) list.open = false;
  restore();
  draw();
  document.body.classList.add("live");
}

// The first tap may have put another button under the finger, so the second must do nothing.
function ignoreSecondTap(event) {
  const isByKey = event.detail === 0;
  if (isByKey || event.target.matches("input, select")) return;
  const isSoon = lastTap && event.timeStamp - lastTap.timeStamp < DOUBLE_TAP.milliseconds;
  const distance = lastTap && Math.hypot(event.x - lastTap.x, event.y - lastTap.y);
  if (isSoon && distance < DOUBLE_TAP.pixels) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastTap = event;
  }
}

// Shows what another browser tab has stored, and says whether there was anything new.
function catchUp() {
  if (!wasChangedInAnotherTab()) return false;
  restore();
  draw();
  return true;
}

// Every control changes the state through this, as one step of Undo.
function change(action, playId, field) {
  update(() => undoable(action, field), playId);
}

// Runs an action, then draws and stores the state. The play that it moves on is brought into sight.
function update(action, playId) {
  if (catchUp()) return; // the tap was on a screen that was out of date
  const focusedKey = document.activeElement.dataset.key;
  action();
  draw();
  store();
  const stage = playId && byId(`${playId}-stage`);
  for (const part of [".frame + .offer", ".frame"]) {
    stage?.querySelector(part)?.scrollIntoView({ block: "nearest" });
  }
  const hasLostFocus = document.activeElement === document.body;
  if (usesKeys && hasLostFocus) refocus(focusedKey, stage);
}

// Drawing replaces the controls. This focuses the new one with that key, or else the stage's next.
function refocus(key, stage) {
  const same = all(document, "[data-key]").find((control) => control.dataset.key === key);
  const next = ["input", ".main", "button"].map((selector) => stage?.querySelector(selector));
  [same, ...next].find(Boolean)?.focus();
}

function draw() {
  const tab = DATA.tabs[state.tab];
  all(document, "nav a").forEach((link, index) => {
    link.setAttribute("aria-current", index === state.tab);
  });
  for (const other of DATA.tabs) byId(other.id).hidden = other !== tab;
  byId("setup").hidden = !tab.system;
  if (tab.system) {
    state.plays[tab.id] ??= newPlay();
    const situation = situationIn(tab);
    drawSetup(byId("setup"), tab, situation);
    if (faultIn(state.setup)) put(byId(`${tab.id}-stage`));
    else drawStage(tab.id, attackIn(tab), situation);
  }
  Object.values(tab.tables).forEach(drawPile);
}

// The set-up, with the options that were taken for this one attack.
function situationIn(tab) {
  const options = { ...state.setup.options, ...state.plays[tab.id].options };
  return situationOf(tab, { ...state.setup, options });
}

// The function that settles the attack in hand under this tab's system, given a Source.
function attackIn(tab) {
  return (source) => RESOLVERS[tab.system](tab.numbers, situationIn(tab), source);
}

function openTab(event, index) {
  event.preventDefault();
  update(() => (state.tab = index));
}

function showCondition(event) {
  const link = event.target.closest("a.condition");
  if (!link) return;
  event.preventDefault();
  put(byId("rule"), byId(link.hash.slice(1)).firstElementChild.cloneNode(true));
  byId("condition").showModal();
}

// Decks and charts, without an attack

function listenToPile({ id, columns }) {
  const pile = byId(`${id}-pile`);
  const dial = (control) => (state.dials[id] = valueOf(control));
  function shuffle() {
    delete state.drawn[id];
    delete state.plays[id];
  }
  pile.oninput = ({ target }) => change(() => dial(target), null, typedField(target));
  pile.querySelector(".shuffle")?.addEventListener("click", () => change(shuffle));
  all(pile, ".draws button").forEach((node, index) => {
    node.onclick = () => change(() => (state.plays[id] = newPlay(columns[index])), id);
  });
}

function drawPile(table) {
  const { id, columns } = table;
  const pile = byId(`${id}-pile`);
  if (table.die && table.is_own) state.plays[id] ??= newPlay(columns[0]);
  const chosen = state.plays[id]?.column;
  const resolve = (source) => drawFrom(table, chosen, state.dials[id], source);
  if (state.plays[id]) drawStage(id, resolve, { attack: DATA.blank_attack });
  else put(byId(`${id}-stage`), wasPileChangedLast(id) && undoButton(id));
  for (const control of all(pile, "[name]")) {
    show(control, state.dials[id] ?? control.dataset.usual);
  }
  all(pile, ".draws button").forEach((node, index) => {
    const fitting = table.cards.filter((card) =>
      panelFor(table, card.ref, [columns[index].toLowerCase()]),
    );
    if (table.die) node.setAttribute("aria-pressed", columns[index] === chosen);
    else if (!table.by_range) fill(node, { small: `${copiesLeft(table, fitting).length} left` });
  });
}

// Chance

const pick = (items) => items[Math.floor(Math.random() * items.length)];

function roll({ groups, modifier }) {
  const dice = groups.flatMap(([count, sides]) => Array(count).fill(sides));
  return sum(dice.map((sides) => pick(range(1, sides)))) + modifier;
}

// The total of dice that the page rolls. `faces` holds those already rolled, by their sides, so a
// buff changes only the sum. Only a die that was not needed before is rolled now.
function totalOf({ groups, modifier }, faces) {
  let total = modifier;
  for (const [count, sides] of groups) {
    faces[sides] ??= [];
    while (faces[sides].length < count) faces[sides].push(roll(die(sides)));
    total += sum(faces[sides].slice(0, count));
  }
  return total;
}

// Settles a play as far as its answers go. Any card that it asks for is dealt at random.
function settleWithCards(resolve, play) {
  for (;;) {
    const result = settle(resolve, play.answers);
    if (!result.question?.deck) return result;
    play.answers[result.question.key] = deal(result.question);
  }
}

// Deals one of these cards, and gives its ref. If all are out, they are first shuffled back in.
function deal({ deck, cards }) {
  if (!copiesLeft(deck, cards).length) {
    const isOther = (ref) => !cards.some((card) => card.ref === ref);
    state.drawn[deck.id] = state.drawn[deck.id].filter(isOther);
  }
  const ref = pick(copiesLeft(deck, cards));
  (state.drawn[deck.id] ??= []).push(ref);
  return ref;
}

// A ref for each copy of these cards that has not been drawn.
function copiesLeft(deck, cards) {
  const out = (card) => (state.drawn[deck.id] ?? []).filter((ref) => ref === card.ref).length;
  return cards.flatMap((card) => Array(card.copies - out(card)).fill(card.ref));
}

// Elements. A string always becomes text, never markup, and a child that is false is left out.

const all = (root, selector) => [...root.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const fromTemplate = (id) => byId(id).content.firstElementChild.cloneNode(true);

// Replaces a node's children.
function put(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

// Puts children into several nodes below `root`, each of which is found by its selector.
function fill(root, bySelector) {
  for (const [selector, children] of Object.entries(bySelector)) {
    put(root.querySelector(selector), children);
  }
  return root;
}

// Makes an element from a tag and its classes, as in "p.remark".
function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  return put(node, children);
}

// A button whose action is one step of Undo. `classes` are written as in ".main".
function button(label, action, classes = "") {
  const node = make(`button${classes}`, label);
  node.type = "button";
  node.onclick = () => change(action, node.closest(".stage")?.dataset.play);
  return node;
}

const typedField = (control) => (control.matches("input") ? control : null);

// A control's text, or else its number, which is null if it is blank or not valid.
function valueOf(control) {
  if ("text" in control.dataset) return control.value;
  return control.value === "" || !control.validity.valid ? null : Number(control.value);
}

// Puts a value in a control, unless the player is typing in it.
function show(control, value) {
  const isBeingTyped =
    control === document.activeElement && (control === typingIn || !control.validity.valid);
  if (!isBeingTyped) control.value = value ?? "";
}
