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

test("a point that the figure itself leaves out does not move the axes", () => {
  assert(fitsAround(sketchOf(3, 0.95), earlier, plot));
});

test("a redrawn axis leaves room only where the data are heading", () => {
  const trace = { type: "scatter", mode: "markers", marker: { color: "red" }, x: [1], y: [1] };
  const layout = { xaxis: { range: [0, 2] }, yaxis: { range: [0, 1] } };
  takeSketch({ data: [trace], layout }, earlier);
  assert.deepEqual([layout.xaxis.range[0], ...layout.yaxis.range], [0, 0, 1]);
  assert(layout.xaxis.range[1] > 2);
});

test("stacked bars start where the ones below them end", () => {
  const bars = (/** @type {number[]} */ y) => ({
    type: "bar",
    marker: { color: "red" },
    x: [0, 1],
    y,
  });
  const layout = { barmode: "stack", bargap: 0.5 };
  const upper = takeSketch({ data: [bars([1, 2]), bars([3, 4])], layout })?.traces[1];
  assert.deepEqual(upper.x, [-0.25, 0.25, 0.75, 1.25]);
  assert.deepEqual(upper.y, [1, 4, 2, 6]);
});
