// The play page. `work` is all that the player has made, `open` is the one way to change it, and `render` shows it.
import { abandon, ask, isWaiting, traffic } from "./api.js";
import { comesBack, isReady } from "./backend.js";
import { drawBoard } from "./board.js";
import * as editor from "./editor.js";
import { listen } from "./input.js";
import { $, counted, fillMenu, keepingFocus, LATTICES, say, sentence, showAdvice, showError, showReading } from "./panels.js";
import { news, Unreachable } from "./news.js";
import { sketch } from "./sketch.js";
import { Player } from "./player.js";
import { fromAddress, toAddress } from "./work.js";

const RINGS = [["the last peg", "last"], ["all the last pegs", "exactly"], ["holes to end in one of", "one-of"], ["holes to reach", "reach"]];
const GOALS = [["anywhere", "any"], ["where the start is empty", "complement"], ...[2, 3, 4].map((most) => [`at most ${most} left`, `at-most:${most}`])];
const ON_THE_BOARD = '#board [tabindex="0"]';

/** @type {Work} */
let work;
/** @type {Position} */
let position;
// These three only follow from the work, and go when it changes.
let shown = { chosen: "", arrows: /** @type {Jump[]} */ ([]), takeBack: 0 };
/** @type {Player | null} */
let player = null;
const images = new Set();  // the addresses of those that this page has been given since it was loaded
let queue = Promise.resolve();

const game = () => ({ ...work.start, played: work.played });
const nameOf = (/** @type {{ from: string, to: string }} */ jump) => `${jump.from}-${jump.to}`;
const isPlaying = () => !work.drawing && !player;

// Changes take turns, so that a quick player loses no click.
/** @type {(change: (...given: any[]) => unknown) => (...given: any[]) => void} */
const inTurn = (change) => (/** @type {unknown[]} */ ...given) => {
  queue = queue.then(() => change(...given)).then(() => {}, complain);
};
/** A search runs beside them. */
const beside = (/** @type {() => Promise<unknown>} */ search) => inTurn(() => void search().catch(complain));
const choose = inTurn((/** @type {Start} */ start) => begin(start, "reading"));

const tryAgain = beside(load);

/** @param {Error} error */
function complain(error) {
  if (error.name === "AbortError") return;
  const wasKnown = $("error").textContent === error.message;
  showError(error, choose);
  if (error instanceof Unreachable && !wasKnown) comesBack().then(tryAgain);
  $("again").hidden = !(error instanceof Unreachable);
}

// The work changes only if the server can read the new one. `toAddress` explains the cause.
/** @type {(next: Work, cause?: string) => Promise<void>} */
async function open(next, cause) {
  const isDrawn = work?.drawing && next.drawing && next.start === work.start;  // so it needs no server
  if (!isDrawn) position = (!isReady() && sketch(next)) || await ask("position", { ...next.start, played: next.played });
  const { notes, doubts } = position.reading, isNew = next.start !== work?.start;
  const reading = next.reading ?? (isNew && notes.length + doubts.length ? position.reading : undefined);
  work = { ...next, start: position.start, reading };
  toAddress(work, cause);
  keepingFocus(render, ON_THE_BOARD);
  if (isPlaying() && !position.won && !position.isSketch) Promise.all([review(), showWinning()]).catch(complain);
}

/** @type {(start: Start, cause: string) => Promise<void>} */
const begin = (start, cause) => open({ start, played: [], undone: [] }, cause);

/** @type {(change: (drawing: Drawing) => Drawing | undefined, cause?: string) => unknown} */
const redraw = (change, cause) => work.drawing && open({ ...work, drawing: change(work.drawing) }, cause);

/** @param {number} count */
function goTo(count) {
  const all = [...work.played, ...work.undone];
  return isPlaying() && count >= 0 && count <= all.length && open({ ...work, played: all.slice(0, count), undone: all.slice(count) });
}

/** @param {string} mode */
function setMode(mode) {
  abandon("solve", "advise", "hints", "check", "generate");
  player?.close();
  player = null;
  shown = { chosen: "", arrows: [], takeBack: 0 };
  for (const id of ["playing", "watching", "drawing"]) $(id).hidden = id !== mode;
  for (const id of ["proof", "advice"]) $(id).replaceChildren();
  showError(null, choose);
  $("again").hidden = true;
  say("");
}

