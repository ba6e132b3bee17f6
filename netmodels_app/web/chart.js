// One chart. Plotly.react redraws it in place, which keeps the zoom and the camera.
import { savedTraces } from "./canvas.js";
import { add } from "./dom.js";
import { fit, recoloured, unescaped } from "./figure.js";
import { followPointer } from "./linking.js";
import { animateFrom, snapshot } from "./motion.js";
import { fitsAround, paintSketch, takeSketch } from "./sketch.js";
import { commit, isHeld } from "./state.js";
import { isDark } from "./theme.js";

/**
 * @typedef {object} Chart
 * @property {HTMLElement} element
 * @property {HTMLElement} caption
 * @property {HTMLElement} description
 * @property {HTMLElement} stage
 * @property {any} plot Plotly's element.
 * @property {SVGElement} marks
 * @property {any} canvas What takes input over it (canvas.js).
 * @property {HTMLCanvasElement} [bitmap]
 * @property {import("./sketch.js").Sketch | null} sketch The one that Plotly last drew around.
 * @property {string} source The figure as it came.
 * @property {string} look All that the drawing depends on.
 * @property {{ width: number, height: number }} room
 * @property {string[] | undefined} clickedKeys
 * @property {Record<string, object>} zoom
 * @property {number} revision
 * @property {{ flat: object, solid: object }} configs
 * @property {Record<string, Function>} listeners For Plotly's events.
 */

const AXES = ["xaxis", "yaxis"];
const ICONS = { svg: "disk", png: "camera" };
const SAVED_HEIGHT = 500; // pixels
const PURGE_AFTER = 5000; // ms, by when Plotly's own delayed work on a removed chart is over

/**
 * A saved chart has its title back and the light theme's colours, as a slide or a paper wants.
 * @param {any} Plotly
 * @param {Chart} chart
 * @param {string} format
 */
function save(Plotly, chart, format) {
  const { plot } = chart;
  const figure = JSON.parse(chart.source);
  for (const [name, zoom] of Object.entries(chart.zoom)) Object.assign(figure.layout[name], zoom);
  if (plot.layout.scene?.camera) figure.layout.scene.camera = plot.layout.scene.camera;
  figure.data.push(...savedTraces(chart));
  figure.layout.paper_bgcolor = "white";
  Plotly.downloadImage(figure, {
    format,
    filename: unescaped(figure.layout.title.text).replace(/[^\p{L}\p{N}]+/gu, "-"),
    width: Math.max(560, Math.round((SAVED_HEIGHT * plot.clientWidth) / plot.clientHeight)),
    height: SAVED_HEIGHT,
    scale: format === "png" ? 3 : 1,
  });
}

/**
 * Plotly rebuilds a chart whose buttons are new objects, so these are made once.
 * @param {any} Plotly
 * @param {(format: string) => void} saveAs
 * @param {() => void} zoomOut
 */
function configsOf(Plotly, saveAs, zoomOut) {
  /** @type {(title: string, icon: string, click: Function) => object} */
  const button = (title, icon, click) => ({ name: title, title, icon: Plotly.Icons[icon], click });
  const savers = Object.entries(ICONS).map(([format, icon]) =>
    button(`Save as ${format.toUpperCase()}`, icon, () => saveAs(format)),
  );
  const common = { doubleClick: false, displaylogo: false, showTips: false };
  return {
    flat: { ...common, modeBarButtons: [[button("Reset the zoom", "home", zoomOut), ...savers]] },
    solid: { ...common, modeBarButtons: [["resetCameraDefault3d", ...savers]] },
  };
}

/**
 * @param {any} Plotly
 * @param {HTMLElement} parent
 * @param {() => void} redraw
 */
export function makeChart(Plotly, parent, redraw) {
  function zoomOut() {
    chart.zoom = {};
    chart.look = "";
    redraw();
  }

  /** @param {object} change */
  function noteZoom(change) {
    if (!AXES.some((name) => `${name}.range[0]` in change)) return;
    for (const name of AXES) {
      chart.zoom[name] = { range: [...plot.layout[name].range], autorange: false };
    }
    redraw();
  }

  /** @param {any} click */
  function choosePoint({ points: [{ customdata }] }) {
    const values = [customdata ?? []].flat();
    if (chart.clickedKeys?.length !== values.length) return;
    commit(Object.fromEntries(chart.clickedKeys.map((key, i) => [key, String(values[i])])));
  }

  const element = add(parent, "figure", { class: "nm-chart" });
  const caption = add(element, "figcaption");
  const description = add(element, "p", { class: "nm-unseen" });
  const stage = add(element, "div", { class: "nm-stage" });
  const plot = add(stage, "div", { class: "nm-plot" });
  /** @type {Chart} */
  const chart = {
    element,
    caption,
    description,
    stage,
    plot,
    marks: add(stage, "svg", { class: "nm-marks", "aria-hidden": true }),
    canvas: undefined,
    sketch: null,
    source: "",
    look: "",
    room: { width: 0, height: 0 },
    clickedKeys: undefined,
    zoom: {},
    revision: 0,
    configs: configsOf(Plotly, (format) => save(Plotly, chart, format), zoomOut),
    listeners: {
      plotly_click: choosePoint,
      plotly_relayout: noteZoom,
      plotly_doubleclick: zoomOut,
    },
  };
  followPointer(chart);
  new ResizeObserver(() => {
    if (!plot.isConnected) setTimeout(() => Plotly.purge(plot), PURGE_AFTER);
    else if (chart.source && plot.clientWidth) {
      measure(chart);
      redraw();
    }
  }).observe(plot);
  return chart;
}

