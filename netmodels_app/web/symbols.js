// Plotly's own outlines for its symbols, at a radius of 1.

/** @type {Record<string, string>} */
export const OUTLINES = {
  circle: "M1 0A1 1 0 1 1 0-1A1 1 0 0 1 1 0z",
  diamond: "M1.3 0L0 1.3L-1.3 0L0-1.3z",
  square: "M1 1H-1V-1H1z",
  "triangle-up": "M-1.155 .5H1.155L0-1z",
  star: "M.315-.433H1.331L.508 .165L.823 1.133L0 .535L-.823 1.133L-.508 .165L-1.331-.433H-.315L0-1.4z",
};
