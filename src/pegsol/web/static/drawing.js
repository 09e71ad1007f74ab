// Drawing a board, or checking one that was read from a picture. editor.js has the changes to a drawing.
import { drawBoard } from "./board.js";
import { $, enable } from "./dom.js";
import * as editor from "./editor.js";
import { beside, inTurn, modes, open, openOnto, work } from "./game.js";

const GROW_AFTER_MS = 1200;
const MOST_BYTES = 40 << 20;  // of a picture
/** @type {Record<string, string>} */
const TOOLS = {
  peg: "Tap or drag to add pegs. Tap a peg to take it out.",
  hole: "Tap or drag to add empty holes.",
  erase: "Tap or drag to take holes away.",
  goal: "Tap the hole where the last peg must end. Rules has other goals.",
  keep: "Tap a peg that must never be jumped over.",
};

/** @type {Map<string | undefined, string>} */
const previews = new Map();  // of the pictures that this page has been given since it was loaded, by their names
let growing = 0;
/** @type {Drawing[]} */
let before = [], after = /** @type {Drawing[]} */ ([]);  // for Undo and Redo
/** @type {Drawing | undefined} */
let latest;  // the drawing that those lead to and from. The browser's Back may bring another
/** @type {{ drawing: Drawing, tool: string } | null} */
let stroke = null;  // it joins the work when the finger lifts

/** @type {(one?: Drawing, other?: Drawing) => boolean} */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

const tool = () => $("drawing").querySelector(":checked").value;
export const chooseTool = (/** @type {string} */ name) => ($("drawing").querySelector(`[value=${name}]`).checked = true);

function draw() {
  const drawing = stroke?.drawing ?? work.drawing;
  if (!drawing) return;
  const [view, classes] = editor.toView(drawing, previews.get(drawing.photo?.url));
  drawBoard($("board"), view, { classes, active: true });
}

function show() {
  if (!isSame(work.drawing, latest)) [before, after, latest] = [[], [], work.drawing];
  const { photo, isWooden } = work.drawing ?? {}, hasRings = previews.has(photo?.url) && tool() === "peg";
  $("task").textContent = photo ? "Check the board" : isWooden ? "Tap the pegs that are left" : "Draw a board";
  $("how").textContent = hasRings ? "Green rings are pegs, and dotted ones are empty. Tap to mend one." : TOOLS[tool()];
  enable("undo-stroke", before.length);
  enable("redo-stroke", after.length);
  draw();
  clearTimeout(growing);
  growing = setTimeout(inTurn(grow), GROW_AFTER_MS);
}

// Making room beyond the edge moves every cell, so it waits until the player pauses.
function grow() {
  const grown = work.drawing && !stroke && editor.withRoom(work.drawing);
  return grown && String(grown.field) !== String(work.drawing?.field) && open({ ...work, drawing: (latest = grown) });
}

/** @type {(change: (drawing: Drawing) => Drawing, cause?: string) => Promise<void>} */
export async function redraw(change, cause) {
  if (!work.drawing) return;
  const drawing = (latest = change(work.drawing));
  if (!isSame(drawing, work.drawing)) [before, after] = [[...before, work.drawing], []];
  await open({ ...work, drawing }, cause);
}

/** @type {(drawing: Drawing, cause: string) => Promise<void>} */
export function startDrawing(drawing, cause) {
  chooseTool("peg");
  return openOnto({ ...work, drawing }, cause);
}

// The first cell decides what a whole stroke does: from a peg, the peg tool takes pegs out.
/** @param {string} cell */
function paint(cell) {
  if (!work.drawing) return;
  if (stroke && ["goal", "keep"].includes(stroke.tool)) return;
  stroke ??= { drawing: work.drawing, tool: tool() === "peg" && work.drawing.cells[cell] === "o" ? "unpeg" : tool() };
  stroke.drawing = editor.painted(stroke.drawing, cell, stroke.tool);
  draw();
}

function lift() {
  const drawn = stroke?.drawing;
  stroke = null;
  if (drawn) redraw(() => drawn);  // this asks no solver, so it is done before the next stroke
}

/** @type {(from: Drawing[], to: Drawing[]) => unknown} */
const restore = (from, to) => work.drawing && from.length && to.push(work.drawing) && open({ ...work, drawing: (latest = from.pop()) });

/** @param {File} file */
export function readPicture(file) {
  beside("mine", "Reading the picture…", async (ask) => {
    if (file.size > MOST_BYTES) throw new Error("this picture is too large. Crop it to the board, and try again");
    const { preview, ...seen } = await ask("image", file), url = `picture ${Date.now()}`;
    previews.set(url, preview);
    await inTurn(() => startDrawing(editor.fromImage({ ...seen, url }), "image"))();
  });
}

modes.drawing = { show, gestures: { paint, lift, cancel: () => ((stroke = null), draw()) } };
$("drawing").onchange = show;
$("undo-stroke").onclick = inTurn(() => restore(before, after));
$("redo-stroke").onclick = inTurn(() => restore(after, before));
$("swap").onclick = inTurn(() => redraw(editor.swapped));
$("clear").onclick = inTurn(() => redraw(editor.cleared, "clear"));
$("cancel").onclick = inTurn(() => open({ ...work, drawing: undefined }, "cancel"));
$("done").onclick = () => {
  clearTimeout(growing);  // which would wipe a refusal away
  beside("done", "Reading the board…", inTurn(() => work.drawing && open({ start: editor.toStart(work.drawing), played: [], undone: [] }, "done")));
};
