// Fitting a figure from Python to the screen: its theme, its size and the size of its type.

const AXIS_ROOM = 60; // pixels, for its numbers and title

/**
 * Titles arrive escaped for Plotly; here they are plain text.
 * @param {string} text
 */
export function unescaped(text) {
  if (!/[&<]/.test(text)) return text;
  return new DOMParser().parseFromString(text, "text/html").body.textContent ?? "";
}

/**
 * Only settings that are colours change, so no number or name can be mistaken for one.
 * @param {any} value
 * @param {Record<string, string>} swaps
 * @returns {any}
 */
export function recoloured(value, swaps, isColour = false) {
  if (typeof value === "string" && isColour) {
    return Object.entries(swaps).reduce((text, [from, to]) => text.replace(from, to), value);
  }
  if (value && typeof value === "object") {
    for (const key of Object.keys(value)) {
      const holdsColour = Array.isArray(value) ? isColour : /colou?r/.test(key);
      value[key] = recoloured(value[key], swaps, holdsColour);
    }
  }
  return value;
}

/**
 * @param {any} figure
 * @param {{ width: number, height: number, scale: number }} room
 */
export function fit(figure, { width, height, scale }) {
  const { layout } = figure;
  // These are written above the picture.
  delete layout.title;
  delete layout.meta;
  Object.assign(layout, { width, height, margin: { t: 8, ...layout.margin } });
  layout.modebar = { bgcolor: "rgba(0,0,0,0)", color: "#8a919e", activecolor: "#0072b2" };
  squareUp(figure);
  if (scale !== 1) enlarge(figure, scale);
  fitRowNumbers(figure);
}

/**
 * Give a square heatmap's spare room to its margins, so that its colour bar stays beside it.
 * @param {any} figure
 */
function squareUp({ data, layout }) {
  const span = (/** @type {any} */ axis) => Math.abs(axis?.range?.[1] - axis?.range?.[0]);
  const isSquare = layout.yaxis?.scaleanchor && span(layout.xaxis) === span(layout.yaxis);
  if (data[0]?.type !== "heatmap" || !isSquare || layout.sliders || layout.xaxis2) return;
  const { l, r, t, b } = { ...layout.template.layout.margin, ...layout.margin };
  const spare = layout.width - l - r - (layout.height - t - b);
  Object.assign(layout.margin, spare > 0 ? { r: r + spare } : { b: b - spare });
}

/**
 * @param {any} settings
 * @param {number} scale
 */
function enlarge(settings, scale) {
  if (settings.mode === "markers+text" && !settings.textposition) return; // it must fit its marker
  for (const [key, value] of Object.entries(settings)) {
    if (/font$/.test(key) && typeof value?.size === "number") value.size *= scale;
    else if (value && typeof value === "object" && typeof value[0] !== "number") {
      enlarge(value, scale);
    }
  }
}

/** @param {any} figure */
function fitRowNumbers({ data, layout: { yaxis, width, height, margin } }) {
  if (data[0]?.type !== "heatmap" || !yaxis?.tickfont?.size || !yaxis.ticktext) return;
  const side = Math.min(width - (margin.r ?? 0), height - margin.t) - AXIS_ROOM;
  yaxis.tickfont.size = Math.min(yaxis.tickfont.size, (1.15 * side) / yaxis.ticktext.length);
}
