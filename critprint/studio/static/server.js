// Asking the server, one change at a time, and saying what went wrong.

import { find, parse } from "./dom.js";

const STOPPED = "The studio is not answering. Start it again in its terminal, and then try again.";
const UNEXPLAINED = "Something went wrong. The studio's terminal says what.";

let queue = Promise.resolve();
let underWay = 0;

// Changes wait their turn, as each starts from the screen that the one before left.
export function inTurn(work) {
  const finished = queue.then(work);
  queue = finished.catch(reportError);
  return trackWork(queue);
}

// The body is marked as idle only while no change and no drawing is under way.
export async function trackWork(work) {
  document.body.toggleAttribute("data-idle", false);
  underWay++;
  try {
    await work;
  } finally {
    underWay--;
    document.body.toggleAttribute("data-idle", underWay === 0);
  }
}

// Gives the answer, or else its `trouble`: what to show the user in its place.
export async function ask(address, options) {
  try {
    const response = await fetch(address, options);
    if (response.ok) return { response, content: await response.blob() };
    const message = find("#trouble", parse(await response.text()));
    return { response, trouble: message ? [...message.childNodes] : [UNEXPLAINED] };
  } catch {
    return { trouble: [STOPPED] };
  }
}

export async function askForPage(address, options) {
  const answer = await ask(address, options);
  return answer.trouble ? answer : { ...answer, page: parse(await answer.content.text()) };
}

export function showAlert(...content) {
  find("#alert").replaceChildren(...content);
}

export function clearAlert() {
  showAlert();
}

const PROGRESS_MILLISECONDS = 400;
let busyCount = 0;

// Waits for some work, and shows the server's progress if that takes more than a moment.
export async function whileBusy(work) {
  const ticks = setInterval(async () => {
    const { content } = await ask("/progress");
    find("#busy span").textContent = (await content?.text()) || "Laying out the pages…";
    find("#busy").hidden = busyCount === 0;
  }, PROGRESS_MILLISECONDS);
  busyCount++;
  try {
    return await work;
  } finally {
    clearInterval(ticks);
    busyCount--;
    if (busyCount === 0) find("#busy").hidden = true;
  }
}
