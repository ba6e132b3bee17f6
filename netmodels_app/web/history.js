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
  const wait = busyUntil - (BURST - 1) * INTERVAL - performance.now();
  if (wait > 0 && url.href !== location.href) timer = window.setTimeout(writeNext, wait);
  else writeNext();
}

function writeNext() {
  if (!next || !isWaiting()) return;
  const { url, method } = next;
  next = null;
  if (url.href !== location.href) {
    busyUntil = Math.max(busyUntil, performance.now()) + INTERVAL;
    history[method]({}, "", url);
  }
  // Streamlit answers this event as it does the Back button: it runs the page on the new address.
  dispatchEvent(new PopStateEvent("popstate"));
}
