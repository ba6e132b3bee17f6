// @ts-nocheck
// HTML from course/markup.py: its maths is set here, its images are found, and its terms open their definitions.
import katex from "./katex.js";
import { add, onPress, set } from "./dom.js";

function toggleDefinition(term) {
  const wasOpen = term.ariaExpanded === "true";
  term.ariaExpanded = String(!wasOpen);
  if (wasOpen) return term.definition.remove();
  term.definition = fill(add(term.closest("p, li, td, th") ?? term.parentElement, "span", { class: "nm-definition", role: "note" }), term.dataset.definition);
}

// A caption changes with every move of a slider, and most of its formulas do not.
const typeset = new Map();
const MOST_KEPT = 300;

function setMaths(maths) {
  const key = maths.outerHTML;
  if (typeset.has(key)) return maths.replaceWith(typeset.get(key).cloneNode(true));
  katex.render(maths.textContent, maths, { displayMode: maths.matches(".displayed"), throwOnError: false, strict: false });
  // Streamlit's style sheet is of an older KaTeX than its script, from before this prefix.
  for (const part of maths.querySelectorAll('[class*="katex-"]')) part.classList.add(...[...part.classList].map((name) => name.replace("katex-", "")));
  if (typeset.size >= MOST_KEPT) typeset.clear();
  typeset.set(key, maths.cloneNode(true));
}

export function fill(element, html) {
  if (element.source === html) return element;
  element.source = element.innerHTML = html;
  element.querySelectorAll(".nm-maths").forEach(setMaths);
  for (const image of element.querySelectorAll("img[data-file]")) {
    image.src = new URL(`pictures/${image.dataset.file.split("/").map(encodeURIComponent).join("/")}`, import.meta.url);
  }
  for (const term of element.querySelectorAll(".nm-term")) {
    onPress(set(term, { role: "button", tabindex: 0, "aria-expanded": false }), () => toggleDefinition(term));
  }
  return element;
}
