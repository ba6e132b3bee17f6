// Heatmaps, lines, areas, bars and numbered points on a bitmap, as Plotly would draw them (sketch.js).
import { arePlainBars, paintBars } from "./bars.js";
import { OUTLINES } from "./symbols.js";

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {(point: [number, number]) => number[]} ToScreen */

const SHADES = 256;
/** @type {Record<string, number[]>} Plotly's own, in line widths. */
const DASHES = { solid: [], dot: [1, 1], dash: [3, 3], longdash: [5, 5], dashdot: [3, 1, 1, 1] };
/** @type {Map<string, Uint32Array>} */
const palettes = new Map();

/** @param {any} values */
function areNumbers(values) {
  if (!Array.isArray(values)) return Boolean(values?.bdata);
  return values.every((value) => value === null || typeof value === "number");
}

/** @param {any} trace */
function hasPlainMarkers({ marker }) {
  const symbol = marker?.symbol ?? "circle";
  const isOneKind = typeof marker?.color === "string" && typeof marker.opacity !== "object";
  return isOneKind && typeof symbol === "string" && symbol.replace("-open", "") in OUTLINES;
}

/** @param {any} trace */
function hasPlainLines({ line }) {
  return Boolean(line?.color) && !line.shape && (line.dash ?? "solid") in DASHES;
}

/** @param {any} trace */
function hasPlainText({ textposition, textfont, text }) {
  const isPlain = (/** @type {unknown} */ each) => !/[<&]/.test(String(each));
  const hasOneFont = typeof textfont?.color === "string" && typeof textfont.size === "number";
  return !textposition && hasOneFont && Array.isArray(text) && text.every(isPlain);
}

/**
 * The first centre and the spacing of a heatmap's cells on each axis, if they are even.
 * @param {any} trace
 */
export function gridOf({ x, y, x0, dx, y0, dy }) {
  if (dx && dy) return { x0, dx, y0, dy };
  /** @param {any} centres */
  const spacing = (centres) => {
    if (!Array.isArray(centres) || !areNumbers(centres)) return NaN;
    const step = (centres.at(-1) - centres[0]) / (centres.length - 1);
    const isEven = centres.every((each, i) => Math.abs((each - centres[0]) / step - i) < 0.01);
    return isEven ? step : NaN;
  };
  return spacing(x) && spacing(y) ? { x0: x[0], dx: spacing(x), y0: y[0], dy: spacing(y) } : null;
}

/** @type {Record<string, (trace: any) => boolean>} */
const IS_PLAIN = { lines: hasPlainLines, markers: hasPlainMarkers, text: hasPlainText };

/**
 * @param {any} trace
 * @param {any} figure
 */
export function isPaintable(trace, figure) {
  if (trace.visible !== undefined) return false;
  if (trace.type === "heatmap")
    return Boolean("zmin" in trace && !trace.texttemplate && gridOf(trace));
  const hasMore = trace.error_x || trace.error_y || trace.cliponaxis === false;
  if (hasMore || ![trace.x, trace.y].every(areNumbers)) return false;
  if (trace.type !== "scatter") return trace.type === "bar" && arePlainBars(trace, figure);
  if (trace.fill && (trace.fill !== "tozeroy" || !trace.fillcolor)) return false;
  return Boolean(
    trace.mode?.split("+").every((/** @type {string} */ part) => IS_PLAIN[part](trace)),
  );
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @returns {number[]} Red, green, blue and opacity, each up to 255.
 */
function channels(pen, colour) {
  pen.fillStyle = colour; // which gives it back as #rrggbb or as rgba(…)
  const text = String(pen.fillStyle);
  if (text.startsWith("#"))
    return [...[1, 3, 5].map((i) => parseInt(text.slice(i, i + 2), 16)), 255];
  const [red, green, blue, opacity] = (text.match(/[\d.]+/g) ?? []).map(Number);
  return [red, green, blue, 255 * opacity];
}

/**
 * @param {Pen} pen
 * @param {[number, string][]} scale
 */
function paletteOf(pen, scale) {
  const known = palettes.get(String(scale));
  if (known) return known;
  const colours = scale.map(([, colour]) => channels(pen, colour));
  const bytes = new Uint8ClampedArray(4 * SHADES);
  for (let shade = 0; shade < SHADES; shade++) {
    const place = shade / (SHADES - 2); // so that the middle of the scale has a shade of its own
    const above = scale.findIndex(([stop], i) => i > 0 && stop >= Math.min(place, 1));
    const [low, high] = [scale[above - 1][0], scale[above][0]];
    const share = (Math.min(place, 1) - low) / (high - low || 1);
    const mixed = colours[above - 1].map((from, i) => from + share * (colours[above][i] - from));
    bytes.set(mixed, 4 * shade);
  }
  const palette = new Uint32Array(bytes.buffer);
  palettes.set(String(scale), palette);
  return palette;
}

/**
 * @param {Pen} pen
 * @param {any} trace
 * @param {ToScreen} toScreen
 */
function paintCells(pen, trace, toScreen) {
  const { z, zmin, zmax, columns, x0, dx, y0, dy } = trace;
  const rows = z.length / columns;
  const palette = paletteOf(pen, trace.colorscale);
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < z.length; i++) {
    if (!Number.isFinite(z[i])) continue;
    const share = Math.min(Math.max((z[i] - zmin) / (zmax - zmin), 0), 1);
    pixels[i] = palette[Math.round(share * (SHADES - 2))];
  }
  const cells = new OffscreenCanvas(columns, rows);
  cells.getContext("2d")?.putImageData(image, 0, 0);

  const [left, top] = toScreen([x0 - dx / 2, y0 - dy / 2]);
  const [right, bottom] = toScreen([x0 + (columns - 0.5) * dx, y0 + (rows - 0.5) * dy]);
  const width = (right - left) / columns;
  const height = (bottom - top) / rows;
  pen.imageSmoothingEnabled = Boolean(trace.zsmooth);
  pen.transform(width, 0, 0, height, left, top);
  pen.drawImage(cells, 0, 0);
  const xGap = (trace.xgap ?? 0) / Math.abs(width);
  const yGap = (trace.ygap ?? 0) / Math.abs(height);
  for (let j = 0; xGap && j <= columns; j++) pen.clearRect(j - xGap / 2, 0, xGap, rows);
  for (let i = 0; yGap && i <= rows; i++) pen.clearRect(0, i - yGap / 2, columns, yGap);
}

