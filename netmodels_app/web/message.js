// What the server sends (frames/packing.py): a line of JSON, and then a line for each figure.

/** @typedef {Record<string, string>} State */
/** @typedef {Record<string, string>} Figures Each one's JSON, by its code. */
/**
 * @typedef {object} Head
 * @property {State} state
 * @property {{ key: string, message: string } | null} error
 * @property {[number, number] | null} progress Of a sweep that is running.
 * @property {string} surround The code of the page around it.
 * @property {Record<string, any[]>} slots The blocks of each.
 */
/**
 * @typedef {object} Frame
 * @property {Head} head
 * @property {Figures} figures
 * @property {string} [edition] Of the lessons, from the route.
 */

/**
 * @param {string} text
 * @returns {[any, Figures]}
 */
export function readMessage(text) {
  const [first, ...lines] = text.split("\n");
  /** @type {Figures} */
  const figures = {};
  for (const line of lines) {
    const space = line.indexOf(" ");
    figures[line.slice(0, space)] = line.slice(space + 1);
  }
  return [JSON.parse(first), figures];
}
