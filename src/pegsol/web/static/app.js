// The play page. The game is a start and the jumps played from it; the server says what they mean.
import { abandon, ask } from "./api.js";
import { drawBoard } from "./board.js";
import { Editor } from "./editor.js";
import { listen } from "./input.js";
import { Player } from "./player.js";

const $ = (id) => document.getElementById(id);
const svg = $("board");
const nameOf = (jump) => `${jump.from}-${jump.to}`;

let position = null;  // the server's account of the game
let played = [], undone = [], chosen = null, arrows = [], takeBack = null;
let player = null, editor = null;
let queue = Promise.resolve();

const game = () => ({ ...position.start, played });
const shown = (...holes) => holes.map((hole) => position.view.names[hole]).join("-");
const say = (text) => ($("status").textContent = text);

function complain(error) {
  if (error.name === "AbortError") return;
  Object.assign($("error"), { textContent: error.message, hidden: false });
}

// Changes to the game take turns, so that a quick player loses no click. Searches run beside them.
const inTurn = (change) => (...given) => {
  queue = queue.then(() => change(...given)).catch(complain);
};
const beside = (search) => inTurn((...given) => void search(...given).catch(complain));

function setMode(mode) {
  abandon("advice", "hints", "check");
  player?.close();
  player = editor = null;
  for (const id of ["playing", "watching", "drawing"]) $(id).hidden = id !== mode;
  $("error").hidden = true;
  say("");
}

function draw() {
  const classes = chosen ? { [chosen]: "chosen" } : {};
  for (const jump of position.legal) if (jump.from === chosen) classes[jump.to] = "landing";
  drawBoard(svg, position.view, { arrows, classes, active: true });
}

async function open(start, jumps = [], redo = []) {
  position = await ask("position", { ...start, played: jumps });
  [played, undone, chosen, arrows, takeBack] = [jumps, redo, null, [], null];
  history.replaceState(null, "", `#${encodeURIComponent(JSON.stringify(game()))}`);
  setMode("playing");
  $("task").textContent = position.view.task;
  Object.assign($("notes"), { textContent: position.notes.join(" "), hidden: !position.notes.length });
  $("proof").replaceChildren();
  $("rescue").hidden = true;
  $("undo").disabled = $("restart").disabled = !played.length;
  $("redo").disabled = !undone.length;
  $("hint").disabled = $("solve").disabled = position.won;
  const goal = position.start.goal, isPicture = Array.isArray(goal);
  $("goal").replaceChildren(
    ...(isPicture ? [new Option("as ringed", "")] : []),
    new Option("anywhere", "any"),
    ...Object.keys(position.view.holes).map((hole) => new Option(`in ${shown(hole)}`, hole)),
  );
  $("goal").value = isPicture ? "" : goal;
  draw();
  say(position.won ? "You have won!" : `${position.view.pegs.length} pegs.`);
  if (!position.won) Promise.all([review(), showWinning()]).catch(complain);
}

function goTo(count) {
  const all = [...played, ...undone];
  return count >= 0 && count <= all.length && open(position.start, all.slice(0, count), all.slice(count));
}

async function review() {
  const { status, lost_after, mistake, take_back } = await ask("check", game());
  const pegs = `${position.view.pegs.length} pegs.`;
  if (status === "solved") return say(`${pegs} This can be won.`);
  takeBack = take_back;
  $("rescue").hidden = !take_back;
  $("rescue").textContent = `Go back to ${mistake ? "the last" : "a"} winnable position`;
  const wayBack = take_back ? ` It could be won ${take_back} jump${take_back > 1 ? "s" : ""} ago${take_back > 1 ? ", and perhaps later" : ""}.` : "";
  if (status === "unknown") return say(`${pegs} There was no time to tell whether this can be won.${wayBack}`);
  if (mistake) say(`This is lost: jump ${lost_after}, ${shown(mistake.from, mistake.to)}, threw it away.`);
  else say(lost_after ? `This is lost.${wayBack}` : "This cannot be won, even from the start. Solve shows why.");
}

async function showWinning() {
  if (!$("winning").checked) return;
  const verdicts = await ask("hints", game());
  arrows = position.legal.map((jump) => ({ ...jump, kind: verdicts[nameOf(jump)] })).filter((jump) => jump.kind !== "loses");
  draw();
}

