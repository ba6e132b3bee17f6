// The address is the state, and only the browser writes it.
//
// A held value stays out of the address, and its frames come from live.js. A finished change goes
// into it. Its frame comes from live.js too if the rest of the page stays as it is, and otherwise
// in the reply of a Streamlit run.
//
// One rule covers every control: it shows what a frame says only if that frame was asked for the
// value that the visitor wants now. So a late frame never overwrites newer input.
import { refreshAll } from "./dom.js";
import { isWaiting, navigate, PAGES, tryToPush, wantedUrl } from "./history.js";
import * as live from "./live.js";
import { startWaiting, stopWaiting } from "./notices.js";
import { same } from "./settings.js";

/** @typedef {import("./message.js").State} State */
/** @typedef {import("./settings.js").Settings} Settings */
/** @typedef {import("./history.js").Method} Method */
/**
 * @typedef {object} Echo What a frame answers.
 * @property {State} address
 * @property {State} asked The address, with any control that was held.
 * @property {boolean} held
 * @property {State} state As the view took it, with the defaults.
 */
/** @typedef {import("./message.js").Frame & { echo: Echo, slots: string[] }} Shown */
/**
 * @typedef {object} Reply As dashboard/address.py sends it.
 * @property {string} number
 * @property {string} path
 * @property {State} address
 * @property {import("./message.js").Head} frame
 * @property {string} surround The code of the rest of the page, or none if it follows the state.
 * @property {Settings} changes
 * @property {string[]} slots
 * @property {[string, string][]} networks
 * @property {string} token
 * @property {string} edition
 */

export const SERVED = true; // export/web/state.js stands in for this module where there is no server
const LOST_AFTER = 4000; // ms without a reply, as when the connection has dropped
const SWEEP_REFRESH = 800; // ms
// A change in one of these keys seldom leaves the rest of a step, or of a page, as it is.
const STEP_KEYS = ["present", "qr", "full"];
const PAGE_KEYS = [...STEP_KEYS, "lesson", "view"];
const STREAMLITS_KEYS = /^embed(_options)?$/i; // which it keeps from the page

/** @type {Reply | null} */
let reply = null;
/** @type {Shown | null} */
let shown = null;
/** @type {State | null} The values of a control that is still under the hand. */
let held = null;
/** @type {(frame: Shown) => void} */
let draw = () => {};
let dragged = false;
let isUntold = false; // whether the address has been written since Streamlit last heard of it
let reminder = 0;
let nextLook = 0;

/** @param {(frame: Shown) => void} drawer */
export function drawWith(drawer) {
  draw = drawer;
}

/** @returns {State} */
function address() {
  const settings = [...wantedUrl().searchParams];
  return Object.fromEntries(settings.filter(([key]) => !STREAMLITS_KEYS.test(key)));
}

/** The address, with the defaults if a reply has given them. */
function whole() {
  const now = address();
  if (!reply || !same(reply.address, now)) return now;
  const paths = [new URL(reply.path, PAGES), wantedUrl()].map(({ pathname }) => pathname);
  return paths[0].replace(/\/$/, "") === paths[1].replace(/\/$/, "") ? reply.frame.state : now;
}

/** @param {Shown} frame */
function show(frame) {
  shown = frame;
  draw(frame);
  refreshAll();
  clearTimeout(nextLook);
  if (frame.head.progress) nextLook = window.setTimeout(lookAgain, SWEEP_REFRESH);
}

/** @type {import("./live.js").Show} */
function showLive(frame, asked, isHeldFrame) {
  const { head, figures, edition = "" } = frame;
  if (isHeldFrame || !isUntold || !reply) {
    const echo = { address: address(), asked, held: isHeldFrame, state: head.state };
    show({ ...frame, echo, slots: shown?.slots ?? [] });
  } else if (reply.surround && head.surround === reply.surround) {
    accept({ ...reply, address: asked, frame: head, changes: {}, edition }, figures);
  } else {
    reply.surround = "";
    askAgain();
  }
}

function lookAgain() {
  if (!held && shown && isAnswered(shown.echo)) live.look(address());
}

/**
 * @param {Reply} data
 * @param {import("./message.js").Figures} figures
 */
export function receive(data, figures) {
  if (data.number === reply?.number) return;
  if (isUntold && !same(data.address, address())) {
    reply = data;
    askAgain();
  } else accept(data, figures);
}

/**
 * @param {Reply} data
 * @param {import("./message.js").Figures} figures
 */
function accept(data, figures) {
  reply = data;
  const isLatest = same(data.address, address()) && !held;
  const frame = { head: data.frame, figures };
  if (isLatest) {
    stopWaiting();
    live.start(data, frame, showLive);
    document.documentElement.dataset.answered = location.search;
  }
  // A drag's frames are newer than the reply to anything before it.
  if (isLatest || !shown?.echo.held) {
    const echo = {
      address: data.address,
      asked: data.address,
      held: false,
      state: frame.head.state,
    };
    show({ ...frame, echo, slots: data.slots });
  }
  const hasChanges = Object.keys(data.changes).length > 0;
  // Writing the address would end a stroke that is still under the hand.
  if (hasChanges && !held) write({ ...address(), ...data.changes }, "replaceState");
}

