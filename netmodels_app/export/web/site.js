// @ts-nocheck
// The static site: what follows the # in the address picks the course, a step, a handout or the glossary.
import { SITE } from "./contents.js";
import { course, glossary } from "./course.js";
import { add } from "./dom.js";
import { markEmbedded } from "./embed.js";
import { handout } from "./handout.js";
import { load, sent } from "./loading.js";
import { hasExample, open, playExample } from "./state.js";
import { step } from "./step.js";
import { isDark, setDark } from "./theme.js";

const main = document.querySelector("main");
const title = document.title;
const handoutOf = (lecture) => `#handout=${SITE.lectures.indexOf(lecture) + 1}`;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let chosenDark = null; // until the visitor presses the button

function showTheme() {
  const isForPaper = document.documentElement.dataset.showing === "handout";
  setDark(!isForPaper && (chosenDark ?? prefersDark.matches));
}

function addOffer(root, { needsInput, playsOnReveal, view }) {
  root.offer ??= add(root.stage, "p", { class: "offer" });
  const parts = [needsInput, hasExample(), view];
  if (String(parts) === root.offer.parts) return;
  root.offer.parts = String(parts);
  root.offer.replaceChildren();
  if (needsInput) add(root.offer, "span", {}, `Your own input needs the live dashboard.${playsOnReveal ? " Here the step plays a solution." : ""} `);
  if (hasExample()) add(root.offer, "button", { type: "button" }, "Play an example").onclick = () => playExample();
  if (SITE.live && root.data.hasView) add(root.offer, "a", { href: SITE.live + view }, "Open the live view");
}

async function showStep(lecture, entry) {
  const asked = location.hash;
  const loaded = await load(entry);
  if (location.hash !== asked) return;
  if (main.querySelector(".nm-step")) main.firstChild.shown = null;
  else main.replaceChildren();
  open(loaded, (frame) => {
    const [data, figures] = sent(loaded, frame);
    step(data, { parent: main, figures });
    const root = main.querySelector(".nm-step");
    if (!root) return;
    addOffer(root, loaded);
  });
  const next = lecture.steps[lecture.steps.indexOf(entry) + 1];
  if (next) setTimeout(load, 300, next);
}

function showCourse() {
  add(main, "h1", {}, title);
  add(main, "p", {}, "Most steps ask you to predict something before you see it. Your answers and your place stay in this browser.");
  course(SITE, { parent: main });
}

function route() {
  const address = new URLSearchParams(location.hash.slice(1));
  const name = address.get("lesson");
  const isNamed = (entry) => name && [entry.name, entry.numbered].includes(name);
  const lecture = SITE.lectures.find(({ steps }) => steps.some(isNamed));
  const entry = lecture?.steps.find(isNamed);
  if (entry && entry.name !== name) {
    address.set("lesson", entry.name);
    history.replaceState(null, "", `#${address}`);
  }
  const printed = SITE.lectures[address.get("handout") - 1];
  document.getElementById("presenting").media = lecture && address.has("present") ? "all" : "not all";
  Object.assign(document.getElementById("handout"), { hidden: !lecture, href: handoutOf(lecture) });
  document.documentElement.dataset.showing = lecture ? "step" : printed ? "handout" : "";
  markEmbedded(`${location.search}&${address}`);
  showTheme();
  document.title = (lecture ?? printed)?.title ?? title;
  if (lecture) return showStep(lecture, entry);
  main.replaceChildren();
  if (printed) return handout(main, printed);
  if (address.has("glossary")) glossary({ html: `<h1>Glossary</h1>${SITE.glossary}` }, { parent: main });
  else showCourse();
}

function routeOrExplain() {
  route()?.catch(() => add(main, "p", { role: "alert" }, "A file of this site could not be loaded. Reload the page, or copy the whole folder again."));
}

document.getElementById("theme").onclick = () => {
  chosenDark = !isDark();
  showTheme();
};
prefersDark.onchange = showTheme;
for (const lecture of SITE.lectures) lecture.handout = handoutOf(lecture);
addEventListener("hashchange", routeOrExplain);
routeOrExplain();
