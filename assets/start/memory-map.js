// Stands in for PyScript's IndexedDB maps. They only cache packages, which Chancery never installs, and opening
// one throws in a sandboxed frame or where storage is blocked.
export default class extends Map {
  constructor() {
    super();
  }
  async sync() {}
  async close() {}
}
