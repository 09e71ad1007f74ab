// The dialogs at the end of a game: a win, with its par, and a loss, with its proof and what can be done instead.
import { $, button, counted, element, showDialog } from "./dom.js";
import { begin, beside, game, inTurn, openOnto, position, work } from "./game.js";
import { JUMPS, withGoal } from "./rules.js";
import { watch } from "./watching.js";

const CONFETTI = 36;

/** A move is a run of jumps by one peg. @param {string[]} played */
export const movesOf = (played) => played.filter((jump, i) => jump.split("-")[0] !== played[i - 1]?.split("-")[1]).length;

export function celebrate() {
  $("score").textContent = counted(movesOf(work.played), "move");
  showDialog("won");
  throwConfetti();
  showPar();
}

// Par goes both in the dialog and after the status, which stays when the dialog is closed.
export function showPar() {
  $("par").textContent = position.view.keep ? "" : "Working out par…";
  if (position.view.keep) return;  // the solver cannot find the fewest moves with a kept peg
  beside("par", "", async (ask) => {
    const { status, steps: { length: par } } = await ask("solve", { ...work.start, kind: "shortest" }), moves = movesOf(work.played);
    let words = par && par < moves ? `It can be done in ${par} or fewer.` : "The solver found no shorter way.";
    if (status === "solved") words = moves <= par ? "That is par: it cannot be done in fewer." : `Par is ${par}, so you are ${moves - par} over.`;
    $("par").textContent = moves > par && par ? `${words} A run of jumps by one peg is one move.` : words;
    $("status").append(element("span", "faint", ` ${words}`));
  });
}

function throwConfetti() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  $("confetti").replaceChildren(...Array.from({ length: CONFETTI }, (_, i) => {
    const piece = element("i", "");
    Object.assign(piece.style, { left: `${100 * Math.random()}%`, background: `var(--${["peg", "block", "good", "accent"][i % 4]})` });
    const timing = { duration: 1200 + 1200 * Math.random(), delay: 500 * Math.random(), easing: "ease-in" };
    piece.animate({ transform: ["none", `translate(${20 * Math.random() - 10}vw, 105vh)`] }, timing);
    return piece;
  }));
}

/** @type {(ask: Ask, proof: { exhibits: { svg: string, text: string }[], explanation: string } | null) => Promise<void>} */
export async function showWhy(ask, proof) {
  const countsPegs = !String(work.start.goal).startsWith("reach");
  $("advice").replaceChildren();
  if (countsPegs) showAdvice(await ask("advise", game()));  // before the dialog opens, so that nothing in it moves
  $("reason").textContent = proof ? `${work.played.length ? "Take this position as the start. " : ""}${proof.explanation}` : "There was no time to find a win, or a proof that there is none.";
  const pictures = proof?.exhibits.map(({ svg, text }) => Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: text }));
  $("proof").replaceChildren(...(pictures ?? []));
  $("proof").hidden = !pictures?.length;
  $("lost").ariaLabel = proof ? "Why this cannot be won" : "What you can do instead";
  showDialog("lost");
}

/** @param {Advice} advice */
function showAdvice({ finishes, vacancies, additions, removals, lattices, other_game: other, best }) {
  const { names } = position.view;
  const restart = (/** @type {Partial<Start>} */ settings) => inTurn(() => begin({ ...work.start, ...settings }, "advice"));
  /** @type {(found: Options, lead: string, kind: string, take: (hole: string) => () => void) => HTMLElement[]} */
  const offer = (found, lead, kind, take) => (found?.won.length
    ? [element("p", "", lead), element("div", `row holes ${kind}`, ...found.won.map((hole) => button(take(hole), names[hole])))]
    : []);
  const { pegs } = position.view;
  const withPegs = (/** @type {string[]} */ holes) => inTurn(() => begin({ ...position.now, pegs_at: holes }, "advice"));
  const otherJumps = JUMPS.filter(([, each]) => lattices.includes(each)).map(([label, lattice]) => button(restart({ lattice }), label));
  $("advice").replaceChildren(
    ...offer(finishes, "The last peg can end in:", "finish", (goal) => inTurn(() => openOnto(withGoal(goal), "advice"))),
    ...offer(vacancies, "This goal can be reached if you start by emptying:", "vacancy", (vacancy) => restart({ vacancy })),
    ...(other ? [element("div", "row", button(restart(other), `Start from ${names[other.vacancy]} and end in ${names[other.goal]}`))] : []),
    ...offer(additions, "It can be won with one more peg, in:", "addition", (hole) => withPegs([...pegs, hole])),
    ...offer(removals, "It can be won without the peg in:", "removal", (hole) => withPegs(pegs.filter((peg) => peg !== hole))),
    ...(lattices.length ? [element("p", "", "It can be won if pegs jump:"), element("div", "row lattice", ...otherJumps)] : []),
    element("p", "", `The best finish${best.status === "solved" ? "" : " found"} leaves ${counted(best.pegs_left, "peg")}. `),
    ...(best.steps.length ? [element("div", "row", button(inTurn(() => watch(best.steps)), "Watch it"))] : []),
  );
}

for (const option of $("solutions").querySelectorAll("[data-kind]")) {
  option.onclick = () => beside("solutions", "Searching…", async (ask) => {
    const { status, steps, proof } = await ask("solve", { ...game(), kind: option.dataset.kind });
    if (proof) return showWhy(ask, proof);
    if (!steps.length) throw new Error("there was no time to find a solution");
    return watch(steps, status === "unknown" ? "The best solution found in time" : "");
  });
}
