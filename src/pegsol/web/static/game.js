// The state of the page. `work` is all that the player has made, and `open` is the one way to change it.
import { abandon, ask, job, Refusal } from "./api.js";
import { comesBack, isReady } from "./backend.js";
import { $, button, clearOutcome, element, openDialog, pictureButton, remark, sentence } from "./dom.js";
import { Unreachable, Unsupported } from "./news.js";
import { sketch } from "./sketch.js";
import { adopt, ENGLISH, fromAddress, toAddress, watchedHere } from "./work.js";

// What a player can do about a refusal. The solver says which of these apply.
/** @type {Record<string, string>} */
const REMEDIES = {
  reading: "Tap the board that you mean.",
  legend: "Type your symbols in the box below the board.",
  "plain form": "It always works to write o for a peg, a dot for an empty hole and # for no hole.",
  names: "Paste the board's rows, or choose a board by its picture.",
  "one board": "Paste one board at a time.",
  setting: "Take that line out, and set it under Rules.",
  "by hand": "You can draw the board instead.",
};
const ABOUT_THE_GAME = ["verdict", "hint", "why", "par", "solutions", "new", "mine", "done"];  // channels of jobs

/** @type {Work} */
export let work;
/** @type {Position} */
export let position;
/** @type {Named[]} */
export let named = [];
/** @type {Mode} */
export let mode;
/** @type {(() => void)[]} */
export const watchers = [];  // each is called when the work has changed
/** @type {Record<string, Mode>} */
export const modes = {};

let queue = Promise.resolve();
/** @type {Set<string>} */
const inLine = new Set();  // the channels of jobs that the player asked for after a change that is still in hand
/** @type {{ error: Error, ended: Promise<unknown>, end: (value?: unknown) => void } | null} */
let absence = null;  // of the solver

/** The game so far, as the solver takes it. */
export const game = () => ({ ...work.start, played: work.played });

// Changes take turns, so that a quick player loses no click.
/** @type {(change: (...given: any[]) => unknown) => (...given: any[]) => Promise<void>} */
export const inTurn = (change) => (/** @type {unknown[]} */ ...given) => (queue = queue.then(() => change(...given)).then(() => {}, complain));

// A job runs beside the changes, so the board can be played meanwhile. It waits for the solver, and for the
// solver's account of the game. If the solver goes away, the job starts again once that is back.
/** @type {(channel: string, words: string, run: (ask: Ask) => unknown) => Promise<void>} */
export function beside(channel, words, run) {
  clearOutcome();
  if (words) {
    remark("");
    inLine.add(channel);
    queue.then(() => inLine.delete(channel));
  }
  return job(channel, async (signal, say) => {
    for (;;) {
      try {
        if (absence) {
          say(words && "Waiting for the solver…");
          repeatAbsence();
          await absence.ended;
        }
        say(words);
        await (named.length || load());
        await queue;
        signal.throwIfAborted();
        return await run((name, question) => ask(name, question, signal));
      } catch (error) {
        if (!(error instanceof Unreachable)) throw error;
        complain(error);
      }
    }
  }).catch(complain);
}

// Shows one of the three sets of controls.
/** @param {"playing" | "watching" | "drawing"} name */
export function setMode(name) {
  mode?.leave?.();
  mode = modes[name];
  for (const id of Object.keys(modes)) $(id).hidden = id !== name;
  remark("");
}

