// The service worker, which keeps the whole site for use offline. `tools/site` fills in the two constants.
// Each version's files have a folder of their own, so a page never meets a file of another version.
const FOLDER = "@folder@";
const FILES = JSON.parse(`@files@`);

const worker = /** @type {any} */ (self);
const PREFIX = `pegsol ${worker.registration.scope} `;  // one host may serve several copies of the site

// All of it is kept, or else the older version stays in use.
async function keep() {
  const page = await fetch("./", { cache: "no-cache" });
  if (!(await page.clone().text()).includes(FOLDER)) throw new Error("the host is between two versions");
  const cache = await caches.open(PREFIX + FOLDER);
  await cache.addAll(FILES);
  await cache.put("./", page);
  await worker.skipWaiting();
}

// The version before this one stays too, since a page that is still open may yet need its files.
async function takeOver() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + FOLDER);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const path = request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
  const kept = await (path === worker.registration.scope ? caches.match(path, { cacheName: PREFIX + FOLDER }) : caches.match(path));
  return kept ?? fetch(request);
}

addEventListener("install", (/** @type {any} */ event) => event.waitUntil(keep()));
addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(takeOver()));
addEventListener("fetch", (/** @type {any} */ event) => event.respondWith(respond(event.request)));
