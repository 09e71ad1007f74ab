// A board being drawn. Each function gives a new Drawing, or something made of one.
import { ROW_STEPS } from "./sketch.js";

const LARGEST = 24;  // rows or columns of a field
const SEVERAL = ["exactly", "one-of", "reach"];  // the kinds of goal that take any number of rings

/** @param {string} cell */
const placeOf = (cell) => cell.split(",").map(Number);

// The top, left, rows and columns that hold some cells.
/** @type {(cells: string[]) => Drawing["field"]} */
function boxOf(cells) {
  const [rows, columns] = [0, 1].map((axis) => cells.map((cell) => placeOf(cell)[axis]));
  const top = Math.min(...rows), left = Math.min(...columns);
  return [top, left, Math.max(...rows) - top + 1, Math.max(...columns) - left + 1];
}

/** @param {Drawing["field"]} field */
const cellsOf = ([top, left, rows, columns]) =>
  Array.from({ length: rows }, (_, r) => Array.from({ length: columns }, (_, c) => `${top + r},${left + c}`));

/** @type {Drawing} */
export const BLANK = { cells: {}, lattice: "square", field: [0, 0, 7, 7], rings: [], kind: "last", keep: null };

/** @type {(position: Pick<Position, "now" | "view">) => Drawing} */
export function fromPosition({ now, view }) {
  const rows = [now.board].flat(), lattice = now.lattice ?? "square";
  const symbols = rows.flatMap((row, r) => [...row].map((symbol, c) => [`${r},${c}`, symbol])).filter(([, symbol]) => symbol !== "#");
  const names = Object.keys(view.holes), cellOf = (/** @type {string} */ name) => symbols[names.indexOf(name)][0];
  const goal = Array.isArray(now.goal) ? "exactly" : now.goal ?? "";
  return withRoom({
    cells: Object.fromEntries(symbols),
    lattice,
    field: [0, 0, rows.length, rows[0].length],
    rings: view.goal.map(cellOf),
    kind: goal.startsWith("at-most") ? goal : SEVERAL.find((kind) => goal.startsWith(kind)) ?? "last",
    keep: view.keep ? cellOf(view.keep) : null,
  });
}

// A board's holes with no pegs yet. Its field has no room for more holes.
/** @type {(position: Pick<Position, "now" | "view">) => Drawing} */
export function wooden(position) {
  const drawing = fromPosition(position);
  return cleared({ ...drawing, field: boxOf(Object.keys(drawing.cells)), rings: [], kind: "last", isWooden: true });
}

// From the solver's reading of an image.
/** @type {(seen: Pick<Drawing, "cells" | "lattice"> & NonNullable<Drawing["photo"]>) => Drawing} */
export const fromImage = ({ cells, lattice, ...photo }) => withRoom({ ...BLANK, cells, lattice, field: boxOf(Object.keys(cells)), photo });

/** Whether holes can be added and taken away. @param {Drawing} drawing */
const hasFixedShape = (drawing) => drawing.isWooden || drawing.lattice === "hoppers";

// Grows the field so that there is a free cell beyond every hole.
/** @type {(drawing: Drawing) => Drawing} */
export function withRoom(drawing) {
  if (hasFixedShape(drawing) || !Object.keys(drawing.cells).length) return drawing;
  const box = boxOf(Object.keys(drawing.cells)), [[top, rows], [left, columns]] = [0, 1].map((axis) => {
    const [first, size] = [drawing.field[axis], drawing.field[axis + 2]];
    const wider = Math.min(first, box[axis] - 1), end = Math.max(first + size, box[axis] + box[axis + 2] + 1);
    return end - wider > LARGEST ? [first, size] : [wider, end - wider];
  });
  return { ...drawing, field: [top, left, rows, columns] };
}

// Each cell's symbol is changed, and "#" takes the hole away.
/** @type {(drawing: Drawing, change: (symbol: string, cell: string) => string) => Drawing} */
function repainted(drawing, change) {
  const isFixed = hasFixedShape(drawing), field = isFixed ? Object.keys(drawing.cells) : cellsOf(drawing.field).flat();
  const changed = field.map((cell) => [cell, change(drawing.cells[cell] ?? "#", cell)]);
  const cells = Object.fromEntries(isFixed ? changed.map(([cell, symbol]) => [cell, symbol.replace("#", ".")]) : changed.filter(([, symbol]) => symbol !== "#"));
  const keep = drawing.keep && cells[drawing.keep] === "o" ? drawing.keep : null;
  return { ...drawing, cells, keep, rings: drawing.rings.filter((cell) => cell in cells) };
}

// Takes a picture's doubts away. `isSettled` is asked of the cells that each doubt is about.
/** @type {(drawing: Drawing, isSettled: (cells: string[]) => boolean, cell?: string) => Drawing} */
function settled({ photo, ...drawing }, isSettled, cell) {
  if (!photo) return drawing;
  const open = photo.doubts.map((text, i) => ({ text, at: photo.doubts_at[i] })).filter(({ at }) => !isSettled(at));
  const doubts_at = open.map(({ at }) => at.filter((each) => each !== cell));
  return { ...drawing, photo: { ...photo, doubts: open.map(({ text }) => text), doubts_at, doubtful: doubts_at.flat() } };
}

/** @param {Drawing} drawing */
export const swapped = (drawing) => repainted(settled(drawing, (cells) => !cells.length), (symbol) => ({ o: ".", ".": "o" })[symbol] ?? "#");

