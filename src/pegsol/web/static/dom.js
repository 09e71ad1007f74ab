// Small parts of the page, and its words. Whatever they are given to show, they show as text.
import { abandon, jobs } from "./api.js";
import { drawBoard } from "./board.js";

const REMARK_MS = 5000;
const DOUBLE_MS = 400, DOUBLE_PIXELS = 10;  // between the two taps of a double one
const LABEL_ROOM = 0.5;  // above and to the left of a board, which a small picture does without
let remarkEnds = 0, passing = "", openedAt = 0;

/** @type {(id: string) => any} */
export const $ = (id) => document.getElementById(id);

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @type {(onclick: () => void, ...children: (Node | string)[]) => HTMLElement} */
export const button = (onclick, ...children) => Object.assign(element("button", "", ...children), { onclick, type: "button" });

// A button that is off can still hold the focus, which a disabled one would lose.
/** @type {(id: string, isOn: unknown) => void} */
export function enable(id, isOn) {
  $(id).ariaDisabled = String(!isOn);
}

/** @type {(view: View, label: string, onclick: () => void) => HTMLElement} */
export function pictureButton(view, label, onclick) {
  const small = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  small.classList.add("board");
  small.ariaHidden = "true";
  drawBoard(small, { ...view, labels: [], numbered: false, frame: [LABEL_ROOM, LABEL_ROOM, ...view.size.map((side) => side - LABEL_ROOM)] });
  return button(onclick, small, label);
}

// Fills a menu, and adds an entry for a value that it does not have.
/** @type {(id: string, entries: string[][], value: string, otherwise: string) => void} */
export function fillMenu(id, entries, value, otherwise) {
  const all = entries.some(([, each]) => each === value) ? entries : [[otherwise, value], ...entries];
  $(id).replaceChildren(...all.map(([label, each]) => new Option(label, each)));
  $(id).value = value;
}

// A passing word below the board. It never replaces the game's status.
/** @param {string} text */
export function remark(text) {
  clearTimeout(remarkEnds);
  passing = text;
  if (text) remarkEnds = setTimeout(remark, REMARK_MS, "");
  showJobs();
}

// Says what is in hand. A job whose channel is the name of a dialog shows in that dialog's heading.
export function showJobs() {
  const dialog = openDialog(), words = (/** @type {string} */ channel) => jobs.get(channel)?.words;
  const [elsewhere] = [...jobs.keys()].filter((channel) => channel !== dialog?.id).map(words).filter(Boolean).slice(-1);
  const say = (/** @type {Element} */ place, /** @type {string} */ text) => place.textContent === text || (place.textContent = text);
  say($("remark"), passing || elsewhere || "");
  $("busy").classList.toggle("waiting", jobs.size > 0);
  for (const each of document.querySelectorAll("dialog")) {
    say($(each.id).querySelector("h2"), words(each.id) || $(each.id).ariaLabel);
    $(each.id).querySelector(".busy").classList.toggle("waiting", jobs.has(each.id));
  }
}

export const openDialog = () => /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"));

// Takes away the refusal that the open dialog shows, if any.
export const clearOutcome = () => openDialog()?.querySelector(".outcome")?.replaceChildren();

/** @param {string} id */
export function showDialog(id) {
  openDialog()?.close();
  $(id).querySelector(".outcome").replaceChildren();
  $(id).showModal();
  openedAt = performance.now();
  $(id).scrollTo(0, 0);
  showJobs();
}

// Gives each dialog its heading, its ways to close, and a place for a refusal. Closing it abandons its job.
export function prepareDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    const outcome = Object.assign(element("div", "outcome"), { role: "alert" });
    const heading = Object.assign(element("h2", "", dialog.ariaLabel ?? ""), { ariaLive: "polite" });
    const busy = Object.assign(element("progress", "busy"), { ariaLabel: "Working" });
    dialog.prepend(element("div", "heading", heading, busy, button(() => dialog.close(), "Close")), outcome);
    dialog.addEventListener("close", () => dialog.open || abandon(dialog.id));
    dialog.onpointerdown = ({ target, clientX: x, clientY: y }) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      // The second tap of a double one must not close a dialog that the first has opened.
      const isOutside = target === dialog && (x < left || x > right || y < top || y > bottom);
      dialog.onclick = isOutside && performance.now() - openedAt > 2 * DOUBLE_MS ? () => dialog.close() : null;
    };
  }
}

// The second click of a double one may land on a control, or on the board, that has only just come there.
// That click is dropped, and so is any click on a control that is off.
export function guardClicks() {
  /** @type {Element | null} */
  let pressed = null, last = { timeStamp: -Infinity, clientX: 0, clientY: 0 };
  $("table").addEventListener("pointerdown", (/** @type {PointerEvent} */ event) => {
    const moved = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY);
    if (pressed && event.timeStamp - last.timeStamp < DOUBLE_MS && moved < DOUBLE_PIXELS) event.stopPropagation();
  }, { capture: true });
  addEventListener("click", (event) => {
    const control = /** @type {Element} */ (event.target).closest("button, label");
    const isStray = event.detail > 1 && control && control !== pressed;
    if (event.detail === 1) [pressed, last] = [control, event];
    if (!isStray && control?.ariaDisabled !== "true") return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
}

/** @type {(number: number, noun: string) => string} */
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

// The solver's messages are clauses. This gives one a full stop, and a capital unless it begins with a hole.
/** @param {string} clause */
export const sentence = (clause) => clause.replace(/^[a-z](?![\d-])/, (first) => first.toUpperCase()) + (/[.?!]$/.test(clause) ? "" : ".");
