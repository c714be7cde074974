// Starts the app. A classic script, so that it also runs, and can explain itself, in a page opened from disk.
// The build defines FILES, the addresses of this release's files.
import { download, locate, readStored } from "./download.js";
import { isStored, stayOffline } from "./offline.js";
import { isEmbed, whenInView, whenWanted } from "./patience.js";
import { loadSnapshot, prepareSnapshot, snapshotWorked } from "./snapshot.js";
import { ADVICE, beginProgress, fail, showDownloaded, showStarting, whenReady } from "./status.js";

function preload(file, attributes) {
  const link = Object.assign(document.createElement("link"), { href: locate(file), ...attributes });
  document.head.append(link);
}

async function start() {
  const wanted = whenWanted();
  await whenInView();
  if (!isEmbed) beginProgress();

  const snapshot = loadSnapshot();
  for (const file of [FILES.interpreter, FILES.pyodide, FILES.pyscript]) preload(file, { rel: "modulepreload" });
  const parts = isStored() ? readStored() : download(showDownloaded);
  // Every part is awaited below, but an embed may be left untouched until long after one has failed.
  for (const part of Object.values(parts)) part.catch(() => {});

  await wanted;
  if (isEmbed) beginProgress();
  preload(FILES.main, { rel: "preload", as: "fetch", crossOrigin: "anonymous" });
  const [interpreter] = await Promise.all([import(locate(FILES.interpreter)), import(locate(FILES.page))]);
  const python = interpreter.begin({ ...parts, snapshot });
  await Promise.all([
    python,
    Promise.all(Object.values(parts)).then(showStarting),
    import(locate(FILES.pyscript)).then((pyscript) => pyscript.onPythonError(fail)),
    whenReady,
  ]);
}

async function prepareNextVisit() {
  snapshotWorked();
  await stayOffline();
  await prepareSnapshot();
}

if (location.protocol === "file:") {
  fail(new Error("Browsers do not load WebAssembly from a file: address."), ADVICE.disk);
} else {
  // Plain http, sandboxed frames and blocked storage refuse the preparations, and then each visit is a first one.
  start().then(() => prepareNextVisit().catch(console.debug), fail);
}
