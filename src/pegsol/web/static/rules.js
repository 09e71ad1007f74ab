// The dialog of the rules: the empty hole, the goal, and the ways that pegs jump.
import { abandon } from "./api.js";
import { isReady } from "./backend.js";
import { $, fillMenu } from "./dom.js";
import { chooseTool, redraw } from "./drawing.js";
import { beside, inTurn, open, position, watchers, work } from "./game.js";

export const JUMPS = [["Across and down", "square"], ["Diagonally too", "diagonal"], ["As on a triangle", "triangular"], ["As on a mirrored triangle", "mirrored-triangular"]];
const RINGS = [["the last peg", "last"], ["all the last pegs", "exactly"], ["holes to end in one of", "one-of"], ["holes to reach", "reach"]];
const GOALS = [["anywhere", "any"], ["where the start is empty", "complement"], ...[2, 3, 4].map((most) => [`with at most ${most} left`, `at-most:${most}`])];

// The work with another goal. What was said of the old goal goes, and `follows` ties the new one to the empty hole.
/** @type {(goal: string) => Work} */
export function withGoal(goal) {
  const reading = { notes: (work.reading?.notes ?? []).filter((note) => !note.includes("may end anywhere")) };
  return { ...work, start: { ...work.start, goal }, reading, follows: goal === "complement" || undefined };
}

/** @param {Partial<Start>} settings */
const restarted = (settings) => ({ start: { ...work.start, ...settings, ...(work.follows && { goal: "complement" }) }, played: [], undone: [], follows: work.follows });

/** @type {Record<string, (value: string) => unknown>} */
const MENUS = {
  goal: (goal) => goal && open(withGoal(goal), "menu of goals"),
  vacancy: (vacancy) => open(restarted({ vacancy }), "menu of vacancies"),
  lattice: (lattice) => (work.drawing ? redraw((drawing) => ({ ...drawing, lattice })) : open(restarted({ lattice }), "menu of jumps")),
  kind: (kind) => {
    chooseTool("goal");
    return redraw((drawing) => ({ ...drawing, kind, rings: kind === "last" ? drawing.rings.slice(-1) : drawing.rings }));
  },
};

// The arrow keys change a menu one entry at a time, so with them the dialog stays open.
let isByKey = false;
$("rules").addEventListener("keydown", () => (isByKey = true));
$("rules").addEventListener("pointerdown", () => (isByKey = false));
for (const [id, act] of Object.entries(MENUS)) {
  const change = inTurn(async (value) => {
    await act(value);
    if (!isByKey) $("rules").close();
  });
  $(id).onchange = () => {
    const { value } = $(id);
    if (work.drawing) return change(value);  // which needs no solver
    if (!isReady() && !isByKey) $("rules").close();  // the board can be played until the solver comes
    return beside(id, id === "goal" ? "Changing the goal…" : "Starting again with the new rules…", () => change(value));
  };
}

watchers.push(() => {
  const { drawing, start, follows } = work, holes = Object.entries(position.view.names);
  const goal = follows ? "complement" : Array.isArray(start.goal) ? "" : start.goal ?? "";
  if (drawing) abandon(...Object.keys(MENUS));  // a change that still waits for the solver was meant for the game
  $("vacancy").parentElement.hidden = drawing || !position.vacancy;  // on any other start, it would fill the rest
  $("goal").parentElement.hidden = Boolean(drawing);
  $("kind").parentElement.hidden = !drawing;
  fillMenu("goal", [...GOALS, ...holes.map(([hole, name]) => [`in ${name}`, hole])], goal, position.view.goal.length ? "as ringed" : "as set");
  fillMenu("vacancy", holes.map(([hole, name]) => [name, hole]), position.vacancy ?? "", "");
  fillMenu("lattice", JUMPS, (drawing ?? start).lattice ?? "square", "From pad to pad");
  if (drawing) fillMenu("kind", RINGS, drawing.kind, `nothing: ${drawing.kind.replace(/[-:]/g, " ")} pegs`);
});
