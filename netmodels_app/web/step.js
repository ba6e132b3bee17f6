// @ts-nocheck
// A lesson's step (course/stepping.py): its words, its question, and only the charts that it names.
import { charts } from "./charts.js";
import { wayOf } from "./clicker.js";
import { panel } from "./controls.js";
import { add, onRefresh } from "./dom.js";
import { offerSnippet } from "./embed.js";
import { catchFocus } from "./focus.js";
import { announce } from "./notes.js";
import { askAgain, savePlace } from "./progress.js";
import { fill } from "./prose.js";
import { makeQuestion } from "./question.js";
import { commit, current, go, isAnswered, link, SERVED } from "./state.js";
import { sendAnswer, showTally } from "./tally.js";

const SMALLEST_TYPE = 0.7; // of the presenting size
const CROWDED_TYPE = 0.8;

const presenting = () => current("present") === "1";
export const button = (parent, label, onclick, kind = "quiet") => Object.assign(add(parent, "button", { type: "button", class: kind }, label), { onclick });

function addNavigation(parent, { links }, restart) {
  const nav = add(parent, "nav", { "aria-label": "Steps" });
  if (links.back) link(add(nav, "a", { class: "button" }, "Back"), links.back);
  button(nav, "Reset", restart);
  link(add(nav, "a", { class: "button next" }, links.next ? "Next" : "Finish"), links.next ?? links.course);
  if (links.skip) link(add(nav, "a", { class: "skip" }, "Skip what is optional"), links.skip);
  return nav;
}

const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

// An explanation that has no room below the question goes below the charts.
function placeExplanation(root, isCrowded) {
  root.classList.toggle("crowded", isCrowded);
  const place = isCrowded ? root.stage : root.words;
  if (root.explanation && root.explanation.parentElement !== place) place.append(root.explanation);
}

// From the back of a room nobody can scroll, so the type shrinks a little until everything fits.
function fit(root) {
  if (!root.matches(".explained")) placeExplanation(root, false);
  else if (!root.matches(".crowded")) {
    root.words.style.setProperty("--fit", presenting() ? CROWDED_TYPE : 1);
    placeExplanation(root, overflows(root.words));
  }
  for (const box of [root.words, root.passages]) {
    for (let size = 1; size >= SMALLEST_TYPE; size -= 0.05) {
      box.style.setProperty("--fit", size.toFixed(2));
      if (!presenting() || !overflows(box)) break;
    }
  }
  // New maths may need a font that is still on its way. Safari sends no event when one arrives.
  if (document.fonts.status === "loading") document.fonts.ready.then(() => requestAnimationFrame(() => fit(root)));
}

export function frameOf(parent) {
  const root = add(parent, "article", { class: "nm-course nm-step" });
  onRefresh(root, () => root.refresh?.());
  const parts = (inside, ...names) => names.forEach((name) => (root[name] = add(inside, "div", { class: name })));
  root.header = add(root, "header");
  parts(root, "words", "stage");
  root.words.tabIndex = 0;
  root.footer = add(root, "footer");
  parts(root.stage, "pictures", "knobs", "caption");
  parts(root.pictures, "row", "passages");
  root.problem = add(root.stage, "p", { class: "problem", role: "status" });
  new ResizeObserver(() => {
    placeExplanation(root, false);
    fit(root);
    root.querySelector(".nm-question")?.followVerdict?.();
  }).observe(root);
  root.words.addEventListener("click", () => fit(root));
  root.addEventListener("load", () => fit(root), true); // of an image
  return root;
}

