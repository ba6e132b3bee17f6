// @ts-nocheck
// Where a chart's nodes and cells are on the screen. This is all that reads Plotly's own axes.
//
// A trace says what it shows in meta.role: "nodes" (numbered by customdata), "edges", or "pairs"
// (a matrix, with meta.order listing the node at each place).

export function axesOf(plot) {
  const { xaxis: x, yaxis: y } = plot._fullLayout ?? {};
  if (!x?._length || !y?._length) return null;
  return {
    box: { x: x._offset, y: y._offset, width: x._length, height: y._length },
    toScreen: ([a, b]) => [x._offset + x.c2p(a), y._offset + y.c2p(b)],
    toData: ([a, b]) => [x.p2c(a - x._offset), y.p2c(b - y._offset)],
  };
}

export function pointerAt(event, element) {
  const { left, top } = element.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** @type {(point: number[], box: any) => boolean} */
export const inside = ([a, b], { x, y, width, height }) => a >= x && a <= x + width && b >= y && b <= y + height;
const tracesOf = (plot, role) => (plot._fullData ?? []).filter((trace) => trace.meta?.role === role && trace.visible === true && trace.type !== "scatter3d");

// Each node's coordinates, by its number.
export function nodesOf(plot) {
  const entries = tracesOf(plot, "nodes").flatMap(({ x, y, customdata }) => Array.from(customdata, (node, i) => [node, [x[i], y[i]]]));
  return new Map(entries);
}

// The coordinates of each edge's two ends. A trace holds them in threes: an end, an end and a gap.
export function edgesOf(plot) {
  const edge = ({ x, y }, i) => [[x[i], y[i]], [x[i + 1], y[i + 1]]];
  return tracesOf(plot, "edges").flatMap((trace) => Array.from({ length: trace.x.length / 3 }, (_, i) => edge(trace, 3 * i)));
}

export const orderOf = (plot) => tracesOf(plot, "pairs")[0]?.meta.order;
