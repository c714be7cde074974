// Runs pytest in the Python that the built site ships: node run.mjs SITE_PACKAGES PYTEST_ARGUMENTS...
import { readFileSync, readdirSync, writeFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { loadPyodide } from "pyodide";

const [sitePackages, ...pytestArguments] = process.argv.slice(2);
const unpack = (folder) =>
  gunzipSync(readFileSync(join(folder, readdirSync(folder).find((name) => name.endsWith(".pack")))));

const scratch = mkdtempSync(join(tmpdir(), "chancery-"));
try {
  const stdLibURL = join(scratch, "stdlib.zip");
  writeFileSync(stdLibURL, unpack("dist/runtime"));
  const env = {
    PYTHONPATH: "/lib/chancery.zip",
    PYTHONDONTWRITEBYTECODE: "1",
    PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1",
    HYPOTHESIS_NO_PLUGINS: "1",
  };
  const pyodide = await loadPyodide({
    stdLibURL,
    env,
    fsInit(files) {
      files.writeFile(env.PYTHONPATH, unpack("dist/app"));
      files.writeFile("/lib/whole.zip", readFileSync("node_modules/pyodide/python_stdlib.zip"));
    },
  });
  pyodide.mountNodeFS("/checkout", ".");
  pyodide.mountNodeFS("/tools", sitePackages);
  const run = (name) => pyodide.runPythonAsync(readFileSync(new URL(name, import.meta.url), "utf8"), { filename: name });

  await run("unaided.py");
  await pyodide.globals.get("check_unaided")();
  await run("lending.py");
  process.exitCode = pyodide.globals.get("run_tests")(pyodide.toPy(pytestArguments));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true });
}