function expectReply() {
  document.documentElement.dataset.answered = "no";
  startWaiting();
  // Streamlit drops a request that it cannot send, so ask again until a run has begun on it.
  clearTimeout(reminder);
  reminder = window.setTimeout(askAgain, LOST_AFTER);
  refreshAll();
}

function askAgain() {
  if (!held && !same(reply?.address ?? {}, address())) write(address(), "replaceState");
}

/**
 * @param {URL} url
 * @param {Method} method
 */
function turnTo(url, method) {
  live.stop();
  held = null;
  isUntold = method === "pushState" && mayKeepSurround(url) && tryToPush(url);
  if (isUntold) live.look(address());
  else navigate(url, method);
  if (isUntold || isWaiting()) expectReply(); // the controls show the change at once
}

/**
 * Whether it is worth asking for this address's frame alone. Its `surround` has the last word.
 * @param {URL} url
 */
function mayKeepSurround(url) {
  if (!reply?.surround || url.pathname !== location.pathname) return false;
  if (!isUntold && !same(reply.address, address())) return false; // a run is under way
  const { state } = reply.frame;
  const keys = state.lesson && url.searchParams.has("lesson") ? STEP_KEYS : PAGE_KEYS;
  return keys.every((key) => url.searchParams.get(key) === (state[key] ?? null));
}

/**
 * @param {Settings} settings
 * @returns {string}
 */
function queryOf(settings) {
  const kept = /** @type {string[][]} */ (Object.entries(settings).filter(([, v]) => v !== null));
  return String(new URLSearchParams(kept)).replaceAll("%2C", ",").replaceAll("%3B", ";");
}

function embedding() {
  const settings = [...wantedUrl().searchParams];
  return Object.fromEntries(settings.filter(([key]) => STREAMLITS_KEYS.test(key)));
}

/** @param {Settings} settings */
function urlOf(settings) {
  const url = wantedUrl();
  const kept = Object.fromEntries(Object.entries(settings).filter(([, text]) => text !== null));
  if (!same(kept, address())) {
    url.search = queryOf({ ...kept, ...embedding() });
    url.hash = "";
  }
  return url;
}

/**
 * @param {Settings} settings
 * @param {Method} method
 */
function write(settings, method) {
  turnTo(urlOf(settings), method);
}

/**
 * What a control should show for its key, given the frame that drew it.
 * @param {string} key
 * @param {Echo} echo
 */
export function valueOf(key, echo) {
  const wanted = held?.[key] ?? address()[key];
  return wanted === undefined || wanted === echo.asked[key] ? echo.state[key] : wanted;
}

/** @param {string} key */
export const current = (key) => held?.[key] ?? whole()[key];
export const isHeld = () => Boolean(held);
export const ownNetworks = () => reply?.networks ?? [];
// Whether the last change came from a drag, which the charts follow with no animation.
export const wasDragged = () => dragged;

/** @param {string} key */
export function errorFor(key) {
  const error = shown?.head.error;
  return error?.key === key ? error.message : "";
}

/**
 * Whether a frame is for the address as it is now.
 * @param {Echo} echo
 */
export const isAnswered = (echo) => !echo.held && same(echo.address, address());

/** @param {State} values */
export function hold(values) {
  held = values;
  dragged = true;
  live.follow(whole(), values);
  refreshAll();
}

export function release() {
  if (held) commit(held);
}

/**
 * Finish a change. A null removes its key, and `keep` lists the only old keys to survive.
 * A slider that is still held keeps its value, since another control can come before its release.
 * @param {Settings} values
 * @param {{ keep?: string[], method?: Method }} options
 */
export function commit(values, { keep, method = "pushState" } = {}) {
  const old = Object.entries({ ...whole(), ...held });
  const kept = old.filter(([key]) => !keep || keep.includes(key));
  dragged = Boolean(held);
  write({ ...Object.fromEntries(kept), ...values }, method);
}

/**
 * Open another of our addresses with no reload. Presenting and embedding carry over.
 * @param {string} target
 */
export function go(target) {
  const url = new URL(target, PAGES);
  const present = current("present") === "1" ? "1" : null;
  url.search = queryOf({ ...Object.fromEntries(url.searchParams), present, ...embedding() });
  dragged = true; // a new subject is not the old one moving
  turnTo(url, "pushState");
}

/**
 * @param {HTMLAnchorElement} anchor
 * @param {string} target
 */
export function link(anchor, target) {
  anchor.href = new URL(target, PAGES).href;
  anchor.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(target);
  };
}

/**
 * The address that shows only this target, or else only the view as it is now.
 * @param {string} [target]
 */
export function embeddedAddress(target) {
  const url = target ? new URL(target, PAGES) : wantedUrl();
  const settings = target ? Object.fromEntries(url.searchParams) : { ...whole(), lesson: null };
  url.search = queryOf({ ...settings, full: null, embed: "true" });
  return url;
}

addEventListener("popstate", ({ isTrusted }) => {
  isUntold = false;
  if (isTrusted) {
    live.stop();
    held = null;
    for (const field of document.querySelectorAll("[data-typing]")) {
      field.removeAttribute("data-typing");
    }
  }
  expectReply();
});
