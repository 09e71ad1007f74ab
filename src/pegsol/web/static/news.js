// What a back end tells the page, apart from its answers.

/** The solver cannot be asked. The message says what to do about that. */
export class Unreachable extends Error {}

export const news = {
  // The page replaces this. `share` runs from 0 to 1. `isMissing` says that a download failed.
  /** @type {(share: number, isMissing?: boolean) => void} */
  loading() {},
};
