// @ts-nocheck
const SVG = "http://www.w3.org/2000/svg";

// Append an element. Its text is never read as HTML.
export function add(parent, tag, attributes = {}, text = "") {
  const drawn = tag === "svg" || parent.namespaceURI === SVG;
  const element = drawn ? document.createElementNS(SVG, tag) : document.createElement(tag);
  element.textContent = text;
  return parent.appendChild(set(element, attributes));
}

export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

export function onPress(element, act) {
  element.onclick = act;
  element.onkeydown = (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    act();
  };
}

export const ends = ([x1, y1], [x2, y2]) => ({ x1, y1, x2, y2 });

// What shows a part of the state, and how to bring each up to date. One that leaves the page is dropped.
const refreshers = new Map();

export const onRefresh = (element, refresh) => refreshers.set(element, refresh);

export function refreshAll() {
  for (const [element, refresh] of [...refreshers]) {
    if (element.isConnected) refresh();
    else refreshers.delete(element);
  }
}
