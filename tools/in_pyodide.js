// Runs Python in a site's Pyodide, with pegsol, NumPy and HiGHS:
//
//     node tools/in_pyodide.js VERSION_FOLDER CODE [FOLDER...]
//
// The other folders can be seen from Python under their own paths. CODE's last value is the exit code.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";

const [source, code, ...folders] = process.argv.slice(2);
const copy = mkdtempSync(`${tmpdir()}/pegsol-`);
process.on("exit", () => rmSync(copy, { recursive: true }));
cpSync(source, copy, { recursive: true });
writeFileSync(`${copy}/package.json`, '{"type": "module"}');  // which Node needs, and a browser does not

const { HEAVY, startPython } = await import(`${copy}/python.js`);
const download = async (...names) => names.map((name) => new Uint8Array(readFileSync(`${copy}/${name}`)).buffer);
const python = await startPython(`${copy}/`, download);
for (const install of Object.values(HEAVY)) await install(python, download);
for (const folder of folders) python.mountNodeFS(folder, folder);
process.exit(python.runPython(code) ?? 0);
