// What each key and click does. The scripts know nothing of the game.

import { all, find } from "./dom.js";
import * as edits from "./edits.js";
import { scrollPagesTo, showPages } from "./pages.js";
import { markMistakes, press, preview, refresh, undoOrRedo, save, saveAll } from "./saving.js";
import { ask, clearAlert, showAlert, inTurn, whileBusy } from "./server.js";

const BLOB_MILLISECONDS = 60_000; // how long the browser has to save a download

// Typing

document.addEventListener("input", ({ target: field }) => {
  offerAfterLastWord(field);
  if (field.type === "search") preview(field.form);
  if (!edits.isSavedField(field)) return;
  edits.noteEdit(field);
  scrollPagesTo(field.closest("[data-shows]")?.dataset.shows);
  if (field.matches("select, [type=radio], [type=checkbox]")) save(field.form);
  else preview(field.form);
});

document.addEventListener("focusin", ({ target }) => offerAfterLastWord(target));

document.addEventListener("focusout", ({ target }) => {
  if (edits.isSavedField(target) && edits.editOf(target)) save(target.form);
});

// A browser offers whole values, so each suggestion must start with what is typed before it.
function offerAfterLastWord(field) {
  if (!field.list) return;
  // In "Power Attack; Ra", this is "Power Attack; ".
  const before = field.value.match(/^.*[;,=+] */)?.[0] ?? "";
  for (const option of all("[data-word]", field.list)) option.value = before + option.dataset.word;
}

// Keys

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isInSavedText = target.matches("input, textarea") && edits.isSavedField(target);
  if (key === "Enter" && !event.isComposing && isInSavedText) {
    event.preventDefault();
    const edit = edits.editOf(target);
    if (edit) edit.isHeld = false; // Enter means that it may overwrite the other change
    save(target.form);
  }

  const direction = directionOf(event);
  if (direction && !isBeingTypedIn(target)) {
    event.preventDefault();
    undoOrRedo(direction);
  }

  const stops = all("#search, #found :is(a, button)");
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (step && stops.includes(target)) {
    event.preventDefault();
    stops[stops.indexOf(target) + step]?.focus();
  }
});

// Whether a key press means "undo", "redo" or neither.
function directionOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  if (altKey || !(ctrlKey || metaKey)) return null;
  if (key.toLowerCase() === "z") return shiftKey ? "redo" : "undo";
  return key === "y" && ctrlKey ? "redo" : null;
}

// While this is so, Ctrl-Z is left to the browser, which undoes the typing.
function isBeingTypedIn(element) {
  if (element.type === "search") return element.value !== "";
  if (!edits.isSavedField(element)) return element.matches("textarea");
  return ["text", "textarea"].includes(element.type) && Boolean(edits.editOf(element));
}

// Buttons and links

const buttonsUnderWay = new Set();

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target: form, submitter: button } = event;
  if (form.hasAttribute("data-saves") && !button?.name) return save(form);
  if (buttonsUnderWay.has(button)) return;
  if (!find("[type=search]", form)) buttonsUnderWay.add(button); // each search is a new request
  await press(form, button);
  buttonsUnderWay.delete(button);
});

document.addEventListener("click", (event) => {
  if (!edits.unsavedEdits().length && event.target.closest("main, header")) clearAlert();
  const clicked = event.target.closest("a, button, img");
  if (!clicked) return;
  const isSecondClick = event.detail > 1;
  if (clicked.matches("img")) {
    window.open(clicked.dataset.large);
  } else if (clicked.matches("#undo, #redo")) {
    undoOrRedo(clicked.id);
  } else if (clicked.matches("#try-again")) {
    for (const edit of edits.unsavedEdits()) edit.isHeld = false;
    saveAll();
  } else if (clicked.matches("#drop")) {
    dropEdits();
  } else if (clicked.matches("[data-step]")) {
    stepCount(find("input:not([type=hidden])", clicked.parentNode), Number(clicked.dataset.step));
  } else if (clicked.type === "submit" && isSecondClick) {
    event.preventDefault(); // by the second click, another row's button may be under the pointer
  } else if (clicked.matches("a[download]:not([href^='blob:'])")) {
    event.preventDefault();
    if (!isSecondClick) inTurn(() => download(clicked.href));
  } else if (clicked.matches("a[href^='/']") && !document.body.hasAttribute("data-idle")) {
    event.preventDefault(); // the screen is left only once its last change is saved
    inTurn(() => location.assign(clicked.href));
  }
});

function stepCount(field, step) {
  field.value = Math.max(1, (parseInt(field.value) || 0) + step);
  edits.noteEdit(field);
  save(field.form);
}

function dropEdits() {
  inTurn(() => {
    edits.forgetEdits((edit) => edit.isStuck);
    edits.fillFields();
    clearAlert();
    return refresh();
  });
}

// A file is fetched here, so that it waits for the last change, and a failure shows on the page.
async function download(href) {
  if (edits.unsavedEdits().length)
    return showAlert("Mend or drop what is not saved, and then download again.");
  const address = new URL(href);
  for (const { name, value } of all("[data-state]")) address.searchParams.set(name, value);
  const { response, content, trouble } = await whileBusy(ask(address));
  if (trouble) return showAlert(...trouble);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = decodeURIComponent(response.headers.get("X-File-Name"));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), BLOB_MILLISECONDS);
}

// Leaving and coming back

document.addEventListener("visibilitychange", () => {
  if (document.hidden) saveAll();
});

addEventListener("beforeunload", (event) => {
  const hasPastedText = all("textarea").some((box) => box.value !== box.defaultValue);
  if (edits.unsavedEdits().length || hasPastedText) event.preventDefault();
});

// Excel or another tab may have changed the files meanwhile.
addEventListener("focus", () => {
  if (find("#state")) inTurn(() => refresh());
  else location.reload();
});

if (find("#state")) {
  markMistakes();
  showPages(find("#state").dataset.pages);
  for (const form of edits.noteEarlyEdits()) save(form);
}
