// Runs bytecode.py inside Pyodide, so that the bytecode matches the Python that will load it.
import { mkdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { loadPyodide, version } from "pyodide";
import pyscriptSources from "../../../../node_modules/@pyscript/core/src/stdlib/pyscript.js";

export async function compilePython(libraries) {
  const cache = `build/bytecode-${version}`;
  mkdirSync(cache, { recursive: true });
  // A fixed seed keeps the bytecode, and so the files' names, the same from build to build.
  const pyodide = await loadPyodide({ stdout: console.error, env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" } });
  for (const [inside, outside] of Object.entries({ "/py": "py", "/libraries": libraries, "/cache": cache })) {
    pyodide.mountNodeFS(inside, resolve(outside));
  }
  pyodide.FS.mkdirTree("/pyscript/pyscript");
  for (const [name, source] of Object.entries(pyscriptSources.pyscript)) {
    pyodide.FS.writeFile(`/pyscript/pyscript/${name}`, source);
  }
  try {
    pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"), { filename: "bytecode.py" });
    return pyodide.runPython("pack()").toJs({ dict_converter: Object.fromEntries });
  } catch (error) {
    // Node would print the megabyte-long line of Pyodide that threw.
    console.error(error.message);
    process.exit(1);
  }
}
