// The features in some files that the oldest supported browsers lack.
import { browsersLacking } from "./data.js";
import { checkSyntax, usesInScripts } from "./scripts.js";
import { usesInStyles } from "./styles.js";

/** @import { Use } from "./data.js" */

/** @type {Record<string, string>} Features that a browser can lack, with what happens there. */
const HARMLESS = {
  "api.CanvasRenderingContext2D.font":
    "Safari does not report a font's weight, which we never ask.",
  "api.Element.touchmove_event": "A Mac has no touch screen.",
  "api.KeyboardEvent.repeat": "Chrome is wrong only while several keys are held.",
  "api.Window.devicePixelRatio": "Safari leaves out the zoom, so a moving picture is less sharp.",
  "css.at-rules.page": "The handout prints with the browser's own margins.",
  "css.properties.accent-color": "The browser does not adjust the contrast of a tick.",
  "css.properties.break-after.avoid": "A printed heading may be the last line of its page.",
  "css.properties.cursor": "A touch screen has no cursor.",
  "html.global_attributes.autocapitalize": "A desktop's keyboard adds no capitals.",
};

/** @param {Use} use */
function isHarmless({ paths }) {
  const names = Object.keys(HARMLESS);
  return paths.some((path) => names.some((name) => `${path}.`.startsWith(`${name}.`)));
}

/**
 * Put each page's inline styles and scripts in its place, as files of their own.
 * @param {Map<string, string>} files
 */
function withoutPages(files) {
  const texts = new Map([...files].filter(([file]) => !file.endsWith(".html")));
  for (const [file, template] of files) {
    if (!file.endsWith(".html")) continue;
    const page = template.replace(/\{%.*?%\}/g, "").replace(/\{\{.*?\}\}/g, "0");
    for (const { 1: tag, 2: code, index } of page.matchAll(/<(style|script)>(.*?)<\/\1>/gs)) {
      const line = page.slice(0, index).split("\n").length;
      const name = `${file}-${line}.${tag === "style" ? "css" : "js"}`;
      texts.set(name, "\n".repeat(line - 1) + code);
    }
  }
  return texts;
}

/**
 * @param {Map<string, string>} files Scripts, style sheets and pages, by name.
 * @returns {{ features: number, gaps: string[] }}
 */
export function findGaps(files) {
  const texts = withoutPages(files);
  const usesInScript = usesInScripts(new Map([...texts].filter(([file]) => file.endsWith(".js"))));
  const features = new Set();
  const gaps = [];
  for (const [file, text] of texts) {
    try {
      if (file.endsWith(".js")) checkSyntax(text);
      for (const use of file.endsWith(".js") ? usesInScript(file) : usesInStyles(text)) {
        features.add(use.name);
        const lacking = isHarmless(use) ? [] : browsersLacking(use);
        if (lacking.length) gaps.push(`${file}:${use.line}: ${use.name} (${lacking.join(", ")})`);
      }
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      gaps.push(`${file}: ${error.message}`);
    }
  }
  return { features: features.size, gaps };
}
