// The frames along a step's sliders (frames/ahead.py), fetched while the student is still reading.
import { readMessage } from "./message.js";
import { same } from "./settings.js";

/** @typedef {import("./message.js").State} State */
/** @typedef {import("./message.js").Head} Head */
/** @typedef {{ start: State, key: string, frames: Record<string, Head> }} Track */

const DELAY = 300; // ms, in which the step is drawn, or is passed over
const BUSY_PAUSE = 700; // ms, at least

let address = "";
let request = new AbortController();
/** @type {Track[]} */
let tracks = [];
/** @type {import("./message.js").Figures} */
let figures = {};

/**
 * Fetch those of the step in this frame, if it is one, and drop any others.
 * @param {{ path: string, edition: string }} reply
 * @param {Head} head
 */
export function fetchAhead({ path, edition }, head) {
  const { lesson, present } = head.state;
  const step = head.slots["view-0"].find(({ name }) => name === "step");
  const query = new URLSearchParams({ lesson, ...(present && { present }) });
  const wanted = step ? `ahead/${edition}/${path}?${query}` : "";
  if (wanted === address) return;
  request.abort();
  request = new AbortController();
  tracks = [];
  figures = {};
  address = step?.data.hasSliders ? wanted : "";
  if (address) load(new URL(address, import.meta.url), request.signal).catch(() => {});
}

/**
 * Without them a drag asks for each frame, so a failure needs no notice.
 * @param {URL} url
 * @param {AbortSignal} signal
 */
async function load(url, signal) {
  for (let pause = DELAY; ; pause = BUSY_PAUSE * (1 + Math.random())) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const response = await fetch(url, { signal });
    if (response.ok) [tracks, figures] = readMessage(await response.text());
    if (response.status !== 503) return;
  }
}

/**
 * The fetched frame whose value is nearest to that of the held slider, and its state.
 * @param {State} base
 * @param {State} values
 */
export function nearestAhead(base, values) {
  const [[key, text]] = Object.entries(values);
  const others = Object.fromEntries(Object.entries(base).filter(([other]) => other !== key));
  const track = tracks.find((each) => each.key === key && same(each.start, others));
  /** @param {string} value */
  const distance = (value) => Math.abs(Number(value) - Number(text));
  const [nearest] = Object.keys(track?.frames ?? {}).sort((a, b) => distance(a) - distance(b));
  if (!track || nearest === undefined) return null;
  const state = { ...base, [key]: distance(nearest) ? nearest : text };
  return { frame: { head: track.frames[nearest], figures }, state };
}
