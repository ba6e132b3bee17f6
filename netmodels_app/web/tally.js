// @ts-nocheck
// The class's first answers (server/tally.py), on the presenter's screen.
import { choiceCount, numberRows, pollRows, totalOf } from "./counts.js";
import { add } from "./dom.js";
import { isPoll, isRight } from "./verdicts.js";

const EVERY = 1500; // ms
const address = (query) => new URL(`tally?${new URLSearchParams(query)}`, import.meta.url);

// It is sent again whenever its step opens, so that one given before class is counted in it.
export function sendAnswer({ id, kind }, answer) {
  answer.ticket ??= crypto.getRandomValues(new Uint32Array(2)).join("-");
  const [{ value, right }] = answer.tries;
  const query = { question: id, ticket: answer.ticket, answer: kind === "task" ? Number(right) : value };
  fetch(address(query), { method: "POST" }).catch(() => {});
}

export function showTally(root) {
  const { id, kind } = root.question;
  const button = add(root.querySelector(".actions"), "button", { type: "button", class: "quiet", "aria-pressed": false });
  const list = add(root, "div", { class: "tally" });
  let counts = [];
  function draw() {
    const total = totalOf(counts);
    const open = button.ariaPressed === "true";
    button.textContent = `${open ? "Hide" : "Show"} the class's answers (${total})`;
    const bar = (element, count) => {
      element.style.setProperty("--share", `${open && total ? (100 * count) / total : 0}%`);
      element.dataset.count = open ? count : "";
    };
    list.replaceChildren();
    if (root.buttons) return root.buttons.forEach((choice, index) => bar(choice, choiceCount(counts, kind, index)));
    const taskRows = () => counts.map(([done, count]) => [done ? "Done at the first check" : "Not at the first check", count]);
    const rows = kind === "task" ? taskRows() : isPoll(root.question) ? pollRows(counts) : numberRows(counts, (value) => isRight(root.question, value));
    for (const [label, count] of open ? rows : []) bar(add(list, "div", {}, label), count);
  }
  button.onclick = () => draw((button.ariaPressed = String(button.ariaPressed === "false")));
  async function poll() {
    if (!root.isConnected) return;
    counts = await fetch(address({ question: id })).then((reply) => reply.json()).catch(() => counts);
    draw();
    setTimeout(poll, EVERY);
  }
  draw();
  poll();
}
