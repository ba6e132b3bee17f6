// @ts-nocheck
// The fields that take a homework's answers. They know no key, and say nothing of right or wrong.
import { add, set } from "./dom.js";
import { numberIn } from "./numbers.js";
import { fill } from "./prose.js";
import { button } from "./step.js";

const LARGEST_FILE = 1_000_001; // bytes; one more than the server reads
const TYPING_PAUSE = 700; // ms
const LAST_COLOUR = 9;
const typed = (field) => (field.value.trim() && Number.isFinite(numberIn(field.value)) ? numberIn(field.value) : null);
const shown = (number) => (typeof number === "number" ? String(Number(number.toPrecision(12))) : "");

export const isComplete = (kind, value) => (kind === "partition" ? !value.includes?.(-1) : kind !== "twin" || !JSON.stringify(value).includes("null"));

function sizesOf(groups) {
  const count = (group) => groups.filter((each) => each === group).length;
  const used = [...new Set(groups)].filter((group) => group >= 0).sort((a, b) => a - b);
  return used.length ? `Group sizes: ${used.map(count).join(", ")}.${count(-1) ? ` In no group: ${count(-1)}.` : ""}` : "";
}

// An answer in words, for the list on the last page. One from an opened file may have any shape.
export function addAnswer(parent, { kind, choices }, value) {
  const row = (numbers) => (Array.isArray(numbers) ? numbers.map((each) => shown(each) || "?").join(", ") : "?");
  const element = add(parent, "div", { class: "answer" });
  if (kind === "choice") fill(element, new Map(choices).get(value) ?? "A choice that is no longer offered");
  if (kind === "several") fill(element, [value].flat().map((each) => new Map(choices).get(each) ?? "A choice that is no longer offered").join("; "));
  if (kind === "written") element.textContent = String(value);
  if (kind === "number") element.textContent = shown(value);
  if (kind === "partition" && Array.isArray(value)) element.textContent = sizesOf(value);
  if (kind === "twin") element.textContent = `z = (${row(value?.labels)}), θ = (${row(value?.theta)}), B = (${[value?.B].flat().map(row).join("; ")})`;
}

export function filePicker(parent, label, take) {
  const input = add(parent, "input", { type: "file", hidden: "", "aria-label": label });
  button(parent, label, () => input.click(), "");
  input.onchange = async () => {
    if (input.files[0]) take(await input.files[0].slice(0, LARGEST_FILE).text());
    input.value = "";
  };
}

function numberField(parent, label, value, oninput) {
  const field = add(parent, "input", { type: "text", "aria-label": label, autocomplete: "off", maxlength: 30 });
  field.value = shown(value);
  field.oninput = () => {
    field.ariaInvalid = String(Boolean(field.value.trim()) && typed(field) === null);
    oninput(typed(field));
  };
  return field;
}

function number(box, _, { read, write }) {
  const line = add(box, "div", { class: "line" });
  const field = numberField(line, "Your answer", read(), (value) => write(value ?? undefined));
  field.placeholder = "A number or a fraction";
  const reading = add(line, "output");
  const refresh = () => {
    const [text, value] = [field.value.trim(), shown(typed(field))];
    reading.textContent = text === value ? "" : value ? `read as ${value}` : "Type a number, such as 0.25 or 1/4.";
  };
  return { refresh };
}

function choice(box, { choices }, { read, write }) {
  const group = add(box, "div", { class: "choices", role: "group", "aria-label": "Your answer" });
  const buttons = choices.map(([value, html]) => fill(button(group, "", () => write(value), ""), html));
  return { refresh: () => buttons.forEach((each, index) => (each.ariaPressed = String(read() === choices[index][0]))) };
}

function several(box, { choices }, { read, write }) {
  const group = add(box, "div", { class: "choices", role: "group", "aria-label": "Your answer" });
  const isTicked = (value) => Array.isArray(read()) && read().includes(value);
  function toggle(changed) {
    const ticked = choices.map(([value]) => value).filter((value) => isTicked(value) !== (value === changed));
    write(ticked.length ? ticked : undefined);
  }
  const buttons = choices.map(([value, html]) => set(fill(button(group, "", () => toggle(value), ""), html), { role: "checkbox" }));
  return { refresh: () => buttons.forEach((each, index) => (each.ariaChecked = String(isTicked(choices[index][0])))) };
}

