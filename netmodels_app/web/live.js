// Frames with no Streamlit run (server/frames.py): for a held control, and for a running sweep.
//
// One request is under way at a time. The next leaves before the last one's frame is drawn, so the
// server and the browser work together.
import { nearestAhead, fetchAhead } from "./ahead.js";
import { readMessage } from "./message.js";
import { startWaiting, stopWaiting } from "./notices.js";
import { sortedText } from "./settings.js";

/** @typedef {import("./message.js").State} State */
/** @typedef {import("./message.js").Frame} Frame */
/** @typedef {(frame: Frame, asked: State, isHeld: boolean) => void} Show */

// In ms, before asking a busy server again. It doubles with each refusal, and outlasts a drag.
const FIRST_PAUSE = 100;
const LONGEST_PAUSE = 3200;
const REST = 150; // ms that a hand must rest between two fetched frames to get its own
const MOST_KEPT = 100;

let page = { path: "", token: "" };
/** @type {Show} */
let show = () => {};
/** @type {Frame | null} The newest from the server, whose figures need not be sent again. */
let latest = null;
/** @type {Map<string, Frame>} Those since the last reply, by their state. */
const kept = new Map();
/** @type {{ state: State, isHeld: boolean } | null} What is still to be asked for. */
let wanted = null;
/** @type {AbortController | null} The request under way, and any pause before it. */
let underWay = null;
let pause = 0;
let pausedUntil = 0;
let resting = 0;
let moves = 0;
let lastShown = 0; // the move whose frame is on the screen

/**
 * Begin afresh from Streamlit's reply.
 * @param {{ path: string, token: string, edition: string }} reply
 * @param {Frame} frame
 * @param {Show} showFrame
 */
export function start(reply, frame, showFrame) {
  stop();
  page = reply;
  show = showFrame;
  latest = frame;
  kept.clear();
  fetchAhead(reply, frame.head);
}

export function stop() {
  clearTimeout(resting);
  underWay?.abort();
  underWay = null;
  wanted = null;
}

/**
 * Show the frame for these held values as soon as there is one.
 * @param {State} base
 * @param {State} values
 */
export function follow(base, values) {
  const state = { ...base, ...values };
  const exact = kept.get(sortedText(state));
  const near = exact ? { frame: exact, state } : nearestAhead(base, values);
  clearTimeout(resting);
  moves += 1;
  wanted = null;
  if (near) {
    lastShown = moves;
    stopWaiting();
    show(near.frame, near.state, true);
  }
  if (!near) ask(state, true);
  else if (sortedText(near.state) !== sortedText(state)) {
    resting = window.setTimeout(ask, REST, state, true);
  }
}

/**
 * Show this released state's frame as it is by now.
 * @param {State} state
 */
export function look(state) {
  moves += 1;
  ask(state, false);
}

/**
 * @param {State} state
 * @param {boolean} isHeld
 */
function ask(state, isHeld) {
  wanted = { state, isHeld };
  if (!underWay) fetchWanted();
}

async function fetchWanted(isRetry = false) {
  if (!wanted) return;
  const request = new AbortController();
  underWay = request;
  if (wanted.isHeld) startWaiting();
  const wait = wanted.isHeld || isRetry ? pausedUntil - performance.now() : 0;
  if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
  if (request.signal.aborted) return;
  const asked = wanted;
  const move = moves;
  wanted = null;
  const frame =
    asked && (await fetchFrame(asked.state, asked.isHeld, request.signal).catch(() => null));
  if (request.signal.aborted) return;
  underWay = null;
  if (!asked) return;
  if (frame) {
    keep(asked.state, frame, asked.isHeld);
    stopWaiting();
    if (asked.isHeld) pause = 0;
  } else {
    pause = Math.min(Math.max(2 * pause, FIRST_PAUSE), LONGEST_PAUSE);
    pausedUntil = performance.now() + pause * (0.5 + Math.random());
    if (move === moves) wanted ??= asked;
  }
  fetchWanted(!frame);
  if (frame && move >= lastShown) {
    lastShown = move;
    show(frame, asked.state, asked.isHeld);
  }
}

/**
 * @param {State} state
 * @param {Frame} frame
 * @param {boolean} isHeld
 */
function keep(state, frame, isHeld) {
  latest = frame;
  if (isHeld) kept.set(sortedText(state), frame);
  if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0]);
}

/**
 * @param {State} state
 * @param {boolean} isHeld
 * @param {AbortSignal} signal
 * @returns {Promise<Frame | null>} Nothing, if the server has no room for it now.
 */
async function fetchFrame(state, isHeld, signal) {
  const known = latest?.figures ?? {};
  const headers = {
    "Netmodels-Visitor": page.token,
    "Netmodels-Figures": Object.keys(known).join(","),
    ...(isHeld && { "Netmodels-Held": "1" }),
  };
  const address = new URL(`frame/${page.path}?${new URLSearchParams(state)}`, import.meta.url);
  const response = await fetch(address, { headers, signal });
  if (!response.ok) return null;
  const [head, sent] = readMessage(await response.text());
  // A figure that was not sent again has only its code.
  const figures = Object.entries(sent).map(([code, figure]) => [code, figure || known[code]]);
  const edition = response.headers.get("Netmodels-Edition") ?? "";
  return { head, figures: Object.fromEntries(figures), edition };
}
