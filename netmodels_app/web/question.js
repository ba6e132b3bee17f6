// @ts-nocheck
// One question, of a step or of a view: one choice or several, a number, or a task to do in the charts.
import { add } from "./dom.js";
import { catchFocus } from "./focus.js";
import { numberIn } from "./numbers.js";
import { answerTo, saveAnswer } from "./progress.js";
import { fill } from "./prose.js";
import { feedbackOn, feedbackOnKey, isPoll, isRight, isTicked, rightPlaces } from "./verdicts.js";

function addInputs(root, submit) {
  const { kind, choices, order } = root.question;
  let ticks = 0;
  function tick(index) {
    ticks ^= 1 << index;
    root.buttons[index].ariaChecked = String(isTicked(ticks, index));
  }
  if (choices) {
    const isSeveral = kind === "several";
    if (isSeveral) add(root, "p", { class: "how" }, "Tick all that apply.");
    const group = add(root, "div", { class: "choices", role: "group", "aria-label": "Your answer" });
    const role = isSeveral ? { role: "checkbox", "aria-checked": false } : {};
    root.buttons = choices.map((_, index) => Object.assign(add(group, "button", { type: "button", ...role }), { onclick: () => (isSeveral ? tick : submit)(index) }));
    group.append(...order.map((index) => root.buttons[index]));
    if (!isSeveral) return;
  }
  const form = add(root, "form");
  const field = kind === "number" && add(form, "input", { type: "text", "aria-label": "Your answer", placeholder: "A number or a fraction", autocomplete: "off", maxlength: 30 });
  add(form, "button", { class: "primary" }, isPoll(root.question) ? "Send" : "Check");
  if (field) field.oninput = () => field.setCustomValidity("");
  form.onsubmit = (event) => {
    event.preventDefault();
    if (!field || Number.isFinite(numberIn(field.value))) return submit(field ? numberIn(field.value) : ticks);
    field.setCustomValidity("Type a number, such as 0.25 or 1/4.");
    field.reportValidity();
  };
}

// `host` gives the question's surroundings:
//   saved        whether answers are kept, which a presenter's are not
//   keyIsReady() whether the key is that of the state which is being asked about
//   onCommit(), onRight(), onShow(), onChange()
//   onAnswered(answer), at the first try, and on opening a question that has had one
export function makeQuestion(parent, question, host) {
  const root = Object.assign(add(parent, "div", { class: `nm-question ${question.kind}` }), { question });
  const answer = (host.saved && answerTo(question.id)) || { tries: [] };
  let [waiting, hinted] = [null, false];
  const changed = () => {
    if (host.saved) saveAnswer(question.id, answer);
    root.update(root.question);
    host.onChange?.();
    root.isFollowed = true;
    root.followVerdict();
    catchFocus(feedback);
  };
  const submit = (value) => {
    waiting = { value };
    host.onCommit?.();
    root.update(root.question);
  };
  function mark() {
    const attempt = { value: waiting.value, right: isRight(root.question, waiting.value) };
    const isFirst = !answer.tries.length;
    if (isFirst && !answer.shown) answer.missed = !attempt.right;
    answer.tries = [...answer.tries.slice(0, 1), ...answer.tries.slice(1).slice(-8), attempt];
    waiting = null;
    if (isFirst) host.onAnswered?.(answer);
    if (attempt.right) host.onRight?.();
    changed();
  }

  const ask = add(root, "div", { class: "ask" });
  addInputs(root, submit);
  const feedback = add(root, "div", { class: "feedback", "aria-live": "polite" });
  const [verdict, reason] = [add(feedback, "strong"), add(feedback, "div")];
  const hint = add(root, "div", { class: "hint", "aria-live": "polite" });
  const actions = add(root, "div", { class: "actions" });
  const [hintButton, showButton] = ["Hint", isPoll(question) ? "Go on" : "Show the answer"].map((label) => add(actions, "button", { type: "button", class: "quiet" }, label));
  hintButton.onclick = () => {
    hinted = true;
    root.update(root.question);
    hint.scrollIntoView({ block: "nearest" });
    catchFocus(hint);
  };
  showButton.onclick = () => root.show();

  // What an answer reveals may push its verdict away, so it is followed until the visitor acts.
  root.followVerdict = () => root.isFollowed && feedback.scrollIntoView({ block: "nearest" });
  root.isCommitted = () => Boolean(answer.tries.length || answer.shown || waiting);
  root.isSettled = () => Boolean(answer.shown || answer.tries.some(({ right }) => right));
  root.show = () => {
    if (!answer.tries.length) answer.missed = !isPoll(question);
    answer.shown = true;
    host.onShow?.();
    changed();
  };
  root.update = (now) => {
    root.question = now;
    const ready = host.keyIsReady?.() ?? true;
    if (waiting && ready) return mark();
    const [settled, last] = [root.isSettled(), answer.tries.at(-1)];
    // The key of a choice may follow the view.
    const isOutdated = now.kind === "choice" && last && last.right !== isRight(now, last.value);
    fill(ask, now.ask);
    root.buttons?.forEach((button, index) => {
      fill(button, now.choices[index].label);
      const tried = now.kind === "choice" && answer.tries.some(({ value }) => value === index);
      const isKey = settled && ready && rightPlaces(now).includes(index);
      button.className = isKey ? "right" : !tried ? "" : isPoll(now) ? "chosen" : index === now.key || isOutdated ? "" : "wrong";
      if (now.kind === "several" && settled) button.ariaChecked = String(isKey);
    });
    const told = ready ? feedbackOnKey(now) : ["", ""];
    const [words, html] = isOutdated ? ["The view has changed since you answered, and so has the answer.", ""] : answer.shown && !last?.right ? told : last ? feedbackOn(now, last) : ["", ""];
    const exact = now.written && last?.right && ready && isRight(now, last.value) ? ` The answer is ${now.written}.` : "";
    if (verdict.textContent !== words + exact) verdict.textContent = words + exact;
    fill(reason, html);
    feedback.dataset.verdict = !(words || html) ? "none" : isPoll(now) || isOutdated ? "shown" : last?.right ? "right" : answer.shown ? "shown" : "wrong";
    fill(hint, hinted && !settled ? now.hint : "");
    hintButton.hidden = !now.hint || hinted || settled;
    showButton.hidden = settled;
    root.classList.toggle("settled", settled);
    root.classList.toggle("poll", isPoll(now));
    // Once it is settled the other choices cannot change the record.
    for (const input of root.querySelectorAll(".choices button, form > *")) input.inert = settled;
  };
  root.update(question);
  if (answer.tries.length && host.onAnswered) {
    host.onAnswered(answer);
    saveAnswer(question.id, answer);
  }
  return root;
}

for (const type of ["pointerdown", "keydown", "wheel"]) {
  addEventListener(type, () => document.querySelectorAll(".nm-question").forEach((root) => (root.isFollowed = false)), { capture: true, passive: true });
}
