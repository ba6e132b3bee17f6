// @ts-nocheck
// Nodes to drag or click, and cells to paint, laid over a chart (ui/canvas.py).
// They follow the hand at once, and Python redraws the charts from the values that they send.
import { add, ends, onPress, onRefresh, set } from "./dom.js";
import { axesOf, pointerAt } from "./geometry.js";
import { light, showMarks } from "./linking.js";
import { commit, current, hold, release, SERVED, valueOf } from "./state.js";
import { OUTLINES } from "./symbols.js";

const RADIUS = 12;
const TAB_STOP = SERVED ? 0 : -1; // without a server the canvas only shows
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const KEY_STEPS = 40; // presses to cross the canvas

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const isLocked = (canvas) => Boolean(canvas.closest(".nm-locked"));

// Call `move` with the pointer's coordinates in the chart, from a press until it is let go.
function onDrag(element, canvas, move) {
  const at = (event) => canvas.axes().toData(pointerAt(event, canvas));
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    move(at(event), true);
  };
  // Some versions of iOS ignore touch-action inside an SVG, and would scroll the page.
  element.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), { passive: false });
  element.onpointermove = (event) => element.hasPointerCapture(event.pointerId) && move(at(event), false);
  element.onlostpointercapture = element.onkeyup = element.onblur = release;
}

function onArrow(element, move) {
  element.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    move(ARROWS[event.key]);
  });
}

function drawNodes(canvas, prepare) {
  const lines = add(canvas, "path", { class: "edges" });
  const arrows = add(canvas, "g", { class: "arrows" });
  const nodes = canvas.settings.names.map((name, node) => {
    const handle = add(canvas, "g", { class: "nm-node", tabindex: TAB_STOP, role: "button" });
    add(handle, "circle", { class: "reach", r: RADIUS + 7 });
    add(handle, "path", { transform: `scale(${RADIUS})`, "vector-effect": "non-scaling-stroke" });
    add(handle, "text", { dy: "0.35em" }, name);
    handle.onpointerenter = handle.onfocus = () => light([node]);
    prepare(handle, node);
    return handle;
  });
  return (points, groups, describe) => {
    const { edges, names, colours, symbols, ringed = [] } = canvas.settings;
    const { toScreen } = canvas.axes();
    const at = points.map(toScreen);
    lines.setAttribute("d", edges.map(([i, j]) => `M${at[i]}L${at[j]}`).join(""));
    arrows.replaceChildren();
    nodes.forEach((handle, node) => {
      const colour = colours[groups[node] % colours.length];
      set(handle, { transform: `translate(${at[node]})`, "data-group": groups[node], "aria-label": `Node ${names[node]}, ${describe(node)}` });
      handle.classList.toggle("ringed", ringed.includes(node));
      set(handle.children[1], { d: OUTLINES[symbols[Math.max(groups[node], 0) % symbols.length]], fill: colour ?? "none" });
      if (canvas.settings.arrows) add(arrows, "line", { ...ends(toScreen([0, 0]), at[node]), stroke: colour });
    });
    Object.assign(canvas, { groups, edges: edges.map((pair) => pair.map((node) => points[node])) });
    canvas.nodes = Object.assign(new Map(points.entries()), { radius: RADIUS + 5 });
    showMarks();
  };
}

function drag(canvas) {
  const { key } = canvas.settings;
  // Python's points stand until the hand moves one, since it may have put them somewhere valid.
  const points = () => {
    const text = valueOf(key, canvas.echo);
    const answered = text === canvas.echo.state[key] && !canvas.matches(":active");
    const wanted = answered ? [] : text.split(";").map((point) => point.split(",").map(Number));
    return canvas.settings.points.map((point, node) => wanted[node] ?? point);
  };
  const place = (node, point) => {
    if (isLocked(canvas)) return;
    const { low, high } = canvas.settings;
    const moved = points();
    moved[node] = point.map((value) => Number(clamp(value, low, high).toFixed(3)));
    hold({ [key]: moved.join(";") });
  };
  const draw = drawNodes(canvas, (handle, node) => {
    let grip;
    onDrag(handle, canvas, (pointer, first) => {
      if (first) grip = canvas.nodes.get(node).map((value, axis) => value - pointer[axis]);
      else place(node, pointer.map((value, axis) => value + grip[axis]));
    });
    const stride = () => (canvas.settings.high - canvas.settings.low) / KEY_STEPS;
    onArrow(handle, (way) => place(node, points()[node].map((value, axis) => value + way[axis] * stride())));
  });
  return () => {
    const now = points();
    draw(now, canvas.settings.groups, (node) => `at ${now[node].map((value) => value.toFixed(2)).join(", ")}. The arrow keys move it.`);
  };
}

