// What the page says around the board. It only shows what it is given, and all of that as text.
import { Refusal } from "./api.js";
import { drawBoard } from "./board.js";

export const LATTICES = [["Square", "square"], ["With diagonals", "diagonal"], ["Triangular", "triangular"], ["Triangular, mirrored", "mirrored-triangular"]];

/** @type {(id: string) => any} */
export const $ = (id) => document.getElementById(id);

/** @param {string} text */
export function say(text) {
  $("status").textContent = text;
}

/** @type {(number: number, noun: string) => string} */
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string} text */
export const sentence = (text) => text.replace(/^[a-z](?![\d-])/, (first) => first.toUpperCase()).replace(/(?<![.?])$/, ".");

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @type {(onclick: () => void, ...children: (Node | string)[]) => HTMLElement} */
const button = (onclick, ...children) => Object.assign(element("button", "", ...children), { onclick });

/** @type {(readings: Choice[], choose: (start: Start) => void) => HTMLElement} */
function choices(readings, choose) {
  return element("div", "row centred readings", ...readings.map(({ label, start, view }) => {
    const small = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    small.classList.add("board");
    small.ariaHidden = "true";
    drawBoard(small, { ...view, labels: [] });
    return button(() => choose(start), small, label);
  }));
}

/** @type {(error: Error | null, choose: (start: Start) => void) => void} */
export function showError(error, choose) {
  $("error").hidden = !error;
  $("error").replaceChildren(element("pre", "", error?.message ?? ""), choices(error instanceof Refusal ? error.readings : [], choose));
  if (error) $("error").scrollIntoView({ block: "nearest" });
}

/** @type {(reading: Reading | undefined, choose: (start: Start) => void) => void} */
export function showReading(reading, choose) {
  $("notes").hidden = !reading;
  $("notes").replaceChildren(...(reading ? [
    ...reading.doubts.flatMap(({ text, readings }) => [element("p", "warning", sentence(`Warning: ${text}`)), choices(readings, choose)]),
    element("p", "faint", reading.notes.join(" ")),
  ] : []));
}

/**
 * @param {Advice} advice
 * @param {View} view
 * @param {{ finish: (hole: string) => void, restart: (settings: Partial<Start>) => void, watch: (steps: Step[]) => void }} take
 */
export function showAdvice({ finishes, vacancies, lattices, other_game: game, best }, view, take) {
  /** @type {(found: Options, lead: string, noun: string, choose: (hole: string) => void) => HTMLElement[]} */
  const offer = (found, lead, noun, choose) => (found ? [
    element("p", "", found.won.length ? lead : found.undecided.length ? "" : `No other ${noun} works.`),
    element("div", `row centred ${noun}`, ...found.won.map((hole) => button(() => choose(hole), view.names[hole]))),
    element("p", "faint", found.undecided.length ? `There was no time to decide ${found.undecided.map((hole) => view.names[hole]).join(", ")}.` : ""),
  ] : []);
  const finish = `The best finish${best.status === "solved" ? "" : " found"} leaves ${counted(best.pegs_left, "peg")}. `;
  $("advice").replaceChildren(
    ...offer(finishes, "The last peg can end in:", "finish", take.finish),
    ...offer(vacancies, "This goal can be reached if you start by emptying:", "vacancy", (vacancy) => take.restart({ vacancy })),
    ...(game ? [element("p", "game", button(() => take.restart(game), `Start from ${view.names[game.vacancy]} and end in ${view.names[game.goal]}`))] : []),
    ...(lattices.length ? [element("p", "", "If your game has other jumps, it can be won with these:")] : []),
    element("div", "row centred lattice", ...LATTICES.filter(([, each]) => lattices.includes(each)).map(([label, lattice]) => button(() => take.restart({ lattice }), label))),
    element("p", "", finish, ...(best.steps.length ? [button(() => take.watch(best.steps), "Watch it")] : [])),
  );
}

// Fills a menu, and adds an entry for a value that it does not have.
/** @type {(id: string, entries: string[][], value: string, otherwise: string) => void} */
export function fillMenu(id, entries, value, otherwise) {
  const all = entries.some(([, each]) => each === value) ? entries : [[otherwise, value], ...entries];
  $(id).replaceChildren(...all.map(([label, each]) => new Option(label, each)));
  $(id).value = value;
}

// Runs a change of the page. If that takes away what had the focus, `heir` selects what gets it.
/** @type {(change: () => void, heir: string) => void} */
export function keepingFocus(change, heir) {
  const focused = document.activeElement;
  change();
  const isGone = !focused?.isConnected || focused.matches(":disabled") || focused.closest("[hidden]");
  const next = /** @type {HTMLElement | null} */ (document.querySelector(heir));
  if (isGone && !$("board").contains(document.activeElement)) next?.focus({ preventScroll: true });
}
