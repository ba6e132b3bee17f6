// The speaker's notes (course/notes.py). They follow a lecture presented in the same browser.
import { add } from "./dom.js";
import { fill } from "./prose.js";
import { store, stored } from "./storage.js";

/** @typedef {{ name: string, title: string, notes: string, optional: boolean }} Step */

const PRESENTED = "netmodels-presented";

/** @param {string} name */
export function announce(name) {
  store(PRESENTED, { name });
}

function follow() {
  const name = stored(PRESENTED)?.name;
  for (const item of document.querySelectorAll(".nm-notes [data-step]")) {
    const isPresented = item.getAttribute("data-step") === name;
    item.setAttribute("aria-current", String(isPresented));
    if (isPresented) item.scrollIntoView({ block: "center" });
  }
}

/**
 * @param {{ lectures: { title: string, steps: Step[] }[] }} data
 * @param {{ parent: HTMLElement }} place
 */
export function notes({ lectures }, { parent }) {
  parent.replaceChildren();
  const root = add(parent, "div", { class: "nm-course nm-notes" });
  add(root, "p", {}, "Keep this off the projector. Present in another window, and it follows.");
  for (const { title, steps } of lectures) {
    add(root, "h2", {}, title);
    const list = add(root, "ol");
    for (const step of steps) {
      const item = add(list, "li", { "data-step": step.name });
      fill(add(item, "strong"), step.title);
      if (step.optional) add(item, "span", {}, " (optional)");
      fill(add(item, "div"), step.notes);
    }
  }
  follow();
}

addEventListener("storage", ({ key }) => key === PRESENTED && follow());
