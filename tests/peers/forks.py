"""A pre-forking server's memory: a parent fills 100 MiB, and its 8 children each write to 5 MiB of their copy."""

import os
import sys

MIB: int = 1 << 20
heap: bytearray = bytearray(os.urandom(MIB)) * 100
ready, announce = os.pipe()
for _ in range(8):
    if os.fork() == 0:
        heap[: 5 * MIB : 4096] = bytes(5 * MIB // 4096)
        os.write(announce, b".")
        sys.stdin.read()
        sys.exit()
for _ in range(8):
    os.read(ready, 1)
print("ready", flush=True)
sys.stdin.read()
