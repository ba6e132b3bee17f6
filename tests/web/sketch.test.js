import assert from "node:assert/strict";
import { test } from "node:test";

import { fitsAround, takeSketch } from "../../netmodels_app/web/sketch.js";

// As Plotly lays out two axes from 0 to 1.
const axis = { _offset: 0, _length: 100, c2p: (/** @type {number} */ value) => 100 * value };
const plot = { _fullLayout: { xaxis: axis, yaxis: axis } };

/**
 * @param {number} x Of the last point.
 * @param {number} end Of the axis that the figure asks for.
 */
function sketchOf(x, end, name = "block 0") {
  const trace = { type: "scatter", mode: "markers", marker: { color: "red" }, name };
  const layout = { xaxis: { range: [0, end] }, yaxis: { range: [0, 1] } };
  const sketch = takeSketch({ data: [{ ...trace, x: [0.1, x], y: [0.2, 0.8] }], layout });
  assert(sketch);
  return sketch;
}

const earlier = sketchOf(0.9, 1);

test("axes stand still while the points fit them", () => {
  assert(fitsAround(sketchOf(0.95, 1.05), earlier, plot));
  assert(fitsAround(sketchOf(0.8, 0.9), earlier, plot));
});

test("axes follow a point that would leave them, and points that would huddle in a corner", () => {
  assert(!fitsAround(sketchOf(1.01, 1.1), earlier, plot));
  assert(!fitsAround(sketchOf(0.4, 0.5), earlier, plot));
});

test("a new name in the legend is drawn", () => {
  assert(!fitsAround(sketchOf(0.9, 1, "block 1"), earlier, plot));
});
