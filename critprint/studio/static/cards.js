// The Cards screen: opening a card without leaving the page, and picking cards to print.

import { find } from "./dom.js";
import "./phrases.js";
import { refresh } from "./saving.js";
import { clearAlert, inTurn } from "./server.js";

// This listens on the way down, so that the studio's own handler does not follow the link.
document.addEventListener(
  "click",
  (event) => {
    const link = event.target.closest("a[data-opens]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    const isByKeyboard = event.detail === 0;
    openLink(link, isByKeyboard);
  },
  { capture: true },
);

function openLink(link, isByKeyboard) {
  const address = new URL(link.href);
  const isInList = Boolean(link.closest("#found"));
  const isInNavigation = Boolean(link.closest("nav"));
  const search = find("#search");
  if (search && isInNavigation) search.value = "";
  if (search?.value) address.searchParams.set("search", search.value);
  inTurn(async () => {
    await refresh(address);
    clearAlert();
    find("#editor").scrollTop = 0;
    if (isByKeyboard && !isInNavigation)
      find("#editor :is(fieldset input, #put-back, summary)")?.focus();
    if (!isInList) showOpenCardInList();
  });
}

function showOpenCardInList() {
  const list = find("#found");
  const current = find("#found [aria-current]");
  if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
}

// Enter in the search opens the first that fits, once the list has caught up with the typing.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.id !== "search") return;
  event.preventDefault();
  inTurn(() => find("#found a")?.click());
});

// Tab selects a rule's text, as it does that of a field of one line.
document.addEventListener("keyup", ({ key, target }) => {
  if (key === "Tab" && target.matches("[data-phrases]:not([data-unsaved])")) target.select();
});

// A button may open another card, such as the one that it adds, or go away, as Remove does.
document.addEventListener("submit", ({ submitter: button }) => {
  const afterItsRequest = () => {
    showOpenCardInList();
    const hasLostFocus = !button?.isConnected && document.activeElement.closest("#systems");
    if (hasLostFocus) find("#editor :is(fieldset input, #put-back, .notes input)")?.focus();
  };
  setTimeout(() => inTurn(afterItsRequest));
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.id !== "picking") return;
  const address = `/cards?${new URLSearchParams(new FormData(target.form))}`;
  inTurn(() => refresh(address));
});

showOpenCardInList();