function render() {
  const { drawing, played, undone, start } = work, { view } = position;
  const holes = Object.entries(view.names), photo = drawing?.photo;
  setMode(drawing ? "drawing" : "playing");
  $("task").textContent = photo ? "Check the board" : drawing ? "Draw a board" : view.task ?? "Peg solitaire";
  showReading(drawing ? photo && { notes: [], doubts: photo.doubts.map((text) => ({ text, readings: [] })) } : work.reading, choose);
  $("rescue").hidden = true;
  $("undo").disabled = $("restart").disabled = !played.length;
  $("redo").disabled = !undone.length;
  $("hint").disabled = $("solve").disabled = position.won;
  $("goal").disabled = $("vacancy").disabled = Boolean(drawing);
  $("flip").parentElement.hidden = !photo;
  if (!photo && $("flip").checked) $("cycle").checked = true;
  if (history.state !== "menu of boards") $("named").value = "";
  fillMenu("goal", [...GOALS, ...holes.map(([hole, name]) => [`in ${name}`, hole])], Array.isArray(start.goal) ? "" : start.goal ?? "", view.goal.length ? "as ringed" : "as set");
  fillMenu("vacancy", holes.map(([hole, name]) => [name, hole]), position.vacancy ?? "", "as drawn");
  fillMenu("lattice", LATTICES, (drawing ?? start).lattice ?? "square", "Hoppers");
  if (drawing) fillMenu("kind", RINGS, drawing.kind, `none: ${drawing.kind.replace(/[-:]/g, " ")} pegs`);
  draw();
  if (drawing) say(photo ? "Click any hole that was misread." : "Click once for a hole, twice for a peg.");
  else say(position.won ? "You have won!" : `${counted(view.pegs.length, "peg")}.`);
}

function draw() {
  if (work.drawing) {
    const [view, classes] = editor.toView(work.drawing, images.has(work.drawing.photo?.url));
    return drawBoard($("board"), view, { classes, active: true });
  }
  const classes = shown.chosen ? { [shown.chosen]: "chosen" } : {};
  for (const jump of position.legal) if (jump.from === shown.chosen) classes[jump.to] = "landing";
  drawBoard($("board"), position.view, { arrows: shown.arrows, classes, active: true });
}

async function review(quick = true) {
  const { status, lost_after, mistake, take_back, limit } = await ask("check", { ...game(), quick });
  const pegs = `${counted(position.view.pegs.length, "peg")}.`, isUnsure = quick && limit;
  if (status === "solved") return say(`${pegs} This can be won.`);
  shown.takeBack = take_back;
  $("rescue").hidden = !take_back;
  $("rescue").textContent = `Go back to ${mistake ? "the last" : "a"} winnable position`;
  const wayBack = take_back ? ` It could be won ${counted(take_back, "jump")} ago${take_back > 1 ? ", and perhaps later" : ""}.` : "";
  const names = position.view.names;
  if (status === "unknown") say(`${pegs} ${isUnsure ? "Still looking for a win." : "There was no time to tell whether this can be won."}${wayBack}`);
  else if (mistake) say(`This is lost: jump ${lost_after}, ${names[mistake.from]}-${names[mistake.to]}, threw it away.`);
  else say(lost_after ? `This is lost.${wayBack}` : "This cannot be won, even from the start. Solve shows why.");
  if (isUnsure) await review(false);
  else if (lost_after === 0) await advise();
}

async function advise() {
  if (String(work.start.goal).startsWith("reach")) return;  // then it does not matter how many pegs are left
  showAdvice(await ask("advise", game()), position.view, {
    finish: inTurn((goal) => open({ ...work, start: { ...work.start, goal } }, "advice")),
    restart: inTurn((settings) => begin({ ...work.start, ...settings }, "advice")),
    watch: inTurn(watch),
  });
}

async function showWinning() {
  if (!$("winning").checked) return;
  const verdicts = await ask("hints", game());
  shown.arrows = position.legal.map((jump) => ({ ...jump, kind: verdicts[nameOf(jump)] })).filter((jump) => jump.kind !== "loses");
  draw();
}

