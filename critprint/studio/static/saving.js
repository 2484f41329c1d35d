// Sending edits, buttons, Undo and Redo to the server, and showing the screen that comes back.

import { all, find, morph } from "./dom.js";
import * as edits from "./edits.js";
import { showPages } from "./pages.js";
import { ask, askForPage, clearAlert, showAlert, inTurn, whileBusy } from "./server.js";

const DRAFT = String(Math.random()).slice(2); // names this tab's unsaved edits on the server
const CONFLICT = 409; // the status when a file was changed elsewhere
const previewsWaiting = new Set();

// Sends a form's edits. Those that the server refuses stay in their fields, marked as stuck.
export function save(form) {
  return inTurn(async () => {
    edits.forgetEdits((edit) => edit.now === edit.was);
    const sending = edits.editsIn(form).filter((edit) => !edit.isHeld);
    if (!sending.length) return;
    const sent = new Map(sending.map((edit) => [edit, edit.now]));
    const answer = await whileBusy(post(form, editFields(sending)));
    if (answer.trouble) return keepAfterFailure(sending, answer);

    clearAlert();
    const refused = JSON.parse(answer.response.headers.get("X-Unsaved"));
    for (const [edit, value] of sent) {
      edit.isStuck = refused.includes(edit.name);
      if (!edit.isStuck) edit.was = value;
    }
    edits.forgetEdits((edit) => edit.now === edit.was);
    const newAddress = find("#state", answer.page)?.dataset.address;
    if (newAddress) {
      edits.moveEdits(edits.address(), newAddress);
      show(answer.page);
    } else {
      await refresh(); // the answer to a change of settings is not a whole screen
    }
    // What was typed meanwhile starts from the value as the file words it.
    for (const edit of edits.editsIn(form)) {
      if (sent.has(edit) && !edit.isStuck) edit.was = edits.valueInFile(edits.fieldOf(edit));
    }
  });
}

export function saveAll() {
  return Promise.all(all("form[data-saves]").map(save));
}

// Keeps the edits that were not saved, and holds back any that would overwrite another change.
async function keepAfterFailure(failed, { response, trouble }) {
  if (response?.status === CONFLICT) {
    await refresh();
    for (const edit of failed.filter(edits.fieldOf)) {
      const inFile = edits.valueInFile(edits.fieldOf(edit));
      edit.isHeld = inFile !== edit.was;
      edit.was = inFile;
    }
  }
  for (const edit of failed) edit.isStuck = true;
  edits.markEdits();
  showAlert(...trouble);
}

// Shows the notes and the pages that the form's edits would give, with nothing saved.
export function preview(form) {
  if (previewsWaiting.has(form)) return;
  previewsWaiting.add(form);
  inTurn(async () => {
    previewsWaiting.delete(form);
    const isSearch = Boolean(find("[type=search]", form));
    const fields = [...editFields(edits.editsIn(form)), ["preview", isSearch ? "search" : DRAFT]];
    const { page } = await post(form, fields);
    if (!page) return; // saving will say what is wrong
    for (const part of all(".note[id]:not([data-trouble]), [data-previews]", form)) {
      const wanted = page.getElementById(part.id);
      if (wanted) morph(part, wanted);
    }
    markMistakes();
    if (isSearch) return;
    const pages = new URL((find("#state", page) ?? find("#state")).dataset.pages, location.href);
    pages.searchParams.set("draft", DRAFT);
    showPages(pages);
  });
}

