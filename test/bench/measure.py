"""Runs a command and writes what it used to a file. Usage: measure.py FILE COMMAND..."""
import json
import os
import sys
import time

began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
used = {
    "code": os.waitstatus_to_exitcode(status),
    "seconds": time.perf_counter() - began,
    "cpuSeconds": usage.ru_utime + usage.ru_stime,
    "peakBytes": usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024),
}
with open(sys.argv[1], "w", encoding="utf-8") as file:
    json.dump(used, file)
