// A line over the top of the page, for trouble that belongs to no one control.

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/**
 * Show these words until they are clicked, or the same subject is given none.
 * @param {string} subject
 * @param {string} words
 */
export function setNotice(subject, words) {
  if ((shown.get(subject)?.textContent ?? "") === words) return;
  shown.get(subject)?.remove();
  shown.delete(subject);
  if (!words) return;
  const notice = document.createElement("p");
  notice.className = "nm-notice";
  notice.setAttribute("role", "alert");
  notice.textContent = words;
  notice.onclick = () => notice.remove();
  document.body.append(notice);
  shown.set(subject, notice);
}

const LATE_AFTER = 2500; // ms
const LATE = "Waiting for the server. The charts do not show your last change yet.";
let lateness = 0;

export function startWaiting() {
  lateness ||= window.setTimeout(setNotice, LATE_AFTER, "server", LATE);
}

export function stopWaiting() {
  clearTimeout(lateness);
  lateness = 0;
  setNotice("server", "");
}
