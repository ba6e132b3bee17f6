// @ts-nocheck
// A step's frames, from the script that export/site.py wrote for it.
import { add } from "./dom.js";

const loaded = new Map();
const MOST_KEPT = 4;

async function fetchStep(file) {
  const script = add(document.head, "script", { src: new URL(file, import.meta.url) });
  await new Promise((onload, onerror) => Object.assign(script, { onload, onerror }));
  script.remove();
  const bytes = Uint8Array.from(atob(script.packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

export function load({ file }) {
  if (!loaded.has(file)) loaded.set(file, fetchStep(file));
  if (loaded.size > MOST_KEPT) loaded.delete(loaded.keys().next().value);
  loaded.get(file)?.catch(() => loaded.delete(file));
  return loaded.get(file);
}

// A frame as the server would have sent it.
export function sent({ figures }, { data, state }) {
  return [{ ...data, note: false, state, asked: state }, figures];
}
