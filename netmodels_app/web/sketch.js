// @ts-nocheck
// While a control is held, many nodes or edges are painted on a bitmap, since Plotly makes an
// element of each. On release Plotly draws them again, for hovering, animation and saving.
import { add } from "./dom.js";
import { axesOf } from "./geometry.js";
import { OUTLINES } from "./symbols.js";

const MANY = 40;
const TYPES = { f4: Float32Array, f8: Float64Array, i1: Int8Array, i2: Int16Array, i4: Int32Array, u1: Uint8Array, u2: Uint16Array, u4: Uint32Array };

function unpacked(value) {
  if (!value?.bdata) return value;
  return new TYPES[value.dtype](Uint8Array.from(atob(value.bdata), (letter) => letter.charCodeAt(0)).buffer);
}

function isPlain({ meta, type, mode, marker, line, xaxis }) {
  if (type !== "scatter" || xaxis) return false;
  if (meta?.role === "edges") return (line.dash ?? "solid") === "solid";
  return meta?.role === "nodes" && mode === "markers" && marker?.symbol in OUTLINES && typeof marker.color === "string" && !marker.opacity?.bdata;
}

// Take such traces out of a figure. Their outermost nodes stay, so the axes and legend hold still.
export function takeMany(figure) {
  const taken = [];
  for (const trace of figure.data.filter(isPlain)) {
    const [x, y, size] = [trace.x, trace.y, trace.marker?.size].map(unpacked);
    if (x.length < MANY) continue;
    taken.push({ ...trace, x, y, size });
    const extremes = (values) => [Math.min(...values), Math.max(...values)].map((end) => values.indexOf(end));
    const kept = trace.marker ? [...extremes(x), ...extremes(y)] : [];
    const few = (values) => (values?.length ? kept.map((i) => values[i]) : values);
    Object.assign(trace, { x: few(x), y: few(y), meta: {} }, trace.marker && { marker: { ...trace.marker, size: few(size) } });
  }
  return taken;
}

export function sketch(panel, traces) {
  const axes = traces.length && axesOf(panel.plot);
  if (!axes) return void panel.sketch?.remove();
  panel.sketch ??= add(panel.stage, "canvas", { class: "nm-sketch" });
  if (panel.stage.firstChild !== panel.sketch) panel.stage.prepend(panel.sketch);
  const { box, toScreen } = axes;
  const style = `left: ${box.x}px; top: ${box.y}px; width: ${box.width}px; height: ${box.height}px`;
  Object.assign(panel.sketch, { width: box.width * devicePixelRatio, height: box.height * devicePixelRatio, style });
  const pen = panel.sketch.getContext("2d");
  const place = (x, y, scale) => pen.setTransform(...[scale, 0, 0, scale, x - box.x, y - box.y].map((each) => each * devicePixelRatio));
  for (const { x, y, size, marker, line } of traces) {
    const at = (i) => toScreen([x[i], y[i]]);
    if (!marker) {
      place(0, 0, 1);
      Object.assign(pen, { strokeStyle: line.color, lineWidth: line.width, globalAlpha: 1 }).beginPath();
      for (let i = 0; i < x.length; i += 3) (pen.moveTo(...at(i)), pen.lineTo(...at(i + 1)));
      pen.stroke();
      continue;
    }
    const outline = new Path2D(OUTLINES[marker.symbol]);
    Object.assign(pen, { fillStyle: marker.color, globalAlpha: marker.opacity ?? 1 });
    x.forEach((_, i) => (place(...at(i), (size[i] ?? size) / 2), pen.fill(outline)));
  }
}
