// A return visit skips Python's start-up and imports: it restores a copy of Python's memory, which a worker made
// on this device after the first visit. The copy holds nothing of the device's campaigns. An embed on a device
// that has none fetches a smaller one, which the build made.
import { isLender } from "../common/roles.js";
import { locate, request, unpack } from "./download.js";

const CACHE = `chancery-snapshot ${locate(".")}`;
const KEY = locate(`snapshot-${FILES.snapshotVersion}`);
// Set in this tab from when a snapshot is used until the app is ready, so that a bad one is tried only once,
// even if it crashes the tab.
const ON_TRIAL = `${CACHE} on trial`;
// How often this release's snapshot has been made since one last worked. Making one may crash a tab too.
const TRIES = `${CACHE} tries`;
const MOST_TRIES = 2;

let isInUse = false;

const findSnapshot = () => caches.match(KEY, { cacheName: CACHE });

function countTries() {
  const [version, count] = localStorage.getItem(TRIES)?.split(" ") ?? [];
  return version === FILES.snapshotVersion ? Number(count) : 0;
}

/** @param {number} count */
const setTries = (count) => localStorage.setItem(TRIES, `${FILES.snapshotVersion} ${count}`);

async function readSnapshot() {
  if (sessionStorage.getItem(ON_TRIAL)) await caches.delete(CACHE);
  const stored = await findSnapshot();
  if (!stored) return;
  sessionStorage.setItem(ON_TRIAL, "1");
  isInUse = true;
  return stored.arrayBuffer();
}

// Where storage is refused, there is simply no snapshot.
export const loadSnapshot = () => readSnapshot().catch(() => undefined);
export const usesSnapshot = () => isInUse;

/** @returns {Promise<EmbedSnapshot | undefined>} */
export async function fetchEmbedSnapshot() {
  // It doubles the download. A mouse gives Python warning enough without it.
  const savesData = Reflect.get(navigator, "connection")?.saveData;
  if (savesData || !navigator.maxTouchPoints) return;
  // A sandboxed frame throws at the mention of caches.
  const own = await Promise.resolve().then(findSnapshot).catch(console.debug);
  if (own) return;
  const packed = await (await request(FILES.embedSnapshot)).blob();
  // Unpacked it takes 12 MB. A page has one lender, but may have any number of frames that nobody touches.
  if (!isLender) return () => unpack(new Response(packed));
  const memory = await unpack(new Response(packed));
  return async () => memory;
}

export function noteGoodStart() {
  sessionStorage.removeItem(ON_TRIAL);
  if (isInUse) localStorage.removeItem(TRIES);
}

/** @returns {Promise<ArrayBuffer>} */
async function makeSnapshot() {
  const { userAgent, platform, maxTouchPoints } = navigator;
  const name = JSON.stringify({ userAgent, platform, maxTouchPoints });
  const worker = new Worker(locate(FILES.snapshotWorker), { type: "module", name });
  try {
    return await new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = reject;
    });
  } finally {
    worker.terminate();
  }
}

async function makeUnlessHopeless() {
  const tries = countTries();
  if (tries >= MOST_TRIES || (await findSnapshot())) return;
  setTries(tries + 1);
  // Leaving the page meanwhile is no failure. A crash gives no such notice.
  const forgive = () => setTries(tries);
  addEventListener("pagehide", forgive);
  try {
    const snapshot = await makeSnapshot();
    await caches.delete(CACHE);
    await (await caches.open(CACHE)).put(KEY, new Response(snapshot));
  } finally {
    removeEventListener("pagehide", forgive);
  }
}

// The lock keeps several tabs or frames from each making one.
export const prepareSnapshot = () => navigator.locks.request(CACHE, makeUnlessHopeless);
