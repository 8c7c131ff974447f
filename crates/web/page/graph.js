// The graph of a game's win chance. The review page holds this file, and the study board imports it.

/**
 * @typedef {object} GraphStep The game after some moves; the first step is its start.
 * @property {number | null} chance Black's win chance, where it is known.
 * @property {number} [number] Of its move, if that is not its place in the list.
 * @property {string} [move]
 * @property {keyof typeof SIGNS | null} verdict
 */

export const SIGNS = { mistake: "?", blunder: "??", missed_win: "✗", forbidden: "✗" };
const GRAPH_WIDTH = 480;
/** Room for a mark on the graph's edge. */
const GRAPH_RIM = 8;
/** Room for the scales. */
const [GRAPH_LEFT, GRAPH_FOOT] = [50, 24];

/** @type {(parent: Element, tag: string, attributes: Record<string, string | number>, text?: string) => Element} */
export function draw(parent, tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.textContent = text;
  return parent.appendChild(element);
}

/** @type {(graph: SVGElement | HTMLElement, steps: GraphStep[], current: number, height: number) => void} */
export function drawGraph(graph, steps, current, height) {
  const [width, rim] = [GRAPH_WIDTH, GRAPH_RIM];
  const across = width / Math.max(steps.length - 1, 1);
  const points = steps.flatMap(({ chance, verdict }, number) =>
    chance === null ? [] : [{ cx: number * across, cy: height * (1 - chance), verdict }],
  );
  const curve = points.map(({ cx, cy }) => `L${cx} ${cy}`).join("");
  const start = points[0]?.cx ?? 0; // Moves before and after those with a chance stay blank.
  graph.setAttribute("viewBox", `${-GRAPH_LEFT} ${-rim} ${width + GRAPH_LEFT + 2 * rim} ${height + rim + GRAPH_FOOT}`);
  graph.replaceChildren();
  draw(graph, "rect", { width, height, class: "graph-frame" });
  draw(graph, "path", { d: `M${start} 0${curve}V0`, class: "graph-white" });
  draw(graph, "path", { d: `M${start} ${height}${curve}V${height}`, class: "graph-black" });
  draw(graph, "path", { d: `M0 ${height / 2}H${width}`, class: "graph-level" });
  draw(graph, "path", { d: `M${current * across} 0V${height}`, class: "graph-now" });
  for (const share of [0, 0.5, 1]) {
    draw(graph, "text", { x: -8, y: height * (1 - share) + 5, class: "graph-scale" }, `${100 * share}%`);
  }
  const numbers = steps.map(({ number }, index) => number ?? index);
  const every = 5 * Math.ceil(steps.length / 50);
  numbers.forEach((number, index) => {
    const isNamed = number % every === 0 && number !== numbers[index - 1];
    if (isNamed) draw(graph, "text", { x: index * across, y: height + 20, class: "graph-number" }, `${number}`);
  });
  for (const { cx, cy, verdict } of points) {
    if (verdict) draw(graph, "circle", { cx, cy, r: 5.5, class: `graph-mark ${verdict}` });
  }

  const hover = draw(graph, "g", { class: "graph-hover" });
  graph.onpointerleave = () => hover.replaceChildren();
  graph.onpointermove = (event) => {
    const index = stepAt(graph, event, steps.length);
    const [x, { chance, move = "" }] = [index * across, steps[index]];
    const text = `${numbers[index]}. ${move} ${chance === null ? "" : `${Math.round(100 * chance)}%`}`;
    hover.replaceChildren();
    draw(hover, "path", { d: `M${x} 0V${height}` });
    draw(
      hover,
      "text",
      { x: x + (x > width / 2 ? -8 : 8), y: 20, "text-anchor": x > width / 2 ? "end" : "start" },
      text,
    );
  };
}

/** Which of `count` steps a click on the graph means. @type {(graph: Element, click: MouseEvent, count: number) => number} */
export function stepAt(graph, { clientX }, count) {
  const { left, width } = graph.children[0].getBoundingClientRect();
  return Math.round(Math.max(0, Math.min(1, (clientX - left) / width)) * (count - 1));
}
