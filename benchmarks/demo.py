"""The demo's time from command to result, and the peak memory of all its processes together.

    python -m benchmarks.demo

The first run has the model on disk and nothing else; the second has its prompts cached too.
"""

import contextlib
import os
import subprocess
import tempfile
import time
from pathlib import Path

from huggingface_hub.constants import HF_HOME

from benchmarks.lab import SAYCAN


def resident_bytes(pid):
    """Shared libraries count once for each process, so this is an upper bound."""
    with contextlib.suppress(OSError):
        own = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        return own + sum(
            map(resident_bytes, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())
        )
    return 0


def main():
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"XDG_CACHE_HOME": cache, "HF_HOME": HF_HOME}
        for which in ("first", "second"):
            began_s, peak = time.monotonic(), 0
            demo = subprocess.Popen(
                [SAYCAN, "run", "--sim", "put the red cup in the blue tray"], env=environment
            )
            while demo.poll() is None:
                peak = max(peak, resident_bytes(demo.pid))
                time.sleep(0.2)
            print(
                f"{which} run: exit {demo.returncode}, "
                f"{time.monotonic() - began_s:.1f} s, {peak / 1e9:.2f} GB"
            )


if __name__ == "__main__":
    main()
