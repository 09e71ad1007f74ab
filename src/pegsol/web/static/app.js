// Starts the play page, and has what belongs to no one mode. game.js holds the state.
import { abandon, traffic } from "./api.js";
import "./boards.js";
import { $, element, guardClicks, openDialog, prepareDialogs, remark, sentence, showDialog, showJobs } from "./dom.js";
import { redraw } from "./drawing.js";
import { complain, inTurn, load, mode, open, openAddress, position, repeatAbsence, watchers, work } from "./game.js";
import { listen } from "./input.js";
import { news } from "./news.js";
import "./playing.js";
import { addressOf, remembered } from "./work.js";

const UNCLEAR_HOLES = "The picture is unclear in the pink rings. Check those holes.";

// How the board was read, or what is unclear in the picture that a drawing came from.
function showNotes() {
  const { drawing, reading } = work, photo = drawing?.photo;
  const doubts = photo?.doubts.map((text, i) => (photo.doubts_at[i].length ? UNCLEAR_HOLES : text));
  const warnings = [...new Set(doubts)].map((text) => element("p", "warning", sentence(text)));
  const notes = drawing ? [] : reading?.notes ?? [];
  $("notes").firstChild.replaceChildren(...warnings, element("p", "", notes.map(sentence).join(" ")));
  $("notes").hidden = !$("notes").firstChild.textContent.trim();
}

function dismissNotes() {
  if (work.drawing) return redraw((drawing) => ({ ...drawing, photo: drawing.photo && { ...drawing.photo, doubts: [], doubts_at: [], doubtful: [] } }));
  return open({ ...work, reading: { notes: [] } });
}

// After a win the link is to the unplayed puzzle, for somebody else to try.
async function share() {
  const url = new URL(addressOf(position.won ? { ...work, played: [] } : work), location.href).href;
  const reach = ["127.0.0.1", "localhost"].includes(location.hostname) ? " It opens only on this computer." : "";
  try {
    if (navigator.share && !reach) return await navigator.share({ title: document.title, url });
    await navigator.clipboard.writeText(url);
    return remark(`A link to ${position.won ? "this puzzle, unplayed," : "this game"} is copied.${reach}`);
  } catch (error) {
    const isCancelled = error instanceof DOMException && error.name === "AbortError";
    return isCancelled || remark("The link could not be copied. To share this game, copy the address of this page.");
  }
}

prepareDialogs();
guardClicks();
watchers.push(showNotes);
listen($("board"), () => mode?.gestures ?? {});

for (const opener of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-opens]"))) {
  opener.onclick = () => {
    abandon("why");  // whose dialog would replace this one
    showDialog(opener.dataset.opens ?? "");
    repeatAbsence();
  };
}
$("share").onclick = share;
$("dismiss").onclick = inTurn(dismissNotes);

$("welcome").hidden = Boolean(location.hash);  // one who follows a link, or reloads a game, has an address
$("continue").hidden = !remembered().address;
$("play").classList.toggle("main", $("continue").hidden);
$("continue").onclick = inTurn(() => {
  const { address, watched } = remembered();  // another tab may have played on since this one was loaded
  history.pushState(null, "", address);
  if (watched) history.pushState(watched, "", address);
  $("welcome").hidden = true;
  return openAddress();
});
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
traffic.addEventListener("change", showJobs);
news.loading = (share, isMissing) => {
  $("loading").hidden = share === 1;
  for (const bar of document.querySelectorAll("progress")) share === 1 ? bar.removeAttribute("value") : (bar.value = share);
  if (share === 1) $("missing").hidden = !isMissing;
};
news.kept = (isNew) => {
  $("kept").hidden = false;
  if (isNew) remark("This page now works offline.");
};

inTurn(openAddress)();
load().catch(complain);