/** @param {Drawing} drawing */
export const cleared = (drawing) => repainted(settled(drawing, () => true), () => "#");

/** @type {(drawing: Drawing, cell: string, tool: string) => Drawing} */
export function painted(drawing, cell, tool) {
  const { cells, rings } = drawing, takesSeveral = SEVERAL.includes(drawing.kind);
  if (tool === "keep") return cells[cell] === "o" ? { ...drawing, keep: drawing.keep === cell ? null : cell } : drawing;
  if (tool === "goal") {
    if (!(cell in cells)) return drawing;
    const others = takesSeveral ? rings.filter((each) => each !== cell) : [];
    return { ...drawing, rings: rings.includes(cell) ? others : [...others, cell], kind: takesSeveral ? drawing.kind : "last" };
  }
  const paint = { peg: "o", hole: ".", unpeg: cell in cells ? "." : "#" }[tool] ?? "#";
  const checked = settled(drawing, (at) => at.length === 1 && at[0] === cell, cell);
  return repainted(checked, (symbol, each) => (each === cell ? paint : symbol));
}

/** @type {(drawing: Drawing) => Start} */
export function toStart({ cells, lattice, rings, kind, keep }) {
  if (!Object.keys(cells).length) return { board: ["#"] };
  const box = boxOf(Object.keys(cells));
  const rows = (/** @type {(cell: string) => string} */ symbol) => cellsOf(box).map((row) => row.map((cell) => (cell in cells ? symbol(cell) : "#")).join(""));
  const name = (/** @type {string} */ cell) => `(${placeOf(cell).map((place, axis) => place - box[axis])})`;
  /** @type {string | string[]} */
  let goal = kind.startsWith("at-most") ? kind : "any";
  if (rings.length) goal = ["last", "exactly"].includes(kind) ? rows((cell) => (rings.includes(cell) ? "o" : ".")) : `${kind}:${rings.map(name)}`;
  return { format: 1, board: rows((cell) => cells[cell]), lattice, goal, keep: keep && name(keep) };
}

// Where each cell is drawn, and the size of it all: over the image if `overImage`, and else on its lattice.
/** @type {(drawing: Drawing, overImage: boolean) => [(row: number, column: number) => Point, Point]} */
function layout({ field: [top, left, rows, columns], lattice, photo }, overImage) {
  if (photo && overImage) {
    const pixel = (/** @type {number} */ r, /** @type {number} */ c) => {
      const [x, y, w] = [0, 3, 6].map((i) => photo.homography[i] * c + photo.homography[i + 1] * r + photo.homography[i + 2]);
      return [x / w, y / w];
    };
    const [r, c] = [top + rows / 2, left + columns / 2], [x, y] = pixel(r, c);
    const pitch = Math.min(...[pixel(r + 1, c), pixel(r, c + 1)].map(([u, v]) => Math.hypot(u - x, v - y)));
    return [(row, column) => [pixel(row, column)[0] / pitch, pixel(row, column)[1] / pitch], [photo.size[0] / pitch, photo.size[1] / pitch]];
  }
  const [slant, rise] = ROW_STEPS[lattice] ?? [0, 1], shift = 0.75 - Math.min(0, slant) * (rows - 1);
  return [
    (row, column) => [column - left + slant * (row - top) + shift, (row - top) * rise + 0.75],
    [columns + Math.abs(slant) * (rows - 1) + 0.5, (rows - 1) * rise + 1.5],
  ];
}

/**
 * @param {Drawing} drawing
 * @param {string | undefined} backdrop  the picture to draw over
 * @returns {[View, Record<string, string>]} with the holes' classes
 */
export function toView(drawing, backdrop) {
  const { cells, photo } = drawing, [place, size] = layout(drawing, Boolean(backdrop));
  const at = (/** @type {string} */ cell, down = 0, right = 0) => place(placeOf(cell)[0] + down, placeOf(cell)[1] + right);
  const isShown = (/** @type {string} */ cell) => cell in cells || (!hasFixedShape(drawing) && at(cell).every((x, axis) => x > 0 && x < size[axis]));
  const field = cellsOf(drawing.field).flat().filter(isShown);
  const steps = drawing.lattice === "diagonal" ? [[0, 1], [1, 0], [1, 1], [1, -1]] : [];
  const [left, top] = [0, 1].map((axis) => Math.max(0, Math.min(...field.map((cell) => at(cell)[axis])) - 0.6));
  const [right, bottom] = [0, 1].map((axis) => Math.min(size[axis], Math.max(...field.map((cell) => at(cell)[axis])) + 0.6));
  const view = {
    holes: Object.fromEntries(field.map((cell) => [cell, at(cell)])),
    names: {},
    labels: [],
    size,
    pegs: field.filter((cell) => cells[cell] === "o"),
    goal: drawing.rings,
    keep: drawing.keep,
    links: Object.keys(cells).flatMap((cell) => steps
      .filter(([dr, dc]) => `${placeOf(cell)[0] + dr},${placeOf(cell)[1] + dc}` in cells)
      .map(([dr, dc]) => /** @type {[Point, Point]} */ ([at(cell), at(cell, dr, dc)]))),
    ...(backdrop && { backdrop, frame: [left, top, right - left, bottom - top] }),
  };
  return [view, Object.fromEntries(field.map((cell) => [cell, `${cell in cells ? "" : "absent"} ${photo?.doubtful.includes(cell) ? "doubtful" : ""}`]))];
}
