// Sends the page's questions to the server. On a static site, site/backend.js takes this file's place.
import { Unreachable } from "./news.js";

const RETRY_MS = 1500;

/** Whether an answer would come at once. */
export const isReady = () => true;

/** Waits until it is worth asking again, after the solver was unreachable. */
export async function comesBack() {
  while (!(await fetch("./", { cache: "no-store" }).catch(() => null))) {
    await new Promise((wake) => setTimeout(wake, RETRY_MS));
  }
}

/** @type {Backend} */
export async function send(name, body, signal) {
  const response = await fetch(`api/${name}`, { method: "POST", body, signal }).catch((error) => {
    throw error.name === "AbortError" ? error : new Unreachable("The solver has stopped. Start it again, and your game will go on.");
  });
  return { [response.ok ? "answer" : "refusal"]: await response.json() };
}
