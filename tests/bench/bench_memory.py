"""Memory and live proxies over 2,000 rolls."""

from chancery.rules.games import GAMES
from tests.bench.bench_scale import link
from tests.bench.harness import fresh_device, print_table
from tests.bench.playing import first_visit, return_visit, stored
from tests.hosting import built_site, serving

STEP = 500
# Pyodide registers JavaScript's proxies for finalisation, and exports a count of Python's.
PROBE = """
window.proxies = 0;
window.FinalizationRegistry = class extends FinalizationRegistry {
    constructor(free) { super(held => { proxies--; free(held); }); }
    register(...values) { proxies++; return super.register(...values); }
    unregister(token) { return super.unregister(token) && proxies-- >= 0; }
};
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (module, imports) => {
    const made = await instantiate(module, imports);
    if (made.exports?.hiwire_num_refs) window.wasm = { memory: imports.env.memory, ...made.exports };
    return made;
};"""
ROLL = """async count => {
    while (count--) {
        const tap = new MouseEvent("click", { bubbles: true });
        Object.defineProperty(tap, "timeStamp", { value: window.clock = (window.clock ?? 0) + 1000 });
        document.querySelector("[data-testid=roll]").dispatchEvent(tap);
        await new Promise(done => setTimeout(done));
    }
    await new Promise(done => setTimeout(done, 2000));
}"""
READ = """[wasm.memory.buffer.byteLength, proxies, wasm.hiwire_num_refs(),
    document.querySelector("[data-testid=log]").dataset.count]"""


def main():
    rows = []
    with serving(built_site()) as root, fresh_device() as device:
        first_visit(device, root)
        device.add_init_script(PROBE)
        for game in GAMES:
            page = return_visit(device, root, stored(game, 0), link(game), tablet=False)
            tools = device.new_cdp_session(page)
            for count in (1, STEP - 1, STEP, STEP, STEP):
                page.evaluate(ROLL, count)
                tools.send("HeapProfiler.collectGarbage")
                python, in_javascript, in_python, rolls = page.evaluate(READ)
                heap, nodes = (
                    tools.send("Runtime.getHeapUsage")["usedSize"],
                    tools.send("Memory.getDOMCounters")["nodes"],
                )
                rows.append(
                    (game, rolls, f"{python / 1e6:.1f}", f"{heap / 1e6:.1f}", nodes, in_javascript, in_python)
                )
            page.close()
    heading = ("game", "rolls", "wasm MB", "JavaScript MB", "DOM nodes", "proxies of Python", "of JavaScript")
    print_table(heading, rows)
