// While a control is held, plain traces are painted on a bitmap, since Plotly takes 20 to 40 ms
// over any chart. It is left with the axes, the legend and the other traces, which seldom change.
// On release it draws everything again, for hovering, animation and saving.
import { add } from "./dom.js";
import { axesOf, inside } from "./geometry.js";
import { gridOf, isPaintable, paint } from "./painting.js";

/**
 * @typedef {object} Sketch
 * @property {any[]} traces Those to paint.
 * @property {string} skeleton What Plotly draws around them, but for the ranges of its axes.
 * @property {number[][]} ranges That each axis is given, or else its data's.
 */

const AXES = ["x", "y"];
const OFF_THE_AXIS = -1e9; // where Plotly makes no picture of a heatmap
const MOST_DRIFT = 0.2; // of a range, before the axis is redrawn to follow it

/** @type {Record<string, any>} */
const ARRAYS = {
  f4: Float32Array,
  f8: Float64Array,
  i1: Int8Array,
  i2: Int16Array,
  i4: Int32Array,
  u1: Uint8Array,
  u2: Uint16Array,
  u4: Uint32Array,
};

/** @param {any} value A plain value, or an array as plots/deferred.py packs it. */
function unpacked(value) {
  if (!value?.bdata) return value;
  const text = atob(value.bdata);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new ARRAYS[value.dtype](bytes.buffer);
}

/** @param {any} trace */
function unpackedTrace(trace) {
  if (trace.type === "heatmap") {
    const { z } = trace;
    const columns = z.bdata ? Number(z.shape.split(",")[1]) : z[0].length;
    return { ...trace, ...gridOf(trace), columns, z: z.bdata ? unpacked(z) : z.flat() };
  }
  const marker = trace.marker && { ...trace.marker, size: unpacked(trace.marker.size) };
  return { ...trace, x: unpacked(trace.x), y: unpacked(trace.y), marker };
}

/**
 * @param {any[]} traces
 * @param {string} axis
 */
function extremes(traces, axis) {
  let least = Infinity;
  let most = -Infinity;
  for (const trace of traces) {
    for (const value of trace[axis] ?? []) {
      if (!Number.isFinite(value)) continue;
      least = Math.min(least, value);
      most = Math.max(most, value);
    }
  }
  return [least, most];
}

/**
 * What a trace shows besides its data: a legend or a colour bar.
 * @param {any} trace
 */
function keyOf(trace) {
  if (trace.type === "heatmap") {
    const { type, colorscale, colorbar, showscale, zmin, zmax } = trace;
    const scale = showscale !== false && { colorscale, colorbar, zmin, zmax };
    return { type, showscale, ...scale, z: [[0]], x0: OFF_THE_AXIS, dx: 1 };
  }
  const { type, name, showlegend, legendgroup, legendrank, mode, line, opacity } = trace;
  const marker = { ...trace.marker, size: 8 };
  const filling = { fill: trace.fill, fillcolor: trace.fillcolor };
  const look = { name, legendgroup, legendrank, line, marker, opacity, ...filling };
  return { type, mode, showlegend, ...look };
}

/**
 * A trace that draws nothing, as no point has both coordinates, but gives free axes their range.
 * @param {any} trace
 */
function standIn(trace) {
  if (trace.type === "heatmap") return keyOf(trace);
  const x = [...extremes([trace], "x"), null, null];
  const y = [null, null, ...extremes([trace], "y")];
  return { ...keyOf(trace), x, y };
}

/**
 * The bitmap lies under Plotly's picture, so nothing that Plotly draws may belong under it.
 * @param {any} figure
 */
function canBeSketched({ data, layout, frames }) {
  if (frames || layout.scene || layout.xaxis2 || layout.yaxis2) return false;
  const hasFixedAxes = Boolean(layout.xaxis?.range && layout.yaxis?.range);
  /** @param {any} trace */
  const fits = (trace) => trace.type === "scatter" || (hasFixedAxes && isPaintable(trace));
  return data.every(fits);
}

/**
 * Take the traces that can be painted out of a figure, and give them.
 * @param {any} figure
 * @returns {Sketch | null}
 */
export function takeSketch(figure) {
  if (!canBeSketched(figure) || !figure.data.some(isPaintable)) return null;
  /** @type {any[]} */
  const traces = [];
  /** @type {any[]} */
  const left = [];
  figure.data = figure.data.map((/** @type {any} */ given) => {
    if (!isPaintable(given)) {
      left.push(given);
      return given;
    }
    const trace = unpackedTrace(given);
    traces.push(trace);
    if (trace.showlegend !== false) left.push(keyOf(trace));
    return standIn(trace);
  });
  // Plotly puts every heatmap under the lines and points.
  traces.sort((a, b) => Number(b.type === "heatmap") - Number(a.type === "heatmap"));
  const { layout } = figure;
  const skeleton = JSON.stringify([layout, left], (key, value) => (key === "range" ? 0 : value));
  const ranges = AXES.map((axis) => layout[`${axis}axis`]?.range ?? extremes(traces, axis));
  return { traces, skeleton, ranges };
}

/**
 * Whether what Plotly drew for an earlier sketch will do for this one. Axes stand still while
 * every point fits them, and they are not far from the ones that it asks for.
 * @param {Sketch} sketch
 * @param {Sketch} earlier
 * @param {any} plot
 */
export function fitsAround({ traces, skeleton, ranges }, earlier, plot) {
  const axes = axesOf(plot);
  if (!axes || skeleton !== earlier.skeleton) return false;
  if (String(ranges) === String(earlier.ranges)) return true;
  if (traces.some(({ type }) => type === "heatmap")) return false;
  const isNear = earlier.ranges.every(([low, high], axis) => {
    const drift = Math.max(Math.abs(ranges[axis][0] - low), Math.abs(ranges[axis][1] - high));
    return drift <= MOST_DRIFT * Math.abs(high - low);
  });
  const [xs, ys] = AXES.map((axis) => extremes(traces, axis));
  return isNear && [0, 1].every((end) => inside(axes.toScreen([xs[end], ys[end]]), axes.box));
}

/**
 * @param {import("./chart.js").Chart} chart
 * @param {any[]} traces
 */
export function paintSketch(chart, traces) {
  const axes = traces.length ? axesOf(chart.plot) : null;
  if (!axes) return chart.bitmap?.remove();
  /** @type {HTMLCanvasElement} */
  const bitmap = (chart.bitmap ??= add(chart.stage, "canvas", { class: "nm-sketch" }));
  if (chart.stage.firstChild !== bitmap) chart.stage.prepend(bitmap);
  const { x, y, width, height } = axes.box;
  const style = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
  if (bitmap.getAttribute("style") !== style) {
    bitmap.setAttribute("style", style);
    bitmap.width = Math.round(width * devicePixelRatio);
    bitmap.height = Math.round(height * devicePixelRatio);
  }
  const pen = /** @type {CanvasRenderingContext2D} */ (bitmap.getContext("2d"));
  pen.resetTransform();
  pen.clearRect(0, 0, bitmap.width, bitmap.height);
  pen.scale(bitmap.width / width, bitmap.height / height);
  pen.translate(-x, -y);
  for (const trace of traces) paint(pen, trace, axes.toScreen);
}