// Sends what a button asks for. A form that saves its own fields sends only the button.
export function press(form, button) {
  const savesFields = form.hasAttribute("data-saves");
  const fields = savesFields ? [] : [...new FormData(form)];
  if (button?.name) fields.push([button.name, button.value]);
  // A search is emptied at once, as the next name may be typed before the answer comes.
  const search = find("[type=search]", form);
  const searched = search?.value;
  if (search) {
    fields.push([search.name, searched]);
    search.value = "";
    search.focus();
  }
  return inTurn(async () => {
    const { page, trouble } = await whileBusy(post(form, fields));
    const troublePlace = find("[data-trouble]", form) ?? find("#alert");
    if (trouble) {
      if (search) search.value ||= searched;
      return troublePlace.replaceChildren(...trouble);
    }
    if (!edits.unsavedEdits().length) clearAlert();
    if (!savesFields) form.reset();
    show(page);
    if (search) {
      search.value ||= search.defaultValue; // a name that was not found comes back
    } else {
      focusOnMarkedField();
    }
  });
}

// A placeholder that the server wrote is selected, so that typing replaces it.
function focusOnMarkedField() {
  const field = find("#panel [data-focus]");
  field?.focus();
  if (field?.dataset.focus === "select") field.select();
}

// The direction is "undo" or "redo".
export function undoOrRedo(direction) {
  return inTurn(async () => {
    const { stepKey: step, message, address } = find(`#${direction}`).dataset;
    if (!step) return;
    const { trouble } = await ask(`/${direction}`, {
      method: "POST",
      body: new URLSearchParams({ step }),
    });
    const isErrorPage = !find("#state");
    if (isErrorPage) return trouble ? showAlert(...trouble) : location.reload();
    const isOnThisScreen = !trouble && address?.split("?")[0] === location.pathname;
    clearAlert();
    await refresh(isOnThisScreen ? address : edits.address());
    if (trouble) return showAlert(...trouble);
    const paragraph = document.createElement("p");
    paragraph.textContent = message;
    find("#history-message").replaceChildren(paragraph);
  });
}

// Shows the files as they are now.
export async function refresh(address = edits.address()) {
  const { page, trouble } = await askForPage(address);
  if (page) return show(page);
  showPages(find("#state").dataset.pages);
  showAlert(...trouble);
}

function editFields(sending) {
  return sending.flatMap((edit) => [
    [edit.name, edit.now],
    [`was.${edit.name}`, edit.was],
  ]);
}

function post(form, fields) {
  const body = new FormData();
  for (const field of [...all("[data-state]"), ...all("[type=hidden], [type=search]", form)]) {
    body.set(field.name, field.value);
  }
  for (const [name, value] of fields) body.set(name, value);
  body.set("address", edits.address());
  // A field named "action" hides the form's own property.
  return askForPage(form.getAttribute("action"), {
    method: "POST",
    body,
    keepalive: document.hidden,
  });
}

// Makes the screen match a page from the server, keeping the focus and all that is being typed.
function show(page) {
  const focused = document.activeElement;
  const searches = all("[type=search]").map((search) => [search, search.value]);
  for (const part of ["header", "#panel", ".toolbar"]) morph(find(part), find(part, page));
  for (const [search, typed] of searches) if (search.value !== typed) search.value = typed;
  edits.fillFields();
  if (!focused.isConnected)
    (document.getElementById(focused.id) ?? find("#panel [aria-current]"))?.focus();
  markMistakes();
  find("#history-message").replaceChildren();
  history.replaceState(null, "", edits.address());
  showPages(find("#state").dataset.pages);
  // The screen came with the files' values, so what is not saved needs its notes again.
  for (const form of all("form[data-saves]")) {
    if (edits.editsIn(form).length || find("[type=search]", form)?.value) preview(form);
  }
}

// Marks each field whose note is a mistake, and unfolds the part of the form that holds it.
export function markMistakes() {
  for (const field of all("[aria-describedby]")) {
    const note = document.getElementById(field.getAttribute("aria-describedby"));
    field.ariaInvalid = Boolean(note?.textContent) && !note.matches(".hint");
    if (!note?.textContent) continue;
    field.closest("details")?.setAttribute("open", "");
    if (field === document.activeElement) field.scrollIntoView({ block: "nearest" });
  }
}
