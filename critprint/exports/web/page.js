// A table look-up. Every entry and every rule number is read from the page, where Python put it.
"use strict";

const KEPT = 6; // recent draws that stay in sight
const PAUSE = 60_000; // ms, after which a draw starts afresh, so that old cards bury no buttons
let lastDraw;

const all = (root, selector) => [...root.querySelectorAll(selector)];
const data = (node, key) => JSON.parse(node.dataset[key] ?? "null");
const pick = (items) => items[Math.floor(Math.random() * items.length)];
const minus = (number) => String(number).replace("-", "−");
const pressed = (root) => root.querySelector("[aria-pressed=true]");
const tableOf = (view, name) => all(view, "[data-table]").find((it) => it.dataset.table === name);

function make(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function press(button) {
  for (const each of button.parentNode.children) each.setAttribute("aria-pressed", each === button);
}

// The contents, in the frame of the list that they come from.
function framed(list, contents, title = list.querySelector(".title").textContent) {
  const footer = all(list, "footer").map((it) => it.cloneNode(true));
  const field = make("ul", "field", ...contents);
  return make("section", list.className, make("h2", "title", title), field, ...footer);
}

function setUpPile(pile, view, results) {
  const table = tableOf(view, pile.dataset.deck);
  const buttons = all(pile, ".draws button");
  const panels = (card, button) =>
    all(card, ".panel").filter((it) => data(it, "buttons").includes(buttons.indexOf(button)));
  let cards;

  function keep(left) {
    cards = left;
    for (const button of buttons) {
      const count = cards.filter((card) => panels(card, button).length).length;
      button.querySelector("small").textContent = `${count} left`;
      button.disabled = !count;
    }
  }

  function draw(button) {
    const card = pick(cards.filter((it) => panels(it, button).length));
    const [copy, index] = [card.cloneNode(true), cards.indexOf(card)];
    const tier = pressed(pile)?.value;
    const shown = panels(copy, button).filter((it) => it.dataset.tier === tier);
    copy.lastChild.replaceChildren(...shown);
    keep(cards.filter((_, at) => at !== index));
    const drawn = framed(table, [copy]);
    drawn.querySelector("footer").append(copy.querySelector(".ref"));
    if (Date.now() - lastDraw > PAUSE) results.replaceChildren();
    lastDraw = Date.now();
    pile.after(results);
    results.prepend(drawn);
    results.children[KEPT]?.remove();
    drawn.scrollIntoView({ block: "nearest" });
  }

  const shuffle = () => keep(all(table, "li").flatMap((it) => Array(data(it, "copies")).fill(it)));
  for (const button of buttons) button.onclick = () => draw(button);
  for (const button of all(pile, ".tiers button")) button.onclick = () => press(button);
  pile.querySelector(".shuffle").onclick = () => (shuffle(), results.replaceChildren());
  shuffle();
}

function setUpCheck(check, view, results) {
  const [typed, dials] = [check.querySelector("input"), all(check, "select")];
  const [sides, [least, most]] = [data(check, "sides"), data(check, "range")];
  const throwDice = () => sides.reduce((sum, it) => sum + Math.floor(Math.random() * it), least);

  // The lines of a result: the row for the first face, then those of its follow-ups.
  function lookUp(table, modifier, faces) {
    const rows = all(table, "li").map((row) => [row, ...data(row, "span")]);
    const rowAt = (total) => rows.find(([, low, high]) => (low ?? total) <= total && total <= (high ?? total))?.[0];
    const lines = (total, working) => [
      make("li", "working", working),
      rowAt(total)?.cloneNode(true) ?? make("li", "", "No row has this total."),
    ];
    const sum = (face) => `${face} ${modifier < 0 ? "−" : "+"} ${Math.abs(modifier)} = ${minus(face + modifier)}`;
    const rolled = (face, label) => lines(face + modifier, label + (modifier ? sum(face) : minus(face)));

    const [first, ...later] = faces;
    const again = Number(rowAt(first + modifier)?.dataset.again ?? 0);
    const allowed = again ? data(table, "followUps")[modifier] : [];
    if (again && !allowed.length) {
      const totals = data(table, "fallbacks")[first + modifier];
      return [...rolled(first, "Rolled "), ...totals.flatMap((it) => lines(it, "No face can end it, so take"))];
    }
    const usable = later.filter((face) => allowed.includes(face));
    const followUps = Array.from({ length: again }, (_, at) => usable[at] ?? pick(allowed));
    return [...rolled(first, "Rolled "), ...followUps.flatMap((face) => rolled(face, "Follow-up: "))];
  }

  function show() {
    const choice = pressed(check);
    const table = tableOf(view, choice.dataset.chart);
    const used = dials.filter((dial) => data(choice, "dials").includes(dial.name));
    const modifier = used.reduce((sum, dial) => sum + Number(dial.value), data(choice, "bonus"));
    const faces = (typed.value.match(/[-−]?\d+/g) ?? []).map((it) => (it === "00" ? 100 : Number(it.replace("−", "-"))));
    const remarks = choice.querySelector("template").content.cloneNode(true);
    const lines = remarks.firstChild ? [make("li", "lead", remarks)] : [];
    if (faces.some((face) => face < least || face > most)) {
      lines.push(make("li", "", `Type a roll from ${minus(least)} to ${most}.`));
    } else if (table && faces.length) {
      lines.push(...lookUp(table, modifier, faces));
    }
    const result = framed(table ?? check, lines, choice.querySelector("b").textContent);
    const readings = dials.map((dial) => dial.selectedOptions[0].text);
    for (const it of all(result, "[data-when]")) if (!readings.includes(it.dataset.when)) it.remove();
    const tier = result.querySelector("[data-sets-tier]")?.dataset.setsTier;
    all(view, ".tiers button").filter((it) => it.value === tier).forEach(press);
    results.replaceChildren(...(lines.length ? [result] : []));
    for (const it of all(check, ".dice > *")) it.disabled = !table;
    results.firstChild?.scrollIntoView({ block: "nearest" });
  }

  for (const button of all(check, ".choices button")) {
    button.onclick = () => (press(button), (typed.value = ""), show());
  }
  check.querySelector(".roll").onclick = () => ((typed.value = throwDice()), show());
  check.oninput = show;
  typed.onfocus = () => typed.select();
  typed.onkeyup = (event) => event.key === "Enter" && typed.blur();
}

function showCondition(event) {
  const link = event.target.closest("a.condition");
  if (!link) return;
  event.preventDefault();
  const rule = document.querySelector(link.hash);
  const dialog = document.querySelector("dialog");
  dialog.replaceChildren(framed(rule.closest("details"), [make("li", "", rule.firstChild.cloneNode(true))], "Condition"));
  dialog.querySelector("footer").replaceChildren(make("button", "", "Close"));
  dialog.onclick = () => dialog.close();
  dialog.showModal();
}

function openTab(tab) {
  for (const each of tabs) {
    each.setAttribute("aria-current", each === tab);
    document.querySelector(each.hash).hidden = each !== tab;
  }
  scrollTo(0, 0);
}

const tabs = all(document, "nav a");
for (const view of all(document, "article")) {
  for (const pile of all(view, ".pile")) setUpPile(pile, view, view.querySelector(".hand"));
  for (const check of all(view, ".check")) setUpCheck(check, view, check.nextSibling);
}
for (const list of all(document, "details")) list.open = false;
for (const tab of tabs) tab.onclick = (event) => (event.preventDefault(), openTab(tab));
document.addEventListener("click", showCondition);
document.body.classList.add("live");
openTab(tabs[0]);
