"""Times the command's start, and an idle `oracle play` with its page connected.

python -m benchmarks.host
"""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

import psutil
from websockets.sync.client import connect

ORACLE = [sys.executable, "-m", "oracle_host"]
RUNS = 15
IDLE_SECONDS = 30


def seconds_to_run(*arguments: str) -> float:
    times = []
    for _ in range(RUNS):
        began = time.perf_counter()
        subprocess.run([*ORACLE, *arguments], check=True, stdout=subprocess.DEVNULL)
        times.append(time.perf_counter() - began)
    return median(times)


def idle_share(page: str, table: psutil.Process) -> float:
    with connect(page.replace("http", "ws") + "wires", origin=page.rstrip("/")) as socket:
        began, spent = time.monotonic(), sum(table.cpu_times()[:2])
        while time.monotonic() < began + IDLE_SECONDS:
            socket.recv()
        return (sum(table.cpu_times()[:2]) - spent) / (time.monotonic() - began)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["ORACLE_HOME"] = home
        print(f"oracle --help: {seconds_to_run('--help'):.2f} s")
        with subprocess.Popen([*ORACLE, "play", "--no-browser"], stdout=subprocess.PIPE) as play:
            try:
                assert play.stdout
                page, port = (play.stdout.readline().decode().split()[1] for _ in range(2))
                print(f"oracle status: {seconds_to_run('status', '--port', port):.2f} s")
                print(
                    f"idle oracle play: {idle_share(page, psutil.Process(play.pid)):.1%} of a core"
                )
            finally:
                play.terminate()


if __name__ == "__main__":
    main()
