// What the build defines in the scripts, and the messages that they exchange with Python.

interface LinkParameter {
  name: string;
  form: "text" | "word" | "notation" | "number" | "flag";
  is_presentation: boolean;
}

declare const LINK_TABLE: {
  parameters: LinkParameter[];
  flagWords: Record<string, boolean>;
  tracking: string;
  quotes: string;
  trailing: string;
  longest: number;
  games: string[];
};

/** The addresses of this release's files. */
declare const FILES: {
  wasm: string;
  pyodide: string;
  stdlib: string;
  app: string;
  embedSnapshot: string;
  main: string;
  interpreter: string;
  snapshotWorker: string;
  pyscript: string;
  page: string;
  snapshotVersion: string;
  runtimeBytes: number;
  bytes: number;
  lock: import("pyodide").Lockfile;
};

/** The oldest version of each browser that can run the app. */
declare const FLOOR: Record<"Safari" | "Chrome" | "Firefox", string>;

/** The Python modules that a snapshot may hold. */
declare const PURE_MODULES: string[];

/** The three large parts of the runtime, on their way. */
interface Parts {
  wasm: Promise<WebAssembly.Module>;
  stdlib(): Promise<ArrayBuffer>;
  app(): Promise<ArrayBuffer>;
  /** Settles once nothing more is to be downloaded. */
  arrived: Promise<unknown>;
}

/** Gives the snapshot that the build made, which has been downloaded. */
type EmbedSnapshot = () => Promise<ArrayBuffer>;

/** The module of Pyodide's C code. The build keeps the exports that the start-up scripts mention. */
interface Emscripten {
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  growMemory(bytes: number): void;
  _malloc(bytes: number): number;
  _free(address: number): void;
  __PyRuntime: number;
  __PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET: number;
  _PyImport_FrozenModules: number;
  ___stack_low: number;
}

/** An action as an element names it, and the field's text if it has any. */
type Tap = [action: string, text?: string];
type TapHandler = (...tap: Tap) => void;

/** HTML, by the id of its region. */
type Regions = Record<string, string>;
/** The data attributes of <html>. */
type Traits = Record<string, string>;
type Afterward = [name: string, ...values: string[]];
type Painting = [changed: Regions, traits: Traits, title: string, afterwards: Afterward[], isFirst: boolean];

/** What an embed tells the page that frames it. */
type FrameMessage =
  | { chancery: "height"; height: number }
  | { chancery: "result"; outcome: string; faces: number[]; followUp: boolean }
  | { chancery: "outcome"; outcome: string; total: string }
  | { chancery: "escape" };
