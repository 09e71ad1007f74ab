// Plays a solution forwards and backwards. A step that clears a block can be opened into its moves.
import { drawBoard } from "./board.js";

const PAUSE_MS = 1500;
const KEY = "Clear the orange pegs. Green squares are borrowed and put back.";

export class Player {
  at = 0;  // an index into `stops`
  timer = 0;
  /** @type {Motion | undefined} */
  motion;

  /**
   * @param {Element} svg
   * @param {Element} panel
   * @param {View} view
   * @param {Step[]} steps
   * @param {(jumps: number) => void} moved  is told how many jumps have been played, whenever that is shown
   */
  constructor(svg, panel, view, steps, moved = () => {}) {
    this.moved = moved;
    this.svg = svg;
    this.panel = panel;
    this.view = view;
    this.steps = steps;
    this.opened = new Set(steps);
    const row = Object.assign(document.createElement("div"), { className: "row" });
    /** @type {(textContent: string, onclick: () => void) => HTMLButtonElement} */
    const button = (textContent, onclick) => row.appendChild(Object.assign(document.createElement("button"), { textContent, onclick }));
    this.backward = [button("Start", () => this.seek(0)), button("Back", () => this.seek(this.at - 1))];
    const next = Object.assign(button("Next", () => this.seek(this.at + 1)), { className: "main" });
    this.toggle = button("Play", () => (this.timer ? this.seek(this.at) : this.play()));
    this.forward = [next, button("End", () => this.seek(Infinity))];
    this.opener = Object.assign(button("", () => this.openOrClose()), { hidden: !steps.some((step) => step.clears.length) });
    this.slider = Object.assign(document.createElement("input"), { type: "range", ariaLabel: "Place in the solution" });
    this.slider.oninput = () => this.seek(Number(this.slider.value));
    this.key = Object.assign(document.createElement("span"), { className: "faint" });
    this.caption = Object.assign(document.createElement("span"), { className: "caption", ariaLive: "polite" });
    const words = Object.assign(document.createElement("p"), { className: "words" });
    const place = Object.assign(document.createElement("div"), { className: "row" });
    words.append(this.caption, this.key);
    place.append(this.slider, this.opener);
    addEventListener("keydown", this.keys);
    panel.replaceChildren(words, place, row);
    this.show();
  }

  // Where Next pauses: before each move of an open step, and before the whole of a closed one.
  /** @returns {{ step: Step, move?: Move, jumps: Jump[] }[]} */
  get stops() {
    return this.steps.flatMap((step) => (this.opened.has(step)
      ? step.moves.map((move) => ({ step, move, jumps: move.jumps }))
      : [{ step, jumps: step.moves.flatMap((move) => move.jumps) }]));
  }

  get played() {
    return this.stops.slice(0, this.at).flatMap((stop) => stop.jumps);
  }

  /** @param {KeyboardEvent} event */
  keys = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && !event.altKey && !document.activeElement?.matches("input, dialog *")) this.seek(this.at + by);
  };

  /** @param {number} at */
  seek(at) {
    clearInterval(this.timer);
    this.timer = 0;
    this.moveTo(Math.max(0, Math.min(this.stops.length, at)));
  }

  /** @param {number} count  of jumps */
  seekJump(count) {
    while (this.played.length < count && this.at < this.stops.length) this.at++;
    this.show();
  }

  /** @param {number} at */
  moveTo(at) {
    const made = at === this.at + 1 && this.stops[this.at].move;
    this.motion = made ? { jumps: made.jumps, began: performance.now() } : undefined;
    this.at = at;
    this.show();
  }

  play() {
    if (this.at === this.stops.length) this.at = 0;
    this.timer = setInterval(() => (this.at + 1 < this.stops.length ? this.moveTo(this.at + 1) : this.seek(Infinity)), PAUSE_MS);
    this.show();
  }

  openOrClose() {
    const { step } = this.stops[this.at] ?? {};
    if (!step?.clears.length) return;
    if (!this.opened.delete(step)) this.opened.add(step);
    this.seek(this.stops.findIndex((stop) => stop.step === step));
  }

  show() {
    let { pegs, keep } = this.view;
    for (const jump of this.played) {
      pegs = [...pegs.filter((hole) => hole !== jump.from && hole !== jump.over), jump.to];
      if (keep === jump.from) keep = jump.to;
    }
    const { step, move } = this.stops[this.at] ?? {};
    const marks = move && { arrows: [...move.jumps].reverse(), classes: { [move.jumps[0].from]: "chosen" } };
    drawBoard(this.svg, { ...this.view, pegs, keep }, { step, motion: this.motion, ...marks });
    const words = step && [step.title, step.clears.length && move?.title].filter(Boolean).join(": ");
    this.caption.textContent = words || `${pegs.length} peg${pegs.length === 1 ? "" : "s"} left`;
    this.key.textContent = step?.likeness ? `This is ${step.likeness}.` : step?.clears.length ? KEY : "";
    this.moved(this.played.length);
    this.slider.max = String(this.stops.length);
    this.slider.value = String(this.at);
    this.toggle.textContent = this.timer ? "Pause" : "Play";
    this.opener.textContent = step?.clears.length && move ? "Hide the jumps" : "Show the jumps";
    this.opener.ariaDisabled = String(!step?.clears.length);
    for (const button of this.backward) button.ariaDisabled = String(this.at === 0);
    for (const button of this.forward) button.ariaDisabled = String(!step);
  }

  close() {
    clearInterval(this.timer);
    removeEventListener("keydown", this.keys);
    this.panel.replaceChildren();
  }
}
