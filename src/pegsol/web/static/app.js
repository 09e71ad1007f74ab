// Starts the play page, and has what belongs to no one mode. game.js holds the state.
import { abandon, isWaiting, traffic } from "./api.js";
import "./boards.js";
import { $, element, forPlayers, guardClicks, openDialog, prepareDialogs, remark, showDialog } from "./dom.js";
import { redraw } from "./drawing.js";
import { complain, inTurn, load, mode, open, openAddress, position, tryAgain, watchers, work } from "./game.js";
import { listen } from "./input.js";
import { news } from "./news.js";
import "./playing.js";
import { addressOf, resume } from "./work.js";

const UNCLEAR_HOLES = "The picture is unclear in the pink rings. Check those holes.";

// How the board was read, or what is unclear in the picture that a drawing came from.
function showNotes() {
  const { drawing, reading } = work, photo = drawing?.photo;
  const doubts = photo?.doubts.map((text, i) => (photo.doubts_at[i].length ? UNCLEAR_HOLES : text));
  const warnings = [...new Set(doubts)].map((text) => element("p", "warning", forPlayers(text)));
  const notes = drawing ? [] : reading?.notes ?? [];
  $("notes").firstChild.replaceChildren(...warnings, element("p", "", notes.map((note) => forPlayers(note)).join(" ")));
  $("notes").hidden = !$("notes").firstChild.textContent.trim();
}

function dismissNotes() {
  if (work.drawing) return redraw((drawing) => ({ ...drawing, photo: drawing.photo && { ...drawing.photo, doubts: [], doubts_at: [], doubtful: [] } }));
  return open({ ...work, reading: { notes: [] } });
}

// If a change hides the control that had the focus, the focus goes to the main button that is now shown.
function keepFocus() {
  const focused = document.activeElement;
  if (focused?.closest("[hidden]")) /** @type {HTMLElement | null} */ (document.querySelector(".controls:not([hidden]) > .row > .main"))?.focus();
}

async function share() {
  const url = new URL(addressOf(position.won ? { ...work, played: [] } : work), location.href).href;
  const reach = ["127.0.0.1", "localhost"].includes(location.hostname) ? " It opens only on this computer." : "";
  if (navigator.share && !reach) return navigator.share({ title: document.title, url }).catch(() => {});  // the player may think again
  return navigator.clipboard?.writeText(url).then(() => remark(`The link to this game is copied.${reach}`), () => {})
    ?? remark("To share this game, copy the address of this page.");
}

prepareDialogs();
guardClicks();
watchers.push(showNotes, keepFocus);
listen($("board"), () => mode?.gestures ?? {});

for (const opener of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-opens]"))) {
  opener.onclick = () => showDialog(opener.dataset.opens ?? "");
}
$("solutions").onclose = () => abandon("solve");
$("new").onclose = () => abandon("generate");
$("mine").onclose = () => abandon("image");
$("won").onclose = () => abandon("par");
$("share").onclick = share;
$("dismiss").onclick = inTurn(dismissNotes);
$("again").onclick = tryAgain;
$("close-error").onclick = () => ($("error").hidden = true);

resume();
$("welcome").hidden = Boolean(location.hash);  // a returning player, or one who follows a link, has an address
$("play").onclick = () => {
  $("welcome").hidden = true;
  $("hint").focus();
  remark("Tap a peg and then an empty hole, or drag it.");
};
watchers.push(() => ($("welcome").hidden ||= work.played.length > 0 || Boolean(work.drawing) || Boolean(openDialog())));

addEventListener("keydown", (event) => {
  const button = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  if (button && !openDialog()) $(work?.drawing ? `${button}-stroke` : button).click();
});
addEventListener("popstate", inTurn(() => {
  openDialog()?.close();
  $("welcome").hidden = true;
  return openAddress();
}));
traffic.addEventListener("change", () => $("busy").classList.toggle("waiting", isWaiting()));
news.loading = (share, isMissing) => {
  $("loading").hidden = share === 1;
  for (const bar of [$("loading").querySelector("progress"), $("busy")]) share === 1 ? bar.removeAttribute("value") : (bar.value = share);
  if (share === 1) $("missing").hidden = !isMissing;
};

inTurn(openAddress)();
load().catch(complain);
