// Writes the site's scripts, styles and runtime into a folder, and prints their addresses as JSON.
// Everything under app/ and runtime/ is named by a digest, so two releases can never mix.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, posix, relative, resolve, sep } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { compilePython } from "./bytecode.mjs";
import { digest, digestOfSources } from "./digest.mjs";
import { makeEmbedSnapshot } from "./embed-snapshot.mjs";
import { patching, PYODIDE_LOADER, PYSCRIPT } from "./patches.mjs";
import { withoutDeadScript, withUsedExports } from "./trim-script.mjs";
import { trimWasm } from "./trim-wasm.mjs";

// Node would print the megabyte-long line of Pyodide that threw.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [folder, libraries, linkTable] = process.argv.slice(2);
/** @type {Record<string, string>} */
const addresses = {};
const FLOOR = JSON.parse(readFileSync("assets/start/floor.json", "utf8"));
const target = Object.entries(FLOOR).map(([browser, version]) => browser.toLowerCase() + version);
const packages = new Set();

/**
 * @param {string} name
 * @param {string | Uint8Array} content
 */
function write(name, content) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
  return name;
}

/**
 * @param {string} pattern A name, with a * where the digest goes.
 * @param {string | Uint8Array} content
 */
const writeNamed = (pattern, content) => write(pattern.replace("*", digest(content)), content);

/**
 * @param {string} source
 * @param {string} entryNames
 * @param {import("esbuild").BuildOptions & {constants?: object}} options
 */
async function bundle(source, entryNames, { constants = {}, ...options } = {}) {
  const values = Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]);
  const { metafile } = await build({
    entryPoints: [source],
    entryNames,
    assetNames: "app/[name]-[hash]",
    outdir: folder,
    bundle: true,
    minify: true,
    format: "esm",
    target,
    loader: { ".woff2": "file", ".woff": "file", ".svg": "dataurl" },
    define: { ...Object.fromEntries(values), LINK_TABLE: linkTable },
    ...options,
    metafile: true,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const name = input.match(/.*node_modules\/((@[^/]+\/)?[^/]+)/)?.[1];
    if (name) packages.add(name);
  }
  const [output] = Object.keys(metafile.outputs).filter((name) => metafile.outputs[name].entryPoint === source);
  addresses[source] = relative(folder, resolve(output)).replaceAll(sep, posix.sep);
  return addresses[source];
}

/** @param {string} name */
const pyodideFile = (name) => readFileSync(join("node_modules/pyodide", name));
// The scripts that reach into Pyodide's Emscripten module, and so decide what it must keep.
const READERS = ["node_modules/pyodide/pyodide.mjs", "assets/start/frozen-modules.js", "assets/start/sparse-memory.js"];
const readers = READERS.map((path) => readFileSync(path, "utf8")).join("\n");
const used = withUsedExports(pyodideFile("pyodide.asm.mjs").toString(), readers);
const wasm = await trimWasm(pyodideFile("pyodide.asm.wasm"), used.exports);
const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm));
// Has Chromium compile the script in the background as it arrives, instead of on the main thread when called.
const glue = `//# allFunctionsCalledOnLoad\n${await withoutDeadScript(used.script, readers, imports, target)}`;
const python = await compilePython(libraries);
// Compressed here, since a host would not know to.
const [stdlib, app] = [python.stdlib, python.app].map((pack) => gzipSync(pack, { level: 9 }));
const runtime = `runtime/pyodide-${digest(wasm, glue)}`;

// No two snapshots have quite the same bytes, so this one is named after what it is made from.
const madeFrom = digest(wasm, glue, stdlib, app, readers, digestOfSources(["embed-snapshot.mjs"]));
const embedSnapshot = await makeEmbedSnapshot(wasm, glue, python);

const FILES = {
  wasm: write(`${runtime}/pyodide.asm.wasm`, wasm),
  // Named .js, because some hosts do not know that .mjs is a script.
  pyodide: write(`${runtime}/pyodide.asm.js`, glue),
  embedSnapshot: write(`app/embed-snapshot-${madeFrom}.pack`, gzipSync(embedSnapshot, { level: 9 })),
  stdlib: writeNamed("runtime/stdlib-*.pack", stdlib),
  app: writeNamed("app/chancery-*.pack", app),
  runtimeBytes: wasm.length + stdlib.length,
  bytes: wasm.length + stdlib.length + app.length,
  lock: { info: JSON.parse(pyodideFile("pyodide-lock.json").toString()).info, packages: {} },
  main: writeNamed("app/main-*.py", readFileSync("py/main.py")),
};
addresses["py/main.py"] = FILES.main;

const named = "app/[name]-[hash]";
const withPyodide = {
  constants: { FILES, PURE_MODULES: python.pure },
  external: ["node:*", "ws"],
  plugins: [patching(PYODIDE_LOADER)],
};
// esbuild's own splitting would put a shared chunk, and so a round trip, before the first screen.
const cipher = await bundle("assets/page/plain-http-cipher.js", named);
/** @type {import("esbuild").Plugin} */
const withCipherApart = {
  name: "cipher-apart",
  setup: ({ onResolve }) => onResolve({ filter: /plain-http-cipher/ }, () => ({ path: `./${posix.basename(cipher)}`, external: true })),
};
const [interpreter, snapshotWorker, pyscript, page] = await Promise.all([
  bundle("assets/start/interpreter.js", named, withPyodide),
  bundle("assets/start/snapshot-worker.js", named, withPyodide),
  bundle("assets/start/pyscript.js", "runtime/[name]-[hash]", { plugins: [patching(PYSCRIPT)] }),
  bundle("assets/page/page.js", named, { plugins: [withCipherApart] }),
  bundle("assets/start/floor.js", named, { format: "iife", target: "es5", constants: { FLOOR } }),
  bundle("assets/embed.js", "embed", { format: "iife" }),
  bundle("assets/start/service-worker.js", "sw", { format: "iife", constants: { "process.env.NODE_ENV": "production" } }),
  // The reference pages link to the plain name; the app links to the one named after its content.
  bundle("assets/css/app.css", "app").then(() => bundle("assets/css/app.css", named)),
]);
Object.assign(FILES, { interpreter, snapshotWorker, pyscript, page, snapshotVersion: digest(snapshotWorker) });
await bundle("assets/start/boot.js", named, { format: "iife", constants: { FILES } });

console.log(JSON.stringify({ addresses, packages: [...packages].sort() }));
