// Makes the snapshot that snapshot.js keeps: a second Python that imports everything pure and runs nothing.
import { download } from "./download.js";
import { startPython } from "./python.js";

async function makeSnapshot() {
  const pyodide = await startPython(download(), { _makeSnapshot: true });
  pyodide.runPython(`
import gc, importlib
for name in ${JSON.stringify(PURE_MODULES)}:
    importlib.import_module(name)
gc.collect()
gc.freeze()
del gc, importlib, name
`);
  const { buffer } = pyodide.makeMemorySnapshot();
  postMessage(buffer, [buffer]);
}

makeSnapshot().catch(reportError);
