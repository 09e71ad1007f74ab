// The one home of the player's work: the address. So a reload keeps it, and Back finds what it replaced.

export const ENGLISH = { format: 1, board: ["##ooo##", "##ooo##", "ooooooo", "ooo.ooo", "ooooooo", "##ooo##", "##ooo##"], lattice: "square", goal: "d4" };

/** @returns {Work} */
export function fromAddress() {
  const saved = location.hash ? JSON.parse(decodeURIComponent(location.hash.slice(1))) : ENGLISH;
  const { played = [], undone = [], reading, drawing, ...start } = saved;
  return { start, played: [played].flat(), undone: [undone].flat(), reading, drawing };
}

// `cause` names a change that would lose work, which therefore gets a step of its own in the history.
// A run of them with one cause, as from the arrow keys in a menu, is one step.
/** @type {(work: Work, cause?: string) => void} */
export function toAddress({ start, played, undone, reading, drawing }, cause) {
  const saved = { ...start, played, undone: undone.length ? undone : undefined, reading, drawing };
  const address = `#${encodeURIComponent(JSON.stringify(saved))}`;
  if (address === location.hash) return;
  const isRun = cause?.startsWith("menu") && cause === history.state;
  history[cause && !isRun ? "pushState" : "replaceState"](cause, "", address);
}
