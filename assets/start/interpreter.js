// The module that pyscript.toml names as its interpreter. PyScript passes no options on to Pyodide, and would
// start it late, so it is handed one that boot.js has already begun.
import { restorePython, startPython } from "./python.js";

export { version } from "pyodide";

/** @type {ReturnType<typeof startPython>} */
let python;

/**
 * @param {Parts} parts
 * @param {EmbedSnapshot} snapshot
 */
async function restoreEmbed(parts, snapshot) {
  const [memory, ...packs] = await Promise.all([snapshot(), parts.stdlib(), parts.app()]);
  return restorePython(parts, memory, packs);
}

/**
 * @param {Parts} parts
 * @param {Promise<ArrayBuffer | undefined>} snapshot This device's own.
 * @param {EmbedSnapshot | undefined} embedSnapshot The site's. Python can do without it, should it fail.
 */
async function restore(parts, snapshot, embedSnapshot) {
  const stored = await snapshot;
  const pyodide = stored
    ? await restorePython(parts, stored)
    : embedSnapshot && (await restoreEmbed(parts, embedSnapshot).catch(console.debug));
  if (!pyodide) return startPython(parts);
  // Dice use system randomness; this keeps a snapshot from freezing any other use of `random`.
  pyodide.pyimport("random").seed();
  performance.mark("chancery:snapshot");
  return pyodide;
}

/** @type {typeof restore} */
export function begin(parts, snapshot, embedSnapshot) {
  python = restore(parts, snapshot, embedSnapshot);
  return python;
}

export async function loadPyodide() {
  const pyodide = await python;
  performance.mark("chancery:python");
  return pyodide;
}
