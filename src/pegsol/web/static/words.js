// Words for players.

const FOR_PROGRAMMERS = /--[a-z]|`|legend|bytes|JSON|PDDL|[{}]|give it as/i;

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
