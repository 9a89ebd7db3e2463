// Changing the page into new HTML in place, so that focus, scroll and half-typed text all stay.

/** Make `parent`'s children like `wanted`'s. Gives the elements that are new. */
export function morph(parent, wanted, added = []) {
  const fresh = [...wanted.childNodes];
  const wantedIds = new Set(fresh.map((node) => node.id));
  const byId = new Map();
  for (const child of [...parent.children].filter((child) => child.id)) {
    if (wantedIds.has(child.id)) byId.set(child.id, child);
    else child.remove();
  }
  const unnamed = [...parent.childNodes].filter((child) => !child.id);
  const kept = fresh.map((node) => (node.id ? byId.get(node.id) : takeAlike(unnamed, node)));
  // Moving an element would take its focus away, so those in the way go first.
  for (const child of unnamed) child.remove();
  let place = parent.firstChild;
  fresh.forEach((node, index) => {
    const old = kept[index];
    if (old instanceof Element) update(old, node, added);
    else if (node instanceof Element) added.push(node);
    if (old && old === place) place = place.nextSibling;
    else parent.insertBefore(old ?? node, place);
  });
  return added;
}

// Text is kept only if it is the same, and then it must be: a screen reader would say it again.
// Blanks are not, as they would be found out of order and push elements about.
function takeAlike(nodes, node) {
  if (node.nodeValue?.trim() === "") return undefined;
  const index = nodes.findIndex((other) => other.nodeName === node.nodeName && other.nodeValue === node.nodeValue);
  return index < 0 ? undefined : nodes.splice(index, 1)[0];
}

// Whether something is open is left as the player made it.
function update(old, node, added) {
  for (const { name } of [...old.attributes]) {
    if (!node.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (name === "open" || old.getAttribute(name) === value) continue;
    old.setAttribute(name, value);
    if (name === "value" && old.type === "range") old.value = value;
    if (name === "selected") old.selected = true;
  }
  if (!old.isEqualNode(node)) morph(old, node, added);
}
