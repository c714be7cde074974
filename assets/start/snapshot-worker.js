// Makes the snapshot that snapshot.js keeps: a second Python that imports everything pure and opens no campaign.
import { readStored } from "./download.js";
import { withoutBlankPages } from "./pages.js";
import { startPython } from "./python.js";

async function makeSnapshot() {
  const pyodide = await startPython(readStored(), { _makeSnapshot: true });
  pyodide.runPython(`
import gc, importlib
for name in ${JSON.stringify(PURE_MODULES)}:
    importlib.import_module(name)
importlib.import_module("chancery.screens.static").warm_up()
gc.collect()
gc.freeze()
del gc, importlib, name
`);
  const buffer = await withoutBlankPages(pyodide.makeMemorySnapshot()).arrayBuffer();
  postMessage(buffer, [buffer]);
}

makeSnapshot().catch(reportError);
