// @ts-nocheck
// Classes on the root that say what the page holds. CSS's :has() could tell too, but it made every
// redraw of a chart restyle the whole page, which halved the redraws a second.
const HOLDS = {
  "nm-with-controls": ".st-key-controls",
  "nm-folded": '.fold[aria-expanded="false"]',
  "nm-with-exercise": ".nm-exercises",
  "nm-with-step": ".nm-step",
  "nm-with-homework": ".nm-homework",
};

export function markLayout() {
  for (const [name, selector] of Object.entries(HOLDS)) document.documentElement.classList.toggle(name, Boolean(document.querySelector(selector)));
  // Streamlit wraps each container, and an empty wrapper would still leave a gap.
  for (const box of document.querySelectorAll(".st-key-replies, .st-key-controls, .st-key-title, .st-key-intro, .st-key-top, .st-key-below")) {
    const key = box.className.match(/st-key-(\w+)/)[1];
    if (box.parentElement.dataset.wraps !== key) box.parentElement.dataset.wraps = key;
  }
}

// A part's size changes when it appears and when it leaves.
const sizes = new ResizeObserver((changes) => {
  for (const { target } of changes) if (!target.isConnected) sizes.unobserve(target);
  requestAnimationFrame(markLayout);
});

export function watchLayout(part) {
  sizes.observe(part);
  markLayout();
}
