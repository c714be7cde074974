"""`make bench`: run every bench_*.py here, or those named on the command line."""

import sys
from importlib import import_module
from pathlib import Path

known = [path.stem.removeprefix("bench_") for path in sorted(Path(__file__).parent.glob("bench_*.py"))]
for name in sys.argv[1:] or known:
    if name not in known:
        sys.exit(f"There is no benchmark called {name}. Choose from: {', '.join(known)}.")
    print(f"\n## {name}\n", flush=True)
    import_module(f"tests.bench.bench_{name}").main()
