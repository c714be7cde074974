// Puts compiled modules into Python's own table of frozen modules, from which importing is much quicker than from
// a zip. A pack, as bytecode.py writes it, is a count, that many entries, and the names and code that they point to.
// An entry is C's `struct _frozen`: the address of a name, that of some code, its size, and whether it is a package.
const WORD = 4;
const ENTRY_WORDS = 4;

/**
 * @param {Emscripten} python
 * @param {number} address
 */
function tableAt(python, address) {
  const start = address / WORD;
  let end = start;
  while (address && python.HEAPU32[end]) end += ENTRY_WORDS;
  return python.HEAPU32.slice(start, end);
}

/**
 * @param {Emscripten} python
 * @param {ArrayBufferView} values
 */
function copyIn(python, values) {
  const address = python._malloc(values.byteLength);
  python.HEAPU8.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), address);
  return address;
}

/**
 * Returns a function that takes them out again. The last to be added must be the first to go.
 * @param {Emscripten} python
 * @param {ArrayBuffer} pack
 */
export function addFrozenModules(python, pack) {
  const [count] = new Uint32Array(pack, 0, 1);
  const entries = new Uint32Array(pack, WORD, count * ENTRY_WORDS).slice();
  const contents = new Uint8Array(pack, WORD + entries.byteLength);
  const base = copyIn(python, contents);
  for (let entry = 0; entry < entries.length; entry += ENTRY_WORDS) {
    entries[entry] += base;
    entries[entry + 1] += base;
  }
  const pointer = python._PyImport_FrozenModules / WORD;
  const earlierTable = python.HEAPU32[pointer];
  const earlier = tableAt(python, earlierTable);
  // A blank entry ends the table.
  const table = copyIn(python, Uint32Array.of(...earlier, ...entries, ...new Uint32Array(ENTRY_WORDS)));
  python.HEAPU32[pointer] = table;
  return () => {
    python.HEAPU32[pointer] = earlierTable;
    python.HEAPU8.fill(0, base, base + contents.length);
    python._free(table);
    python._free(base);
  };
}
