// Each kind of block in a frame (frames/packing.py).
import { charts } from "./charts.js";
import { panel } from "./controls.js";
import { add } from "./dom.js";
import { fill } from "./prose.js";
import { link } from "./state.js";

/** @typedef {import("./state.js").Shown} Shown */
/** @typedef {(element: HTMLElement, block: any, frame: Shown) => void} Draw */

// The module of each part that has a layout of its own. It loads where it is first used.
/** @type {Record<string, string>} */
const MODULES = {
  course: "course",
  exercises: "exercises",
  glossary: "course",
  homework: "homework",
  homeworks: "homework",
  notes: "notes",
  step: "step",
  strip: "step",
};

/** @type {Map<string, Function>} */
const parts = new Map();
/** @type {WeakMap<HTMLElement, { kind: string, element: HTMLElement }[]>} */
const drawn = new WeakMap();

/**
 * @param {any[]} blocks
 * @returns {Promise<unknown> | null} Nothing, if all their parts are here already.
 */
export function loadParts(blocks) {
  const missing = blocks.filter(({ kind, name }) => kind === "part" && !parts.has(name));
  if (!missing.length) return null;
  return Promise.all(
    missing.map(async ({ name }) => {
      const module = await import(`./${MODULES[name]}.js`);
      parts.set(name, module[name]);
    }),
  );
}

/** @type {Draw} */
function drawRow(element, block, { echo, figures }) {
  if (!element.firstChild) {
    add(element, "div");
    add(element, "div", { class: "nm-passage" });
  }
  const [pictures, passages] = /** @type {Iterable<HTMLElement>} */ (element.children);
  pictures.style.flexGrow = block.shares[0];
  passages.style.flexGrow = block.shares[1];
  charts({ ...block.charts, ...echo }, { parent: pictures, figures });
  fill(passages, block.passages);
}

/** @type {Draw} */
function drawLink(element, { html, address }) {
  link(fill(element.firstChild ?? add(element, "a"), html), address);
}

/** @type {Draw} */
function drawPanel(parent, block, { echo }) {
  panel({ ...block, ...echo }, { parent });
}

/** @type {Draw} */
function drawPart(parent, { name, data }, { echo, figures }) {
  parts.get(name)?.({ ...data, ...echo }, { parent, figures });
}

/** @type {Draw} */
function drawProse(element, { html }) {
  fill(element, html);
}

/** @type {Record<string, Draw>} */
const KINDS = {
  row: drawRow,
  link: drawLink,
  panel: drawPanel,
  part: drawPart,
  caption: drawProse,
  passage: drawProse,
  remark: drawProse,
  warning: drawProse,
};

/**
 * Each block takes over an element of its kind, so that it keeps the focus and the pointer.
 * @param {HTMLElement} slot
 * @param {any[]} blocks
 * @param {Shown} frame
 */
export function drawBlocks(slot, blocks, frame) {
  const spare = drawn.get(slot) ?? [];
  const wanted = blocks.map((block) => {
    const kind = block.kind === "part" ? `part-${block.name}` : block.kind;
    const index = spare.findIndex((each) => each.kind === kind);
    if (index >= 0) return spare.splice(index, 1)[0];
    return { kind, element: add(slot, "div", { class: `nm-${kind}` }) };
  });
  for (const { element } of spare) element.remove();
  drawn.set(slot, wanted);
  wanted.forEach(({ element }, place) => {
    if (slot.children[place] !== element) slot.insertBefore(element, slot.children[place]);
    KINDS[blocks[place].kind](element, blocks[place], frame);
  });
}
