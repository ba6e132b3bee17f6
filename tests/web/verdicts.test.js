import assert from "node:assert/strict";
import { test } from "node:test";

import { choiceCount, pollRows } from "../../netmodels_app/web/counts.js";
import { feedbackOn, isRight, rightPlaces } from "../../netmodels_app/web/verdicts.js";

const choices = ["a", "b", "c"].map((label) => ({ label, feedback: `<p>${label}</p>` }));
/** @type {any} */
const several = { kind: "several", key: 0b101, choices, order: [2, 1, 0] };

test("only the whole set of choices is right, and no feedback names one that was missed", () => {
  const right = [0, 1, 2, 3, 4, 5, 6, 7].filter((ticks) => isRight(several, ticks));
  assert.deepEqual(right, [0b101]);
  assert.deepEqual(rightPlaces(several), [2, 0]);
  assert.equal(feedbackOn(several, { value: 0b001, right: false })[1], "");
  assert.equal(feedbackOn(several, { value: 0b011, right: false })[1], "<p>b</p>");
});

test("a number is right between the ends that Python gave", () => {
  /** @type {any} */
  const number = { kind: "number", key: 0, accepted: [0, 0], mistakes: [] };
  assert.deepEqual([isRight(number, 0), isRight(number, 1e-9)], [true, false]);
});

test("the tally counts each tick, and a poll's rows hold every answer", () => {
  /** @type {[number, number][]} */
  const counts = [1, 2, 3, 4, 5, 6, 7].map((value) => [value, value]);
  assert.equal(choiceCount(counts, "several", 1), 2 + 3 + 6 + 7);
  assert.equal(choiceCount(counts, "choice", 1), 1);
  assert.deepEqual(pollRows(counts).flat(), ["1 to 2", 3, "3 to 4", 7, "5 to 6", 11, "7", 7]);
  assert.deepEqual(pollRows([]), []);
});