function click(canvas) {
  const { key, digits, unassigned } = canvas.settings;
  const groups = () => [...valueOf(key, canvas.echo)].map((digit) => digits.indexOf(digit));
  const draw = drawNodes(canvas, (handle, node) =>
    onPress(handle, () => {
      if (isLocked(canvas)) return;
      const next = groups();
      next[node] = (next[node] + 1) % canvas.settings.k;
      commit({ [key]: next.map((group) => digits[group] ?? unassigned).join("") });
    }),
  );
  return () => {
    const now = groups();
    draw(canvas.settings.points, now, (node) => (now[node] < 0 ? "in no group" : `in group ${now[node]}`));
  };
}

function paint(canvas) {
  const { key, side, brush, digits, levels } = canvas.settings;
  const fresh = add(canvas, "g", { class: "fresh" });
  const sheet = add(canvas, "rect", { class: "sheet", tabindex: TAB_STOP, role: "application" });
  const cursor = add(canvas, "rect", { class: "cursor" });
  let cell = [0, 0];
  // The address holds the upper triangle, row by row.
  const index = (i, j) => (i > j ? index(j, i) : i * side - (i * (i + 1)) / 2 + j);
  const outline = (i, j) => {
    const [[x, y], [right, bottom]] = [[j, i], [j + 1, i + 1]].map((corner) => canvas.axes().toScreen(corner.map((place) => place / side)));
    return { x, y: Math.min(y, bottom), width: right - x, height: Math.abs(bottom - y) };
  };
  const fill = (cells) => {
    if (isLocked(canvas)) return;
    const painting = [...valueOf(key, canvas.echo)];
    for (const each of cells) painting[index(...each)] = digits[Math.round(levels * current(brush))];
    hold({ [key]: painting.join("") });
  };
  onDrag(sheet, canvas, (pointer, first) => {
    const to = pointer.map((place) => clamp(Math.floor(place * side), 0, side - 1)).reverse();
    // A quick stroke also paints the cells that it passed over.
    const from = first ? to : cell;
    const between = (_, step) => to.map((place, axis) => Math.round(from[axis] + ((place - from[axis]) * step) / side));
    cell = to;
    fill(Array.from({ length: side + 1 }, between));
  });
  onPress(sheet, () => fill([cell]));
  sheet.onclick = null;
  onArrow(sheet, ([right, up]) => {
    cell = [clamp(cell[0] - up, 0, side - 1), clamp(cell[1] + right, 0, side - 1)];
    canvas.refresh();
  });
  return () => {
    const [wanted, drawn] = [valueOf(key, canvas.echo), canvas.echo.state[key]];
    const level = (i, j) => digits.indexOf(wanted[index(i, j)]) / levels;
    const label = `Row ${cell[0]}, column ${cell[1]}: ${level(...cell)}. The arrow keys move and Space paints.`;
    set(sheet, { ...canvas.axes().box, "aria-label": label });
    set(cursor, outline(...cell));
    fresh.replaceChildren();
    for (let i = 0; i < side; i++) {
      for (let j = 0; j < side; j++) {
        if (wanted[index(i, j)] !== drawn[index(i, j)]) add(fresh, "rect", { ...outline(i, j), style: `--level: ${4 + 96 * level(i, j)}%` });
      }
    }
  };
}

const KINDS = { drag, click, paint };

export function drawCanvas(panel, settings, echo) {
  const identity = JSON.stringify(settings && [settings.kind, settings.key, settings.names, settings.side]);
  if (panel.canvas?.identity !== identity) {
    panel.canvas?.remove();
    panel.canvas = undefined;
  }
  panel.element.classList.toggle("takes-input", Boolean(settings) && SERVED);
  if (!settings) return;
  const canvas = (panel.canvas ??= add(panel.stage, "svg", { class: `nm-canvas ${settings.kind}`, role: "group" }));
  Object.assign(canvas, { identity, settings, echo, axes: () => axesOf(panel.plot), ariaLabel: panel.caption.textContent });
  canvas.refresh ??= KINDS[settings.kind](canvas);
  onRefresh(canvas, canvas.refresh);
  canvas.refresh();
}

// A saved picture is drawn by Plotly alone, so it needs the canvas's nodes as traces.
export function savedTraces({ canvas }) {
  if (!canvas?.nodes) return [];
  const xy = (points) => ({ x: points.map((point) => point[0]), y: points.map((point) => point[1]), showlegend: false });
  const { colours, symbols, names, arrows } = canvas.settings;
  const points = [...canvas.nodes.values()];
  const lines = [...canvas.edges, ...(arrows ? points.map((point) => [[0, 0], point]) : [])];
  const marker = { size: 2 * RADIUS, color: canvas.groups.map((group) => colours[group] ?? "#8a919e"), symbol: canvas.groups.map((group) => symbols[group] ?? "circle") };
  return [
    { ...xy(lines.flatMap((line) => [...line, [null, null]])), mode: "lines", line: { color: "#8a919e", width: 1.5 } },
    { ...xy(points), mode: "markers+text", marker, text: names, textfont: { color: "white" } },
  ];
}
