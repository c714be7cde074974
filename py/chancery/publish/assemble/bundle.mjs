// Writes the site's scripts, styles and runtime into a folder, and prints their addresses as JSON.
// Everything under app/ and runtime/ is named after its content, so two releases can never mix.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, posix, relative, resolve, sep } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { compilePython } from "./bytecode.mjs";

// Node would print the megabyte-long line of Pyodide that threw.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [folder, libraries] = process.argv.slice(2);
const addresses = {};
const packages = new Set();

const hash = (...contents) =>
  contents.reduce((digest, content) => digest.update(content), createHash("sha256")).digest("hex").slice(0, 10);

function write(name, content) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
  return name;
}

const writeNamed = (pattern, content) => write(pattern.replace("*", hash(content)), content);

async function bundle(source, entryNames, { constants = {}, define, ...options } = {}) {
  const values = Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]);
  const { metafile } = await build({
    entryPoints: [source],
    entryNames,
    chunkNames: "app/[name]-[hash]",
    assetNames: "app/[name]-[hash]",
    outdir: folder,
    bundle: true,
    minify: true,
    metafile: true,
    format: "esm",
    target: ["safari16.4", "chrome112", "firefox115"],
    loader: { ".woff2": "file", ".woff": "file", ".svg": "dataurl" },
    define: { ...Object.fromEntries(values), ...define },
    ...options,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const name = input.match(/.*node_modules\/((@[^/]+\/)?[^/]+)/)?.[1];
    if (name) packages.add(name);
  }
  const [output] = Object.entries(metafile.outputs).find(([, { entryPoint }]) => entryPoint === source);
  return (addresses[source] = relative(folder, resolve(output)).replaceAll(sep, posix.sep));
}

// PyScript is bundled from its published source, less the parts that this page never reaches.
const UNUSED = [
  /@pyscript.core.src.(plugins|plugins.codemirror|plugins.donkey)\.js$/, // editors and terminals
  /polyscript.esm.(3rd-party.\w+|interpreter.pyodide_graph|worker.xworker)\.js$/, // installing packages; workers
];
const leanPyScript = {
  name: "lean-pyscript",
  setup({ onLoad, onResolve }) {
    for (const filter of UNUSED) onLoad({ filter }, () => ({ contents: "export default {}" }));
    // In place of the text of its Python modules, which bytecode.py has compiled.
    onLoad({ filter: /@pyscript.core.src.stdlib\.js$/ }, () => ({
      contents: `export const stdlib = "import pyscript", optional = "";`,
    }));
    onResolve({ filter: /^@webreflection\/idb-map/ }, () => ({ path: resolve("assets/start/memory-map.js") }));
  },
};

// See python.js for why Pyodide's loader is handed its files.
const handOver = {
  external: ["node:*", "ws"],
  plugins: [
    {
      name: "hand-over",
      setup({ onLoad }) {
        onLoad({ filter: /pyodide\.mjs$/ }, ({ path }) => ({
          contents:
            `import { handOverFile as fetch, handOverWasm } from ${JSON.stringify(resolve("assets/start/python.js"))};` +
            readFileSync(path, "utf8").replace("WebAssembly.instantiateStreaming", "handOverWasm"),
        }));
      },
    },
  ],
};

const pyodideFile = (name) => readFileSync(join("node_modules/pyodide", name));
const [wasm, glue] = [
  pyodideFile("pyodide.asm.wasm"),
  // Has Chromium compile the script in the background as it arrives, instead of on the main thread when called.
  `//# allFunctionsCalledOnLoad\n${pyodideFile("pyodide.asm.mjs")}`,
];
const python = await compilePython(libraries);
// Compressed whole, which is smaller than a zip's own compression, and is undone by the browser, not by Python.
const [stdlib, app] = [python.stdlib, python.app].map((zip) => gzipSync(zip, { level: 9 }));
const runtime = `runtime/pyodide-${hash(wasm, glue)}`;

const FILES = {
  wasm: write(`${runtime}/pyodide.asm.wasm`, wasm),
  // Named .js, because some hosts do not know that .mjs is a script.
  pyodide: write(`${runtime}/pyodide.asm.js`, glue),
  stdlib: writeNamed("runtime/stdlib-*.pack", stdlib),
  app: writeNamed("app/chancery-*.pack", app),
  runtimeBytes: wasm.length + stdlib.length,
  bytes: wasm.length + stdlib.length + app.length,
  lock: { info: JSON.parse(pyodideFile("pyodide-lock.json")).info, packages: {} },
};
addresses["py/main.py"] = FILES.main = writeNamed("app/main-*.py", readFileSync("py/main.py"));

const named = "app/[name]-[hash]";
const constants = { FILES, PURE_MODULES: python.pure };
const [interpreter, snapshotWorker, pyscript, page] = await Promise.all([
  bundle("assets/start/interpreter.js", named, { constants, ...handOver }),
  bundle("assets/start/snapshot-worker.js", named, { constants, ...handOver }),
  bundle("assets/start/pyscript.js", "runtime/[name]-[hash]", { plugins: [leanPyScript] }),
  bundle("assets/page/page.js", named, { splitting: true }),
  bundle("assets/embed.js", "embed", { format: "iife" }),
  bundle("assets/start/service-worker.js", "sw", { format: "iife", constants: { "process.env.NODE_ENV": "production" } }),
  // The reference pages link to the plain name; the app links to the one named after its content.
  bundle("assets/css/app.css", "app").then(() => bundle("assets/css/app.css", named)),
]);
Object.assign(FILES, { interpreter, snapshotWorker, pyscript, page, snapshotVersion: hash(snapshotWorker) });
await bundle("assets/start/boot.js", named, { format: "iife", constants: { FILES } });

console.log(JSON.stringify({ addresses, packages: [...packages].sort() }));
