// While a control is held, plain traces are painted on a bitmap, since Plotly takes 20 to 40 ms
// over any chart. It is left with the axes, the legend and the other traces, which seldom change.
// On release it draws everything again, for hovering, animation and saving.
import { add } from "./dom.js";
import { axesOf } from "./geometry.js";
import { isPaintable, paint } from "./painting.js";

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
    return { ...trace, columns, z: z.bdata ? unpacked(z) : z.flat() };
  }
  const marker = trace.marker && { ...trace.marker, size: unpacked(trace.marker.size) };
  return { ...trace, x: unpacked(trace.x), y: unpacked(trace.y), marker };
}

/** @param {Iterable<number | null>} values */
function extremes(values) {
  const finite = /** @type {number[]} */ ([...values].filter(Number.isFinite));
  finite.sort((a, b) => a - b);
  return [finite[0] ?? null, finite.at(-1) ?? null];
}

/**
 * A trace that shows nothing, but keeps its legend, its colour bar and its hold on free axes.
 * @param {any} trace
 * @param {any} layout
 */
function standIn(trace, { xaxis, yaxis }) {
  const { type, name, showlegend, legendgroup, legendrank, mode, line, opacity } = trace;
  if (type === "heatmap") {
    const { colorscale, colorbar, showscale, zmin, zmax } = trace;
    const key = showscale && { colorscale, colorbar, zmin, zmax };
    return { type, showscale, ...key, z: [[0]], opacity: 0, hoverinfo: "skip" };
  }
  const none = [null, null];
  const x = [...(xaxis?.range ? none : extremes(trace.x)), ...none];
  const y = [...none, ...(yaxis?.range ? none : extremes(trace.y))];
  if (showlegend === false) return { type, mode, showlegend, x, y };
  const marker = trace.marker && { ...trace.marker, size: 8 };
  return { type, mode, showlegend, x, y, name, legendgroup, legendrank, line, marker, opacity };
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
 */
export function takePaintable(figure) {
  if (!canBeSketched(figure)) return [];
  /** @type {any[]} */
  const taken = [];
  figure.data = figure.data.map((/** @type {any} */ trace) => {
    if (!isPaintable(trace)) return trace;
    taken.push(unpackedTrace(trace));
    return standIn(taken.at(-1), figure.layout);
  });
  // Plotly puts every heatmap under the lines and points.
  return taken.sort((a, b) => Number(b.type === "heatmap") - Number(a.type === "heatmap"));
}

/**
 * @param {import("./chart.js").Chart} chart
 * @param {any[]} traces
 */
export function sketch(chart, traces) {
  const axes = traces.length ? axesOf(chart.plot) : null;
  if (!axes) return chart.sketch?.remove();
  /** @type {HTMLCanvasElement} */
  const bitmap = (chart.sketch ??= add(chart.stage, "canvas", { class: "nm-sketch" }));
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
