// Writing the address no more often than browsers allow.
//
// WebKit refuses the 101st write in 10 seconds, and Chromium the 201st. A key held on a button
// gets there in four seconds. So after a burst, changes wait their turn, and the newest stands for
// those before it.

/** @typedef {"pushState" | "replaceState"} Method */

// At most 90 writes in any 10 seconds, which leaves ten for Streamlit's own.
const BURST = 40;
const INTERVAL = 200; // ms

// The pages' folder, as server/shell.py noted it. Streamlit drops its last slash on the home page.
/** @type {string} */
export const PAGES = /** @type {any} */ (globalThis).__streamlit?.BACKEND_BASE_URL;

let busyUntil = 0; // when the writes so far would be over, had each taken its interval
let timer = 0;
/** @type {{ from: string, url: URL, method: Method } | null} */
let next = null;

// A change lapses if the visitor leaves the address that it was made at, as with the Back button.
export const isWaiting = () => next?.from === location.href;

/** The address as the visitor has set it, which the address bar may not show yet. */
export function wantedUrl() {
  return new URL(next && isWaiting() ? next.url : location.href);
}

/**
 * Write this address as soon as is allowed, and then run the page on it.
 * @param {URL} url
 * @param {Method} method
 */
export function navigate(url, method) {
  const owesAnEntry = isWaiting() && next?.method === "pushState";
  next = { from: location.href, url, method: owesAnEntry ? "pushState" : method };
  clearTimeout(timer);
  if (timeToWait() > 0 && url.href !== location.href) {
    timer = window.setTimeout(writeNext, timeToWait());
  } else writeNext();
}

/**
 * Write this address with no run of the page, if that is allowed at once.
 * @param {URL} url
 */
export function tryToPush(url) {
  if (isWaiting() || timeToWait() > 0) return false;
  write(url, "pushState");
  return true;
}

function timeToWait() {
  return busyUntil - (BURST - 1) * INTERVAL - performance.now();
}

/**
 * @param {URL} url
 * @param {Method} method
 */
function write(url, method) {
  if (url.href === location.href) return;
  busyUntil = Math.max(busyUntil, performance.now()) + INTERVAL;
  history[method]({}, "", url);
}

function writeNext() {
  if (!next || !isWaiting()) return;
  const { url, method } = next;
  next = null;
  write(url, method);
  // Streamlit answers this event as it does the Back button: it runs the page on the new address.
  dispatchEvent(new PopStateEvent("popstate"));
}
