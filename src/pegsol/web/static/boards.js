// The ways to another puzzle: a named board, the player's own, or a new one.
import { $, pictureButton } from "./dom.js";
import { readPicture, startDrawing } from "./drawing.js";
import * as editor from "./editor.js";
import { begin, beside, inTurn, named, openOnto, position, watchers, work } from "./game.js";

const MOST_CHARACTERS = 20_000;  // of a pasted board
const NO_NOTES = { notes: [] };

/** The holes, whatever pegs they hold. @param {Start} start */
const shapeOf = ({ board, lattice }) => `${String(board).replaceAll("o", ".")} ${lattice}`;

function nameOf(/** @type {Start} */ start) {
  const alike = named.filter((each) => shapeOf(each.start) === shapeOf(start));
  return (alike.find((each) => String(each.start.board) === String(start.board)) ?? alike[0])?.title ?? "Your board";
}

watchers.push(() => {
  $("here").hidden = work.start.lattice === "hoppers";  // no puzzles are made for its jumps
  if (!named.length) return;
  const title = ($("name").textContent = work.drawing ? "Your board" : nameOf(work.start));
  if (!$("gallery").children.length) {
    $("gallery").append(...named.map(({ start, view, title }) => pictureButton(view, title, inTurn(() => openOnto({ start, played: [], undone: [], reading: NO_NOTES }, "board")))));
    const shapes = named.filter(({ start }, i) => named.findIndex((each) => shapeOf(each.start) === shapeOf(start)) === i);
    $("shapes").append(...shapes.filter(({ start }) => !start.keep).map(({ start, view, title }) => (
      pictureButton({ ...view, pegs: [], goal: [] }, title, inTurn(() => startDrawing(editor.wooden({ now: start, view }), "wooden")))
    )));
  }
  for (const each of $("gallery").children) each.ariaCurrent = String(each.textContent === title);
});

$("draw").onclick = inTurn(() => startDrawing(editor.BLANK, "draw"));
$("edit").onclick = inTurn(() => startDrawing(work.drawing ?? editor.fromPosition(position), "draw"));

$("paste").onsubmit = (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  const { board, legend } = $("paste").elements;
  const link = board.value.match(/https?:\S*?(#(?:%7B\S*|\{.*))/i);  // to this page, with a whole game
  if (link) {
    $("text").close();
    location.assign(link[1]);
    return;
  }
  beside("text", "Reading…", inTurn(() => {
    if (board.value.length > MOST_CHARACTERS) throw new Error("this text is too long to be a board");
    return begin({ board: board.value, legend: legend.value || null }, "text");
  }));
};
// Symbols are for one text. They could swap the pegs and the holes of the next.
$("text").addEventListener("close", () => ($("paste").elements.legend.value = ""));

$("generate").onsubmit = (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  beside("new", "Making a puzzle…", async (ask) => {
    const { pegs, difficulty } = $("generate").elements, { board, lattice, goal } = work.start;
    const where = event.submitter?.getAttribute("value") === "random" ? { lattice: lattice === "hoppers" ? null : lattice } : { board, lattice, goal };
    const start = await ask("generate", { ...where, pegs: Number(pegs.value), difficulty: difficulty.value || null });
    const gaveWay = where.goal && where.goal !== "any" && start.goal === "any";
    const reading = gaveWay ? { notes: ["No such puzzle was found for that goal, so the last peg may end anywhere."] } : undefined;
    await inTurn(openOnto)({ start, played: [], undone: [], reading }, "new puzzle");
  });
};

/** @type {(event: Event, files: FileList | undefined) => void} */
function takePicture(event, files) {
  if (!files?.length) return;
  event.preventDefault();
  readPicture(files[0]);
}

$("image").onchange = (/** @type {Event} */ event) => {
  takePicture(event, $("image").files);
  $("image").value = "";
};
addEventListener("paste", (event) => event.clipboardData?.getData("text/plain").includes("\n") || takePicture(event, event.clipboardData?.files));
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => takePicture(event, event.dataTransfer?.files));
