// Turns taps, drags and keys on the board into what the player meant. Points are in the board's own units.
import { placedAt } from "./board.js";

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDEWAYS = 1.5;  // the cost of a step aside. On a triangle, the next row must be nearer than the one after it
const REACH = 0.72;  // from a hole's centre. It covers the corners between holes

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(svg: Element) => { spot: SVGGElement, hole: string, at: Point }[]} */
function spotsOf(svg) {
  return [.../** @type {NodeListOf<SVGGElement>} */ (svg.querySelectorAll(".spot[role=button]"))].map((spot) => {
    const { e, f } = spot.transform.baseVal[0].matrix;
    return { spot, hole: spot.dataset.hole ?? "", at: [e, f] };
  });
}

/** @type {<T>(items: T[], cost: (item: T) => number, most?: number) => T | undefined} */
export function cheapest(items, cost, most = Infinity) {
  return items.filter((item) => cost(item) < most).sort((a, b) => cost(a) - cost(b))[0];
}

/** @type {(svg: SVGSVGElement, gestures: () => Gestures) => void} */
export function listen(svg, gestures) {
  /** @type {{ hole: string, began: Point, last: Point, isDrag: boolean } | null} */
  let held = null;
  const holeAt = (/** @type {Point} */ point) => cheapest(spotsOf(svg), ({ at }) => distance(at, point), REACH)?.hole;
  /** @type {(event: PointerEvent) => Point} */
  const pointOf = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
    return [x, y];
  };

  svg.addEventListener("pointerdown", (event) => {
    const point = pointOf(event), hole = event.button === 0 && event.isPrimary && holeAt(point);
    if (!hole) return;
    held = { hole, began: point, last: point, isDrag: false };
    svg.setPointerCapture(event.pointerId);  // the board may be redrawn under the finger
    gestures().paint?.(hole);
  });
  svg.addEventListener("pointermove", (event) => {
    if (!held || !event.isPrimary) return;
    const point = pointOf(event), [x, y] = held.last, { hole } = held, { paint } = gestures();
    held.isDrag ||= distance(point, held.began) > 0.3;
    held.last = point;
    if (!held.isDrag) return;
    const peg = [.../** @type {NodeListOf<SVGGElement>} */ (svg.querySelectorAll(".peg"))].find((each) => each.dataset.peg === hole);
    if (!paint && peg) svg.appendChild(peg).style.transform = placedAt(point, 1.2);
    // A quick stroke reports few points, so the holes between them are painted too.
    const parts = paint ? Math.ceil(4 * distance(point, [x, y])) : 0;
    for (let i = 1; i <= parts; i++) {
      const passed = holeAt([x + (point[0] - x) * i / parts, y + (point[1] - y) * i / parts]);
      if (passed) paint?.(passed);
    }
  });
  svg.addEventListener("pointerup", (event) => {
    if (!held || !event.isPrimary) return;
    const { hole, isDrag } = held, { lift, pick, drop } = gestures(), point = pointOf(event);
    held = null;
    if (lift) lift();
    else if (isDrag) drop?.(hole, point, holeAt(point));
    else pick?.(hole);
  });
  svg.addEventListener("pointercancel", () => {
    held = null;
    gestures().cancel?.();
  });

  svg.addEventListener("keydown", (event) => {
    const spots = spotsOf(svg), from = spots.find(({ spot }) => spot === event.target);
    if (!from || event.altKey) return;
    if (event.key in ARROWS) {
      const [dx, dy] = ARROWS[event.key];
      const next = cheapest(spots, ({ at }) => {
        const [x, y] = [at[0] - from.at[0], at[1] - from.at[1]], ahead = x * dx + y * dy;
        return ahead > 0.1 ? ahead + SIDEWAYS * Math.abs(x * dy + y * dx) : Infinity;
      });
      next?.spot.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      const { paint, lift, pick } = gestures();
      (paint ?? pick)?.(from.hole);
      lift?.();
    } else return;
    event.preventDefault();
  });
  // The board is one Tab stop: the hole that last had the focus.
  addEventListener("focusin", ({ target }) => {
    const spots = spotsOf(svg);
    if (spots.some(({ spot }) => spot === target)) for (const { spot } of spots) spot.tabIndex = spot === target ? 0 : -1;
  });
}
