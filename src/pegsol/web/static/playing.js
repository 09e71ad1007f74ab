// Playing a game: jumps, hints, and the solver's verdict on each position.
import { drawBoard } from "./board.js";
import { $, counted, enable, remark } from "./dom.js";
import { begin, beside, game, inTurn, mode, modes, open, position, work } from "./game.js";
import { cheapest, distance } from "./input.js";
import { celebrate, movesOf, showPar, showWhy } from "./outcome.js";
import { nameOf } from "./work.js";

const DROP_REACH = 0.95;  // a peg that is dropped this near a hole that it can jump to goes there
const VERDICT_SECONDS = [0.1, 0.4, 1, 2.5, 10];  // each search is longer, and its verdicts are shown when it ends

// What is shown on top of the game. None of it is kept in the address.
let chosen = "", shownPegs = "", wasSketch = false;
/** @type {(() => unknown) | null} */
let rescue = null;  // what the button for a lost game does
/** @type {Jump[]} */
let arrows = [], hinted = /** @type {Jump[]} */ ([]);  // the jumps that may win, and the one that is the hint
/** @type {Motion | undefined} */
let motion;

const say = (/** @type {string} */ text) => ($("status").textContent = text);

function draw() {
  const classes = chosen ? { [chosen]: "chosen" } : {};
  for (const jump of position.legal) if (jump.from === chosen) classes[jump.to] = "landing";
  drawBoard($("board"), position.view, { arrows: [...arrows.filter((each) => !hinted.map(nameOf).includes(nameOf(each))), ...hinted], classes, active: true, motion });
}

function show() {
  const { view, won, isSketch } = position, now = String([...view.pegs].sort());
  if (now !== shownPegs) chosen = "";  // so a peg stays chosen when the solver replaces the sketch
  const hasJustWon = won && wasSketch && now === shownPegs;  // a sketch knows no goal
  [arrows, hinted, rescue, shownPegs, wasSketch] = [[], [], null, now, Boolean(isSketch)];
  $("task").textContent = view.task ?? "Leave one peg";
  $("playing").className = won ? "controls is-won" : "controls";
  $("rescue").hidden = $("why").hidden = $("key").hidden = true;
  $("play-again").hidden = !won || !work.played.length;
  for (const id of ["undo", "restart"]) enable(id, work.played.length);
  for (const id of ["hint", "solve"]) enable(id, !won);
  enable("redo", work.undone.length);
  draw();
  say(won ? `You won in ${counted(movesOf(work.played), "move")}!` : `${counted(view.pegs.length, "peg")}.`);
  $("shortest").hidden = Boolean(view.keep);  // the solver cannot find the fewest moves with a kept peg
  if (hasJustWon) celebrate();
  else if (won && work.played.length) showPar();
  if (won || isSketch) return;
  beside("verdict", "", async (ask) => {
    if (await review(ask) !== "impossible") await showWinning(ask);
  });
}

/** @type {(ask: Ask, quick?: boolean) => Promise<Status>} */
async function review(ask, quick = true) {
  const { status, lost_after, mistake, take_back, limit } = await ask("check", { ...game(), quick });
  const { pegs, names } = position.view, left = `${counted(pegs.length, "peg")}.`, isUnsure = quick && limit;
  offer(`Go back to ${mistake ? "the last" : "a"} winnable position`, take_back ? () => goTo(work.played.length - take_back) : null);
  $("why").hidden = status === "solved" || (status === "unknown" && isUnsure);
  $("playing").classList.toggle("is-lost", status === "impossible");
  const wayBack = take_back ? ` It could be won ${counted(take_back, "jump")} ago.` : "";
  if (status === "solved") say(`${left} This can be won.`);
  else if (status === "unknown") say(`${left} ${isUnsure ? "Still looking for a win." : "There was no time to tell whether this can be won."}${wayBack}`);
  else if (mistake) say(`${left} This is lost: jump ${lost_after}, ${names[mistake.from]}-${names[mistake.to]}, threw it away.`);
  else say(lost_after ? `${left} This is lost.${wayBack}` : "This cannot be won, even from the start.");
  if (isUnsure && status !== "solved") return review(ask, false);
  if (lost_after === 0 && !work.played.length && work.start.lattice === "square") {
    const [lattice] = (await ask("advise", game())).lattices;  // a picture or a text may not show how pegs jump
    if (lattice) offer("It can be, with slanting jumps", () => begin({ ...work.start, lattice }, "advice"));
  }
  return status;
}

