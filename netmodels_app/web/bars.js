// Bars on a bitmap, as Plotly would place and hatch them (sketch.js).

const USUAL_GAP = 0.2; // between bars, as a share of their spacing
/** @type {Record<string, string>} One tile of each of Plotly's patterns, with sides of 4. */
const HATCHES = {
  "/": "M-1 1L1-1M0 4L4 0M3 5L5 3",
  "\\": "M3-1L5 1M0 0L4 4M-1 3L1 5",
  x: "M0 4L4 0M0 0L4 4",
  ".": "M1.5 2H2.5",
};

/**
 * Bars that stand side by side in groups, or that have labels, are left to Plotly.
 * @param {any} trace
 * @param {any} figure
 */
export function arePlainBars({ marker, text, base, offset }, { data, layout }) {
  const count = data.filter((/** @type {any} */ { type }) => type === "bar").length;
  const isGrouped = count > 1 && !["stack", "overlay"].includes(layout.barmode);
  const shape = marker?.pattern?.shape;
  const hasOneLook = typeof marker?.color === "string" && (!shape || shape in HATCHES);
  return hasOneLook && !(isGrouped || text || base || offset || marker.line);
}

/**
 * A bar trace whose x and y are two opposite corners of each bar.
 * @param {any} trace With its arrays unpacked.
 * @param {any} layout
 * @param {Map<number, number>} stacked The height so far at each place, which this adds to.
 */
export function withCorners(trace, layout, stacked) {
  const [along, across] = trace.orientation === "h" ? ["y", "x"] : ["x", "y"];
  /** @type {number[]} */
  const places = Array.from(trace[along]);
  const gaps = places.slice(1).map((place, i) => Math.abs(place - places[i]));
  const usual = (gaps.length ? Math.min(...gaps) : 1) * (1 - (layout.bargap ?? USUAL_GAP));
  /** @type {number[]} */
  const sides = [];
  /** @type {number[]} */
  const ends = [];
  places.forEach((place, i) => {
    const width = trace.width?.[i] ?? trace.width ?? usual;
    const start = stacked.get(place) ?? 0;
    const end = start + trace[across][i];
    if (layout.barmode === "stack") stacked.set(place, end);
    sides.push(place - width / 2, place + width / 2);
    ends.push(start, end);
  });
  return { ...trace, [along]: sides, [across]: ends };
}

/**
 * Two bars that fill these spans, for Plotly to fit its axes to. charts.css hides them.
 * @param {number[]} xs
 * @param {number[]} ys
 * @param {string | undefined} orientation
 */
export function barsOver(xs, ys, orientation) {
  const [low, high] = orientation === "h" ? ys : xs;
  const width = (high - low) / 2;
  const places = [low + width / 2, high - width / 2];
  return { orientation, width, x: xs, y: ys, [orientation === "h" ? "y" : "x"]: places };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {any} pattern
 */
function hatching(pen, { shape, size, fgcolor }) {
  const side = Math.round(size * Math.SQRT2);
  const tile = new OffscreenCanvas(side, side);
  const tilePen = /** @type {OffscreenCanvasRenderingContext2D} */ (tile.getContext("2d"));
  tilePen.scale(side / 4, side / 4);
  Object.assign(tilePen, { strokeStyle: fgcolor, lineWidth: 0.85, globalAlpha: 0.5 });
  tilePen.stroke(new Path2D(HATCHES[shape]));
  return /** @type {CanvasPattern} */ (pen.createPattern(tile, "repeat"));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {any} marker
 * @param {(number[] | null)[]} corners On the screen, two for each bar.
 */
export function paintBars(pen, { color, pattern }, corners) {
  const bars = new Path2D();
  for (let i = 0; i < corners.length; i += 2) {
    const [from, to] = corners.slice(i, i + 2);
    if (from && to) bars.rect(from[0], from[1], to[0] - from[0], to[1] - from[1]);
  }
  pen.fillStyle = color;
  pen.fill(bars);
  if (!pattern?.shape) return;
  pen.fillStyle = hatching(pen, pattern);
  pen.fill(bars);
}
