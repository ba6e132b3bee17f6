// @ts-nocheck
// A panel of controls. Each kind builds its elements once, and returns how to show a value in them.
import { add, onRefresh } from "./dom.js";
import { offerSnippet } from "./embed.js";
import { markLayout } from "./layout.js";
import { motif } from "./motif.js";
import { numberIn } from "./numbers.js";
import { commit, errorFor, hold, isAnswered, ownNetworks, release, valueOf } from "./state.js";

let serial = 0;

function labelled(box, tag, attributes, { label, help }) {
  const id = `nm-${serial++}`;
  const heading = add(box, "div", { class: "heading" });
  add(heading, "label", { for: id }, label);
  const field = add(box, tag, { id, ...attributes });
  explain(heading, field, help);
  return field;
}

function explain(heading, field, help) {
  if (!help) return;
  const id = `nm-${serial++}`;
  add(heading, "button", { class: "help", type: "button", "aria-label": "Help", "aria-describedby": id }, "?");
  add(heading, "span", { id, role: "tooltip" }, help);
  field.setAttribute("aria-describedby", id);
}

// A field keeps what is being typed in it until the visitor leaves it or presses Enter.
function typed(field, done) {
  field.oninput = () => (field.dataset.typing = "");
  field.onchange = () => {
    delete field.dataset.typing;
    done(field.value);
  };
  field.onblur = () => {
    delete field.dataset.typing;
    // Not at once: Chromium also blurs a field as it is removed, while its panel is half rebuilt.
    queueMicrotask(() => field.closest(".nm-controls, .nm-step")?.refresh());
  };
  return (text) => {
    if (!("typing" in field.dataset) && field.value !== text) field.value = text;
  };
}

function slider(box, item) {
  const input = labelled(box, "input", { type: "range", min: item.low, max: item.high, step: item.step }, item);
  const output = add(box.firstChild, "span", { class: "value", "aria-hidden": true });
  let keyIsDown = false;
  let written = null;
  input.oninput = () => hold({ [item.key]: input.value });
  input.onkeydown = () => (keyIsDown = true);
  // A screen reader changes the value with neither a key nor a pointer.
  input.onchange = () => keyIsDown || release();
  input.onkeyup = input.onblur = input.onpointerup = input.onpointercancel = () => {
    keyIsDown = false;
    setTimeout(release);
  };
  return (text) => {
    if (input.value !== text) input.value = text;
    if (text === written) return;
    written = text;
    output.textContent = Number(Number(text).toPrecision(6)).toLocaleString("en", { maximumFractionDigits: 12 }).replace("-", "−");
    input.style.setProperty("--filled", `${(100 * (text - item.low)) / (item.high - item.low)}%`);
  };
}

function menu(box, item) {
  const select = labelled(box, "select", {}, item);
  for (const [value, label] of item.options) add(select, "option", { value }, label);
  select.onchange = () => commit({ ...item.resets, [item.key]: select.value });
  return (text) => select.value !== text && (select.value = text);
}

function preset(box, item, read) {
  const show = menu(box, item);
  const select = box.querySelector("select");
  add(select, "option", { value: "", hidden: "", disabled: "" }, "Choose a preset…"); // Safari lists hidden options
  select.onchange = () => commit({ preset: select.value, ...item.settings[select.value] }, { keep: item.keeps });
  const intact = (slug) => Object.entries(item.settings[slug] ?? {}).every(([key, text]) => (read(key) ?? text) === text);
  return (slug) => show(intact(slug) ? slug : "");
}

function radio(box, { key, label, options, help, resets }) {
  const name = `nm-${serial++}`;
  const heading = add(box, "div", { class: "heading" });
  add(heading, "span", { class: "name" }, label);
  const group = add(box, "div", { role: "radiogroup", "aria-label": label });
  explain(heading, group, help);
  const inputs = options.map(([value, text]) => {
    const option = add(group, "label");
    const input = add(option, "input", { type: "radio", name, value });
    add(option, "span", {}, text);
    input.onchange = () => commit({ ...resets, [key]: value });
    return input;
  });
  return (text) => {
    const chosen = inputs.find((input) => input.value === text);
    if (!chosen || chosen.checked) return;
    chosen.checked = true;
    group.scrollLeft += chosen.getBoundingClientRect().left - group.getBoundingClientRect().left - 40; // on a phone
  };
}

function toggle(box, item) {
  const input = labelled(box, "input", { type: "checkbox", role: "switch" }, item);
  input.onchange = () => commit({ [item.key]: String(Number(input.checked)) });
  return (text) => (input.checked = text === "1");
}

function text(box, item) {
  const attributes = { type: "text", maxlength: item.longest, autocomplete: "off", autocapitalize: "off", spellcheck: false };
  return typed(labelled(box, "input", attributes, item), (value) => commit({ [item.key]: value }));
}

function button(box, _, read) {
  const element = add(box, "button", { type: "button" });
  let pressed = null; // the button as it was when last pressed
  let owed = 0;
  function press() {
    const sums = Object.entries(box.item.adds).map(([key, more]) => [key, String(Number(read(key)) + more)]);
    pressed = box.item;
    commit({ ...box.item.sets, ...Object.fromEntries(sums) });
  }
  // What a button sets may follow from the state, so a second press waits for the first one's reply.
  const isCurrent = () => isAnswered(box.closest(".nm-controls").data);
  element.onclick = () => (box.item.label === pressed?.label && !isCurrent() && !Object.keys(pressed.adds).length ? owed++ : press());
  return () => {
    const { label, disabled, primary } = box.item;
    if (disabled || label !== pressed?.label) owed = 0;
    if (owed && isCurrent()) {
      owed--;
      press();
    }
    if (element.textContent !== label) element.textContent = label;
    Object.assign(element, { disabled, className: primary ? "primary" : "" });
  };
}

