// @ts-nocheck
// The static site's stand-in for web/state.js: a change picks a stored frame, and asks no server.
import { same } from "./settings.js";

export const SERVED = false;
const EXAMPLE_PACE = 170; // ms a frame
const EXAMPLE_PAUSE = 2000; // ms, on its last

let step = { frames: [], example: [] };
let frame = null;
let draw = () => {};
let dragged = false;
let held = false;
let playing = 0;
let byKey = false;

for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => (byKey = type === "keydown"), true);

const address = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export const current = (key) => (key === "lesson" || key === "present" ? address()[key] : frame?.state[key]);
export const valueOf = (key, echo) => echo.state[key];
export const isAnswered = (echo) => echo.state === frame.state;
export const wasDragged = () => dragged;
export const errorFor = () => "";
export const ownNetworks = () => [];
export const isHeld = () => held;

function show(next) {
  frame = next;
  queueMicrotask(() => draw(frame));
}

// The frame that a change leads to (export/states.py). A number goes to the nearest that is there.
function target(values) {
  const { moves } = frame;
  const exact = moves.find(([change]) => same(change, values));
  if (exact) return step.frames[exact[1]];
  const [key] = Object.keys(values);
  const [now, wanted] = [Number(frame.state[key]), Number(values[key])];
  const all = moves.filter(([change]) => key in change && Object.keys(change).length === 1).map(([change, number]) => [Number(change[key]), number]);
  // An arrow key or New sample moves too little to reach the next frame, so take the next that way.
  const onwards = all.filter(([value]) => (value - now) * (wanted - now) > 0);
  const isSeed = key === "seed";
  const aim = isSeed && !onwards.length ? 0 : wanted; // after the last sample comes the first again
  const [nearest] = ((byKey || isSeed) && onwards.length ? onwards : all).sort(([a], [b]) => Math.abs(a - aim) - Math.abs(b - aim));
  return nearest ? step.frames[nearest[1]] : frame;
}

// An example waits for the reveal, and gives way to the frame at which it was started.
export const hasExample = () => step.example.length > 0 && step.example[0].state.revealed === frame.state.revealed;

export function playExample(left = step.example) {
  clearTimeout(playing);
  dragged = true;
  if (!left.length) return show(frame);
  queueMicrotask(() => draw(left[0]));
  playing = setTimeout(playExample, left.length > 1 ? EXAMPLE_PACE : EXAMPLE_PAUSE, left.slice(1));
}

function move(values, byHand) {
  clearTimeout(playing);
  dragged = held = byHand;
  show(target(values));
}

export const hold = (values) => move(values, true);

export function release() {
  if (held) show(frame);
  held = false;
}

export function commit({ present, ...values }, { method } = {}) {
  if (present !== undefined) return void (location.hash = new URLSearchParams({ lesson: current("lesson"), ...(present && { present }) }));
  move(values, false);
  if (values.revealed && step.playsOnReveal && !method) playExample();
}

// The dashboard's address for a step, as one of this site's.
function local(target) {
  const lesson = new URL(target, "http://site").searchParams.get("lesson");
  const { present, embed } = address();
  return `#${new URLSearchParams(lesson ? { lesson, ...(present && { present: "1" }), ...(embed && { embed }) } : {})}`;
}

export const embeddedAddress = (target) => new URL(`${local(target)}&embed=true`, location.href);

export function go(target) {
  if (local(target) === location.hash) open(step, draw);
  else location.hash = local(target);
}

export function link(anchor, target) {
  anchor.href = local(target);
}

export function open(loaded, drawFrame) {
  clearTimeout(playing);
  [step, draw, dragged] = [loaded, drawFrame, true];
  show(step.frames[0]);
}
