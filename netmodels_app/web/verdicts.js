// What a question says to an answer. Python has worked out the key (course/questions.py).
import { written } from "./numbers.js";

/**
 * @typedef {object} Question
 * @property {"choice" | "several" | "number" | "task"} kind
 * @property {any} key For several choices, a bit for each. A poll has none.
 * @property {{ label: string, feedback: string }[]} choices
 * @property {number[]} order
 * @property {[number, number]} accepted The least and the greatest right number.
 * @property {{ accepted: [number, number], feedback: string }[]} mistakes
 * @property {string} written
 */
/** @typedef {[words: string, html: string]} Feedback */

/** @param {Question} question */
export const isPoll = ({ key }) => key === null;

/** @type {(ticks: number, place: number) => boolean} */
export const isTicked = (ticks, place) => Boolean(ticks & (1 << place));

/** @type {(value: number, ends: [number, number]) => boolean} */
const isWithin = (value, [least, most]) => least <= value && value <= most;

/**
 * The places of the right choices, in the order shown.
 * @param {Question} question
 */
export function rightPlaces({ kind, key, order }) {
  return order.filter((place) => (kind === "several" ? isTicked(key, place) : place === key));
}

/**
 * @param {Question} question
 * @param {number} value
 * @returns {boolean} Any answer settles a poll.
 */
export function isRight(question, value) {
  const { kind, key, accepted } = question;
  if (isPoll(question)) return true;
  if (kind === "number") return isWithin(value, accepted);
  return kind === "task" ? key : value === key;
}

/**
 * @param {Question} question
 * @param {number[]} places
 */
function feedbackAt({ choices }, places) {
  return places.map((place) => choices[place].feedback).join("");
}

/**
 * Feedback on a choice that was missed would name it, so only a wrong tick gets its own.
 * @param {Question} question
 * @param {number} ticks
 * @returns {Feedback}
 */
function feedbackOnTicks(question, ticks) {
  const { key, order } = question;
  const wrong = order.filter((place) => isTicked(ticks, place) && !isTicked(key, place));
  if (wrong.length === 1) return ["One of these does not belong.", feedbackAt(question, wrong)];
  if (wrong.length) return [`${wrong.length} of these do not belong.`, feedbackAt(question, wrong)];
  return [ticks ? "Those are right, and there is more." : "At least one applies.", ""];
}

/**
 * @param {Question} question
 * @param {{ value: number, right: boolean }} attempt
 * @returns {Feedback}
 */
export function feedbackOn(question, { value, right }) {
  const { kind, choices, mistakes, key } = question;
  if (isPoll(question)) {
    if (kind === "choice") return ["Thank you.", choices[value].feedback];
    return [`You answered ${written(value)}.`, ""];
  }
  if (kind === "choice") return [right ? "Right." : "Not this one.", choices[value].feedback];
  if (right) return ["Right.", kind === "several" ? feedbackOnKey(question)[1] : ""];
  if (kind === "several") return feedbackOnTicks(question, value);
  if (kind === "task") return ["Not yet. Change something, and check again.", ""];
  const known = mistakes.find(({ accepted }) => isWithin(value, accepted));
  return [`${written(value)} is too ${value < key ? "low" : "high"}.`, known?.feedback ?? ""];
}

/**
 * What *Show the answer* says.
 * @param {Question} question
 * @returns {Feedback}
 */
export function feedbackOnKey(question) {
  if (isPoll(question) || question.kind === "task") return ["", ""];
  if (question.kind === "number") return [`The answer is ${question.written}.`, ""];
  return ["", feedbackAt(question, rightPlaces(question))];
}