function seed(box, { high }, read) {
  const next = add(box, "button", { type: "button" }, "New sample");
  next.onclick = () => commit({ seed: String((Number(read("seed")) + 1) % (high + 1)) });
  const input = add(box, "input", { type: "number", min: 0, max: high, "aria-label": "Seed", title: "Seed" });
  return typed(input, (value) => value && commit({ seed: value }));
}

// A text field, since a number field reads "0,9" as 9 in one browser and as nothing in the others.
function cell(parent, name, { low, high, step }, done) {
  const inputmode = low < 0 ? "text" : "decimal"; // a phone's number pad has no minus
  const input = add(parent, "input", { type: "text", inputmode, autocomplete: "off", maxlength: 30, "aria-label": name });
  const take = (value) => Number.isFinite(value) && done(String(Number(value.toPrecision(12))));
  input.onkeydown = (event) => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    delete input.dataset.typing;
    const stepped = Number((numberIn(input.value) + direction * step).toFixed(12));
    take(Math.min(Math.max(stepped, low), high));
  };
  return [input, typed(input, (text) => take(numberIn(text)))];
}

function grid(box, item, read) {
  const { key, label, low, high, square, size } = item;
  const parsed = () => read(key).split(";").map((row) => row.split(","));
  const cells = add(box, "fieldset");
  let shape = "";
  let shows = [];
  function build(rows) {
    cells.replaceChildren();
    cells.style.setProperty("--columns", Math.min(rows[0].length, square ? Infinity : 6));
    add(cells, "legend", {}, label);
    shows = rows.map((row, i) =>
      row.map((_, j) => {
        const name = `${label}, ${square ? `row ${i}, column` : "entry"} ${j}`;
        const [input, show] = cell(cells, name, item, (value) => {
          const edited = parsed();
          edited[i][j] = value;
          if (square) edited[j][i] = edited[i][j];
          commit({ [key]: edited.join(";") });
        });
        return (value) => {
          show(value);
          const share = square ? Math.min(Math.abs(value) / Math.max(-low, high), 1) : 0;
          input.style.setProperty("--share", `${Math.round(40 * share)}%`);
        };
      }),
    );
  }
  return () => {
    const rows = parsed().slice(0, size).map((row) => row.slice(0, size));
    const now = `${rows.length} ${rows[0].length}`;
    if (shape !== now) build(rows);
    shape = now;
    shows.forEach((row, i) => row.forEach((show, j) => show(rows[i][j])));
  };
}

function sentence(box) {
  return () => box.textContent !== box.item.label && (box.textContent = box.item.label);
}

function progress(box) {
  const [bar, words] = [add(box, "progress", { "aria-label": "Runs done" }), add(box, "span")];
  return () => {
    bar.value = box.item.done;
    words.textContent = box.item.label;
  };
}

function embed(box, { label }) {
  add(box, "button", { type: "button" }, label).onclick = () => offerSnippet();
  return () => {};
}

// A shared frame knows nothing of the visitor's own networks.
function withOwnNetworks(item) {
  if (item.kind !== "network") return item;
  return { ...item, kind: "menu", options: [...new Map([...item.options, ...ownNetworks()])] };
}

const KINDS = { progress, embed, slider, menu, preset, radio, toggle, text, button, seed, grid, motif, note: sentence };

// Keep each control that is still wanted, so that it keeps the focus and the pointer.
function arrange(list, items, read) {
  const spare = [...list.children];
  const boxes = items.map((item) => {
    const identity = item.key ? JSON.stringify(item) : item.kind;
    const index = spare.findIndex((box) => box.identity === identity);
    if (index >= 0) return Object.assign(spare.splice(index, 1)[0], { item });
    const box = add(list, "div", { class: `nm-${item.kind}`, "data-key": item.key });
    Object.assign(box, { identity, item, show: KINDS[item.kind](box, item, read) });
    if (item.key) box.problem = add(box, "p", { class: "problem", role: "alert" });
    return box;
  });
  for (const box of spare) box.remove();
  boxes.forEach((box, place) => list.children[place] === box || list.insertBefore(box, list.children[place]));
}

function build(parent, { side }) {
  const root = add(parent, "div", { class: `nm-controls ${side ? "side" : "row"}` });
  onRefresh(root, () => root.refresh());
  const fold = side && add(root, "button", { class: "fold", type: "button", "aria-label": "Controls", "aria-expanded": true }, "Controls");
  if (fold) fold.onclick = () => markLayout((fold.ariaExpanded = String(fold.ariaExpanded === "false")));
  root.main = add(root, "div", { class: "list" });
  const details = add(root, "details");
  add(details, "summary", {}, "More settings");
  root.folded = add(details, "div", { class: "list" });
  root.read = (key) => valueOf(key, root.data);
  root.refresh = () => {
    for (const box of [...root.main.children, ...root.folded.children]) {
      box.show(root.read(box.item.key));
      const problem = errorFor(box.item.key);
      if (box.problem && box.problem.textContent !== problem) box.problem.textContent = problem;
    }
  };
  return root;
}

export function panel(data, { parent }) {
  const root = parent.querySelector(".nm-controls") ?? build(parent, data);
  root.data = data;
  const items = data.items.map(withOwnNetworks);
  arrange(root.main, items.filter((item) => !item.folded), root.read);
  arrange(root.folded, items.filter((item) => item.folded), root.read);
  root.folded.parentElement.hidden = !root.folded.children.length;
  root.refresh();
}
