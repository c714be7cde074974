// The module that pyscript.toml names as its interpreter. PyScript passes no options on to Pyodide, and would
// start it late, so it is handed one that boot.js has already begun.
import { startPython } from "./python.js";

export { version } from "pyodide";

let python;

async function restore(parts) {
  const memory = await parts.snapshot;
  const pyodide = await startPython(parts, { _loadSnapshot: memory });
  if (!memory) return pyodide;
  // Dice use system randomness; this keeps a snapshot from freezing any other use of `random`.
  pyodide.pyimport("random").seed();
  performance.mark("chancery:snapshot");
  return pyodide;
}

export const begin = (parts) => (python = restore(parts));
export const loadPyodide = () => python;
