#!/usr/bin/env python3
"""Generate random race-free kernels, and check that every way of running them gives the same bits.

The scalar engine is the reference. The SIMD engine is compared with it, and so is the system's C
compiler, for kernels without barriers and warp operations. A failing kernel is kept as a program
of its own; `--seed SEED --count 1 --shrink` makes it again and cuts it down.
"""

import argparse
import os
import random
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from kernels import FEATURES, Kernel, KernelWriter, program
from statements import DISGUISE
from tree import shrink

REFERENCE = "scalar"
WAYS = {
    "scalar": ["--engine", "scalar"],
    "quick": ["--engine", "simd", "--optimize", "quick"],
    "hot": ["--engine", "simd", "--optimize", "hot"],
}
C_FLAGS = ["-x", "c", "-w", "-ffp-contract=off", "-fno-strict-aliasing"]


@dataclass
class Outcome:
    lines: dict[str, str]  # by kernel
    error: str  # empty if the program ran to its end


@dataclass(frozen=True)
class Failure:
    way: str
    kind: str
    detail: str = ""


@dataclass
class Runner:
    jitcu: str
    options: list[str]
    timeout: float
    folder: Path

    def execute(self, command: list[str]) -> Outcome:
        with tempfile.TemporaryDirectory(dir=self.folder) as cache:
            try:
                run = subprocess.run(command, capture_output=True, text=True, errors="replace",
                                     timeout=self.timeout,
                                     env={**os.environ, "JITCU_CACHE_DIR": cache})
            except subprocess.TimeoutExpired:
                return Outcome({}, "timeout")
        lines = dict(line.partition(": ")[::2] for line in run.stdout.splitlines())
        faulted = any(not line.startswith("status 0") for line in lines.values())
        failed = run.returncode or faulted
        return Outcome(lines, f"exit {run.returncode}\n{run.stderr[-1500:]}" if failed else "")

    def run(self, kernels: list[Kernel], way: str) -> Outcome:
        source, executable = self.folder / "kernels.cu", self.folder / "kernels"
        source.write_text(program(kernels))
        if way != "c":
            command = [self.jitcu, "run", *WAYS[way], *self.options, str(source)]
            outcome = self.execute(command)
            # A uniform test in disguise may guard the same warp operation in both its arms.
            if "meet in one warp operation" in outcome.error and DISGUISE in source.read_text():
                return self.execute([*command, "--engine", "auto"])
            return outcome
        built = self.execute(["cc", *C_FLAGS, str(source), "-o", str(executable), "-lm"])
        return built if built.error else self.execute([str(executable)])

    def failures(self, kernels: list[Kernel], ways: list[str]) -> dict[str, Failure]:
        """What is wrong with each kernel, by name."""
        reference = self.run(kernels, REFERENCE)
        if reference.error:
            return self.blame(kernels, ways, Failure(REFERENCE, "error", reference.error))
        found: dict[str, Failure] = {}
        for way in ways:
            runnable = [kernel for kernel in kernels if kernel.portable or way != "c"]
            outcome = self.run(runnable, way) if runnable else Outcome({}, "")
            if outcome.error:
                kind = outcome.error.partition("\n")[0]
                found |= self.blame(runnable, [way], Failure(way, kind, outcome.error))
                continue
            for name in (kernel.name for kernel in runnable):
                if (got := outcome.lines.get(name)) != (want := reference.lines[name]):
                    found[name] = Failure(way, "mismatch", f"got  {got}\nwant {want}")
        return found

    def blame(self, kernels: list[Kernel], ways: list[str], failure: Failure) -> dict[str, Failure]:
        """Finds by halves which kernels stop a program. If none does alone, blames the first."""
        half = len(kernels) // 2
        found = half and self.failures(kernels[:half], ways) | self.failures(kernels[half:], ways)
        return found or {kernels[0].name: failure}

    def shrink(self, kernel: Kernel, failure: Failure) -> None:
        def still_fails() -> bool:
            now = self.failures([kernel], [failure.way]).get(kernel.name)
            return now is not None and (now.way, now.kind) == (failure.way, failure.kind)

        shrink(kernel.code, still_fails)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--jitcu", default=os.environ.get("JITCU", "build/bin/jitcu"))
    add("--seed", type=int, default=random.randrange(10**9), help="of the first kernel")
    add("--count", type=int, default=100, help="kernels, whose seeds count up")
    add("--size", type=int, default=12, help="about the most statements in a kernel")
    add("--feature", action="append", default=[], choices=FEATURES, help="give every kernel this")
    add("--batch", type=int, default=25, help="kernels in one program")
    add("--jobs", type=int, default=1, help="programs at once")
    add("--ways", default="quick,hot,c", help="what to compare with the scalar engine")
    add("--options", default="", help="more for jitcu, such as --options='--cpu x86-64-v2'")
    add("--timeout", type=float, default=300, help="seconds for one program")
    add("--keep", type=Path, default=Path("build/generator-failures"), help="folder for failures")
    add("--shrink", action="store_true", help="cut failing kernels down before keeping them")
    return parser.parse_args()


def check_batch(args: argparse.Namespace, seeds: range) -> list[str]:
    """Keeps the kernels that fail, and returns a message for each."""
    kernels = [KernelWriter(seed, args.size, set(args.feature)).write() for seed in seeds]
    messages = []
    with tempfile.TemporaryDirectory() as folder:
        runner = Runner(args.jitcu, shlex.split(args.options), args.timeout, Path(folder))
        failures = runner.failures(kernels, args.ways.split(","))
        for kernel in (kernel for kernel in kernels if kernel.name in failures):
            failure, path = failures[kernel.name], args.keep / f"{kernel.name}.cu"
            if args.shrink:
                runner.shrink(kernel, failure)
            args.keep.mkdir(parents=True, exist_ok=True)
            path.write_text(program([kernel]))
            messages.append(f"FAIL {path}: {failure.way}: {failure.kind}\n{failure.detail}")
    return messages


def main() -> int:
    args = parse_arguments()
    print(f"seed {args.seed}, size {args.size}", flush=True)
    seeds = range(args.seed, args.seed + args.count)
    batches = [seeds[start:start + args.batch] for start in range(0, args.count, args.batch)]
    failed = 0
    with ThreadPoolExecutor(args.jobs) as pool:
        for batch, messages in zip(batches, pool.map(partial(check_batch, args), batches)):
            failed += len(messages)
            print(*messages, f"{batch.stop - args.seed} kernels, {failed} failed", sep="\n",
                  flush=True)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
