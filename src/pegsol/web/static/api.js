// The one place that knows what work is in hand. A *job* lasts from a tap until its answer has been shown.
// A new job on a channel abandons the last, which stops its search.
import { send } from "./backend.js";

/** @type {Map<string, { controller: AbortController, words: string }>} */
export const jobs = new Map();  // by their channels. `words` say what a job is doing

/** It sends "change" when a job begins, ends, or has other words. */
export const traffic = new EventTarget();

export class Refusal extends Error {
  /** @param {Refused} refused */
  constructor({ error, remedies = [], readings = [] }) {
    super(error);
    this.remedies = remedies;
    this.readings = readings;
  }
}

/** @param {string[]} channels */
export function abandon(...channels) {
  for (const channel of channels) {
    jobs.get(channel)?.controller.abort();
    jobs.delete(channel);
  }
  traffic.dispatchEvent(new Event("change"));
}

// `run` is given a function with which it says what it is doing.
/** @type {(channel: string, run: (signal: AbortSignal, say: (words: string) => void) => Promise<unknown>) => Promise<void>} */
export async function job(channel, run) {
  abandon(channel);
  const controller = new AbortController(), entry = { controller, words: "" };
  jobs.set(channel, entry);
  try {
    await run(controller.signal, (words) => {
      entry.words = words;
      traffic.dispatchEvent(new Event("change"));
    });
  } finally {
    if (!controller.signal.aborted) abandon(channel);
  }
}

/** @type {(name: string, question: object, signal?: AbortSignal) => Promise<any>} */
export async function ask(name, question, signal = new AbortController().signal) {
  const { answer, refusal } = await send(name, question instanceof Blob ? question : JSON.stringify(question), signal);
  signal.throwIfAborted();
  if (refusal) throw new Refusal(refusal);
  return answer;
}
