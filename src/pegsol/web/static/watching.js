// Watching a solution. It has an entry of its own in the history, so Back closes it.
import { abandon } from "./api.js";
import { $, openDialog } from "./dom.js";
import { inTurn, modes, open, position, setMode, work } from "./game.js";
import { Player } from "./player.js";
import { nameOf, toAddress, watchedHere } from "./work.js";

/** @type {Player | null} */
let player = null;

/** @param {Watched} watched */
function resume(watched) {
  openDialog()?.close();
  abandon("hint", "verdict");
  setMode("watching");
  if (watched.title) $("task").textContent = watched.title;
  // After Back, the entry is another one, although the player may run for a moment more.
  const keepPlace = (/** @type {number} */ jumps) => watchedHere() && watchedHere()?.jumps !== jumps && toAddress(work, { ...watched, jumps });
  player = new Player($("board"), $("player"), position.view, watched.steps, keepPlace);
  player.seekJump(watched.jumps);
  $("player").querySelector(".main").focus();
}

/** @type {(steps: Step[], title?: string) => void} */
export function watch(steps, title = "") {
  const watched = { steps, title, jumps: 0 };
  toAddress(work);  // so that Back comes to this game, even from the plain address
  toAddress(work, watched);
  resume(watched);
}

const leave = () => (watchedHere() ? history.back() : open(work));

modes.watching = {
  leave() {
    player?.close();
    player = null;
  },
  resume,
  gestures: {},
};
$("leave").onclick = inTurn(() => {
  if (!player) return undefined;
  modes.watching.leave?.();  // at once, so that a second click does not go back twice
  return leave();
});
$("take-over").onclick = inTurn(() => {
  const watched = player?.played.map(nameOf);
  return watched && (watched.length ? open({ ...work, played: [...work.played, ...watched], undone: [] }, "take over") : $("leave").click());
});