/**
 * @param {Pen} pen
 * @param {any} line
 * @param {(number[] | null)[]} points
 */
function paintLines(pen, { color, width = 2, dash = "solid" }, points) {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.miterLimit = 2;
  pen.setLineDash(DASHES[dash].map((length) => length * Math.max(width, 3)));
  // Each piece is stroked by itself, as Plotly's are: they darken where they cross.
  let piece = new Path2D();
  for (const point of [...points, null]) {
    if (point) piece.lineTo(point[0], point[1]);
    else {
      pen.stroke(piece);
      piece = new Path2D();
    }
  }
  pen.setLineDash([]);
}

/**
 * @param {Pen} pen
 * @param {any} marker
 * @param {(number[] | null)[]} points
 */
function paintMarkers(pen, { color, size = 6, symbol = "circle", opacity, line }, points) {
  const hasSizes = typeof size !== "number"; // for which Plotly has other defaults
  const isOpen = symbol.endsWith("-open");
  const rim = isOpen ? line?.width || 1 : (line?.width ?? Number(hasSizes));
  const outline = new Path2D(OUTLINES[symbol.replace("-open", "")]);
  const screen = pen.getTransform();
  pen.save();
  pen.globalAlpha *= opacity ?? (hasSizes ? 0.7 : 1);
  pen.fillStyle = color;
  pen.strokeStyle = isOpen ? color : (line?.color ?? (hasSizes ? "white" : "#444"));
  points.forEach((point, i) => {
    const radius = (hasSizes ? size[i] : size) / 2;
    if (!point || !radius) return;
    pen.setTransform(screen);
    pen.transform(radius, 0, 0, radius, point[0], point[1]);
    pen.lineWidth = rim / radius;
    if (!isOpen) pen.fill(outline);
    if (rim) pen.stroke(outline);
  });
  pen.restore();
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number[][]} points
 * @param {number} zero Where that is on the screen.
 */
function paintArea(pen, colour, points, zero) {
  const area = new Path2D();
  for (const [x, y] of points) area.lineTo(x, y);
  for (const [x] of [...points.slice(-1), ...points.slice(0, 1)]) area.lineTo(x, zero);
  pen.fillStyle = colour;
  pen.fill(area);
}

/**
 * @param {Pen} pen
 * @param {any} trace
 * @param {(number[] | null)[]} points
 */
function paintText(pen, { text, textfont }, points) {
  pen.font = `${textfont.size}px ${textfont.family}`;
  pen.fillStyle = textfont.color;
  pen.textAlign = "center";
  points.forEach((point, i) => {
    if (point) pen.fillText(text[i], point[0], point[1] + textfont.size / 4);
  });
}

/**
 * @param {Pen} pen
 * @param {any} trace With its arrays unpacked.
 * @param {ToScreen} toScreen
 */
export function paint(pen, trace, toScreen) {
  pen.save();
  pen.globalAlpha = trace.opacity ?? 1;
  if (trace.type === "heatmap") paintCells(pen, trace, toScreen);
  else {
    const { x, y, mode = "" } = trace;
    const points = Array.from(x, (_, i) => {
      const point = Number.isFinite(x[i]) && Number.isFinite(y[i]) && toScreen([x[i], y[i]]);
      return point && point.every(Number.isFinite) ? point : null;
    });
    const present = points.filter((point) => point !== null);
    if (trace.type === "bar") paintBars(pen, trace.marker, points);
    if (trace.fill) paintArea(pen, trace.fillcolor, present, toScreen([0, 0])[1]);
    if (mode.includes("lines")) paintLines(pen, trace.line, points);
    if (mode.includes("markers")) paintMarkers(pen, trace.marker, points);
    if (mode.includes("text")) paintText(pen, trace, points);
  }
  pen.restore();
}
