// While a control is held, plain traces are painted on a bitmap, since Plotly takes 20 to 40 ms
// over any chart. It is left with the axes, the legend and the other traces, which seldom change.
// On release it draws everything again, for hovering, animation and saving.
import { barsOver, withCorners } from "./bars.js";
import { add } from "./dom.js";
import { axesOf, inside } from "./geometry.js";
import { gridOf, isPaintable, paint } from "./painting.js";

/**
 * @typedef {object} Sketch
 * @property {any[]} traces Those to paint.
 * @property {string} skeleton What Plotly draws around them, but for the ranges of its axes.
 * @property {number[][]} ranges That each axis is given, or else its data's.
 * @property {boolean} isExact Whether it needs those very ranges.
 */

const AXES = ["x", "y"];
const OFF_THE_AXIS = -1e9; // where Plotly makes no picture of a heatmap
const MOST_DRIFT = 0.2; // of a range, before the axis is redrawn to follow it
const LEAD = 0.12; // of a range: the room that a redrawn axis leaves where the data are heading
const SLACK = 0.5; // pixels, for data that end exactly where their axis does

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

/**
 * @param {any} trace
 * @param {any} layout
 * @param {Map<number, number>} stacked
 */
function unpackedTrace(trace, layout, stacked) {
  if (trace.type === "heatmap") {
    const { z } = trace;
    const columns = z.bdata ? Number(z.shape.split(",")[1]) : z[0].length;
    return { ...trace, ...gridOf(trace), columns, z: z.bdata ? unpacked(z) : z.flat() };
  }
  const points = { ...trace, x: unpacked(trace.x), y: unpacked(trace.y) };
  if (trace.type === "bar") {
    return withCorners({ ...points, width: unpacked(trace.width) }, layout, stacked);
  }
  const marker = trace.marker && { ...trace.marker, size: unpacked(trace.marker.size) };
  return { ...points, marker, textfont: { ...layout.template?.layout?.font, ...trace.textfont } };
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
 * A trace that draws nothing, but gives free axes their range.
 * @param {any} trace
 * @param {number[][]} spans The least and the most on each axis.
 */
function standIn(trace, [xs, ys]) {
  if (trace.type === "heatmap") return keyOf(trace);
  if (trace.type === "bar") return { ...keyOf(trace), ...barsOver(xs, ys, trace.orientation) };
  return { ...keyOf(trace), x: [...xs, null, null], y: [null, null, ...ys] };
}

/**
 * The bitmap lies under Plotly's picture, so nothing that Plotly draws may belong under it.
 * @param {any} figure
 */
function canBeSketched(figure) {
  const { data, layout, frames } = figure;
  if (frames || layout.scene || layout.xaxis2 || layout.yaxis2) return false;
  const hasFixedAxes = Boolean(layout.xaxis?.range && layout.yaxis?.range);
  /** @param {any} trace */
  const fits = (trace) =>
    trace.type === "scatter" ||
    (isPaintable(trace, figure) && (hasFixedAxes || trace.type === "bar"));
  return data.every(fits);
}

/**
 * A range with room beyond each end that has moved outwards, so that the next values fit it too.
 * @param {number[]} range
 * @param {number[] | undefined} earlier
 */
function withLead([from, to], earlier) {
  if (!earlier) return [from, to];
  const lead = LEAD * (to - from);
  const start = (earlier[0] - from) * lead > 0 ? from - lead : from;
  const end = (to - earlier[1]) * lead > 0 ? to + lead : to;
  return [start, end];
}

/**
 * Take the traces that can be painted out of a figure, and give them.
 * @param {any} figure
 * @param {Sketch | null} [earlier] The one that Plotly last drew around.
 * @returns {Sketch | null}
 */
export function takeSketch(figure, earlier) {
  const { data, layout } = figure;
  const stacked = new Map();
  const isSketched = canBeSketched(figure);
  /** @type {any[]} Each trace, unpacked, or else nothing if it is left to Plotly. */
  const taken = data.map((/** @type {any} */ trace) =>
    isSketched && isPaintable(trace, figure) ? unpackedTrace(trace, layout, stacked) : null,
  );
  const traces = taken.filter(Boolean);
  if (!traces.length) return null;
  // Plotly puts every heatmap under the lines and points.
  traces.sort((a, b) => Number(b.type === "heatmap") - Number(a.type === "heatmap"));
  const left = taken.flatMap((trace, i) => {
    if (!trace) return [data[i]];
    return trace.showlegend === false ? [] : [keyOf(trace)];
  });
  const skeleton = JSON.stringify([layout, left], (key, value) => (key === "range" ? 0 : value));
  const ranges = AXES.map((axis) => layout[`${axis}axis`]?.range ?? extremes(traces, axis));

  // A heatmap must fill its axes, and a log axis has its range in other units than its data.
  const hasLogAxis = AXES.some((axis) => layout[`${axis}axis`]?.type === "log");
  const isExact = hasLogAxis || traces[0].type === "heatmap";
  const spans = ranges.map((range, i) => withLead(range, isExact ? undefined : earlier?.ranges[i]));
  AXES.forEach((axis, i) => {
    if (layout[`${axis}axis`]?.range) layout[`${axis}axis`].range = spans[i];
  });
  layout.barmode = "overlay"; // the corners are stacked already
  figure.data = taken.map((trace, i) => (trace ? standIn(trace, spans) : data[i]));
  return { traces, skeleton, ranges, isExact };
}

/**
 * The part of the data's span that lies within a range.
 * @param {number[]} span
 * @param {number[]} range
 */
function clipped(span, range) {
  return span.map((end) => Math.min(Math.max(end, Math.min(...range)), Math.max(...range)));
}

/**
 * Whether what Plotly drew for an earlier sketch will do for this one. Axes stand still while they
 * show every point that the figure would, and are not far from the ones that it asks for.
 * @param {Sketch} sketch
 * @param {Sketch} earlier
 * @param {any} plot
 */
export function fitsAround({ traces, skeleton, ranges, isExact }, earlier, plot) {
  const axes = axesOf(plot);
  if (!axes || skeleton !== earlier.skeleton) return false;
  if (String(ranges) === String(earlier.ranges)) return true;
  if (isExact) return false;
  const isNear = earlier.ranges.every(([low, high], axis) => {
    const drift = Math.max(Math.abs(ranges[axis][0] - low), Math.abs(ranges[axis][1] - high));
    return drift <= MOST_DRIFT * Math.abs(high - low);
  });
  const [xs, ys] = AXES.map((axis, i) => clipped(extremes(traces, axis), ranges[i]));
  const { x, y, width, height } = axes.box;
  const box = { x: x - SLACK, y: y - SLACK, width: width + 2 * SLACK, height: height + 2 * SLACK };
  return isNear && [0, 1].every((end) => inside(axes.toScreen([xs[end], ys[end]]), box));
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