function begin(root) {
  const { data, header, words, footer } = root;
  placeExplanation(root, false);
  for (const part of [header, words, footer]) part.replaceChildren();
  const place = add(header, "p", { class: "place" });
  link(add(place, "a", {}, data.lesson), data.links.course);
  add(place, "span", {}, ` · step ${data.number} of ${data.count}${data.optional ? " · optional" : ""}`);
  fill(add(header, "h1"), data.title);
  const tools = add(header, "div", { class: "tools" });
  if (data.hasView && SERVED) button(tools, "Open the full page", () => commit({ full: "1" }));
  if (presenting() && SERVED) button(tools, "QR code", () => commit({ qr: "1" }));
  if (!presenting()) button(tools, "Embed", () => offerSnippet(data.links.start));
  // A step that was answered in rehearsal must not open on the projector with its answer.
  const opening = Object.fromEntries(new URLSearchParams(data.links.start.split("?")[1]));
  const present = () => (current("revealed") ? commit({ ...opening, present: "1" }, { keep: [] }) : commit({ present: "1" }));
  button(tools, presenting() ? "Leave" : "Present", presenting() ? () => commit({ present: null }) : present);
  root.style.setProperty("--done", `${(100 * data.number) / data.count}%`);

  fill(add(words, "div", { class: "text" }), data.text);
  root.formula = add(words, "div", { class: "formula" });
  const revealed = () => current("revealed") === "1";
  const isTask = data.question?.kind === "task";
  const play = (more = {}, method) => revealed() || commit({ ...more, ...data.then, revealed: "1" }, { method });
  const question =
    data.question &&
    makeQuestion(words, data.question, {
      saved: !presenting(),
      // A prediction is about the state after the change, and a task about the one on screen.
      keyIsReady: () => (data.question.choices && data.question.isFixed) || (isAnswered(root.data) && (isTask || root.data.state.revealed === "1")),
      onCommit: () => isTask || play(),
      onShow: () => play(data.solution),
      onChange: () => root.refresh(),
      onRight: () => setTimeout(play),
      onAnswered: SERVED && !presenting() ? (answer) => sendAnswer(data.question, answer) : undefined,
    });
  if (question && SERVED && presenting()) showTally(question);
  const playButton = !question && (data.plays || data.explain) && button(words, "Show what happens", () => play(), "primary");
  const explanation = add(words, "div", { class: "explanation", "aria-live": "polite" });
  root.explanation = explanation;
  const restart = () => {
    if (question && !presenting()) askAgain(data.question.id);
    root.shown = null;
    go(data.links.start);
    if (isAnswered(root.data)) step(root.data, root.place); // no new reply will come
  };
  addNavigation(footer, data, restart);

  const isExplained = () => (question ? question.isSettled() : !playButton || revealed());
  root.forward = () => (isExplained() ? go(data.links.next ?? data.links.course) : question ? question.show() : play());
  root.backward = () => ((question || playButton) && isExplained() ? restart() : data.links.back && go(data.links.back));
  root.refresh = () => {
    if (question && root.data.question) question.update(root.data.question);
    const explained = isExplained();
    const wasPressed = playButton === document.activeElement;
    if (playButton) playButton.hidden = explained;
    fill(explanation, explained ? data.explain : "");
    root.classList.toggle("explained", explained && Boolean(question || playButton));
    // A caption would give the answer away, and so would trying the change before predicting it.
    root.caption.classList.toggle("withheld", !explained && !isTask);
    root.knobs.inert = data.locksControls && !revealed();
    // A fixed answer is about the picture as the step gives it.
    root.row.classList.toggle("nm-locked", Boolean(question && data.question.isFixed && !explained));
    footer.querySelector(".next").classList.toggle("primary", explained);
    fit(root);
    if (wasPressed) catchFocus(explanation);
  };
  // A step that was answered before opens as it was left.
  if (isTask ? question.isSettled() : question?.isCommitted()) play(data.solution, "replaceState");
  else if (question && presenting() && revealed()) question.show();
  (presenting() ? announce : savePlace)(data.name);
}

export function step(data, { parent, figures }) {
  if (current("lesson") !== data.name) return; // the visitor has gone on
  const root = parent.querySelector(".nm-step") ?? frameOf(parent);
  const identity = JSON.stringify([data.name, data.text, data.explain, data.question?.id, presenting()]);
  const isNew = root.shown !== identity;
  if (isNew && !isAnswered(data) && root.data) return;
  Object.assign(root, { data, shown: identity, place: { parent, figures } });
  if (isNew) {
    begin(root);
    root.scrollIntoView({ block: "start" });
    catchFocus(root.querySelector("h1"));
  }
  const { names } = data.charts;
  root.classList.toggle("pictured", data.hasView);
  root.dataset.charts = names.length;
  root.classList.toggle("with-passages", data.passages.length > 0);
  root.knobs.hidden = !data.controls.length;
  fill(root.formula, data.formula);
  fill(root.passages, data.passages.join(""));
  fill(root.caption, data.caption);
  root.problem.textContent = data.progress ? `Running: ${data.progress.join(" of ")} done.` : data.problem;
  const { address, asked, held, state } = data;
  const echo = { address, asked, held, state };
  panel({ ...echo, items: data.controls, side: false }, { parent: root.knobs });
  if (names.length) charts({ ...data.charts, ...echo }, { parent: root.row, figures });
  else root.row.replaceChildren();
  root.refresh();
}

// Above the whole page: a step that only adds words, or the way back to a step.
export function strip(data, { parent }) {
  if (data.held) return;
  const isNew = parent.querySelector(".nm-strip")?.data.name !== data.name;
  parent.querySelector(".nm-strip")?.remove();
  const root = Object.assign(add(parent, "div", { class: "nm-course nm-strip" }), { data });
  const words = add(root, "div");
  fill(add(words, "strong", { class: "title" }), `${data.number}/${data.count} · ${data.title}${data.optional ? " (optional)" : ""}. `);
  const back = () => commit({ full: null });
  if (data.note) fill(add(words, "div", { class: "text" }), data.text);
  else button(words, "Back to the step", back, "primary");
  addNavigation(root, data, () => go(data.links.start));
  root.forward = () => (data.note ? go(data.links.next ?? data.links.course) : back());
  root.backward = () => (data.note ? data.links.back && go(data.links.back) : back());
  (presenting() ? announce : savePlace)(data.name);
  if (isNew) catchFocus(words);
}

addEventListener("keydown", (event) => {
  const root = document.querySelector(".nm-step, .nm-strip");
  const way = root && presenting() && wayOf(event);
  if (!way) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat && current("lesson") === root.data.name) root[way]();
}, { capture: true });
