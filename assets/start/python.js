// Starts Pyodide on parts that are already on their way (see download.js).
import { loadPyodide } from "pyodide";
import { locate } from "./download.js";

const APP = "/lib/chancery.zip";

// Pyodide fetches its own files, late, and only logs a failure to instantiate, so that a start would hang.
// The build routes its two calls for that to these.
let wasmModule, stdlibZip, reportFailure;
export const handOverFile = async (url) => new Response(url.pathname.endsWith(".zip") ? await stdlibZip : null);

export async function handOverWasm(_response, imports) {
  try {
    const module = await wasmModule;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  } catch (error) {
    reportFailure(error);
    throw error;
  }
}

export async function startPython({ wasm, stdlib, app }, options) {
  [wasmModule, stdlibZip] = [wasm, stdlib];
  const pyodide = await new Promise((resolve, reject) => {
    reportFailure = reject;
    stdlib.catch(reject);
    loadPyodide({
      indexURL: locate("."),
      createPyodideModule: async (settings) => (await import(locate(FILES.pyodide))).default(settings),
      lockFileContents: FILES.lock,
      ...options,
    }).then(resolve, reject);
  });
  // Python starts while the app's own modules are still arriving. A snapshot has them on its path already.
  pyodide.FS.writeFile(APP, new Uint8Array(await app), { canOwn: true });
  if (!options._loadSnapshot) pyodide.runPython(`__import__("sys").path.insert(0, "${APP}")`);
  return pyodide;
}