// It has no maxlength, which would silently cut a pasted answer short.
function written(box, { longest }, { read, write }) {
  const field = add(box, "textarea", { rows: 6, "aria-label": "Your answer" });
  const length = add(box, "output");
  field.value = read() ?? "";
  field.oninput = () => write(field.value.trim() ? field.value.slice(0, longest) : undefined);
  function refresh() {
    const excess = field.value.length - longest;
    field.ariaInvalid = String(excess > 0);
    length.textContent = excess > 0 ? `Only ${longest} characters are kept. Cut ${excess}.` : "";
  }
  return { refresh };
}

function partition(box, { n, brushes }, { read, write, readLabels, stage }) {
  const groups = () => (read()?.length === n ? [...read()] : Array(n).fill(-1));
  const state = {}; // which the canvas reads in place of the address
  let brush = 0;
  const palette = brushes.length ? add(box, "div", { class: "line brushes", role: "group", "aria-label": "The group that a click gives" }) : null;
  const pots = brushes.map((colour, group) => {
    const pot = button(palette, String(group), () => refresh((brush = group)), "");
    pot.style.setProperty("--colour", colour);
    return Object.assign(pot, { ariaLabel: `Group ${group}` });
  });
  if (palette) button(palette, "Fill the rest", () => write(groups().map((group) => (group < 0 ? brush : group))));
  const fold = add(box, "details", palette ? {} : { open: "" });
  add(fold, "summary", {}, "Paste or upload labels");
  const text = add(fold, "textarea", { rows: 2, "aria-label": "Labels", placeholder: "[0, 1, 1, 0, …], in the order of the nodes" });
  const line = add(fold, "div", { class: "line" });
  // Other answers are kept as they are typed, so students expect it of this one.
  let pause = 0;
  text.oninput = ({ inputType }) => {
    clearTimeout(pause);
    const use = () => text.isConnected && text.value.trim() && readLabels(text.value, write);
    pause = setTimeout(use, inputType === "insertFromPaste" ? 0 : TYPING_PAUSE);
  };
  button(line, "Use these labels", () => (clearTimeout(pause), readLabels(text.value, write)), "");
  filePicker(line, "Upload labels", (content) => readLabels(content, write));
  const sizes = add(box, "output");
  // A node's own handler would write to the address, which a link or a QR code passes on.
  const press = (event) => {
    const node = event.target.closest(".nm-node");
    if (!node || (event.key && event.key !== " " && event.key !== "Enter")) return;
    event.stopPropagation();
    event.preventDefault();
    const [now, index] = [groups(), [...stage.querySelectorAll(".nm-node")].indexOf(node)];
    now[index] = now[index] === brush ? -1 : brush;
    write(now.some((group) => group >= 0) ? now : undefined);
  };
  stage.presses?.abort();
  stage.presses = new AbortController();
  for (const kind of ["click", "keydown"]) stage.row.addEventListener(kind, press, { capture: true, signal: stage.presses.signal });
  function refresh() {
    const now = groups();
    state.groups = now.map((group) => (group < 0 ? "_" : Math.min(group, LAST_COLOUR))).join("");
    stage.querySelector(".nm-canvas")?.refresh();
    pots.forEach((pot, group) => (pot.ariaPressed = String(group === brush)));
    sizes.textContent = sizesOf(now);
  }
  refresh();
  return { refresh, state };
}

function twin(box, { model }, { read, write }) {
  const grids = add(box, "div", { class: "model" });
  function build() {
    const own = structuredClone({ ...model, ...read() });
    const grid = (legend, columns) => {
      const cells = add(grids, "fieldset", { style: `--columns: ${columns}` });
      add(cells, "legend", {}, legend);
      return cells;
    };
    grids.replaceChildren();
    for (const [part, legend, noun] of [["labels", "Each node's block, z", "Block"], ["theta", "Each node's θ", "θ"]]) {
      const cells = grid(legend, model[part].length);
      model[part].forEach((_, i) => numberField(cells, `${noun} of node ${i}`, own[part][i], (value) => write(((own[part][i] = value), own))));
    }
    const cells = grid("Block matrix, B", model.B.length);
    const fields = model.B.map((row, r) =>
      row.map((_, s) =>
        numberField(cells, `B, row ${r}, column ${s}`, own.B[r][s], (value) => {
          own.B[r][s] = own.B[s][r] = value;
          if (r !== s) fields[s][r].value = fields[r][s].value;
          write(own);
        }),
      ),
    );
  }
  build();
  button(box, "Start again from the given model", () => build(write(undefined)));
  return { refresh() {} };
}

const KINDS = { number, choice, several, written, partition, twin };

// `host` can read() and write(value) the answer, and readLabels(text, then). Its `stage` has the charts.
export const answerField = (box, kind, step, host) => KINDS[kind](box, step, host);
