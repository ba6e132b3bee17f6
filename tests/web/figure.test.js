import assert from "node:assert/strict";
import { test } from "node:test";
import { recoloured } from "../../netmodels_app/web/figure.js";

test("the dark theme changes colours and never data", () => {
  const swaps = { "#0072b2": "#1f86cf", "(14,60,120,": "(160,208,255," };
  const bars = { type: "bar", y: [114, 60, 120], name: "#0072b2 (14,60,120," };
  const light = { marker: { color: "#0072b2" }, colorscale: [[0, "rgba(14,60,120,0.04)"]] };
  const dark = { marker: { color: "#1f86cf" }, colorscale: [[0, "rgba(160,208,255,0.04)"]] };
  assert.deepEqual(recoloured({ ...bars, ...light }, swaps), { ...bars, ...dark });
});
