// Runs bytecode.py inside Pyodide, so that the bytecode matches the Python that will load it.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { loadPyodide, version } from "pyodide";
import pyscriptSources from "../../../../node_modules/@pyscript/core/src/stdlib/pyscript.js";

const read = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
const compiler = read("bytecode.py");
const standIns = `${read("stand_ins.toml")}\n"json.scanner" = ${JSON.stringify(read("json_scanner.py"))}`;
const cache = `build/bytecode-${createHash("sha256").update(version + compiler + standIns).digest("hex").slice(0, 10)}`;

const env = {
  PYTHONHASHSEED: "0", // The same source gives the same bytes, and so keeps its file name.
  PYTHONNODEBUGRANGES: "1", // Tracebacks keep their line numbers but not their columns.
  PYTHONDONTWRITEBYTECODE: "1",
};

async function call(job, folders, options) {
  const pyodide = await loadPyodide({ env, stdout: console.error, ...options });
  for (const [inside, outside] of Object.entries(folders)) pyodide.mountNodeFS(inside, resolve(outside));
  pyodide.FS.mkdirTree("/pyscript/pyscript");
  for (const [name, source] of Object.entries(pyscriptSources.pyscript)) {
    pyodide.FS.writeFile(`/pyscript/pyscript/${name}`, source);
  }
  pyodide.globals.set("stand_ins", standIns);
  pyodide.runPython("import sys; loaded_by_pyodide = list(sys.modules)");
  pyodide.runPython(compiler, { filename: "bytecode.py" });
  return pyodide.runPython(job).toJs({ dict_converter: Object.fromEntries });
}

export async function compilePython(libraries) {
  const stdLibURL = resolve(cache, "stdlib.zip");
  if (!existsSync(stdLibURL)) {
    mkdirSync(cache, { recursive: true });
    writeFileSync(stdLibURL, await call("compile_stdlib(stand_ins)", {}));
  }
  return call("pack(stand_ins, loaded_by_pyodide)", { "/py": "py", "/libraries": libraries, "/cache": cache }, { stdLibURL });
}
