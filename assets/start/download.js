// Fetches the three large parts of the runtime, unpacking and compiling each as it arrives.

export const locate = (file) => new URL(file, globalThis.document?.baseURI ?? new URL("..", location)).href;

export class DownloadError extends Error {}

async function request(file) {
  const response = await fetch(locate(file)).catch((cause) => {
    throw new DownloadError(`${file} could not be fetched: ${cause.message}`);
  });
  if (!response.ok) throw new DownloadError(`${file} could not be fetched: the host answered ${response.status}.`);
  return response;
}

const unpack = ({ body }) => new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

// Only the host's own response lets the browser reuse the code that it compiled last time, but some hosts
// do not know this type, and compiling insists on it.
function compile(response) {
  const headers = { "Content-Type": "application/wasm" };
  const isTyped = response.headers.get("Content-Type") === headers["Content-Type"];
  return WebAssembly.compileStreaming(isTyped ? response : new Response(response.body, { headers }));
}

// For files that are on the device already.
export const readStored = () => ({
  wasm: request(FILES.wasm).then(compile),
  stdlib: request(FILES.stdlib).then(unpack),
  app: request(FILES.app).then(unpack),
});

export function download(onProgress) {
  let received = 0;
  let makeRoom;
  // The WebAssembly goes first, so that the browser sets it up while the Python modules arrive.
  const room = new Promise((resolve) => (makeRoom = resolve));

  function transform(chunk, stream) {
    received += chunk.length;
    if (received > 0.92 * FILES.wasmBytes) makeRoom();
    onProgress(received / FILES.bytes);
    stream.enqueue(chunk);
  }
  const counted = async (file) =>
    new Response((await request(file)).body.pipeThrough(new TransformStream({ transform })));

  return {
    wasm: counted(FILES.wasm).then(compile),
    stdlib: room.then(() => counted(FILES.stdlib)).then(unpack),
    app: room.then(() => counted(FILES.app)).then(unpack),
  };
}
