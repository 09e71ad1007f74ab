// The Web Worker that runs the solver. backend.js sends it questions, and worker.py answers them.
import SIZES from "./sizes.js";
import { HEAVY, startPython } from "./python.js";

const MOST_MEMORY = 448 << 20;  // bytes, for Python. The rest of 512 MB is left for HiGHS and the page
const LONGEST_SIDE = 3000, MOST_PIXELS = 1_600_000;  // of an image. The reader never looks at more
const STALL_MS = 15_000;  // a download that gets nothing for this long has failed
const fetchFromHost = fetch;
/** @type {Map<string, ArrayBuffer>} */
const downloaded = new Map();
/** @type {Map<string, Promise<boolean>>} */
const installing = new Map();
const installed = new Set();

// Pyodide avoids a crash on iOS 18 if it sees that it is there. An iPad poses as a Mac with a touch screen, but a
// worker is not told of the screen. So the page has put that in this worker's name.
Object.defineProperty(navigator, "maxTouchPoints", { value: Number(self.name) });

// If its WebAssembly does not start, Pyodide only logs that, and waits for ever.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = (/** @type {Parameters<typeof instantiateStreaming>} */ ...given) => instantiateStreaming(...given).catch((error) => {
  postMessage({ broken: String(error) });
  throw error;
});

// WebAssembly never gives memory back. If it may not grow, a search's next table is refused, as at any limit.
const grow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
  if (this.buffer.byteLength + 65536 * pages > MOST_MEMORY) throw new RangeError("the memory limit was reached");
  return grow.call(this, pages);
};

// Pyodide and HiGHS fetch some files themselves, with no progress and no clear failure. So `download` goes first.
self.fetch = async (address) => {
  const name = String(address).split("/").at(-1) ?? "", file = downloaded.get(name);
  downloaded.delete(name);
  return new Response(file, { headers: { "Content-Type": "application/wasm" } });
};

/** @type {import("./python.js").Download} */
async function download(...names) {
  const total = names.reduce((sum, name) => sum + SIZES[name], 0);
  const stall = new AbortController();
  let received = 0, timer = 0;
  const report = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), STALL_MS);
    if (!stall.signal.aborted) postMessage({ progress: 0.01 + 0.98 * received / total });
  };
  report();
  try {
    return await Promise.all(names.map(async (name) => {
      const response = await fetchFromHost(name, { signal: stall.signal }), reader = response.body?.getReader(), chunks = [];
      for (let chunk; response.ok && (chunk = (await reader?.read())?.value);) {
        chunks.push(chunk);
        received += chunk.length;
        report();
      }
      const file = await new Blob(chunks).arrayBuffer();
      if (file.byteLength !== SIZES[name]) throw new Error(`${name} did not arrive whole`);
      if (/\.wasm$|stdlib/.test(name)) downloaded.set(name, file);
      return file;
    }));
  } finally {
    stall.abort();  // if one file has failed, the others are of no use
  }
}

/** @type {import("./python.js").Download} */
const downloadFirst = (...names) => download(...names).then((files) => (postMessage({ isDownloaded: true }), files));
const started = startPython(new URL(".", location.href).href, downloadFirst).then((python) => {
  postMessage({ progress: 1 });
  return { python, reply: python.pyimport("pegsol.web.site.worker").reply };
});
started.catch((error) => postMessage({ broken: String(error) }));

// Says whether it worked. After a failure, the next question that needs the module tries again.
/** @type {(python: any, module: string) => Promise<boolean>} */
async function install(python, module) {
  const attempt = installing.get(module) ?? HEAVY[module](python, download).then(() => installed.add(module), console.warn).then(Boolean);
  installing.set(module, attempt);
  const worked = await attempt;
  installing.delete(module);
  postMessage({ progress: 1, missing: !worked });
  return worked;
}

// A running search cannot take a message, and shared memory would need special headers from the host.
// So each question comes with the address of an empty blob, which the page revokes to stop the search.
/** @param {string} ticket */
function isValid(ticket) {
  const request = new XMLHttpRequest();
  request.open("GET", ticket, false);
  try {
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

// The preview is what the page draws over, so that it never has to show the picture at its full size.
/** @type {(file: Blob, size: Point) => Promise<Record<string, unknown>>} */
async function decoded(file, [fullWidth, fullHeight]) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(fullWidth, fullHeight), Math.sqrt(MOST_PIXELS / fullWidth / fullHeight));
  const [width, height] = [fullWidth, fullHeight].map((side) => Math.max(1, Math.round(scale * side)));
  const image = await createImageBitmap(file, { resizeWidth: width, resizeHeight: height, resizeQuality: "high" });
  const canvas = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
  canvas.drawImage(image, 0, 0, width, height);
  image.close();
  const pixels = canvas.getImageData(0, 0, width, height).data, preview = URL.createObjectURL(await canvas.canvas.convertToBlob());
  canvas.canvas.width = 0;  // which frees its memory now
  return { pixels, width, height, fullWidth, fullHeight, preview };
}

/** @type {(name: string, body: string | Blob, size: Point, ticket: string) => Promise<object>} */
async function replyTo(name, body, size, ticket) {
  const { python, reply } = await started, failed = new Set();
  const question = body instanceof Blob ? await decoded(body, size).catch(() => null) : body;
  if (!question) return { refusal: { error: "this is not an image that this browser can read" } };
  let wasStopped = false;
  const isWanted = () => !(wasStopped ||= !isValid(ticket));
  for (;;) {
    const fetchable = Object.keys(HEAVY).filter((module) => !installed.has(module) && !failed.has(module));
    const found = JSON.parse(reply(name, question, isWanted, fetchable));
    if (wasStopped) return { wasStopped };
    if (!found.needs) return found;
    if (!(await install(python, found.needs))) failed.add(found.needs);
    if (failed.size && name === "image") return { refusal: { error: "the reader of images could not be downloaded. Check your connection, and try again" } };
  }
}

onmessage = ({ data: { name, body, size, ticket } }) => replyTo(name, body, size, ticket).then(
  (found) => postMessage({ ticket, ...found }),
  (error) => postMessage({ broken: String(error) }),
);
