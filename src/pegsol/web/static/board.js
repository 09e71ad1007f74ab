// Draws a board into an <svg>. It knows no rules: the library says what is where.

const JUMP_MS = 240;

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

/** @param {Point} point */
export const placedAt = ([x, y], scale = 1) => `translate(${x}px, ${y}px) scale(${scale})`;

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

/** @type {(parent: Element, view: View, name: string) => void} */
function drawNumber(parent, view, name) {
  if (view.numbered) shape(parent, "text", { class: "number", transform: "scale(.015)", "aria-hidden": true }).textContent = view.names[name];
}

/** @type {(svg: Element, view: View, name: string, classes: string) => SVGElement} */
function drawPeg(svg, view, name, classes) {
  const peg = shape(svg, "g", { class: `${classes} ${name === view.keep ? "kept" : ""}`, "data-peg": name });
  peg.style.transform = placedAt(view.holes[name]);
  shape(peg, "circle", { class: "shadow", cx: 0.03, cy: 0.08, r: 0.35 });
  const body = shape(peg, "g", { class: "body" });
  shape(body, "circle", { class: "head", r: 0.33 });
  if (name === view.keep) shape(body, "circle", { class: "band", r: 0.23 });
  else shape(body, "ellipse", { class: "shine", cy: view.numbered ? -0.23 : -0.17, rx: 0.12, ry: view.numbered ? 0.04 : 0.07, transform: "rotate(-35)" });
  drawNumber(body, view, name);
  return peg;
}

/** @type {(svg: Element, view: View, name: string, extra: string) => SVGElement} */
function drawHole(svg, view, name, extra) {
  const isFull = view.pegs.includes(name), isAbsent = extra.includes("absent");
  const spot = shape(svg, "g", { class: `spot ${isFull ? "full" : ""} ${extra}`, transform: `translate(${view.holes[name]})` });
  shape(spot, "circle", { class: "touch", r: 0.47 });
  if (view.backdrop && !isAbsent) for (let i = 0; i < 2; i++) shape(spot, "circle", { class: "mark", r: 0.43 });
  else shape(spot, "circle", { class: "hole", r: isAbsent ? 0.06 : view.numbered ? 0.26 : 0.15 });
  if (view.goal.includes(name)) shape(spot, "circle", { class: "goal", r: view.backdrop ? 0.3 : 0.44 });
  if (extra.includes("doubtful")) shape(spot, "circle", { class: "doubt", r: 0.55 });
  if (!isFull) drawNumber(spot, view, name);
  return spot;
}

// The peg hops along its jumps, and each peg that it passes fades. A redrawn board takes the motion up again.
/** @type {(svg: Element, view: View, motion: Motion) => void} */
function animate(svg, view, { jumps, began }) {
  const duration = JUMP_MS * jumps.length, gone = performance.now() - began, last = jumps[jumps.length - 1];
  if (gone > duration || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const peg = [...svg.querySelectorAll(".peg")].find((each) => each.getAttribute("data-peg") === last.to);
  const hops = jumps.flatMap(({ from, over }) => [placedAt(view.holes[from]), placedAt(view.holes[over], 1.3)]);
  jumps.forEach(({ over }, i) => {
    const ghost = drawPeg(svg, { ...view, keep: null }, over, "ghost");
    ghost.style.opacity = "0";
    ghost.animate({ opacity: [1, 0] }, { duration: JUMP_MS / 2, delay: JUMP_MS * (i + 0.5), fill: "backwards" }).currentTime = gone;
  });
  if (peg) svg.appendChild(peg).animate({ transform: [...hops, placedAt(view.holes[last.to])] }, { duration, easing: "ease-in-out" }).currentTime = gone;
}

// `classes` maps holes to extra CSS classes. `active` makes the holes buttons. `step` shades its block.
/** @type {(svg: Element, view: View, options?: { arrows?: Jump[], classes?: Record<string, string>, active?: boolean, step?: Step, motion?: Motion }) => void} */
export function drawBoard(svg, view, { arrows = [], classes = {}, active = false, step, motion } = {}) {
  const stop = svg.querySelector('[tabindex="0"]')?.getAttribute("data-hole") ?? "", hadFocus = svg.querySelector(":focus");
  const wood = ground(Object.keys(view.holes).filter((name) => !classes[name]?.includes("absent")).map((name) => view.holes[name]));
  svg.replaceChildren();
  svg.setAttribute("viewBox", (view.frame ?? [0, 0, ...view.size]).join(" "));
  svg.classList.toggle("overlay", Boolean(view.backdrop));
  if (view.backdrop) shape(svg, "image", { href: view.backdrop, width: view.size[0], height: view.size[1] });
  else for (const layer of ["edge", "ground"]) shape(svg, "path", { class: layer, d: wood });
  shape(svg, "path", { class: "links", d: strokes(view.links ?? []) });
  if (step?.clears.length) shape(svg, "path", { class: "block", d: ground(step.clears.map((name) => view.holes[name])) });
  for (const [x, y] of step?.catalyst.map((name) => view.holes[name]) ?? []) {
    shape(svg, "rect", { class: "catalyst", x: x - 0.43, y: y - 0.43, width: 0.86, height: 0.86, rx: 0.06 });
  }
  for (const [label, at] of view.labels) {
    shape(svg, "text", { transform: `translate(${at}) scale(.014)`, "aria-hidden": true }).textContent = label;
  }
  for (const name of Object.keys(view.holes)) {
    const extra = classes[name] ?? "", spot = drawHole(svg, view, name, extra);
    if (!active) continue;
    const content = name === view.keep ? "kept peg" : view.pegs.includes(name) ? "peg" : extra.includes("absent") ? "no hole" : "empty";
    const isStop = name === (stop in view.holes ? stop : Object.keys(view.holes)[0]);  // the board's one Tab stop
    Object.assign(spot, { role: "button", tabIndex: isStop ? 0 : -1, ariaPressed: String(extra === "chosen") });
    spot.dataset.hole = name;
    spot.ariaLabel = `${view.names[name] ?? name}, ${content}`;
    if (isStop && hadFocus) spot.focus({ preventScroll: true });
  }
  for (const name of view.backdrop ? [] : view.pegs) drawPeg(svg, view, name, `peg ${classes[name] === "chosen" ? "chosen" : ""}`);
  if (motion) animate(svg, view, motion);
  for (const jump of arrows) drawArrow(svg, view, jump);
}
