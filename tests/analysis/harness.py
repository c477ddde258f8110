"""Runs $JITCU, with $JITCU_OPTIONS, in a folder of each test's own."""

import csv
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[1] / "examples"


def recorded(table: str) -> list[dict[str, str]]:
    return list(csv.DictReader((HERE / "h100" / f"{table}.csv").read_text().splitlines()))


def marked_lines(program: Path, mark: str) -> dict[int, str]:
    """What follows `// MARK` at the end of a line of code, by line number."""
    parts = (line.partition(f" // {mark}") for line in program.read_text().splitlines())
    return {number: rest for number, (_, found, rest) in enumerate(parts, 1) if found}


class Case(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text)
        return self.folder / name

    def jitcu(self, command: str, *words: str | Path) -> subprocess.CompletedProcess[str]:
        options = os.environ.get("JITCU_OPTIONS", "").split()
        settings = {"JITCU_CACHE_DIR": f"{self.folder}/cache", "OMP_WAIT_POLICY": "passive"}
        return subprocess.run(
            [os.environ["JITCU"], command, *options, *words],
            cwd=self.folder,
            env={**os.environ, **settings},
            capture_output=True,
            text=True,
            errors="replace",
            timeout=120,
        )

    def report(self, command: str, *words: str | Path, status: int = 0) -> Any:
        """The JSON report of `profile` or `check`, which must exit with that status."""
        done = self.jitcu(command, "--json", "report.json", *words)
        self.assertEqual(done.returncode, status, done.stderr)
        return json.loads((self.folder / "report.json").read_text())
