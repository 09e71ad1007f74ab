// Turns clicks, drags and keys on the board into picks of a hole.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const spotAt = (event) => document.elementFromPoint(event.clientX, event.clientY)?.closest(".spot[role=button]");

function middle(spot) {
  const { e, f } = spot.transform.baseVal[0].matrix;
  return [e, f];
}

function neighbour(svg, spot, [dx, dy]) {
  const [x, y] = middle(spot);
  const cost = (other) => {
    const [u, v] = middle(other), ahead = (u - x) * dx + (v - y) * dy;
    return ahead > 0.1 ? ahead + 3 * Math.abs((u - x) * dy + (v - y) * dx) : Infinity;
  };
  return [...svg.querySelectorAll(".spot")].reduce((best, other) => (cost(other) < cost(best) ? other : best), spot);
}

export function listen(svg, { pick, drop, canDrag }) {
  let held = null;
  const release = () => {
    held?.spot.querySelector(".peg")?.removeAttribute("transform");
    held = null;
  };
  svg.addEventListener("pointerdown", (event) => {
    const spot = event.button === 0 && spotAt(event);
    held = spot ? { spot, x: event.clientX, y: event.clientY } : null;
  });
  addEventListener("pointermove", (event) => {
    if (!held || !canDrag()) return;
    const scale = svg.getScreenCTM().a;
    held.spot.querySelector(".peg")?.setAttribute("transform", `translate(${(event.clientX - held.x) / scale} ${(event.clientY - held.y) / scale})`);
  });
  addEventListener("pointercancel", release);
  addEventListener("pointerup", (event) => {
    const from = held?.spot.dataset.hole, to = spotAt(event)?.dataset.hole;
    release();
    if (from && from === to) pick(from);
    else if (from && to && canDrag()) drop(from, to);
  });
  svg.addEventListener("keydown", (event) => {
    const spot = event.target.closest(".spot[role=button]");
    if (!spot) return;
    if (event.key in ARROWS) neighbour(svg, spot, ARROWS[event.key]).focus();
    else if (event.key === "Enter" || event.key === " ") pick(spot.dataset.hole);
    else return;
    event.preventDefault();
  });
}
