// Takes the place of static/backend.js: the questions go to a Web Worker, and not to a server.
// The worker answers one at a time, so a new question stops the search in hand, which starts again afterwards.
import { news, Unreachable } from "./news.js";

const OFFLINE_AFTER_MS = 2000;  // from the first answer, so that keeping the site never slows the first solution

/** @type {Worker | null} */
let worker = null;
let isLoaded = false, lastTicket = "", keeping = 0;
/** @type {Map<string, { resolve: (reply: object) => void, reject: (error: Error) => void }>} */
const awaited = new Map();  // by their tickets
/** @type {Promise<unknown>[]} */
const asking = [];  // the newest last

export const isReady = () => isLoaded;

export const comesBack = () => new Promise((wake) => addEventListener("online", wake, { once: true }));

function start() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const fail = () => {
    const why = isLoaded ? "The solver has stopped." : "The solver could not be downloaded. Check your connection.";
    started.terminate();
    [worker, isLoaded] = [null, false];
    news.loading(1);
    for (const { reject } of awaited.values()) reject(new Unreachable(why));
  };
  started.onerror = fail;
  started.onmessage = ({ data }) => {
    if (data.broken) console.error(data.broken), fail();
    else if (data.ticket) awaited.get(data.ticket)?.resolve(data);
    else if (data.progress) news.loading(data.progress, data.missing);
    isLoaded ||= data.progress === 1;
  };
  news.loading(0);
  return started;
}

/** @type {(name: string, body: string | Blob, signal: AbortSignal) => Promise<any>} */
async function post(name, body, signal) {
  signal.throwIfAborted();
  URL.revokeObjectURL(lastTicket);  // which stops the search in hand: see `isValid` in worker.js
  const ticket = (lastTicket = URL.createObjectURL(new Blob()));
  signal.addEventListener("abort", () => URL.revokeObjectURL(ticket));
  (worker ??= start()).postMessage({ name, body, ticket });
  return new Promise((resolve, reject) => awaited.set(ticket, { resolve, reject })).finally(() => awaited.delete(ticket));
}

/** @type {Backend} */
export async function send(name, body, signal) {
  let finish = () => {}, reply;
  const mine = new Promise((resolve) => (finish = () => resolve(null)));
  asking.push(mine);
  try {
    while ((reply = await post(name, body, signal)).wasStopped) {
      while (!signal.aborted && asking.at(-1) !== mine) await asking.at(-1);
    }
  } finally {
    asking.splice(asking.indexOf(mine), 1);
    finish();
  }
  keeping ||= setTimeout(() => navigator.serviceWorker?.register("offline.js").catch(() => (keeping = 0)), OFFLINE_AFTER_MS);
  return reply;
}
