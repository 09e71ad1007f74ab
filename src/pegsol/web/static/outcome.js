// The dialogs at the end of a game: a win, with its par, and a loss, with its proof and what can be done instead.
import { ask } from "./api.js";
import { $, button, counted, element, forPlayers, showDialog, showWork } from "./dom.js";
import { begin, beside, game, inTurn, openOnto, position, work } from "./game.js";
import { JUMPS, withGoal } from "./rules.js";
import { watch } from "./watching.js";

const CONFETTI = 36;

/** A move is a run of jumps by one peg. @param {string[]} played */
export const movesOf = (played) => played.filter((jump, i) => jump.split("-")[0] !== played[i - 1]?.split("-")[1]).length;

export const celebrate = beside(async () => {
  const moves = movesOf(work.played);
  $("score").textContent = counted(moves, "move");
  $("par").textContent = "Working out par…";
  showDialog("won");
  throwConfetti();
  const { status, steps } = await ask("solve", { ...work.start, kind: "shortest" }, "par"), par = steps.length;
  if (status === "solved") $("par").textContent = moves <= par ? "That is par: it cannot be done in fewer." : `Par is ${par}, so you are ${moves - par} over.`;
  else $("par").textContent = par && par < moves ? `It can be done in ${par} or fewer.` : "The solver found no shorter way.";
  if (moves > par && par) $("par").append(" A run of jumps by one peg is one move.");
});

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

/** @param {{ exhibits: { svg: string, text: string }[], explanation: string } | null} proof */
export async function showWhy(proof) {
  const countsPegs = !String(work.start.goal).startsWith("reach");
  $("advice").replaceChildren();
  if (countsPegs) showAdvice(await ask("advise", game()));  // before the dialog opens, so that nothing in it moves
  $("reason").textContent = proof ? forPlayers(proof.explanation).replace(/at the start/g, work.played.length ? "now" : "$&") : "There was no time to find a win, or a proof that there is none.";
  const pictures = proof?.exhibits.map(({ svg, text }) => Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: text }));
  $("proof").replaceChildren(...(pictures ?? []));
  $("proof").hidden = !pictures?.length;
  showDialog("lost");
  if (!proof) showWork("lost", "What you can do instead");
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
  option.addEventListener("click", () => showWork("solutions", "Searching…"));
  option.onclick = beside(async () => {
    const { status, steps, proof } = await ask("solve", { ...game(), kind: option.dataset.kind });
    if (!$("solutions").open) return;
    if (proof) return showWhy(proof);
    if (!steps.length) throw new Error("there was no time to find a solution");
    watch(steps, status === "unknown" ? "The best solution found in time" : "");
  });
}
