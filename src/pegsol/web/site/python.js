// Starts Pyodide with pegsol, and adds the heavy modules. The worker uses this, and so do the tests under Node.
import loadHighs from "./highs.js";
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

/** @typedef {(...names: string[]) => Promise<ArrayBuffer[]>} Download */

/** @type {(python: any, archive: ArrayBuffer) => void} */
function install(python, archive) {
  python.unpackArchive(archive, "zip", { extractDir: python.runPython("import site; site.getsitepackages()[0]") });
  python.runPython("import importlib; importlib.invalidate_caches()");
}

// `indexURL` is the folder from which Pyodide itself reads its WebAssembly and Python's library.
/** @type {(indexURL: string, download: Download) => Promise<any>} */
export async function startPython(indexURL, download) {
  const [archive, lock] = await download("pegsol.zip", "pyodide-lock.json", "pyodide.asm.wasm", "python_stdlib.zip");
  const python = await loadPyodide({ indexURL, createPyodideModule, lockFileContents: new TextDecoder().decode(lock) });
  install(python, archive);
  return python;
}

// For each heavy module, the function that installs it.
/** @type {Record<string, (python: any, download: Download) => Promise<void>>} */
export const HEAVY = {
  async numpy(python, download) {
    install(python, (await download("numpy.zip"))[0]);
  },
  async highs_js(python, download) {
    await download("highs.wasm");
    python.registerJsModule("highs_js", await loadHighs());
  },
};
