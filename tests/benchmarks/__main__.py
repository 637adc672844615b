"""python -m tests.benchmarks [PART ...] prints Markdown tables. Linux only."""

import compileall
import sys
from importlib import import_module

from tests.desktop import ROOT

PARTS = (
    "window",
    "waits",
    "records",
    "solver",
    "grades",
    "guessing",
    "door",
    "browser",
    "crossing",
)

# As pip does when it installs; the peers are compiled too.
compileall.compile_dir(ROOT / "apple2ui", quiet=1)
for part in sys.argv[1:] or PARTS:
    if part not in PARTS:
        sys.exit(f"the parts are {', '.join(PARTS)}")
    print(f"\n## {part}\n", flush=True)
    import_module(f"tests.benchmarks.{part}").run()
