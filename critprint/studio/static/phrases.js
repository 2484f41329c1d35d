// Stock phrases, offered for the clause that is being typed.

import { all, find } from "./dom.js";

const MOST_OFFERS = 6;
const CLOSING_KEYS = ["Escape", "Enter", "ArrowLeft", "ArrowRight", "Home", "End"];
const list = find("#offers");
let field = null; // the one that the offers are for

const wordsOf = (text) => text.toLowerCase().replaceAll("−", "-").split(/\s+/).filter(Boolean);

// A clause runs from one full stop or semicolon to the next.
function clauseAtCursor() {
  const { value, selectionStart: cursor } = field;
  // In "Prone; daz", the match is "Prone; ", so the clause starts at "daz".
  const start = value.slice(0, cursor).match(/^(.*[.;])?\s*/s)[0].length;
  const end = cursor + value.slice(cursor).search(/[.;]|$/);
  return { start, end, typed: value.slice(start, cursor) };
}

// The phrases in which each typed word starts a word. A phrase that starts as typed comes first.
function phrasesFor(typed) {
  const typedWords = wordsOf(typed);
  const start = typedWords.join(" ");
  const plain = (phrase) => wordsOf(phrase).join(" ");
  const fits = (phrase) =>
    typedWords.every((word) => wordsOf(phrase).some((own) => own.startsWith(word)));
  const rank = (phrase) => (plain(phrase).startsWith(start) ? 0 : 1);
  return all("#phrases option")
    .map((option) => option.value)
    .filter((phrase) => fits(phrase) && plain(phrase) !== start)
    .sort((phrase, other) => rank(phrase) - rank(other));
}

function itemFor(phrase, index) {
  const item = document.createElement("li");
  item.id = `offer-${index}`;
  item.role = "option";
  item.textContent = phrase;
  return item;
}

// Shows these phrases at the field. With none, the list is closed.
function offer(phrases) {
  list.replaceChildren(...phrases.map(itemFor));
  list.hidden = !phrases.length;
  field?.removeAttribute("aria-activedescendant");
  placeList();
}

function placeList() {
  if (list.hidden) return;
  const { left, top, bottom, width } = field.getBoundingClientRect();
  Object.assign(list.style, { left: `${left}px`, width: `${width}px` });
  const fitsBelow = bottom + list.offsetHeight < innerHeight;
  list.style.top = `${fitsBelow ? bottom : top - list.offsetHeight}px`;
}

// Moves the highlight down (1) or up (-1), going round at either end.
function highlight(step) {
  const offers = [...list.children];
  const current = offers.findIndex((item) => item.ariaSelected === "true");
  const startsAtBottom = current < 0 && step < 0;
  const next = offers.at(startsAtBottom ? -1 : (current + step) % offers.length);
  for (const item of offers) item.ariaSelected = item === next;
  field.setAttribute("aria-activedescendant", next.id);
  next.scrollIntoView({ block: "nearest" });
}

function insert(phrase) {
  const { start, end } = clauseAtCursor();
  const before = field.value.slice(0, start);
  const space = /\S$/.test(before) ? " " : "";
  const fullStop = end === field.value.length ? "." : "";
  field.setSelectionRange(start, end);
  // This is the only way to insert text that the browser's own Ctrl-Z can take back.
  document.execCommand("insertText", false, space + phrase + fullStop);
  offer([]);
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-phrases]")) return;
  field = target;
  const { typed } = clauseAtCursor();
  offer(typed.length > 1 ? phrasesFor(typed).slice(0, MOST_OFFERS) : []);
});

// This listens on the way down, so that an Enter that takes a phrase does not also save the field.
document.addEventListener(
  "keydown",
  (event) => {
    if (!event.target.matches("[data-phrases]") || event.isComposing) return;
    field = event.target;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const chosen = find("[aria-selected=true]", list);
    const isAtNewClause = field.selectionStart === field.value.length && !clauseAtCursor().typed;
    if (step && !list.hidden) highlight(step);
    else if (step === 1 && isAtNewClause) offer(phrasesFor(""));
    else if (event.key === "Enter" && chosen) insert(chosen.textContent);
    else {
      if (CLOSING_KEYS.includes(event.key)) offer([]);
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

list.addEventListener("mousedown", (event) => {
  event.preventDefault(); // the field keeps the focus
  if (event.target.matches("li")) insert(event.target.textContent);
});

document.addEventListener("focusout", () => offer([]));
document.addEventListener("click", () => offer([]));
document.addEventListener("scroll", placeList, { capture: true });
