// Fetches the three large parts of the runtime at once, unpacking and compiling each as it arrives.

export const locate = (file) => new URL(file, globalThis.document?.baseURI ?? new URL("..", location)).href;

export class DownloadError extends Error {}

async function request(file) {
  const response = await fetch(locate(file)).catch((cause) => {
    throw new DownloadError(`${file} could not be fetched: ${cause.message}`);
  });
  if (!response.ok) throw new DownloadError(`${file} could not be fetched: the host answered ${response.status}.`);
  return response;
}

export function download(onProgress = () => {}) {
  let received = 0;
  const counted = async (file) =>
    (await request(file)).body.pipeThrough(
      new TransformStream({
        transform(chunk, stream) {
          received += chunk.length;
          onProgress(received / FILES.bytes);
          stream.enqueue(chunk);
        },
      }),
    );
  const unpacked = async (file) =>
    new Response((await counted(file)).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  // The type is stated here because not every host knows it.
  const compiled = async (file) =>
    WebAssembly.compileStreaming(new Response(await counted(file), { headers: { "Content-Type": "application/wasm" } }));

  return { wasm: compiled(FILES.wasm), stdlib: unpacked(FILES.stdlib), app: unpacked(FILES.app) };
}
