// Draws a board into an <svg>. It knows no rules: the library says what is where.

/** @type {(parent: Element, tag: string, attributes: Record<string, unknown>) => SVGElement} */
function shape(parent, tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return parent.appendChild(element);
}

/** @param {Point[][]} pairs */
const strokes = (pairs) => pairs.map(([from, to]) => `M${from.join(" ")}L${to.join(" ")}`).join("");

// A stroke from each hole to itself and to each neighbour.
/** @param {Point[]} points */
const ground = (points) => strokes(points.flatMap((at) => points.filter(([x, y]) => Math.hypot(x - at[0], y - at[1]) < 1.01).map((to) => [at, to])));

/** @type {(svg: Element, view: View, jump: Jump) => void} */
function drawArrow(svg, view, jump) {
  const [x0, y0] = view.holes[view.bent ? jump.over : jump.from], [x1, y1] = view.holes[jump.to];
  const length = Math.hypot(x1 - x0, y1 - y0), dx = (x1 - x0) / length, dy = (y1 - y0) / length;
  const along = (/** @type {number} */ back, side = 0) => `${x1 - back * dx - side * dy} ${y1 - back * dy + side * dx}`;
  const clear = view.numbered ? 0.15 : 0;  // of the numbers at its ends
  const bend = view.bent ? strokes([[view.holes[jump.from], [x0, y0]]]) : "";
  const head = `M${along(0.17 + clear)}L${along(0.5 + clear, 0.17)}L${along(0.5 + clear, -0.17)}z`;
  const d = `${bend}M${along(length - 3 * clear)}L${along(0.5 + clear)}${head}`;
  if (jump.kind !== "unknown") shape(svg, "path", { d, class: "arrow halo" });
  shape(svg, "path", { d, class: `arrow ${jump.kind ?? "next"}`, "data-jump": `${jump.from}-${jump.to}` });
}

// `classes` maps holes to extra CSS classes. `active` makes the holes buttons.
/** @type {(svg: Element, view: View, options?: { arrows?: Jump[], classes?: Record<string, string>, active?: boolean, step?: Step }) => void} */
export function drawBoard(svg, view, { arrows = [], classes = {}, active = false, step } = {}) {
  const focused = (svg.contains(document.activeElement) && document.activeElement?.getAttribute("data-hole")) || "";
  const present = Object.entries(view.holes).filter(([name]) => classes[name] !== "absent").map(([, at]) => at);
  svg.replaceChildren();
  svg.setAttribute("viewBox", (view.frame ?? [0, 0, ...view.size]).join(" "));
  svg.classList.toggle("overlay", Boolean(view.backdrop));
  if (view.backdrop) shape(svg, "image", { href: view.backdrop, width: view.size[0], height: view.size[1] });
  else shape(svg, "path", { class: "ground", d: ground(present) });
  if (step?.clears.length) shape(svg, "path", { class: "block", d: ground(step.clears.map((name) => view.holes[name])) });
  for (const [x, y] of step?.catalyst.map((name) => view.holes[name]) ?? []) {
    shape(svg, "rect", { class: "catalyst", x: x - 0.43, y: y - 0.43, width: 0.86, height: 0.86, rx: 0.06 });
  }
  shape(svg, "path", { class: "links", d: strokes(view.links ?? []) });
  for (const [label, [x, y]] of view.labels) {
    shape(svg, "text", { transform: `translate(${x} ${y}) scale(.016)`, "aria-hidden": true }).textContent = label;
  }
  const stop = focused in view.holes ? focused : Object.keys(view.holes)[0];
  for (const [name, [x, y]] of Object.entries(view.holes)) {
    const full = view.pegs.includes(name), kept = name === view.keep, extra = classes[name] ?? "";
    const spot = shape(svg, "g", {
      class: `spot ${full ? "full" : ""} ${extra}`,
      transform: `translate(${x} ${y})`,
      "data-hole": name,
      "aria-label": `${view.names[name] ?? name}, ${kept ? "kept peg" : full ? "peg" : extra === "absent" ? "no hole" : "empty"}`,
      ...(active && { role: "button", tabindex: name === stop ? 0 : -1, "aria-pressed": extra === "chosen" }),
    });
    shape(spot, "circle", { class: "touch", r: 0.47 });
    shape(spot, "circle", { class: "hole", r: extra === "absent" ? 0.07 : view.numbered ? 0.24 : 0.13 });
    if (view.goal.includes(name)) shape(spot, "circle", { class: "goal", r: 0.42 });
    if (full) shape(spot, "circle", { class: kept ? "peg kept" : "peg", r: view.backdrop ? 0.22 : 0.34 });
    if (kept) shape(spot, "circle", { class: "band", r: 0.24 });
    if (view.numbered) shape(spot, "text", { class: "number", transform: "scale(.015)", "aria-hidden": true }).textContent = view.names[name];
    if (name === focused && active) spot.focus({ preventScroll: true });
  }
  for (const jump of arrows) drawArrow(svg, view, jump);
}
