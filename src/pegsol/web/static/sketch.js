// A stand-in for the solver's account of a game, so that the board can be seen and played while the solver loads.
// It takes only an address that the page itself wrote. The solver checks every jump once it is there.
import { nameOf } from "./work.js";

const MARGIN = 1.25, BARE_MARGIN = 0.75;  // as in showing/figures.py
/** @type {Record<string, Point>} */
export const ROW_STEPS = { triangular: [-0.5, 0.866], "mirrored-triangular": [0.5, 0.866] };

/** @type {(work: Work) => Position | null} */
export function sketch({ start, played }) {
  const { format, board, lattice, goal, keep, ...others } = start;
  const isPlain = format && Array.isArray(board) && board.length < 27 && board.every((row) => /^[o.#]{1,26}$/.test(row));
  if (!isPlain || Object.keys(others).length) return null;
  const cells = board.flatMap((row, r) => [...row].map((symbol, c) => ({ r, c, symbol, name: `${String.fromCharCode(97 + c)}${r + 1}` })))
    .filter(({ symbol }) => symbol !== "#");
  const [slant, rise] = ROW_STEPS[lattice ?? ""] ?? [0, 1], left = Math.min(...cells.map(({ r, c }) => c + slant * r));
  /** @type {Record<string, Point>} */
  const holes = Object.fromEntries(cells.map(({ r, c, name }) => [name, [c + slant * r - left + MARGIN, r * rise + MARGIN]]));
  const farthest = lattice === "hoppers" ? 2.01 : lattice === "diagonal" ? 1.42 : 1.01;  // between two neighbours
  const jumps = cells.flatMap((from) => cells.flatMap((over) => {
    const to = cells.find(({ r, c }) => r === 2 * over.r - from.r && c === 2 * over.c - from.c);
    const gap = Math.hypot(...holes[from.name].map((x, axis) => x - holes[over.name][axis]));
    return to && gap > 0 && gap < farthest ? [{ from: from.name, over: over.name, to: to.name, direction: "" }] : [];
  }));
  let pegs = cells.filter(({ symbol }) => symbol === "o").map(({ name }) => name), kept = /** @type {string | undefined} */ (keep);
  const legal = () => jumps.filter(({ from, over, to }) => pegs.includes(from) && pegs.includes(over) && !pegs.includes(to) && over !== kept);
  for (const name of played) {
    const jump = legal().find((each) => nameOf(each) === name);
    if (!jump) return null;
    pegs = [...pegs.filter((hole) => hole !== jump.from && hole !== jump.over), jump.to];
    if (kept === jump.from) kept = jump.to;
  }
  const [width, height] = [0, 1].map((axis) => Math.max(...Object.values(holes).map((at) => at[axis])));
  /** @type {View} */
  const view = {
    holes,
    names: Object.fromEntries(cells.map(({ name }) => [name, name])),
    labels: [],
    size: [width + (slant ? MARGIN : BARE_MARGIN), height + BARE_MARGIN],
    pegs,
    goal: String(goal) in holes ? [String(goal)] : [],
    keep: kept,
  };
  return { start, now: start, reading: { notes: [] }, vacancy: null, view, legal: legal(), won: false, isSketch: true };
}