async function solution() {
  say("Searching…");
  const { status, jumps, proof } = await ask("solve", game(), "advice");
  if (status === "unknown") say("There was no time to decide. The command line can search for longer.");
  if (proof) {
    say("There is no solution from here.");
    const src = `data:image/svg+xml,${encodeURIComponent(proof.svg)}`;
    $("proof").replaceChildren(Object.assign(new Image(), { src, alt: proof.explanation }));
  }
  return jumps;
}

async function jump(from, to) {
  if (!position.legal.some((each) => each.from === from && each.to === to)) return false;
  await open(position.start, [...played, `${from}-${to}`]);
  return true;
}

async function pick(hole) {
  if (editor) return editor.pick(hole, document.querySelector("[name=tool]:checked").value);
  if (await jump(chosen, hole)) return;
  chosen = hole !== chosen && position.view.pegs.includes(hole) ? hole : null;
  draw();
}

function openAddress() {
  let saved = { board: "english" };
  try {
    if (location.hash) saved = { ...JSON.parse(decodeURIComponent(location.hash.slice(1))) };
  } catch {
    saved = { board: "" };
  }
  return open(saved, saved.played ?? []).catch(async (error) => {
    await open({ board: "english" });
    throw new Error(`The address holds no puzzle that can be read: ${error.message}`);
  });
}

listen(svg, { pick: inTurn(pick), drop: inTurn(jump), canDrag: () => !editor });
$("undo").onclick = inTurn(() => goTo(played.length - 1));
$("redo").onclick = inTurn(() => goTo(played.length + 1));
$("restart").onclick = inTurn(() => goTo(0));
$("rescue").onclick = inTurn(() => takeBack && goTo(played.length - takeBack));
$("winning").onchange = inTurn(() => goTo(played.length));
$("cancel").onclick = inTurn(() => goTo(played.length));
$("hint").onclick = beside(async () => {
  const [first] = await solution();
  if (!first) return;
  abandon("check", "hints");
  arrows = [first];
  draw();
  say(`Try ${shown(first.from)} ${first.direction}.`);
});
$("solve").onclick = beside(async () => {
  const jumps = await solution();
  if (!jumps.length) return;
  setMode("watching");
  player = new Player(svg, $("player"), position.view, jumps);
});
$("take-over").onclick = inTurn(() => {
  const names = player.jumps.map(nameOf);
  return open(position.start, [...played, ...names.slice(0, player.at)], names.slice(player.at));
});
$("draw").onclick = inTurn(() => {
  setMode("drawing");
  editor = new Editor(svg, position.now, position.view);
  $("task").textContent = "Draw a board";
  $("lattice").value = editor.lattice;
  say("Click once for a hole, twice for a peg.");
  editor.show();
});
$("lattice").onchange = () => editor.change({ lattice: $("lattice").value });
$("larger").onclick = () => editor.change({ larger: true });
$("clear").onclick = () => editor.change({ clear: true });
$("done").onclick = inTurn(() => open(editor.puzzle()));
$("goal").onchange = inTurn(() => $("goal").value && open({ ...position.start, goal: $("goal").value }, played, undone));
$("named").onchange = inTurn(() => {
  const board = $("named").value;
  $("named").value = "";
  return board && open({ board });
});
$("paste").onsubmit = (event) => {
  event.preventDefault();
  const { board, legend } = event.target.elements;
  inTurn(open)({ board: board.value, legend: legend.value || null });
};
$("generate").onsubmit = (event) => {
  event.preventDefault();
  beside(async () => {
    const { pegs, difficulty } = event.target.elements, { board, lattice } = position.start;
    const where = event.submitter?.value === "random" ? { lattice } : { board, lattice };
    say("Making a puzzle…");
    const question = { ...where, pegs: Number(pegs.value), difficulty: difficulty.value || null };
    inTurn(open)(await ask("generate", question, "advice").finally(() => say("")));
  })();
};
addEventListener("keydown", (event) => {
  const button = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  if (button && !$("playing").hidden && !event.target.closest("input, textarea, select")) $(button).click();
});
addEventListener("hashchange", inTurn(openAddress));

inTurn(async () => {
  const boards = await ask("boards", {});
  $("named").append(...Object.entries(boards).map(([name, about]) => Object.assign(new Option(name), { title: about })));
  await openAddress();
})();
