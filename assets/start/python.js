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

export function startPython({ wasm, stdlib, app }, options) {
  [wasmModule, stdlibZip] = [wasm, stdlib];
  return new Promise((resolve, reject) => {
    reportFailure = reject;
    Promise.all([stdlib, app]).catch(reject);
    loadPyodide({
      indexURL: locate("."),
      createPyodideModule: async (settings) => (await import(locate(FILES.pyodide))).default(settings),
      lockFileContents: FILES.lock,
      env: { PYTHONPATH: APP },
      fsInit: async (files) => files.writeFile(APP, new Uint8Array(await app), { canOwn: true }),
      ...options,
    }).then(resolve, reject);
  });
}
