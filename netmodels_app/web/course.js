// @ts-nocheck
// The course page: each lecture with the student's progress, and the questions that they missed.
import { add } from "./dom.js";
import { askAgain, clearProgress, progress } from "./progress.js";
import { fill } from "./prose.js";
import { link } from "./state.js";

function addLecture(parent, { title, summary, steps, handout }, { seen, answers, last }) {
  const isDone = ({ name, numbered, question }) => (question ? answers[question]?.missed !== undefined : seen[name] || seen[numbered]);
  const required = steps.some(({ optional }) => !optional) ? steps.filter(({ optional }) => !optional) : steps;
  const done = required.filter(isDone).length;
  const place = steps.find(({ name, numbered }) => last && [name, numbered].includes(last)) ?? required.find((step) => !isDone(step)) ?? steps[0];
  const card = add(parent, "section", { class: "lecture" });
  link(add(add(card, "h2"), "a", {}, title), steps[0].link);
  fill(add(card, "div", { class: "summary" }), summary);
  const status = add(card, "div", { class: "status" });
  const begun = done || (place !== steps[0] && place !== required[0]);
  const label = done === required.length ? "Review" : begun ? "Continue" : "Start";
  link(add(status, "a", { class: "button primary" }, label), label === "Continue" ? place.link : steps[0].link);
  add(status, "progress", { max: required.length, value: done, "aria-label": `Progress in ${title}` });
  add(status, "span", {}, `${done} of ${required.length} steps`);
  if (handout) add(status, "a", { href: handout }, "Handout");
  const fold = add(card, "details");
  add(fold, "summary", {}, "The steps");
  const list = add(fold, "ol");
  for (const step of steps) link(fill(add(add(list, "li", { class: isDone(step) ? "done" : "" }), "a"), step.title + (step.optional ? " (optional)" : "")), step.link);
}

function addMissed(parent, lectures, { answers }) {
  const missed = lectures.flatMap(({ title, steps }) => steps.filter(({ question }) => answers[question]?.missed).map((step) => [title, step]));
  if (!missed.length) return;
  const box = add(parent, "section", { class: "missed" });
  add(box, "h2", {}, "Try these again");
  add(box, "p", {}, "A question leaves this list once you get it right at the first try.");
  const list = add(box, "ul");
  for (const [lecture, step] of missed) {
    const item = add(list, "li");
    const anchor = fill(add(item, "a"), step.title);
    anchor.addEventListener("click", () => askAgain(step.question));
    link(anchor, step.link);
    add(item, "span", {}, ` (${lecture})`);
  }
}

export function course({ lectures }, { parent }) {
  const saved = progress();
  const shown = JSON.stringify([lectures, saved]);
  const earlier = parent.querySelector(".nm-lectures");
  if (earlier?.shown === shown) return; // a second reply must not replace a link under the hand
  earlier?.remove();
  const root = Object.assign(add(parent, "div", { class: "nm-course nm-lectures" }), { shown });
  const cards = add(root, "div", { class: "cards" });
  for (const lecture of lectures) addLecture(cards, lecture, saved);
  addMissed(root, lectures, saved);
  if (!saved.last && !Object.keys(saved.answers).length) return;
  add(root, "button", { type: "button" }, "Clear my answers and my place").onclick = () => {
    if (!confirm("Clear all your answers and your place in the course?")) return;
    clearProgress();
    course({ lectures }, { parent });
  };
}

export function glossary({ html }, { parent }) {
  fill(parent.firstChild ?? add(parent, "div", { class: "nm-course glossary" }), html);
}
