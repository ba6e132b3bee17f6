// @ts-nocheck
// A homework (homework/screen.py): the ID, a step with its answer, and the file to hand in.
import { addAnswer, answerField, filePicker, isComplete } from "./answers.js";
import { backUp } from "./backup.js";
import { charts } from "./charts.js";
import { add } from "./dom.js";
import { catchFocus } from "./focus.js";
import { fill } from "./prose.js";
import { current, go, link } from "./state.js";
import { button, frameOf } from "./step.js";
import { store, stored } from "./storage.js";
import { isConfirmed, newStamp, tell, told } from "./student.js";

const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const keyOf = ({ fingerprint, id }) => `netmodels-homework ${fingerprint} ${id}`;
const workOf = (data) => ({ name: "", answers: {}, ...stored(keyOf(data)) });
let waiting = null; // what to do with the response to the last request

// An answer that was given on another network, before the lecturer changed it, is no answer.
function answerTo(data, { name, network }) {
  const answer = workOf(data).answers[name];
  return answer?.network === network ? answer.value : undefined;
}

function change(root, edit, data = root.data) {
  const work = workOf(data);
  edit(work);
  root.unkept = !store(keyOf(data), work);
}

async function keepCopy(root) {
  const { data } = root;
  function restore(work) {
    change(root, (stored) => Object.assign(stored, work), data);
    root.shown = null;
    tell({}); // the reply draws the step again
  }
  const isWhole = await backUp(data.backup, { read: () => workOf(data), restore });
  if (!isWhole && !root.status.textContent) say(root, "A browser may clear these answers after a week without a visit, so save the file under Hand in.");
}

function request(root, kind, text, then) {
  waiting = (response) => (response.problem ? say(root, response.problem) : then(response));
  say(root, "");
  tell({ request: { kind, text, stamp: newStamp() } });
}