/** @type {(label: string, act: (() => unknown) | null) => void} */
function offer(label, act) {
  rescue = act;
  Object.assign($("rescue"), { hidden: !act, textContent: label });
}

/** @param {Ask} ask */
async function showWinning(ask) {
  /** @type {Record<string, string>} */
  const verdicts = {};
  const update = () => {
    arrows = position.legal.map((jump) => ({ ...jump, kind: verdicts[nameOf(jump)] ?? "unknown" })).filter(({ kind }) => kind !== "loses");
    $("key").hidden = !arrows.length;
    draw();
  };
  for (const seconds of $("winning").checked ? VERDICT_SECONDS : []) {
    const found = Object.entries(await ask("hints", { ...game(), seconds }));
    Object.assign(verdicts, Object.fromEntries(found.filter(([, verdict]) => verdict !== "unknown")));
    update();
    if (!arrows.some(({ kind }) => kind === "unknown")) break;
  }
}

/** @param {Ask} ask */
async function hint(ask) {
  if (mode !== modes.playing || position.won) return;
  const { status, jumps: [first] } = await ask("solve", game());
  if (!first) return remark(status === "unknown" ? "There was no time to find a hint." : "No jump wins: this is lost.");
  [hinted, chosen] = [[first], ""];
  draw();
  remark(`Try ${position.view.names[first.from]} ${first.direction}.`);
}

/** @param {number} count */
function goTo(count) {
  const all = [...work.played, ...work.undone];
  motion = undefined;
  return mode === modes.playing && count >= 0 && count <= all.length && open({ ...work, played: all.slice(0, count), undone: all.slice(count) });
}

// Nothing waits for this, since the solver may be slow to come.
const explainRefusal = (/** @type {string} */ jump) => void beside("objection", "", async (ask) => {
  const { why } = await ask("objection", { ...game(), jump });
  if (why) remark(`No jump: ${why}.`);
});

/** @type {(from: string, to: string, isDragged?: boolean) => Promise<void>} */
async function jump(from, to, isDragged) {
  const name = nameOf({ from, to }), made = position.legal.find((each) => nameOf(each) === name), [next, ...later] = work.undone;
  if (!made) return explainRefusal(name);
  motion = isDragged ? undefined : { jumps: [made], began: performance.now() };
  await open({ ...work, played: [...work.played, name], undone: next === name ? later : [] }, next && next !== name ? "new line" : undefined);
  if (position.won) celebrate();
}

/** @param {string} hole */
function pick(hole) {
  if (!position.view.pegs.includes(hole)) return chosen ? jump(chosen, hole) : remark("That hole is empty. Pick a peg first.");
  chosen = hole === chosen ? "" : hole;
  remark(chosen && !position.legal.some(({ from }) => from === chosen) ? "That peg has no jump." : "");
  return draw();
}

/** @type {(from: string, point: Point, hole?: string) => unknown} */
function drop(from, point, hole) {
  const { holes, pegs } = position.view, targets = position.legal.filter((each) => each.from === from);
  const to = cheapest(targets, (each) => distance(holes[each.to], point), DROP_REACH)?.to ?? hole;
  draw();  // which puts the peg back
  if (to === from || !pegs.includes(from)) return pick(from);
  return to ? jump(from, to, true) : remark("Drop the peg on an empty hole, two holes away.");
}

/** @param {(...given: any[]) => unknown} act */
const whilePlaying = (act) => inTurn((/** @type {unknown[]} */ ...given) => mode === modes.playing && act(...given));

modes.playing = { show, gestures: { pick: whilePlaying(pick), drop: whilePlaying(drop), cancel: draw } };
$("undo").onclick = inTurn(() => goTo(work.played.length - 1));
$("redo").onclick = inTurn(() => goTo(work.played.length + 1));
$("restart").onclick = $("play-again").onclick = inTurn(() => goTo(0));
$("replay").onclick = () => $("won").close() ?? $("restart").click();
$("rescue").onclick = inTurn(() => rescue?.());
$("winning").onchange = inTurn(() => goTo(work.played.length));
$("hint").onclick = () => beside("hint", "Searching…", hint);
$("why").onclick = () => beside("why", "Finding out why…", async (ask) => {
  const isLost = $("playing").classList.contains("is-lost");
  await showWhy(ask, isLost ? (await ask("solve", game())).proof : null);
});
