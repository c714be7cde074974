// Fetches the three large parts of the runtime, unpacking and compiling each as it arrives.

// A worker has no document, and its script is one folder down.
const SITE = globalThis.document?.baseURI ?? new URL("..", location.href);

/** @param {string} file */
export const locate = (file) => new URL(file, SITE).href;

export class DownloadError extends Error {}

/** @param {string} file */
export async function request(file) {
  const response = await fetch(locate(file)).catch((cause) => {
    throw new DownloadError(`${file} could not be fetched: ${cause.message}`);
  });
  if (!response.ok) throw new DownloadError(`${file} could not be fetched: the host answered ${response.status}.`);
  return response;
}

/** @param {Response} response */
export const unpack = ({ body }) => new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

/**
 * Only the host's own response lets the browser reuse the code that it compiled last time, but some hosts
 * do not know this type, and compiling insists on it.
 * @param {Response} response
 */
function compile(response) {
  const headers = { "Content-Type": "application/wasm" };
  const isTyped = response.headers.get("Content-Type") === headers["Content-Type"];
  return WebAssembly.compileStreaming(isTyped ? response : new Response(response.body, { headers }));
}

/**
 * For files that are on the device already.
 * @returns {Parts}
 */
export function readStored() {
  const wasm = request(FILES.wasm).then(compile);
  return {
    wasm,
    stdlib: () => request(FILES.stdlib).then(unpack),
    app: () => request(FILES.app).then(unpack),
    arrived: wasm,
  };
}

/**
 * @param {(share: number) => void} onProgress
 * @returns {Parts}
 */
export function download(onProgress) {
  let received = 0;
  let onRuntimeArrived = () => {};
  /** @type {Promise<void>} */
  const runtimeArrived = new Promise((resolve) => {
    onRuntimeArrived = resolve;
  });

  /**
   * Counting a copy leaves the response itself to stream without passing through a script.
   * @param {Response} copy
   */
  async function count(copy) {
    const reader = copy.body?.getReader();
    while (reader) {
      const chunk = await reader.read();
      if (chunk.done) return;
      received += chunk.value.length;
      if (received >= FILES.runtimeBytes) onRuntimeArrived();
      onProgress(received / FILES.bytes);
    }
  }

  /** @param {string} file */
  async function counted(file) {
    const response = await request(file);
    // A broken download is reported by whoever reads the response.
    count(response.clone()).catch(() => {});
    return response;
  }

  const wasm = counted(FILES.wasm).then(compile);
  const stdlib = counted(FILES.stdlib).then(unpack);
  // The app's own modules are needed last, so they arrive while Python starts.
  const app = runtimeArrived.then(() => counted(FILES.app)).then(unpack);
  return { wasm, stdlib: () => stdlib, app: () => app, arrived: Promise.all([wasm, stdlib, app]) };
}
