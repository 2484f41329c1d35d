// Finding things on the page, and changing it in place to match what the server sent.

export const find = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

// Makes an element that is shown match the one that is wanted.
// Elements that stay are not replaced, so the focus, typed text and a click under way all survive.
export function morph(shown, wanted) {
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    if (shown.nodeValue !== wanted.nodeValue) shown.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of shown.getAttributeNames()) {
    // A <details> that the user has unfolded stays open.
    if (!wanted.hasAttribute(name) && name !== "open") shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  morphChildren(shown, wanted);
}

function morphChildren(shown, wanted) {
  const unmatched = [...shown.childNodes];
  const children = [...wanted.childNodes].map((child) => {
    const index = unmatched.findIndex((old) => identityOf(old) === identityOf(child));
    if (index < 0) return child;
    const [old] = unmatched.splice(index, 1);
    morph(old, child);
    return old;
  });
  for (const old of unmatched) old.remove();
  children.forEach((child, index) => {
    if (shown.childNodes[index] !== child)
      shown.insertBefore(child, shown.childNodes[index] ?? null);
  });
}

// A wrapper with no id is known by its first field.
function identityOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const named = node.hasAttribute("id") ? node : find("[id]", node);
  return `${node.nodeName} ${named?.getAttribute("id") ?? node.getAttribute("class")}`;
}
