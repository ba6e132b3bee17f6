// Settings as an address holds them: text by key, with null for a key to remove.

/** @typedef {Record<string, string | null>} Settings */

/** @param {Settings} settings */
export const sortedText = (settings) => JSON.stringify(Object.entries(settings).sort());

/**
 * @param {Settings} first
 * @param {Settings} second
 */
export const same = (first, second) => sortedText(first) === sortedText(second);
