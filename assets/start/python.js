// Starts Pyodide on parts that are already on their way (see download.js).
import { loadPyodide } from "pyodide";
import { locate } from "./download.js";
import { addFrozenModules } from "./frozen-modules.js";
import { headerOf, restoreMemory } from "./sparse-memory.js";

// Pyodide fetches its own files, late, and only logs a failure to instantiate, so that a start would hang.
// The build routes its two calls for that to the two functions below.
/** @type {{wasm: Parts["wasm"], reportFailure: (error: unknown) => void}} */
let starting;

/** Its standard library is not a file here, and its WebAssembly is compiled already. */
export const handOverFile = async () => new Response();

/**
 * @param {unknown} _response
 * @param {WebAssembly.Imports} imports
 */
export async function handOverWasm(_response, imports) {
  try {
    const module = await starting.wasm;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  } catch (error) {
    starting.reportFailure(error);
    throw error;
  }
}

/**
 * @param {Parts["wasm"]} wasm
 * @param {Promise<(python: Emscripten) => void>} filler Fills the memory, before any Python has run.
 * @param {import("pyodide").PyodideConfig} options
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
function load(wasm, filler, options) {
  return new Promise((resolve, reject) => {
    starting = { wasm, reportFailure: reject };
    filler.catch(reject);
    loadPyodide({
      indexURL: locate("."),
      lockFileContents: FILES.lock,
      async createPyodideModule(settings) {
        const [{ default: create }, fill] = await Promise.all([import(locate(FILES.pyodide)), filler]);
        // Emscripten turns its settings into the module itself.
        const python = /** @type {Emscripten} */ (/** @type {unknown} */ (settings));
        return create(Object.assign(settings, { onRuntimeInitialized: () => fill(python) }));
      },
      ...options,
    }).then(resolve, reject);
  });
}

/**
 * @param {import("pyodide").PyodideAPI} pyodide
 * @returns {Emscripten}
 */
export const emscriptenOf = (pyodide) => Reflect.get(pyodide, "_module");

/**
 * @param {Parts} parts
 * @param {import("pyodide").PyodideConfig} options
 * @param {(python: Emscripten) => void} look Is shown the new memory, before anything is put in it.
 */
export async function startPython(parts, options = {}, look = () => {}) {
  const [stdlib, app] = [parts.stdlib(), parts.app()];
  // It is awaited below, and may fail before then.
  app.catch(() => {});
  const filler = stdlib.then((pack) => (/** @type {Emscripten} */ python) => {
    look(python);
    addFrozenModules(python, pack);
  });
  // Python starts while the app's own modules are still arriving.
  const pyodide = await load(parts.wasm, filler, options);
  addFrozenModules(emscriptenOf(pyodide), await app);
  return pyodide;
}

/**
 * @param {Parts} parts
 * @param {ArrayBuffer} snapshot
 * @param {ArrayBuffer[]} packs Those that the snapshot lacks.
 */
export function restorePython(parts, snapshot, packs = []) {
  const filler = Promise.resolve((/** @type {Emscripten} */ python) => {
    restoreMemory(python, snapshot);
    for (const pack of packs) addFrozenModules(python, pack);
  });
  return load(parts.wasm, filler, { _loadSnapshot: headerOf(snapshot) });
}
