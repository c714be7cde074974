// A return visit skips Python's start-up and imports: it restores a copy of Python's memory, which a worker made
// on this device after the first visit. The copy holds code only, never a campaign.
import { locate } from "./download.js";
import { withBlankPages } from "./pages.js";

const CACHE = `chancery-snapshot ${locate(".")}`;
const KEY = locate(`snapshot-${FILES.snapshotVersion}`);
// Present from when a snapshot is read until the app is ready, so that a bad one is tried only once.
const ON_TRIAL = `${CACHE} on trial`;

async function readSnapshot() {
  if (sessionStorage.getItem(ON_TRIAL)) return void (await caches.delete(CACHE));
  const stored = await caches.match(KEY, { cacheName: CACHE });
  if (stored) sessionStorage.setItem(ON_TRIAL, "1");
  return stored && withBlankPages(await stored.arrayBuffer());
}

export const loadSnapshot = () => readSnapshot().catch(console.debug);

export const snapshotWorked = () => sessionStorage.removeItem(ON_TRIAL);

export const prepareSnapshot = () =>
  navigator.locks.request(CACHE, async () => {
    if (await caches.match(KEY, { cacheName: CACHE })) return;
    const worker = new Worker(locate(FILES.snapshotWorker), { type: "module" });
    const { data } = await new Promise((onmessage, onerror) => Object.assign(worker, { onmessage, onerror })).finally(
      () => worker.terminate(),
    );
    await caches.delete(CACHE);
    await (await caches.open(CACHE)).put(KEY, new Response(data));
  });
