// Makes the snapshot from which an embed starts: the shipped Python, once it has imported and rehearsed both games' embeds.
import { devNull } from "node:os";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { loadPyodide } from "pyodide";
import { addFrozenModules } from "../../../../assets/start/frozen-modules.js";
import { staticData, withChangedPages } from "../../../../assets/start/sparse-memory.js";

const REHEARSAL = `
import gc
from chancery.screens.rehearsal import rehearse_embeds
rehearse_embeds()
gc.collect()
gc.freeze()
del gc, rehearse_embeds
`;

/**
 * The snapshot leaves the packs out, because a page has fetched them anyway.
 * @param {string} script The path of the shipped Emscripten script, which has its WebAssembly beside it.
 * @param {{stdlib: Uint8Array, app: Uint8Array}} packs
 */
export async function makeEmbedSnapshot(script, packs) {
  const { default: create } = await import(pathToFileURL(script).href);
  /** @type {(() => void)[]} */
  const removals = [];
  let python = /** @type {Emscripten} */ ({});
  let atFirst = new Uint8Array();
  const pyodide = await loadPyodide({
    indexURL: dirname(script),
    stdLibURL: devNull,
    lockFileURL: resolve("node_modules/pyodide/pyodide-lock.json"),
    // Otherwise Python is named after this file's path.
    _sysExecutable: "python",
    _makeSnapshot: true,
    createPyodideModule(settings) {
      python = /** @type {Emscripten} */ (/** @type {unknown} */ (settings));
      const onRuntimeInitialized = () => {
        atFirst = staticData(python);
        removals.push(addFrozenModules(python, packs.stdlib.slice().buffer));
      };
      return create(Object.assign(settings, { onRuntimeInitialized }));
    },
  });
  removals.unshift(addFrozenModules(python, packs.app.slice().buffer));
  pyodide.runPython(REHEARSAL);
  for (const remove of removals) remove();
  const snapshot = /** @type {Uint8Array<ArrayBuffer>} */ (pyodide.makeMemorySnapshot());
  return new Uint8Array(await withChangedPages(snapshot, python.HEAPU8.length, atFirst).arrayBuffer());
}
