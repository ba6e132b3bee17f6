// @ts-nocheck
// A view's exercises, one at a time, beside its charts.
import { add, onRefresh } from "./dom.js";
import { makeQuestion } from "./question.js";
import { askAgain } from "./progress.js";
import { commit, valueOf } from "./state.js";

function build(parent) {
  const root = add(parent, "section", { class: "nm-course nm-exercises", "aria-label": "Exercises" });
  onRefresh(root, () => root.refresh());
  const head = add(root, "div", { class: "head" });
  const title = add(head, "strong");
  const [again, back, next] = ["Ask again", "Previous", "Next"].map((label) => add(head, "button", { type: "button", class: "quiet" }, label));
  const body = add(root, "div");
  root.refresh = () => {
    const { questions } = root.data;
    const number = Math.min(Math.max(Math.round(valueOf("exercise", root.data)) || 1, 1), questions.length);
    const question = questions[number - 1];
    title.textContent = question ? `Exercise ${number} of ${questions.length}` : "No exercise has a clear answer with these settings. Try a preset.";
    Object.assign(back, { hidden: number < 2, onclick: () => commit({ exercise: String(number - 1) }) });
    Object.assign(next, { hidden: number >= questions.length, onclick: () => commit({ exercise: String(number + 1) }) });
    if (body.firstChild?.question.id !== question?.id) body.replaceChildren();
    if (question) (body.firstChild ?? makeQuestion(body, question, { saved: true, onChange: root.refresh })).update(question);
    again.hidden = !body.firstChild?.isSettled();
    again.onclick = () => {
      askAgain(question.id);
      body.replaceChildren();
      root.refresh();
    };
  };
  return root;
}

export function exercises(data, { parent }) {
  const root = parent.querySelector(".nm-exercises") ?? build(parent);
  root.data = data;
  root.refresh();
}
