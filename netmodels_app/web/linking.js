// @ts-nocheck
// A node under the pointer lights up in every chart on the page, and a cell lights up its pair.
import { add, ends } from "./dom.js";
import { axesOf, edgesOf, inside, nodesOf, orderOf, pointerAt } from "./geometry.js";

const REACH = 16; // pixels
const panels = new Set();
let lit = []; // no node, one node, or a pair

export function light(nodes) {
  if (String(nodes) === String(lit)) return;
  lit = nodes;
  showMarks();
}

function under({ plot, stage }, event) {
  const [axes, pointer, order] = [axesOf(plot), pointerAt(event, stage), orderOf(plot)];
  if (!axes || !inside(pointer, axes.box)) return [];
  if (order) {
    const [column, row] = axes.toData(pointer).map((place) => order[Math.floor(place)]);
    return row === undefined || column === undefined ? [] : [...new Set([row, column])];
  }
  let [nearest, least] = [[], REACH];
  for (const [node, point] of nodesOf(plot)) {
    const [x, y] = axes.toScreen(point);
    const distance = Math.hypot(x - pointer[0], y - pointer[1]);
    if (distance < least) [nearest, least] = [[node], distance];
  }
  return nearest;
}

export function followPointer(panel) {
  panels.add(panel);
  const follow = (event) => event.target.closest(".nm-node") || light(under(panel, event));
  panel.stage.addEventListener("pointermove", (event) => event.buttons || follow(event));
  panel.stage.addEventListener("pointerdown", follow);
  // A tap leaves its node lit until the next one.
  panel.stage.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || light([]));
}

function markMatrix(marks, { toScreen }, order) {
  const [row, column = row] = lit.map((node) => order.indexOf(node));
  if (row < 0 || column < 0) return;
  const rectangle = (from, to, kind, least) => {
    const [[x, y], [right, bottom]] = [toScreen(from), toScreen(to)];
    const [width, height] = [Math.max(right - x, least), Math.max(bottom - y, least)];
    add(marks, "rect", { class: kind, x: (x + right - width) / 2, y: (y + bottom - height) / 2, width, height });
  };
  rectangle([0, row], [order.length, row + 1], "strip", 2);
  rectangle([column, 0], [column + 1, order.length], "strip", 2);
  if (lit.length === 2) rectangle([column, row], [column + 1, row + 1], "ring", 8);
}

function markNodes(marks, { toScreen, box }, nodes, edges) {
  const points = lit.map((node) => nodes.get(node)).filter(Boolean);
  if (points.length < lit.length) return;
  const touches = (edge, [x, y]) => edge.some(([a, b]) => a === x && b === y);
  const joined = edges.filter((edge) => points.every((point) => touches(edge, point)));
  for (const edge of joined) add(marks, "line", { class: "edge", ...ends(...edge.map(toScreen)) });
  if (points.length === 2 && edges.length && !joined.length) add(marks, "line", { class: "absent", ...ends(...points.map(toScreen)) });
  for (const [cx, cy] of points.map(toScreen)) if (inside([cx, cy], box)) add(marks, "circle", { class: "ring", cx, cy, r: nodes.radius ?? 10 });
}

export function showMarks() {
  for (const panel of panels) if (!panel.plot.isConnected) panels.delete(panel);
  for (const { plot, marks, canvas } of panels) {
    if (marks.firstChild) marks.replaceChildren();
    const axes = lit.length && axesOf(plot);
    if (!axes) continue;
    if (orderOf(plot)) markMatrix(marks, axes, orderOf(plot));
    else markNodes(marks, axes, canvas?.nodes ?? nodesOf(plot), canvas?.edges ?? edgesOf(plot));
  }
}
