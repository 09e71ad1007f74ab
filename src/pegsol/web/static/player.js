// Plays a solution forwards and backwards. A step that clears a block can be opened into its moves.
import { drawBoard } from "./board.js";

const PAUSE_MS = 1200;

export class Player {
  at = 0;  // an index into `stops`
  timer = 0;

  /**
   * @param {Element} svg
   * @param {Element} panel
   * @param {View} view
   * @param {Step[]} steps
   */
  constructor(svg, panel, view, steps) {
    this.svg = svg;
    this.panel = panel;
    this.view = view;
    this.steps = steps;
    this.opened = new Set(steps);
    const row = Object.assign(document.createElement("div"), { className: "row centred" });
    /** @type {(textContent: string, onclick: () => void) => HTMLButtonElement} */
    const button = (textContent, onclick) => row.appendChild(Object.assign(document.createElement("button"), { textContent, onclick }));
    this.backward = [button("Start", () => this.seek(0)), button("Back", () => this.seek(this.at - 1))];
    this.toggle = button("Play", () => (this.timer ? this.seek(this.at) : this.play()));
    this.forward = [button("Next", () => this.seek(this.at + 1)), button("End", () => this.seek(Infinity))];
    this.forward[0].className = "main";
    this.opener = button("", () => this.openOrClose());
    this.opener.hidden = !steps.some((step) => step.clears.length);
    this.caption = Object.assign(document.createElement("p"), { className: "centred caption", ariaLive: "polite" });
    this.slider = Object.assign(document.createElement("input"), { type: "range", ariaLabel: "Place in the solution" });
    this.slider.oninput = () => this.seek(Number(this.slider.value));
    const key = Object.assign(document.createElement("p"), { className: "centred faint", hidden: this.opener.hidden });
    key.textContent = "Orange: the block to clear. Green squares: its catalyst, which is borrowed and put back.";
    addEventListener("keydown", this.keys);
    panel.replaceChildren(this.caption, this.slider, row, key);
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
    if (by && !event.altKey && !document.activeElement?.matches("input, textarea, select")) this.seek(this.at + by);
  };

  /** @param {number} at */
  seek(at) {
    clearInterval(this.timer);
    this.timer = 0;
    this.at = Math.max(0, Math.min(this.stops.length, at));
    this.show();
  }

  play() {
    if (this.at === this.stops.length) this.at = 0;
    this.timer = setInterval(() => (++this.at < this.stops.length ? this.show() : this.seek(this.at)), PAUSE_MS);
    this.show();
  }

  openOrClose() {
    const { step } = this.stops[this.at];
    if (!this.opened.delete(step)) this.opened.add(step);
    this.seek(this.stops.findIndex((stop) => stop.step === step));
  }

  show() {
    let { pegs, keep } = this.view;
    for (const jump of this.played) {
      pegs = [...pegs.filter((hole) => hole !== jump.from && hole !== jump.over), jump.to];
      if (keep === jump.from) keep = jump.to;
    }
    const { step, move } = this.stops[this.at] ?? {}, focused = document.activeElement;
    const marks = move && { arrows: [...move.jumps].reverse(), classes: { [move.jumps[0].from]: "chosen" } };
    drawBoard(this.svg, { ...this.view, pegs, keep }, { step, ...marks });
    const words = step && [step.title, step.likeness, step.clears.length && move?.title].filter(Boolean).join(": ");
    this.caption.textContent = words || `${pegs.length} peg${pegs.length === 1 ? "" : "s"} left`;
    this.slider.max = String(this.stops.length);
    this.slider.value = String(this.at);
    this.toggle.textContent = this.timer ? "Pause" : "Play";
    this.opener.textContent = step?.clears.length && move ? "Hide the jumps" : "Show the jumps";
    this.opener.disabled = !step?.clears.length;
    for (const button of this.backward) button.disabled = this.at === 0;
    for (const button of this.forward) button.disabled = !step;
    if (focused?.matches(":disabled")) this.slider.focus();
  }

  close() {
    clearInterval(this.timer);
    removeEventListener("keydown", this.keys);
    this.panel.replaceChildren();
  }
}
