// The rows that a presenter sees for the class's answers.
import { written } from "./numbers.js";
import { isTicked } from "./verdicts.js";

const MOST_WRONG = 3;
const POLL_ROWS = 5;

/** @typedef {[value: number, count: number]} Count */

/** @param {Count[]} counts */
export const totalOf = (counts) => counts.reduce((sum, [, count]) => sum + count, 0);

/**
 * The right answers make one row, however they were rounded and however few they are.
 * @param {Count[]} counts Commonest first.
 * @param {(value: number) => boolean} isRight
 * @returns {[label: string, count: number][]}
 */
export function numberRows(counts, isRight) {
  const right = counts.filter(([value]) => isRight(value));
  const wrong = counts.filter(([value]) => !isRight(value));
  const listed = wrong.slice(0, MOST_WRONG);
  if (right.length) listed.push([right[0][0], totalOf(right)]);
  // In order of size, so that a row's place does not give the answer away.
  listed.sort(([first], [second]) => first - second);
  /** @type {[string, number][]} */
  const rows = listed.map(([value, count]) => [written(value), count]);
  const others = totalOf(wrong.slice(MOST_WRONG));
  if (others) rows.push(["Other numbers", others]);
  return rows;
}

/**
 * How many picked the choice at this place, alone or among others.
 * @param {Count[]} counts
 * @param {string} kind
 * @param {number} place
 */
export function choiceCount(counts, kind, place) {
  const isSeveral = kind === "several";
  return totalOf(
    counts.filter(([value]) => (isSeveral ? isTicked(value, place) : value === place)),
  );
}

/**
 * A poll's numbers in order. If many differ, neighbours share a row.
 * @param {Count[]} counts
 * @returns {[label: string, count: number][]}
 */
export function pollRows(counts) {
  const inOrder = [...counts].sort(([first], [second]) => first - second);
  const size = Math.ceil(inOrder.length / POLL_ROWS);
  /** @type {[string, number][]} */
  const rows = [];
  for (let start = 0; start < inOrder.length; start += size) {
    const row = inOrder.slice(start, start + size);
    const ends = new Set([row[0], row[row.length - 1]].map(([value]) => written(value)));
    rows.push([[...ends].join(" to "), totalOf(row)]);
  }
  return rows;
}