// The work changes only if the new one can be read. `toAddress` explains the cause.
// The cause "address" says that the work came from the address, and with null the address stays as it is.
/** @type {(next: Work, cause?: string | null) => Promise<void>} */
export async function open(next, cause) {
  const isDrawn = work?.drawing && next.drawing && next.start === work.start;  // so it needs no solver
  const maySketch = !isReady() && (cause === "address" || cause === null || next.start === work.start);
  if (!isDrawn) position = (maySketch && sketch(next)) || await ask("position", { ...next.start, played: next.played });
  const isNew = next.start !== work?.start, isOther = work && gameOf(work) !== gameOf(next), focused = document.activeElement;
  const reading = next.reading ?? (isNew && position.reading.notes.length ? position.reading : undefined);
  work = { ...next, start: position.start, reading };
  if (cause === "address") adopt(work);
  else if (cause !== null) toAddress(work, cause);
  if (!absence) $("error").hidden = true;
  if (isOther) abandon(...ABOUT_THE_GAME.filter((channel) => !inLine.has(channel)));
  setMode(work.drawing ? "drawing" : "playing");
  for (const watcher of [mode.show, ...watchers]) watcher?.();
  // If that has hidden the control with the focus, the focus goes to the main button that is now shown.
  if (focused?.closest("[hidden]")) $(work.drawing ? "done" : "hint").focus();
}

/** What a job may be about. @param {Work} work */
const gameOf = ({ start, played, drawing }) => JSON.stringify([start, played, Boolean(drawing)]);

// Opens another puzzle or a drawing, and closes the dialog that asked for it.
/** @type {(next: Work, cause: string) => Promise<void>} */
export async function openOnto(next, cause) {
  await open(next, cause);
  openDialog()?.close();
}

/** @type {(start: Start, cause: string) => Promise<void>} */
export const begin = (start, cause) => openOnto({ start, played: [], undone: [] }, cause);

/** @param {Choice[]} readings */
const choices = (readings) => element("div", "pictures", ...readings.map(({ label, start, view }) => (
  pictureButton(view, sentence(label).slice(0, -1), inTurn(() => begin(start, "reading")))
)));

// An address that cannot be read is left as it is, so that Back still gets past it.
export async function openAddress() {
  try {
    await open(fromAddress(), "address");
  } catch (error) {
    if (error instanceof Unreachable || error instanceof Unsupported) throw error;
    await open({ start: ENGLISH, played: [], undone: [] }, null);
    throw new Error("this link holds no puzzle that can be read. Its end may have been cut off", { cause: error });
  }
  try {
    const watched = watchedHere();
    if (watched) modes.watching.resume?.(watched);
  } catch {
    await open(work);  // the solution was stored damaged, but the game is whole
  }
}

/** @type {Promise<void> | null} */
let loading = null;

// Until the solver has answered this first question, the game may be only a sketch.
export function load() {
  return (loading ??= ask("gallery", {}).then((gallery) => inTurn(async () => {
    named = gallery;
    if (!work || position.isSketch) await openAddress();
    else for (const watcher of watchers) watcher();
  })()).finally(() => (loading = null)));
}

// The address is the one to trust: the player may have gone Back while the solver was away.
function tryAgain() {
  absence?.end();
  absence = null;
  $("error").hidden = true;
  clearOutcome();
  inTurn(openAddress)();
  load().catch(complain);
}

// If the solver is away, says so again, since a dialog may now hide that.
export const repeatAbsence = () => absence && complain(absence.error);

// A refusal goes into the dialog that caused it, or else above the board.
/** @param {Error} error */
export function complain(error) {
  if (error.name === "AbortError") return;
  const isAway = error instanceof Unreachable, outcome = openDialog()?.querySelector(".outcome");
  const { remedies, readings } = error instanceof Refusal ? error : { remedies: [], readings: [] };
  const words = [sentence(error.message), ...remedies.map((name) => REMEDIES[name] ?? "")].join(" ");
  const again = () => (isAway ? [button(tryAgain, "Try again")] : []);
  outcome?.replaceChildren(element("p", "warning", words), choices(readings), ...again());
  openDialog()?.scrollTo(0, 0);
  if (outcome && !isAway) return;
  const action = isAway ? again() : [button(() => ($("error").hidden = true), "OK")];
  $("error").firstChild.replaceChildren(element("p", "warning", words), choices(readings));
  $("error").replaceChildren($("error").firstChild, ...action);
  $("error").hidden = false;
  if (!isAway || absence) return;
  let end = () => {};
  const mine = (absence = { error, ended: new Promise((resolve) => (end = () => resolve(null))), end: () => end() });
  comesBack().then(() => absence === mine && tryAgain());
}
