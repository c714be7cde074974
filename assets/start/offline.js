// Hands the site's files to the service worker, once they no longer compete with the start.
import { locate } from "./download.js";

// Asked of the page's timing, because a sandboxed frame throws at the mention of a service worker.
export const isStored = () => performance.getEntriesByType("navigation")[0]?.workerStart > 0;

export async function stayOffline() {
  await navigator.serviceWorker.register(locate("sw.js"));
  const { active } = await navigator.serviceWorker.ready;
  active.postMessage({ running: document.querySelector("script[defer]").src });
}
