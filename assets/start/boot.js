// Starts the app. A classic script, so that it also runs, and can explain itself, in a page opened from disk.
// The build defines FILES, the addresses of this release's files.
import { isFramed, root } from "../common/dom.js";
import { isEmbed, waitsForTouch } from "../common/roles.js";
import { download, locate, readStored } from "./download.js";
import { whenInView, whenWanted } from "./lazy-start.js";
import { isStored, stayOffline } from "./offline.js";
import { fetchEmbedSnapshot, loadSnapshot, noteGoodStart, prepareSnapshot, usesSnapshot } from "./snapshot.js";
import { ADVICE, beginProgress, fail, showDownloaded, showStarting, whenReady } from "./status.js";

const FROM_CACHE_MS = 500;

/**
 * @param {"link" | "meta"} tag
 * @param {Record<string, string>} properties
 */
const addToHead = (tag, properties) => document.head.append(Object.assign(document.createElement(tag), properties));

/**
 * @param {string} file
 * @param {Record<string, string>} properties
 */
const preload = (file, properties) => addToHead("link", { href: locate(file), ...properties });

// A second policy can only forbid more than the one in index.html, which cannot know the site's host.
function keepToThisHost() {
  const here = `'self' ${location.origin}`;
  const content = `default-src ${here} data: blob:; script-src ${here} 'wasm-unsafe-eval'; connect-src * ws: wss:`;
  addToHead("meta", { httpEquiv: "Content-Security-Policy", content });
}

/** @param {unknown} error */
function giveUp(error) {
  // The snapshot may be at fault, and the next start does without it.
  if (usesSnapshot()) location.reload();
  else fail(error);
}

/** Taking in the downloads would hold up the first screen. A page out of sight may draw no frame to wait for. */
async function afterFirstFrame() {
  if (isFramed || document.hidden) return;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

async function start() {
  const wanted = whenWanted();
  await whenInView();
  if (!isEmbed) beginProgress();
  if (!isStored()) await afterFirstFrame();

  preload(FILES.pyscript, { rel: "modulepreload" });
  const parts = isStored() ? readStored() : download(showDownloaded);
  const scripts = Promise.all([FILES.interpreter, FILES.page, FILES.pyodide].map((file) => import(locate(file))));
  preload(FILES.main, { rel: "preload", as: "fetch", crossOrigin: "anonymous" });
  // These are awaited below, but an embed may be left untouched until long after one has failed.
  for (const part of [parts.arrived, scripts]) part.catch(() => {});
  // It comes last, and a touch waits for it only as long as the browser's cache would take.
  const embedSnapshot = waitsForTouch ? parts.arrived.then(fetchEmbedSnapshot).catch(() => undefined) : undefined;
  /** @type {Promise<undefined>} */
  const tooLate = new Promise((resolve) => setTimeout(resolve, FROM_CACHE_MS));

  await wanted;
  if (isEmbed) beginProgress();
  const snapshot = loadSnapshot();
  const [interpreter] = await scripts;
  const python = interpreter.begin(parts, snapshot, await Promise.race([embedSnapshot, tooLate]));
  await new Promise((resolve, reject) => {
    python.catch(reject);
    addEventListener("unhandledrejection", (event) => reject(event.reason));
    parts.arrived.then(showStarting, reject);
    import(locate(FILES.pyscript)).then((pyscript) => pyscript.onPythonError(reject), reject);
    whenReady.then(resolve);
  });
}

async function prepareNextVisit() {
  addToHead("link", { rel: "manifest", href: "manifest.webmanifest" });
  noteGoodStart();
  await stayOffline();
  // Making one takes a second Python for a moment, which is more than a wiki page should bear.
  if (!isEmbed) await prepareSnapshot();
}

if (location.protocol === "file:") {
  fail(new Error("Browsers do not load WebAssembly from a file: address."), ADVICE.disk);
} else if (root.dataset.state === "loading") {
  keepToThisHost();
  // Plain http, sandboxed frames and blocked storage refuse the preparations, and then each visit is a first one.
  start().then(() => prepareNextVisit().catch(console.debug), giveUp);
}
