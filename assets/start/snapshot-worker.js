// Makes the snapshot that snapshot.js keeps: a second Python that imports everything pure and rehearses.
import "./page-navigator.js";
import { readStored } from "./download.js";
import { emscriptenOf, startPython } from "./python.js";
import { staticData, withChangedPages } from "./sparse-memory.js";

async function makeSnapshot() {
  let atFirst = new Uint8Array();
  const pyodide = await startPython(readStored(), { _makeSnapshot: true }, (python) => {
    atFirst = staticData(python);
  });
  pyodide.runPython(`
import gc, importlib
for name in ${JSON.stringify(PURE_MODULES)}:
    importlib.import_module(name)
importlib.import_module("chancery.screens.rehearsal").rehearse()
gc.collect()
gc.freeze()
del gc, importlib, name
`);
  const snapshot = /** @type {Uint8Array<ArrayBuffer>} */ (pyodide.makeMemorySnapshot());
  const buffer = await withChangedPages(snapshot, emscriptenOf(pyodide).HEAPU8.length, atFirst).arrayBuffer();
  postMessage(buffer, { transfer: [buffer] });
}

makeSnapshot().catch(reportError);
