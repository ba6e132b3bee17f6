// A view or a step in someone else's page: the snippet for it, and the look of what it embeds.
import { add } from "./dom.js";
import { embeddedAddress } from "./state.js";

const HEIGHT = 600; // pixels
const THIS_COMPUTER = ["localhost", "127.0.0.1", "[::1]", ""];

/** @param {string} query */
export function markEmbedded(query) {
  const isEmbedded = new URLSearchParams(query).get("embed")?.toLowerCase() === "true";
  document.documentElement.classList.toggle("nm-embedded", isEmbedded);
}

/**
 * The browser writes it, so a title or a setting stays text.
 * @param {URL} address
 * @param {string} title
 */
function snippet(address, title) {
  const frame = document.createElement("iframe");
  frame.setAttribute("src", address.href);
  frame.setAttribute("title", title);
  frame.setAttribute("style", `width: 100%; height: ${HEIGHT}px; border: 0`);
  return frame.outerHTML;
}

/** @param {string} [target] A step's own address; without one, the view as it is now. */
export function offerSnippet(target) {
  const address = embeddedAddress(target);
  const title = document.querySelector("h1")?.innerText ?? document.title;
  const attributes = { class: "nm-course nm-snippet", "aria-label": "Embed" };
  const dialog = add(document.querySelector("main, .stApp"), "dialog", attributes);
  add(dialog, "p", {}, "Paste this into the HTML of a course page or of your slides.");
  const field = add(dialog, "textarea", { readonly: "", rows: 5, "aria-label": "Snippet" });
  field.value = snippet(address, title);
  if (THIS_COMPUTER.includes(address.hostname)) {
    add(dialog, "p", {}, "Only this computer can open that address. For others, host it first.");
  }
  add(dialog, "button", { type: "button" }, "Close").onclick = () => dialog.close();
  dialog.onclose = () => dialog.remove();
  dialog.showModal();
  field.select();
}
