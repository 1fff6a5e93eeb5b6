"""A time of day for Redis that a test can step. The machine's own clock is never touched."""

import ctypes
import mmap
import subprocess
from pathlib import Path

SOURCE = Path(__file__).with_name("stepping_clock.c")


class SteppingClock:
    """Shared by every process that is started with `env`."""

    def __init__(self, launcher):
        folder = launcher.path("clock")
        folder.mkdir()
        library, offset = folder / "stepping_clock.so", folder / "offset"
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, SOURCE], check=True)
        offset.write_bytes(bytes(ctypes.c_int64()))
        with offset.open("r+b") as file:
            self._microseconds_ahead = ctypes.c_int64.from_buffer(mmap.mmap(file.fileno(), 0))
        self.env = {"LD_PRELOAD": str(library), "STEPPING_CLOCK": str(offset)}

    def step(self, seconds):
        """Forward, or back if `seconds` is negative. Steps add up."""
        self._microseconds_ahead.value += round(seconds * 1_000_000)
