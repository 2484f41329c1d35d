// What was typed and is not yet in a file. Every other field shows what the file holds.

import { all, find } from "./dom.js";

const SAVED_FIELDS =
  "form[data-saves] :is(input, select, textarea):not([type=hidden], [type=search])";

// Each edit has the `address` of its screen, its field's `name` and `label`, what the field `was`
// and what it is `now`. It `isStuck` once a save has failed or refused it, and it `isHeld` while
// it would overwrite someone else's change.
let edits = [];

const onOrOff = (isChecked) => (isChecked ? "on" : "off");

export const address = () => find("#state")?.dataset.address;
export const isSavedField = (element) => element.matches(SAVED_FIELDS);
export const editOf = (field) =>
  edits.find((edit) => edit.address === address() && edit.name === field.name);
export const unsavedEdits = () => edits.filter((edit) => edit.now !== edit.was);
export const editsIn = (form) => unsavedEdits().filter((edit) => fieldOf(edit)?.form === form);

export function fieldOf(edit) {
  if (edit.address !== address()) return undefined;
  return all(SAVED_FIELDS).find((field) => field.name === edit.name);
}

// The server writes the file's value into a field's attributes, which typing leaves alone.
export function valueInFile(field) {
  if (field.type === "radio")
    return find(`[name="${field.name}"][checked]`, field.form)?.value ?? "";
  if (field.type === "checkbox") return onOrOff(field.defaultChecked);
  if (field.options) return (find("[selected]", field) ?? field.options[0]).value;
  return field.defaultValue;
}

export function noteEdit(field) {
  if (!editOf(field)) {
    const label =
      field.ariaLabel ??
      field.closest("[data-label]")?.dataset.label ??
      field.labels[0]?.textContent;
    edits.push({ address: address(), name: field.name, label, was: valueInFile(field) });
  }
  const edit = editOf(field);
  edit.now = field.type === "checkbox" ? onOrOff(field.checked) : field.value;
  edit.isHeld = false;
  markEdits();
}

// Notes what was typed while the scripts were still loading, and gives the forms that hold it.
// Only text fields that no browser refills count, or going back a page could undo a later change.
export function noteEarlyEdits() {
  const textFields = all(SAVED_FIELDS).filter((field) => field.autocomplete === "off");
  const typedIn = textFields.filter((field) => field.value !== untouchedValue(field));
  for (const field of typedIn) noteEdit(field);
  return new Set(typedIn.map((field) => field.form));
}

// The file's value as a field shows it. A field of one line drops the value's line breaks.
function untouchedValue(field) {
  const copy = field.cloneNode();
  copy.value = valueInFile(field);
  return copy.value;
}

export function forgetEdits(isForgotten) {
  edits = edits.filter((edit) => !isForgotten(edit));
}

// Saving can give a hero or a fight a new address, and what is still being typed goes with it.
export function moveEdits(from, to) {
  for (const edit of edits) if (edit.address === from) edit.address = to;
}

// Gives each field its edit, or else the file's value.
export function fillFields() {
  for (const field of all(SAVED_FIELDS)) {
    const value = editOf(field)?.now ?? valueInFile(field);
    if (field.type === "radio") field.checked = field.value === value;
    else if (field.type === "checkbox") field.checked = value === "on";
    else if (field.value !== value) field.value = value;
  }
  markEdits();
}

// Marks the fields that are not saved, and lists those that are stuck.
export function markEdits() {
  const unsaved = unsavedEdits();
  for (const edit of unsaved) edit.isStuck ||= !fieldOf(edit); // its hero or its foe is gone
  for (const field of all(SAVED_FIELDS))
    field.toggleAttribute("data-unsaved", unsaved.includes(editOf(field)));
  document.body.toggleAttribute("data-unsaved", unsaved.length > 0);
  const stuck = unsaved.filter((edit) => edit.isStuck);
  find("#unsaved").hidden = !stuck.length;
  find("#unsaved span").textContent = stuck.map(inWords).join(", ");
}

function inWords(edit) {
  const typed = `${edit.label} “${edit.now}”`;
  return edit.isHeld ? `${typed} (the file now has “${edit.was}”)` : typed;
}
