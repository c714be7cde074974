// Over half of Python's memory is still as a new one has it, and is quicker to leave out of a snapshot than to store
// and read back. The stored form is two lengths (4 bytes each), Pyodide's header, one byte per page of memory saying
// whether it follows, and those pages.
const PAGE = 16 * 1024;
const LENGTHS = 8;

/**
 * The memory that does not start out blank, which lies below the stack. Call it before any Python has run.
 * @param {Emscripten} python
 */
export const staticData = (python) => python.HEAPU8.slice(0, python.___stack_low);

/**
 * @param {Uint8Array<ArrayBuffer>} snapshot As Pyodide makes it: a header, and then the memory.
 * @param {number} memoryLength
 * @param {Uint8Array} atFirst What `staticData` gave.
 */
export function withChangedPages(snapshot, memoryLength, atFirst) {
  const header = snapshot.subarray(0, snapshot.length - memoryLength);
  const pages = [];
  for (let start = header.length; start < snapshot.length; start += PAGE) pages.push(snapshot.subarray(start, start + PAGE));
  const isChanged = Uint8Array.from(pages, (page, index) => {
    const before = atFirst.subarray(index * PAGE);
    return Number(before.length ? page.some((byte, place) => byte !== before[place]) : page.some(Boolean));
  });
  const changed = pages.filter((_, index) => isChanged[index]);
  return new Blob([Uint32Array.of(header.length, pages.length), header, isChanged, ...changed]);
}

/** @param {ArrayBuffer} stored */
function partsOf(stored) {
  const [headerLength, pageCount] = new Uint32Array(stored, 0, 2);
  return {
    header: new Uint8Array(stored, LENGTHS, headerLength),
    isChanged: new Uint8Array(stored, LENGTHS + headerLength, pageCount),
    pages: new Uint8Array(stored, LENGTHS + headerLength + pageCount),
  };
}

/**
 * Given only its header, Pyodide restores all but the memory.
 * @param {ArrayBuffer} stored
 */
export const headerOf = (stored) => partsOf(stored).header.slice();

/**
 * Write the pages straight into a new Python's memory, which Pyodide itself would not grow to fit.
 * @param {Emscripten} python
 * @param {ArrayBuffer} stored
 */
export function restoreMemory(python, stored) {
  const { isChanged, pages } = partsOf(stored);
  const length = isChanged.length * PAGE;
  if (python.HEAPU8.length < length) python.growMemory(length);
  // This word says how this device calls C functions, which on iOS is not as elsewhere.
  const trampoline = (python.__PyRuntime + python.HEAPU32[python.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4;
  const ownTrampoline = python.HEAPU32[trampoline];
  let position = 0;
  isChanged.forEach((changed, index) => {
    if (!changed) return;
    python.HEAPU8.set(pages.subarray(position, position + PAGE), index * PAGE);
    position += PAGE;
  });
  python.HEAPU32[trampoline] = ownTrampoline;
}
