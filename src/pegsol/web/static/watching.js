// Watching a solution. It has an entry of its own in the history, so Back closes it.
import { $, openDialog } from "./dom.js";
import { inTurn, modes, open, position, setMode, work } from "./game.js";
import { Player } from "./player.js";
import { nameOf, toAddress, WATCHING } from "./work.js";

/** @type {Player | null} */
let player = null;

/** @type {(steps: Step[], title?: string) => void} */
export function watch(steps, title) {
  openDialog()?.close();
  setMode("watching");
  toAddress(work, WATCHING);
  if (title) $("task").textContent = title;
  player = new Player($("board"), $("player"), position.view, steps);
  $("player").querySelector(".main").focus();
}

const leave = () => (history.state === WATCHING ? history.back() : open(work));

modes.watching = {
  leave() {
    player?.close();
    player = null;
  },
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
