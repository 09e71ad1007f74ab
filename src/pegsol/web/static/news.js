// What a back end tells the page, apart from its answers.

/** The solver cannot be asked. The message says why, and what to do about that. */
export class Unreachable extends Error {}

/** This browser cannot run the solver, so nothing waits for it. */
export class Unsupported extends Error {}

// The page replaces these functions.
export const news = {
  // `share` runs from 0 to 1. `isMissing` says that a download failed.
  /** @type {(share: number, isMissing?: boolean) => void} */
  loading() {},
  // All of the site is now stored, for use offline.
  /** @type {(isNew: boolean) => void} */
  kept() {},
};
