// The one home of the player's work: the address. So a reload keeps it, and Back finds what it replaced.

export const ENGLISH = { format: 1, board: ["##ooo##", "##ooo##", "ooooooo", "ooo.ooo", "ooooooo", "##ooo##", "##ooo##"], lattice: "square", goal: "d4" };
export const WATCHING = "watching";  // the cause of the entry that a solution adds, so that Back closes it
const RETRY_MS = 1000;
const MEMORY = `pegsol ${location.pathname.replace(/index\.html$/, "")}`;

/** @type {{ address: string, cause?: string, isNew: boolean }[]} */
let unwritten = [];
// Whether the history's current entry holds the work that is shown. If not, that entry must not be overwritten.
let isOurs = false;
let retry = 0;

/** A jump as `played` and `undone` hold it. @param {Pick<Jump, "from" | "to">} jump */
export const nameOf = ({ from, to }) => `${from}-${to}`;

// The browser also keeps the last address, so that a closed tab can be taken up again, and with it any solution
// that is being watched. A browser may refuse to keep anything, and the address then still holds the game.
/** @returns {{ address?: string, watched?: Watched }} */
export function remembered() {
  try {
    const record = JSON.parse(localStorage.getItem(MEMORY) ?? "{}");
    return record.format === 1 ? record : { address: localStorage.getItem(location.pathname) ?? undefined };  // as 1.2 kept it
  } catch {
    return {};
  }
}

/** @type {(work: Work, watched?: Watched) => void} */
export function remember(work, watched) {
  try {
    localStorage.setItem(MEMORY, JSON.stringify({ format: 1, address: addressOf(work), watched }));
  } catch {
    // see `remembered`
  }
}

/** The solution that was being watched at this address, if this is a reload. */
export function watchedHere() {
  const { address, watched } = remembered();
  return history.state === WATCHING && address === location.hash ? watched : undefined;
}

/** @returns {Work} */
export function fromAddress() {
  [unwritten, isOurs] = [[], false];
  const saved = location.hash ? JSON.parse(decodeURIComponent(location.hash.slice(1))) : ENGLISH;
  const { played = [], undone = [], reading, drawing, follows, ...start } = saved;
  // An address of release 1 may hold doubts about its reading. They are shown with the notes.
  const notes = reading && [...reading.notes ?? [], ...(reading.doubts ?? []).map((/** @type {{ text: string }} */ { text }) => text)];
  return { start, played: [played].flat(), undone: [undone].flat(), reading: notes && { notes }, drawing, follows };
}

/** @param {Work} work */
export function addressOf({ start, played, undone, reading, drawing, follows }) {
  const saved = { ...start, played, undone: undone.length ? undone : undefined, reading, drawing, follows };
  return `#${encodeURIComponent(JSON.stringify(saved))}`;
}

// `cause` names a change that would lose work, which therefore gets an entry of its own in the history.
// A run of changes in one menu shares an entry. The cause "address" says that the work came from this entry.
/** @type {(work: Work, cause?: string) => void} */
export function toAddress(work, cause) {
  const address = addressOf(work), last = unwritten.at(-1), lastCause = last ? last.cause : history.state;
  const isBare = cause === "address" && !location.hash;  // so a reload greets the player again
  if (cause === "address") [isOurs, cause] = [true, undefined];
  if (isBare) return;
  if (cause !== WATCHING) remember(work);
  if (isOurs && address === (last?.address ?? location.hash) && cause !== WATCHING && lastCause !== WATCHING) return;
  const sharesEntry = lastCause === WATCHING || (cause?.startsWith("menu") && cause === lastCause);
  const isNew = !isOurs || Boolean(cause && !sharesEntry);
  if (last && !isNew) Object.assign(last, { address, cause });
  else unwritten.push({ address, cause, isNew });
  isOurs = true;
  write();
}

// After many changes in a few seconds, Safari throws and Chromium does nothing. Both allow more a little later.
function write() {
  clearTimeout(retry);
  for (let next; (next = unwritten[0]); unwritten.shift()) {
    try {
      history[next.isNew ? "pushState" : "replaceState"](next.cause, "", next.address);
      if (location.href === new URL(next.address, location.href).href) continue;
    } catch {
      // it is tried again below
    }
    retry = setTimeout(write, RETRY_MS);
    return;
  }
}
