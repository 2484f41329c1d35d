// Numbers and dice, as in model/words.py and model/dice.py.
"use strict";

const minus = (value) => String(value).replaceAll("-", "−");
const signed = (number) => (number < 0 ? minus(number) : `+${number}`);
const term = (number) => `${number < 0 ? "−" : "+"} ${Math.abs(number)}`;
const checkText = (face, plus) => minus(plus ? `${face} ${term(plus)} = ${face + plus}` : face);
const asTyped = (text) => text.toLowerCase().replace(/[−–]/g, "-");
const capital = (text) => text[0].toUpperCase() + text.slice(1);
const labelled = ({ dice, label = "" }) => `${diceText(dice)} ${label}`.trim();
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const range = (low, high) => Array.from({ length: high - low + 1 }, (_, index) => low + index);

// A sentence that Python has worded, with its {blanks} filled in.
const say = (sentence, blanks) => sentence.replace(/\{(\w+)\}/g, (_, name) => blanks[name]);

// Dice are {groups: [[count, sides], ...], modifier}

const flat = (modifier) => ({ groups: [], modifier });
const die = (sides) => ({ groups: [[1, sides]], modifier: 0 });
const minimum = (dice) => sum(dice.groups.map(([count]) => count)) + dice.modifier;
const maximum = (dice) => sum(dice.groups.map(([count, sides]) => count * sides)) + dice.modifier;
const mean = (dice) => (minimum(dice) + maximum(dice)) / 2;
const times = (dice, count) => added(...Array(count).fill(dice));

// The sum of any number of dice: 1d8+3 and 1d8 give 2d8+3.
function added(...terms) {
  const counts = new Map();
  for (const [count, sides] of terms.flatMap((dice) => dice.groups)) {
    counts.set(sides, count + (counts.get(sides) ?? 0));
  }
  const groups = [...counts].map(([sides, count]) => [count, sides]);
  return { groups, modifier: sum(terms.map((dice) => dice.modifier)) };
}

function diceText({ groups, modifier }) {
  const dice = groups.map(([count, sides]) => `${count}d${sides}`).join("+");
  if (!dice) return minus(modifier);
  return modifier ? dice + signed(modifier) : dice;
}

// Reads dice such as 1d8+5. Any other text gives null.
function parseDice(text) {
  const terms = asTyped(text)
    .split(/(?=[+-])/) // before each sign: "1d8+5" gives "1d8" and "+5"
    .map(parseTerm);
  return terms.includes(null) ? null : added(...terms);
}

// Reads one term, such as "+2d6", "d8" or "- 1". Any other text gives null.
function parseTerm(text) {
  const plain = text.trim().replace(/^([+-])\s+/, "$1");
  // Up to 99 dice, of up to 999 sides.
  const [, count = 1, sides] = plain.match(/^\+?([1-9]\d?)?d([1-9]\d{0,2})$/) ?? [];
  if (sides) return times(die(Number(sides)), Number(count));
  return /^[+-]?\d{1,3}$/.test(plain) ? flat(Number(plain)) : null;
}

// Reads attack bonuses such as +9/+4. Any other text gives null.
function parseBonuses(text) {
  const terms = asTyped(text).split("/").map(parseTerm);
  const areAllNumbers = terms.every((bonus) => bonus && !bonus.groups.length);
  return areAllNumbers ? terms.map((bonus) => bonus.modifier) : null;
}
