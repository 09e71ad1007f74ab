// The state of the page. `work` is all that the player has made, and `open` is the one way to change it.
import { abandon, ask, Refusal } from "./api.js";
import { comesBack, isReady } from "./backend.js";
import { $, element, forPlayers, openDialog, pictureButton, remark, showWork } from "./dom.js";
import { Unreachable } from "./news.js";
import { sketch } from "./sketch.js";
import { ENGLISH, fromAddress, toAddress } from "./work.js";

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

let queue = Promise.resolve(), isAwaitingSolver = false;

/** The game so far, as the solver takes it. */
export const game = () => ({ ...work.start, played: work.played });

// Changes take turns, so that a quick player loses no click.
/** @type {(change: (...given: any[]) => unknown) => (...given: any[]) => Promise<void>} */
export const inTurn = (change) => (/** @type {unknown[]} */ ...given) => (queue = queue.then(() => change(...given)).then(() => {}, complain));

// A search runs beside the changes. It waits for the solver, and for the solver's account of the game.
/** @type {(search: (...given: any[]) => unknown) => (...given: any[]) => void} */
export const beside = (search) => (/** @type {unknown[]} */ ...given) => {
  Promise.resolve(named.length || load()).then(() => queue).then(() => search(...given)).catch(complain);
};

// Shows one of the three sets of controls. It stops every search, since those were about what was shown before.
/** @param {"playing" | "watching" | "drawing"} name */
export function setMode(name) {
  abandon("solve", "advise", "hints", "check", "generate", "par", "image");
  mode?.leave?.();
  mode = modes[name];
  for (const id of Object.keys(modes)) $(id).hidden = id !== name;
  remark("");
}

// The work changes only if the new one can be read. `toAddress` explains the cause; with null, the address stays.
/** @type {(next: Work, cause?: string | null) => Promise<void>} */
export async function open(next, cause) {
  const isDrawn = work?.drawing && next.drawing && next.start === work.start;  // so it needs no solver
  const maySketch = !isReady() && (cause === "address" || cause === null || next.start === work.start);
  if (!isDrawn) position = (maySketch && sketch(next)) || await ask("position", { ...next.start, played: next.played });
  const isNew = next.start !== work?.start;
  const reading = next.reading ?? (isNew && position.reading.notes.length ? position.reading : undefined);
  work = { ...next, start: position.start, reading };
  if (cause !== null) toAddress(work, cause);
  if (!position.isSketch || !isAwaitingSolver) $("error").hidden = true;
  setMode(work.drawing ? "drawing" : "playing");
  for (const watcher of [mode.show, ...watchers]) watcher?.();
}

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
  pictureButton(view, forPlayers(label).slice(0, -1), inTurn(() => begin(start, "reading")))
)));

// An address that cannot be read is left as it is, so that Back still gets past it.
export async function openAddress() {
  try {
    await open(fromAddress(), "address");
  } catch (error) {
    if (error instanceof Unreachable) throw error;
    await open({ start: ENGLISH, played: [], undone: [] }, null);
    throw new Error("this link holds no puzzle that can be read. Its end may have been cut off", { cause: error });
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
export function tryAgain() {
  isAwaitingSolver = false;
  beside(inTurn(openAddress))();
}

// A refusal goes into the dialog that caused it, or else above the board.
/** @param {Error} error */
export function complain(error) {
  if (error.name === "AbortError") return;
  const isAway = error instanceof Unreachable, outcome = !isAway && openDialog()?.querySelector(".outcome");
  if (outcome) showWork(outcome.parentElement?.id ?? "", "");
  const message = element("p", "warning", forPlayers(error.message, "This could not be read as a board."));
  (outcome || $("error").firstChild).replaceChildren(message, choices(error instanceof Refusal ? error.readings : []));
  if (outcome) return void openDialog()?.scrollTo(0, 0);
  openDialog()?.close();
  $("error").hidden = false;
  $("again").hidden = !isAway;
  $("close-error").hidden = isAway;
  if (isAway && !isAwaitingSolver) comesBack().then(() => isAwaitingSolver && tryAgain());
  isAwaitingSolver ||= isAway;
}
