// Takes the place of static/backend.js: the questions go to a Web Worker, and not to a server.
// The worker answers one at a time, so a new question stops the search in hand, which starts again afterwards.
import { news, Unreachable, Unsupported } from "./news.js";

const OFFLINE_AFTER_MS = 2000;  // from the first answer, so that keeping the site never slows the first solution
const OFFLINE_AGAIN_MS = 5000, OFFLINE_LONGEST_MS = 120_000;  // between tries to keep the site. Each wait is longer
const SILENCE_MS = 20_000, STARTING_MS = 90_000;  // that a loading worker may go without a word, before and after it has its files
/** @type {Record<string, string>} */
const FAULTS = {
  download: "The solver could not be downloaded. Check your connection.",
  start: "The solver was downloaded, but this browser could not start it. It may be too old, or short of memory.",
  wasm: "This browser has no WebAssembly, which the solver needs. If a setting such as Lockdown Mode turns that off, allow it for this site.",
  stopped: "The solver has stopped.",
};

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
  if (typeof WebAssembly === "undefined") throw new Unsupported(FAULTS.wasm);
  // The worker's name is how many fingers the screen takes: see worker.js.
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module", name: String(navigator.maxTouchPoints) });
  let fault = "download", watchdog = setTimeout(fail, SILENCE_MS);
  function fail() {
    clearTimeout(watchdog);
    started.terminate();
    [worker, isLoaded] = [null, false];
    news.loading(1);
    for (const { reject } of awaited.values()) reject(new Unreachable(FAULTS[fault]));
  }
  started.onerror = fail;
  started.onmessage = ({ data }) => {
    clearTimeout(watchdog);
    isLoaded ||= data.progress === 1;
    if (isLoaded || data.isDownloaded) fault = isLoaded ? "stopped" : "start";
    if (!isLoaded) watchdog = setTimeout(fail, fault === "start" ? STARTING_MS : SILENCE_MS);
    if (data.broken) console.error(data.broken), fail();
    else if (data.ticket) awaited.get(data.ticket)?.resolve(data);
    else if (data.progress) news.loading(data.progress, data.missing);
  };
  news.loading(0);
  return started;
}

// Has offline.js store the whole site, and tries again until that has worked.
async function keep(wait = OFFLINE_AGAIN_MS) {
  const wasKept = Boolean(navigator.serviceWorker.controller);
  const registration = await navigator.serviceWorker.register("offline.js").catch(() => null);
  const storing = registration?.installing;
  while (storing && !["activated", "redundant"].includes(storing.state)) {
    await new Promise((wake) => (storing.onstatechange = wake));
  }
  if (registration?.active || wasKept) news.kept(!wasKept);
  else setTimeout(keep, wait, Math.min(2 * wait, OFFLINE_LONGEST_MS));
}

// A picture's width and height as it is shown, or null. This decodes none of its pixels.
/** @type {(file: Blob) => Promise<Point | null>} */
function sizeOf(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  return new Promise((resolve) => (image.onload = image.onerror = () => {
    URL.revokeObjectURL(image.src);
    resolve(image.naturalWidth ? [image.naturalWidth, image.naturalHeight] : null);
  }));
}

/** @type {(name: string, body: string | Blob, signal: AbortSignal) => Promise<any>} */
async function post(name, body, signal) {
  const size = body instanceof Blob ? await sizeOf(body) : null;
  signal.throwIfAborted();
  URL.revokeObjectURL(lastTicket);  // which stops the search in hand: see `isValid` in worker.js
  const ticket = (lastTicket = URL.createObjectURL(new Blob()));
  signal.addEventListener("abort", () => URL.revokeObjectURL(ticket));
  (worker ??= start()).postMessage({ name, body, size, ticket });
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
  if (navigator.serviceWorker) keeping ||= setTimeout(keep, OFFLINE_AFTER_MS);
  return reply;
}
