// Asks the solver. A new question on a channel abandons the last, which stops its search.
import { send } from "./backend.js";

/** @type {Map<string, AbortController>} */
const channels = new Map();

/** It sends "change" when a question begins or ends. */
export const traffic = new EventTarget();
export const isWaiting = () => channels.size > 0;

export class Refusal extends Error {
  /** @param {{ error: string, readings?: Choice[] }} answer */
  constructor({ error, readings = [] }) {
    super(error);
    this.readings = readings;
  }
}

/** @param {string[]} names */
export function abandon(...names) {
  for (const name of names) channels.get(name)?.abort();
}

/** @type {(name: string, question: object, channel?: string) => Promise<any>} */
export async function ask(name, question, channel = name) {
  abandon(channel);
  const controller = new AbortController();
  channels.set(channel, controller);
  traffic.dispatchEvent(new Event("change"));
  try {
    const body = question instanceof Blob ? question : JSON.stringify(question);
    const { answer, refusal } = await send(name, body, controller.signal);
    controller.signal.throwIfAborted();
    if (refusal) throw new Refusal(refusal);
    return answer;
  } finally {
    if (channels.get(channel) === controller) channels.delete(channel);
    traffic.dispatchEvent(new Event("change"));
  }
}
