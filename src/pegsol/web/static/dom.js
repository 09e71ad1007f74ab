// Small parts of the page, and its words. Whatever they are given to show, they show as text.
import { drawBoard } from "./board.js";

const REMARK_MS = 5000;
const DOUBLE_MS = 400, DOUBLE_PIXELS = 10;  // between the two taps of a double one
const LABEL_ROOM = 0.5;  // above and to the left of a board, which a small picture does without
const FOR_PROGRAMMERS = /--[a-z]|`|legend|bytes|JSON|PDDL|[{}]|give it as/i;
let remarkEnds = 0;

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

// A passing word over the board. It never replaces the game's status.
/** @param {string} text */
export function remark(text, stays = false) {
  clearTimeout(remarkEnds);
  $("remark").textContent = text;
  if (!stays) remarkEnds = setTimeout(() => ($("remark").textContent = ""), REMARK_MS);
}

export const openDialog = () => /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"));

/** @param {string} id */
export function showDialog(id) {
  openDialog()?.close();
  showWork(id, "");
  $(id).showModal();
  $(id).scrollTo(0, 0);
}

// Says in a dialog's heading what it is waiting for, and clears its last refusal.
/** @type {(id: string, text: string) => void} */
export function showWork(id, text) {
  $(id).querySelector(".outcome").replaceChildren();
  $(id).querySelector("h2").textContent = text || $(id).ariaLabel;
}

// Gives each dialog its heading, its ways to close, and a place for a refusal.
export function prepareDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    const outcome = Object.assign(element("div", "outcome"), { role: "alert" });
    dialog.prepend(element("div", "heading", Object.assign(element("h2", "", dialog.ariaLabel ?? ""), { ariaLive: "polite" }), button(() => dialog.close(), "Close")), outcome);
    dialog.onpointerdown = ({ target, clientX: x, clientY: y }) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      dialog.onclick = target === dialog && (x < left || x > right || y < top || y > bottom) ? () => dialog.close() : null;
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

// The library's messages also serve its command line. This leaves out each clause that only a programmer can use.
/** @param {string} message */
export function forPlayers(message, otherwise = "") {
  const clauses = message.replace(/Read with --legend=.*?: (?=['"]|blank)/, "In this reading, ").split(/(?<=[.:]) /);
  const kept = clauses.filter((clause) => !FOR_PROGRAMMERS.test(clause)).join(" ").replace(/lattice/g, "grid");
  if (!kept || /JSON/.test(clauses[0])) return otherwise;
  return kept.replace(/^[a-z](?![\d-])/, (first) => first.toUpperCase()).replace(/:$|(?<![.?!:])$/, ".");
}