function say(root, words) {
  root.status.textContent = words;
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function addOpener(root, parent) {
  filePicker(parent, "Open a saved file", (text) =>
    request(root, "open", text, ({ id, typed, name }) => {
      const [data, { answers }] = [{ ...root.data, id }, JSON.parse(text)];
      const differs = ([title, answer]) => title in answers && JSON.stringify(answer) !== JSON.stringify(answers[title]);
      if (Object.entries(workOf(data).answers).some(differs) && !confirm(`This browser has other answers for ${id}. Replace them with the file's?`)) return;
      change(root, (work) => Object.assign(work, { name: name || work.name, answers: { ...work.answers, ...answers } }), data);
      root.shown = null;
      tell({ id: typed });
    }),
  );
}

function askForId(root) {
  const { words, data } = root;
  fill(add(words, "div"), data.summary);
  add(words, "p", {}, "Your networks are made from your ID, so they are yours alone. Type it as your lecturer has it; capitals and spaces make no difference.");
  const form = add(words, "form", { class: "line" });
  const field = add(form, "input", { type: "text", "aria-label": "Your ID", placeholder: "Your ID", required: "", maxlength: 200, autocomplete: "off", autocapitalize: "off", spellcheck: false });
  field.value = told.id ?? "";
  add(form, "button", { class: "primary" }, "Start");
  form.onsubmit = (event) => {
    event.preventDefault();
    tell({ id: field.value });
  };
  add(words, "p", {}, "Your answers stay in this browser. To go on from another computer, open the file that you saved there.");
  addOpener(root, add(words, "div", { class: "line" }));
}

function handIn(root) {
  const { words, data } = root;
  const list = add(words, "ol", { class: "review" });
  data.steps.forEach((step, index) => {
    if (!step.kind) return;
    const [item, answer] = [add(list, "li", { value: index + 1 }), answerTo(data, step)];
    link(fill(add(item, "a"), step.title), data.links[index]);
    const state = answer === undefined ? "not answered" : isComplete(step.kind, answer) ? "answered" : "unfinished";
    add(item, "span", { class: state === "answered" ? "" : "missing" }, ` · ${plural(step.marks, "mark")} · ${state}`);
    if (answer !== undefined) addAnswer(item, step, answer);
    root.remarks[step.name] = add(item, "div", { class: "problem" });
  });
  add(words, "p", {}, `Your lecturer has nothing yet. Save your answers as one file, and give it to them. It carries your ID, ${told.id.trim()}.`);
  const form = add(words, "form", { class: "line" });
  const name = add(form, "input", { type: "text", "aria-label": "Your name", placeholder: "Your name", maxlength: 200 });
  name.value = workOf(data).name;
  name.oninput = () => {
    change(root, (work) => (work.name = name.value));
    root.refresh();
  };
  add(form, "button", { class: "primary" }, "Save the file");
  form.onsubmit = (event) => {
    event.preventDefault();
    const { header, title, fingerprint, id, slug } = data;
    const file = `${slug}-${id.replace(/[^\p{L}\p{N}]+/gu, "-")}.json`;
    download(file, JSON.stringify({ ...header, homework: title, fingerprint, id: told.id.trim(), saved: new Date().toISOString(), ...workOf(data) }));
    say(root, `Saved as ${file}. If you change an answer, save it again.`);
  };
  addOpener(root, form);
}

function ask(root, outline) {
  const { words, data } = root;
  fill(add(words, "div", { class: "text" }), data.step.text);
  if (!outline.kind) return;
  const box = add(words, "div", { class: `nm-question ${outline.kind}` });
  fill(add(box, "div", { class: "ask" }), data.step.ask);
  root.field = answerField(box, outline.kind, { ...outline, ...data.step }, {
    read: () => answerTo(data, outline),
    write(value) {
      change(root, ({ answers }) => (value === undefined ? delete answers[outline.name] : (answers[outline.name] = { value, network: outline.network })));
      say(root, root.unkept ? "This browser keeps nothing, so save the file before you reload or leave." : "");
      root.refresh();
    },
    readLabels: (text, then) => request(root, "labels", text, ({ groups, how }) => {
      then(groups);
      say(root, `${how} ${root.status.textContent}`);
    }),
    stage: root,
  });
  if (data.step.requirements) add(box, "p", { class: "conditions" }, data.step.requirements);
  const actions = add(box, "div", { class: "actions" });
  root.kept = add(actions, "span");
  const hint = add(box, "div", { class: "hint", "aria-live": "polite" });
  if (data.step.hint) button(actions, "Hint", ({ target }) => (target.hidden = Boolean(fill(hint, data.step.hint))));
}

function begin(root, outline, isKnown) {
  const { data, header, words, footer, knobs } = root;
  const { number, links, step } = data;
  for (const part of [header, words, footer, knobs]) part.replaceChildren();
  root.field = root.kept = null;
  root.remarks = Object.create(null);
  const place = add(header, "p", { class: "place" });
  link(add(place, "a", {}, isKnown ? data.title : "The course"), data.course);
  if (outline) add(place, "span", {}, ` · step ${number} of ${data.steps.length}`);
  if (outline) fill(add(header, "h1"), outline.title);
  else add(header, "h1", {}, isKnown ? "Hand in" : data.title);
  root.style.setProperty("--done", `${(100 * number * isKnown) / links.length}%`);
  if (outline) ask(root, outline);
  else (isKnown ? handIn : askForId)(root);
  root.status = add(words, "p", { class: "status", role: "status" });
  root.forward = () => isKnown && links[number] && go(links[number]);
  root.backward = () => isKnown && links[number - 2] && go(links[number - 2]);
  if (!isKnown) return;
  const tools = add(header, "div", { class: "tools" });
  add(tools, "span", {}, `ID: ${told.id.trim()}`);
  button(tools, "Change ID", () => tell({ id: "" }));
  const nav = add(footer, "nav", { "aria-label": "Steps" });
  if (number > 1) link(add(nav, "a", { class: "button" }, "Back"), links[number - 2]);
  if (number < links.length - 1) link(add(nav, "a", { class: "button primary" }, "Next"), links[number]);
  if (outline) link(add(nav, "a", { class: `button ${number === links.length - 1 ? "primary" : ""}` }, "Hand in"), links.at(-1));
  const ways = add(knobs, "div", { class: "list line" });
  if (step?.explore) link(add(ways, "a", { class: "button" }, step.file ? "Explore this network" : "Explore"), step.explore);
  if (step?.file) button(ways, "Download for Python", () => request(root, "network", "", ({ text }) => download(step.file, text)), "");
}

export function homework(data, { parent, figures }) {
  if (current("homework") !== data.slug || data.stamp !== told.stamp) return; // a newer reply will come
  const root = parent.querySelector(".nm-step") ?? frameOf(parent);
  const isKnown = Boolean(data.id) && isConfirmed();
  const outline = isKnown ? data.steps[data.number - 1] : undefined;
  const step = outline && data.step;
  const identity = JSON.stringify([data.fingerprint, isKnown && data.id, data.number, outline, step?.text, step?.ask, step?.requirements]);
  root.classList.add("nm-homework");
  root.data = data;
  root.place = { parent, figures };
  root.refresh = () => {
    const answer = outline && answerTo(data, outline);
    root.field?.refresh();
    if (root.kept) root.kept.textContent = `${plural(outline.marks, "mark")} · ${answer === undefined ? "not answered" : "your answer is kept"}`;
    // The server draws a partition or a model, and needs no other answer.
    const drawn = answer && ["partition", "twin"].includes(outline.kind) ? { answer, about: [outline.name, outline.network] } : { answer: null, about: null };
    const reviewed = isKnown && !outline ? data.steps.filter(({ kind }) => kind === "twin") : [];
    const twins = Object.fromEntries(reviewed.map((each) => [each.name, answerTo(data, each)]));
    const news = { homework: data.slug, step: data.number, twins, ...drawn };
    const isNews = Object.entries(news).some(([key, value]) => JSON.stringify(value) !== JSON.stringify(told[key]));
    if (isKnown && isNews) tell(news);
    if (isKnown) keepCopy(root);
  };
  if (root.shown !== identity) {
    root.shown = identity;
    if (told.request) tell({ request: null }); // it was about another step
    begin(root, outline, isKnown);
    root.scrollIntoView({ block: "start" });
    catchFocus(root.querySelector("h1"));
  }
  const names = step ? data.charts.names : [];
  root.classList.toggle("pictured", Boolean(names.length || step?.passages || step?.explore));
  root.dataset.charts = names.length;
  fill(root.passages, step?.passages ?? "");
  fill(root.caption, step?.caption ?? "");
  root.problem.textContent = step?.remark ?? "";
  for (const [name, element] of Object.entries(root.remarks)) element.textContent = data.remarks?.[name] ?? "";
  if (data.problem) say(root, data.problem);
  if (names.length) charts({ ...data.charts, subject: outline.network, asked: {}, state: root.field?.state ?? {} }, { parent: root.row, figures });
  else root.row.replaceChildren();
  if (told.request && data.response?.to === told.request.stamp) {
    tell({ request: null });
    waiting(data.response);
  }
  root.refresh();
}

// Another tab has changed the answers, and this one must show what a file would now hold.
addEventListener("storage", ({ key }) => {
  const root = document.querySelector(".nm-homework");
  if (!root || key !== keyOf(root.data)) return;
  root.shown = null;
  homework({ ...root.data, stamp: told.stamp }, root.place);
});

// On the course page.
export function homeworks({ listed }, { parent }) {
  parent.querySelector(".nm-homeworks")?.remove();
  const cards = add(add(parent, "div", { class: "nm-course nm-lectures nm-homeworks" }), "div", { class: "cards" });
  for (const { title, summary, link: address, questions, marks } of listed) {
    const card = add(cards, "section");
    link(add(add(card, "h2"), "a", {}, title), address);
    fill(add(card, "div", { class: "summary" }), summary);
    const status = add(card, "div", { class: "status" });
    link(add(status, "a", { class: "button primary" }, "Open"), address);
    add(status, "span", {}, `${plural(questions, "question")}, ${plural(marks, "mark")}`);
  }
}
