"""The demo's time from command to result, and the peak memory of all its processes together.

python -m benchmarks.demo
"""

import contextlib
import os
import subprocess
import time
from pathlib import Path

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
    began_s, peak = time.monotonic(), 0
    demo = subprocess.Popen([SAYCAN, "run", "--sim", "put the red cup in the blue tray"])
    while demo.poll() is None:
        peak = max(peak, resident_bytes(demo.pid))
        time.sleep(0.2)
    print(f"exit {demo.returncode}, {time.monotonic() - began_s:.1f} s, {peak / 1e9:.2f} GB")


if __name__ == "__main__":
    main()
