// A row of Plotly charts, which draws only its newest figures and one set at a time.
import { drawCanvas } from "./canvas.js";
import { drawChart, makeChart } from "./chart.js";
import { add, onRefresh } from "./dom.js";
import { showMarks } from "./linking.js";
import { isHeld } from "./state.js";

/**
 * @typedef {object} Settings As frames/packing.py writes them, with the frame's echo.
 * @property {string[]} names
 * @property {number[]} widths
 * @property {string[]} figures The code of each.
 * @property {number} [height]
 * @property {number} scale
 * @property {unknown} subject
 * @property {Record<string, string[]>} clicks
 * @property {Record<string, object>} canvases
 * @property {Record<string, string>} dark
 */
/**
 * @typedef {object} Row
 * @property {HTMLElement} element
 * @property {import("./chart.js").Chart[]} charts
 * @property {Settings} settings
 * @property {import("./message.js").Figures} figures
 * @property {boolean} isOutdated
 * @property {boolean} isDrawing
 * @property {number} draws
 * @property {Promise<unknown>} [shown] It settles once the screen has shown the last draw.
 */

/** @type {Promise<any>} */
const plotly = new Promise((resolve, reject) => {
  const script = add(document.head, "script", { src: new URL("plotly.js", import.meta.url) });
  script.onload = () => resolve(/** @type {any} */ (window).Plotly);
  script.onerror = reject;
});
/** @type {WeakMap<Element, Row>} */
const rows = new WeakMap();

/**
 * @param {any} Plotly
 * @param {Row} row
 */
async function draw(Plotly, row) {
  const { element, settings, figures } = row;
  const widths = settings.widths.map((width) => `minmax(0, ${width}fr)`).join(" ");
  const style = `--widths: ${widths}; --height: ${settings.height}`;
  if (element.getAttribute("style") !== style) element.setAttribute("style", style);
  for (const chart of row.charts.splice(settings.names.length)) chart.element.remove();
  while (row.charts.length < settings.names.length) {
    row.charts.push(makeChart(Plotly, element, () => redraw(row)));
  }
  const drawn = row.charts.map(async (chart, place) => {
    const name = settings.names[place];
    const code = settings.figures[place];
    await drawChart(Plotly, chart, { name, code, source: figures[code] }, settings);
    drawCanvas(chart, settings.canvases[name], settings);
  });
  await Promise.all(drawn);
  showMarks();
  row.draws += 1;
  element.dataset.draws = String(row.draws);
}

/** @param {Row} row */
async function redraw(row) {
  row.isOutdated = true;
  if (row.isDrawing) return;
  row.isDrawing = true;
  row.element.dataset.drawing = "";
  try {
    const Plotly = await plotly; // by when the row may have left the page
    while (row.isOutdated && row.element.isConnected) {
      // Under the hand, no more is drawn than the screen shows.
      await (isHeld() ? row.shown : new Promise((resolve) => setTimeout(resolve)));
      row.isOutdated = false;
      if (isHeld() || row.element.clientWidth) await draw(Plotly, row);
      row.shown = new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    }
  } finally {
    row.isDrawing = false;
    delete row.element.dataset.drawing;
  }
}

/**
 * @param {HTMLElement} parent
 * @param {Settings} settings
 */
function makeRow(parent, settings) {
  const style = `--height: ${settings.height}`;
  const element = add(parent, "div", { class: "nm-charts", style });
  /** @type {Row} */
  const row = {
    element,
    charts: [],
    settings,
    figures: {},
    isOutdated: false,
    isDrawing: false,
    draws: 0,
  };
  rows.set(element, row);
  onRefresh(element, () => {
    if (!isHeld() && row.charts.some((chart) => chart.sketch)) redraw(row);
  });
  // The row's colour has a transition so that a change of theme announces itself here.
  element.ontransitionend = (/** @type {Event} */ event) => event.target === element && redraw(row);
  return row;
}

/**
 * @param {Settings} settings
 * @param {{ parent: HTMLElement, figures: import("./message.js").Figures }} place
 */
export function charts(settings, { parent, figures }) {
  const element = parent.querySelector(".nm-charts");
  const row = (element && rows.get(element)) || makeRow(parent, settings);
  row.settings = settings;
  row.figures = figures;
  redraw(row);
}
