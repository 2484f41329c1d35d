// The pictures of the pages, beside the form.

import { find } from "./dom.js";
import { ask, trackWork, whileBusy } from "./server.js";

let isDrawing = false;
let wanted = null; // the address of the pages to draw next
let scrollTarget = null; // the start of the id of the pages that show the last change

export function scrollPagesTo(idStart) {
  scrollTarget = idStart;
}

// Draws the pages at an address. Of several asked for during a drawing, only the last is drawn.
export function showPages(address) {
  wanted = address;
  if (!isDrawing) trackWork(drawWanted());
}

async function drawWanted() {
  const pages = find("#pages");
  isDrawing = true;
  pages.ariaBusy = true;
  while (wanted) {
    const address = wanted;
    wanted = null;
    const shown = await whileBusy(pagesAt(address));
    if (!shown.isEqualNode(pages.firstChild)) pages.replaceChildren(shown);
  }
  if (scrollTarget) find(`[id^="${scrollTarget}"]`, pages)?.scrollIntoView();
  scrollTarget = null;
  isDrawing = false;
  pages.ariaBusy = false;
}

async function pagesAt(address) {
  const { content, trouble } = await ask(address);
  const shown = document.createElement("div");
  if (trouble) {
    shown.className = "trouble";
    shown.append(...trouble);
    return shown;
  }
  shown.innerHTML = await content.text();
  // The old picture stays until the new one is ready, or has failed.
  await Promise.allSettled([find("img", shown)?.decode()]);
  return shown;
}