/** @returns {Promise<Step[] & { isUnproved?: boolean }>} */
async function solution(kind = "quick") {
  if (!isPlaying()) return [];
  say("Searching…");
  if (position.isSketch) await ask("boards", {}, "waiting").then(() => queue);  // `load` then opens the game in full
  const { status, steps, proof } = await ask("solve", { ...game(), kind });
  if (status === "unknown" && !steps.length) say("There was no time to decide. The command line can search for longer.");
  if (proof) {
    say("There is no solution from here.");
    const src = `data:image/svg+xml,${encodeURIComponent(proof.svg)}`;
    $("proof").replaceChildren(Object.assign(new Image(), { src, alt: proof.explanation }));
    await advise();
  }
  return Object.assign(steps, { isUnproved: status === "unknown" });
}

/** @param {Step[]} steps */
function watch(steps) {
  if (steps.length) keepingFocus(() => {
    setMode("watching");
    player = new Player($("board"), $("player"), position.view, steps);
  }, "#player .main");
}

/** @type {(from: string, to: string) => Promise<void>} */
async function jump(from, to) {
  if (!isPlaying() || !position.view.pegs.includes(from)) return;
  const name = nameOf({ from, to }), [next, ...later] = work.undone;
  if (!position.legal.map(nameOf).includes(name)) return say(sentence((await ask("objection", { ...game(), jump: name })).why));
  await open({ ...work, played: [...work.played, name], undone: next === name ? later : [] }, next && next !== name ? "new line" : undefined);
}

/** @param {string} hole */
async function pick(hole) {
  if (work.drawing) {
    const tool = $("drawing").querySelector("[name=tool]:checked").value;
    if (tool === "keep" || (tool === "goal" && !editor.takesSeveral(work.drawing))) $(work.drawing.photo ? "flip" : "cycle").checked = true;
    return redraw((drawing) => editor.picked(drawing, hole, tool));
  }
  if (player) return;
  if (!position.view.pegs.includes(hole)) return jump(shown.chosen, hole);
  shown.chosen = hole === shown.chosen ? "" : hole;
  draw();
}

/** @param {File} file */
async function readImage(file) {
  const drawing = editor.fromImage({ ...(await ask("image", file)), url: URL.createObjectURL(file) });
  images.add(drawing.photo?.url);
  $("flip").checked = true;
  await open({ ...work, drawing }, "image");
  $("task").scrollIntoView({ block: "nearest" });
}

/** @type {(event: Event, files: FileList | undefined) => void} */
function takeImage(event, files) {
  if (!files?.length) return;
  event.preventDefault();
  inTurn(readImage)(files[0]);
}

async function openAddress() {
  try {
    await open(fromAddress());
  } catch (error) {
    if (!(error instanceof Error) || error instanceof Unreachable) throw error;
    await begin({ board: "english" }, "unreadable address");
    throw Object.assign(error, { message: `The address holds no puzzle that can be read: ${error.message}` });
  }
}

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  undo: () => goTo(work.played.length - 1),
  redo: () => goTo(work.played.length + 1),
  restart: () => goTo(0),
  rescue: () => shown.takeBack && goTo(work.played.length - shown.takeBack),
  leave: () => player && open(work),
  "take-over": () => {
    const watched = player?.played.map(nameOf);
    return watched && open(watched.length ? { ...work, played: [...work.played, ...watched], undone: [] } : work, "take over");
  },
  draw: () => work.drawing || open({ ...work, drawing: editor.fromPosition(position) }, "draw"),
  larger: () => redraw(editor.larger),
  swap: () => redraw(editor.swapped),
  clear: () => redraw((drawing) => editor.repainted(drawing, () => "#"), "clear"),
  cancel: () => redraw(() => undefined, "cancel"),
  done: () => work.drawing && begin(editor.toStart(work.drawing), "done"),
};
/** @type {Record<string, (value: string) => unknown>} */
const MENUS = {
  named: (board) => board && begin({ board }, "menu of boards"),
  goal: (goal) => goal && open({ ...work, start: { ...work.start, goal } }, "menu of goals"),
  vacancy: (vacancy) => vacancy && begin({ ...work.start, vacancy }, "menu of vacancies"),
  lattice: (lattice) => (work.drawing ? redraw((drawing) => ({ ...drawing, lattice })) : begin({ ...work.start, lattice }, "menu of lattices")),
  kind: (kind) => {
    $("ring").checked = true;
    return redraw((drawing) => ({ ...drawing, kind, rings: kind === "last" ? drawing.rings.slice(-1) : drawing.rings }));
  },
  winning: () => goTo(work.played.length),
};

