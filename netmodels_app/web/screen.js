// The frame on the screen, in the slots that Streamlit has made for it (frames/screens.py).
import { drawBlocks, loadParts } from "./blocks.js";
import { markLayout, watchLayout } from "./layout.js";

/** @typedef {import("./state.js").Shown} Shown */

/** @type {Map<string, HTMLElement>} */
const slots = new Map();
/** @type {Shown | null} */
let shown = null;

/**
 * A frame and its slots arrive in no set order, so either one draws.
 * @param {string} name
 * @param {HTMLElement} element
 */
export function placeSlot(name, element) {
  if (slots.get(name) === element) return;
  slots.set(name, element);
  element.classList.add("nm-slot");
  watchLayout(element);
  if (shown) drawScreen(shown);
}

/** @param {Shown} frame */
export function drawScreen(frame) {
  shown = frame;
  const { slots: blocks } = frame.head;
  const loading = loadParts(Object.values(blocks).flat());
  loading?.then(() => shown && drawScreen(shown));
  let isWhole = !loading;
  for (const name of loading ? [] : frame.slots) {
    const slot = slots.get(name);
    if (slot?.isConnected) drawBlocks(slot, blocks[name] ?? [], frame);
    else isWhole = false;
  }
  document.documentElement.toggleAttribute("data-loading", !isWhole);
  if (!frame.echo.held) markLayout();
}