/**
 * The chart keeps the zoom. Plotly would drop it when the given range changes, and would keep a
 * range that it had only widened to suit an earlier size.
 * @param {Chart} chart
 * @param {any} figure
 * @param {unknown} subject
 */
function keepViewpoint(chart, { data, layout }, subject) {
  const { plot } = chart;
  const titles = AXES.map((name) => layout[name]?.title?.text);
  layout.uirevision ??= JSON.stringify([subject, titles, data[0]?.type]);
  const isSameSubject = plot.layout?.uirevision === layout.uirevision;
  if (!isSameSubject) chart.zoom = {};
  chart.revision += 1;
  for (const name of AXES.filter((axis) => layout[axis])) {
    Object.assign(layout[name], structuredClone(chart.zoom[name]), { uirevision: chart.revision });
  }
  // Plotly notes the camera only when a drag ends, so take it from the scene as it is now.
  const scene = plot._fullLayout?.scene?._scene;
  if (scene && layout.scene && isSameSubject) layout.scene.camera = scene.getCamera();
}

/**
 * This makes the browser lay the page out, so under the hand it waits for a change of size.
 * @param {Chart} chart
 */
function measure(chart) {
  chart.room = { width: chart.plot.clientWidth, height: chart.plot.clientHeight };
}

/**
 * @param {HTMLElement} element
 * @param {string} escaped
 */
function write(element, escaped) {
  const text = unescaped(escaped);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {any} Plotly
 * @param {Chart} chart
 * @param {any} figure
 * @param {unknown} subject
 */
async function react(Plotly, chart, figure, subject) {
  const { plot } = chart;
  keepViewpoint(chart, figure, subject);
  // On a touch screen a drag should scroll the page.
  if (matchMedia("(pointer: coarse)").matches) figure.layout.dragmode = false;
  const isFirst = !plot.layout;
  const before = snapshot(chart);
  // Deleting them all at once fails past ten frames.
  while (plot._transitionData?._frames.length) await Plotly.deleteFrames(plot, [0]);
  const config = figure.layout.scene ? chart.configs.solid : chart.configs.flat;
  await Plotly.react(plot, { ...figure, config });
  for (const listener of isFirst ? Object.entries(chart.listeners) : []) plot.on(...listener);
  animateFrom(before, chart);
}

/**
 * @param {any} Plotly
 * @param {Chart} chart
 * @param {{ name: string, code: string, source: string }} wanted
 * @param {import("./charts.js").Settings} settings
 */
export async function drawChart(Plotly, chart, { name, code, source }, settings) {
  const { element } = chart;
  const { scale, subject } = settings;
  const isSketching = isHeld() && Boolean(chart.source);
  const look = () => JSON.stringify([code, isDark(), scale, subject, chart.room]);
  chart.clickedKeys = settings.clicks[name];
  if (element.dataset.name !== name) element.dataset.name = name;
  if (!isSketching) measure(chart);
  if (chart.look === look() && (isSketching || !chart.sketch)) return;

  const figure = JSON.parse(source);
  if (isDark()) recoloured(figure, settings.dark);
  chart.source = source;
  element.dataset.figure = code;
  write(chart.caption, figure.layout.title.text);
  write(chart.description, figure.layout.meta.description);
  if (!isSketching) measure(chart); // now that the caption has taken its room
  chart.look = look();
  const { needsPlotly } = figure.layout.meta;
  fit(figure, { ...chart.room, scale });

  const sketch = isSketching && !needsPlotly ? takeSketch(figure, chart.sketch) : null;
  if (!(sketch && chart.sketch && fitsAround(sketch, chart.sketch, chart.plot))) {
    chart.sketch = sketch;
    await react(Plotly, chart, figure, [subject, name]);
  }
  paintSketch(chart, sketch?.traces ?? []);
}