// The second click of a double one may land on a button that has only just come there.
let lastPressed = "";
for (const [id, act] of Object.entries(BUTTONS)) $(id).onclick = inTurn(act);
document.addEventListener("click", (event) => {
  const pressed = (event.target instanceof Element && event.target.closest("button")?.textContent) || "";
  if (event.detail > 1 && pressed && pressed !== lastPressed) event.stopPropagation();
  else lastPressed = pressed;
}, { capture: true });
for (const [id, act] of Object.entries(MENUS)) $(id).onchange = () => inTurn(act)($(id).value);
listen($("board"), { pick: inTurn(pick), drop: inTurn(jump), canDrag: () => Boolean(work) && isPlaying() });
$("solve").onclick = beside(async () => {
  const steps = await solution($("solution").value);
  watch(steps);
  if (steps.length && steps.isUnproved) say("This is the best that there was time to find.");
});
$("hint").onclick = beside(async () => {
  const first = (await solution())[0]?.moves[0].jumps[0];
  if (!first) return;
  abandon("check", "hints");
  shown.arrows = [first];
  draw();
  say(`Try ${position.view.names[first.from]} ${first.direction}.`);
});
$("paste").onsubmit = (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  const { board, legend } = $("paste").elements;
  choose({ board: board.value, legend: legend.value || null });
};
$("generate").onsubmit = (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  beside(async () => {
    const { pegs, difficulty } = $("generate").elements, { board, lattice, goal } = work.drawing ? editor.toStart(work.drawing) : work.start;
    const where = event.submitter?.getAttribute("value") === "random" ? { lattice } : { board, lattice, goal };
    say("Making a puzzle…");
    const question = { ...where, pegs: Number(pegs.value), difficulty: difficulty.value || null };
    const start = await ask("generate", question).finally(() => say(""));
    const gaveWay = where.goal && where.goal !== "any" && start.goal === "any";
    const text = `no ${question.difficulty} puzzle with ${question.pegs} pegs was found for that goal, so the last peg may end anywhere`;
    inTurn(open)({ start, played: [], undone: [], reading: gaveWay ? { notes: [], doubts: [{ text, readings: [] }] } : undefined }, "new puzzle");
  })();
};
$("image").onchange = (/** @type {Event} */ event) => {
  takeImage(event, $("image").files);
  $("image").value = "";
};
addEventListener("paste", (event) => event.clipboardData?.getData("text/plain").includes("\n") || takeImage(event, event.clipboardData?.files));
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => takeImage(event, event.dataTransfer?.files));
addEventListener("keydown", (event) => {
  const button = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  const isTyping = document.activeElement?.matches("textarea, select, input:not([type=checkbox])");
  if (button && !isTyping) $(button).click();
});
addEventListener("hashchange", inTurn(openAddress));
traffic.addEventListener("change", () => $("busy").classList.toggle("waiting", isWaiting()));

$("again").onclick = tryAgain;
news.loading = (share, isMissing) => {
  $("loading").hidden = share === 1;
  $("loading").querySelector("progress").value = share;
  if (share === 1) $("missing").hidden = !isMissing;
};

// Until the solver has answered its first question, the game may be only a sketch.
async function load() {
  const boards = await ask("boards", {});
  $("named").replaceChildren($("named").options[0], ...Object.entries(boards).map(([name, about]) => Object.assign(new Option(name), { title: about })));
  inTurn(async () => {
    const refusal = $("again").hidden ? [...$("error").children] : [], wasShown = !$("error").hidden;
    if (work && !position.isSketch && $("again").hidden) return;
    await openAddress();
    $("error").replaceChildren(...refusal);
    $("error").hidden = !(wasShown && refusal.length);
  })();
}

inTurn(openAddress)();
tryAgain();
