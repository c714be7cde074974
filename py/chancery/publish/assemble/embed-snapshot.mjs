// Makes the snapshot from which an embed starts: the shipped Python, once it has imported and rehearsed both games' embeds.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { loadPyodide } from "pyodide";
import { addFrozenModules } from "../../../../assets/start/frozen-modules.js";
import { staticData, withChangedPages } from "../../../../assets/start/sparse-memory.js";

/** @typedef {{stdlib: Uint8Array, app: Uint8Array}} Packs */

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
 * @param {string} folder It holds Pyodide's two files, under the names that Node and Pyodide expect.
 * @param {Packs} packs
 */
async function snapshotFrom(folder, packs) {
  const { default: create } = await import(pathToFileURL(join(folder, "pyodide.asm.mjs")).href);
  /** @type {(() => void)[]} */
  const removals = [];
  let python = /** @type {Emscripten} */ ({});
  let atFirst = new Uint8Array();
  const pyodide = await loadPyodide({
    indexURL: folder,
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

/**
 * @param {Uint8Array} wasm
 * @param {string} script
 * @param {Packs} packs
 */
export async function makeEmbedSnapshot(wasm, script, packs) {
  const folder = mkdtempSync(join(tmpdir(), "chancery-"));
  try {
    writeFileSync(join(folder, "pyodide.asm.wasm"), wasm);
    writeFileSync(join(folder, "pyodide.asm.mjs"), script);
    return await snapshotFrom(folder, packs);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
