// The one home of the player's work: the address. So a reload keeps it, and Back finds what it replaced.

export const ENGLISH = { format: 1, board: ["##ooo##", "##ooo##", "ooooooo", "ooo.ooo", "ooooooo", "##ooo##", "##ooo##"], lattice: "square", goal: "d4" };
const RETRY_MS = 1000;
const MEMORY = `pegsol ${location.pathname.replace(/index\.html$/, "")}`;

// An entry of the history has a cause as its state: see `toAddress`.
/** @type {{ address: string, cause?: string | Watched, isNew: boolean }[]} */
let unwritten = [];
// Whether the history's current entry holds the work that is shown. If not, that entry must not be overwritten.
let isOurs = false;
let hasChanged = false;  // whether the player has changed anything since the page was loaded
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

/** @type {(address: string, watched?: Watched) => void} */
function remember(address, watched) {
  try {
    localStorage.setItem(MEMORY, JSON.stringify({ format: 1, address, watched }));
  } catch {
    // see `remembered`
  }
}

/** The history's current entry, as it will be once every change is written. */
const current = () => unwritten.at(-1) ?? { address: location.hash, cause: history.state };

/** The solution that the history's current entry is for, if any. @returns {Watched | undefined} */
export const watchedHere = () => (current().cause instanceof Object ? current().cause : undefined);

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

// Says that the work was read from the history's current entry. Merely opening a link replaces no remembered game.
/** @param {Work} work */
export function adopt(work) {
  isOurs = true;
  if (!location.hash) return;  // it stays bare, so a reload greets the player again
  const address = addressOf(work);
  if (hasChanged) remember(address, watchedHere());
  if (address !== location.hash) enter({ address, cause: history.state, isNew: false });
}

// `cause` names a change that would lose work, which therefore gets an entry of its own in the history.
// A run of changes in one menu shares an entry. A solution is the cause of the entry in which it is watched.
/** @type {(work: Work, cause?: string | Watched) => void} */
export function toAddress(work, cause) {
  if (!hasChanged) keepRemembered();
  hasChanged = true;
  const address = addressOf(work), watched = cause instanceof Object ? cause : undefined, last = current();
  remember(address, watched);
  if (isOurs && address === last.address && !watched && !watchedHere()) return;
  const sharesEntry = watchedHere() || (String(cause).startsWith("menu") && cause === last.cause);
  enter({ address, cause, isNew: !isOurs || Boolean(cause && !sharesEntry) });
  isOurs = true;
}

// The first change replaces the remembered game. So that game goes into the history, where Back finds it.
function keepRemembered() {
  const { address } = remembered(), here = current();
  if (!address || address === here.address || watchedHere()) return;
  enter({ address, isNew: !isOurs });
  if (isOurs && here.address) enter({ ...here, isNew: true });
  else isOurs = false;
}

/** @param {typeof unwritten[0]} entry */
function enter(entry) {
  const last = unwritten.at(-1);
  if (last && !entry.isNew) Object.assign(last, { address: entry.address, cause: entry.cause });
  else unwritten.push(entry);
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
