// @ts-nocheck
// A lecture on paper: every step with its question, and the answers at the end.
import { charts } from "./charts.js";
import { add } from "./dom.js";
import { load, sent } from "./loading.js";
import { fill } from "./prose.js";
import { rightPlaces } from "./verdicts.js";

const CHART_HEIGHT = 250;

function addPictures(parent, [data, figures], leftOut = []) {
  const codes = data.charts.figures.filter((code) => !leftOut.includes(code));
  const names = data.charts.names.filter((_, i) => codes.includes(data.charts.figures[i]));
  const settings = { ...data.charts, names, figures: codes, widths: names.map(() => 1), scale: 0.9, height: CHART_HEIGHT, state: data.state };
  if (names.length) charts(settings, { parent: add(parent, "div", { class: "pictures", inert: "" }), figures });
  for (const passage of data.passages) if (!leftOut.includes(passage)) fill(add(parent, "div"), passage);
}

// On paper no control shows its value.
function addSettings(parent, { controls, state }) {
  const valued = controls.filter(({ kind }) => ["slider", "menu", "radio", "toggle"].includes(kind));
  const valueOf = ({ kind, key, options }) => new Map(kind === "toggle" ? [["0", "off"], ["1", "on"]] : options).get(state[key]) ?? state[key];
  if (valued.length) add(parent, "p", { class: "settings" }, valued.map((control) => `${control.label}: ${valueOf(control)}`).join(" · "));
}

function addStep(parent, before) {
  const [{ number, title, text, formula, question, optional }] = before;
  const section = add(parent, "section");
  fill(add(section, "h2"), `${number}. ${title}${optional ? " (optional)" : ""}`);
  fill(add(section, "div"), text + formula);
  addPictures(section, before);
  addSettings(section, before[0]);
  if (!question && !before[0].plays) fill(add(section, "div"), before[0].caption);
  if (!question) return;
  const options = (question.order ?? []).map((index) => `<li>${question.choices[index].label}</li>`).join("");
  fill(add(section, "div", { class: "asked" }), question.ask + (question.kind === "several" ? "<p>Tick all that apply.</p>" : "") + (options && `<ol type="A">${options}</ol>`));
}

function addAnswer(parent, before, after) {
  const [{ number, title, question, explain }] = after;
  const section = add(parent, "section");
  fill(add(section, "h3"), `${number}. ${title}`);
  for (const place of question?.choices ? rightPlaces(question) : []) {
    const { label, feedback } = question.choices[place];
    fill(add(section, "div"), `<p><strong>${String.fromCharCode(65 + question.order.indexOf(place))}.</strong> ${label}</p>${feedback}`);
  }
  if (question?.key === null) add(section, "p", {}, "This poll has no right answer.");
  if (question?.written) add(add(section, "p"), "strong", {}, question.written);
  fill(add(section, "div"), explain);
  addPictures(section, after, [...before[0].charts.figures, ...before[0].passages]);
  fill(add(section, "div"), after[0].caption);
}

export async function handout(main, lecture) {
  const root = add(main, "article", { class: "nm-course nm-handout" });
  add(root, "button", { type: "button", class: "primary" }, "Print").onclick = () => print();
  add(root, "h1", {}, lecture.title);
  fill(add(root, "div"), lecture.summary);
  const [steps, answers] = [add(root, "div"), add(root, "div", { class: "answers" })];
  add(answers, "h2", {}, "Answers");
  for (const entry of lecture.steps) {
    const step = await load(entry);
    const [before, revealed] = [sent(step, step.frames[0]), step.frames[step.answered]];
    addStep(steps, before);
    if (revealed.state.revealed) addAnswer(answers, before, sent(step, revealed));
  }
  root.dataset.complete = "";
}
