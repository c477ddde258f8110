"""Runs the jitcu command in a scratch folder, with a cache of its own."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

JITCU = Path(os.environ.get("JITCU", "build/bin/jitcu")).resolve()
ROOT = Path(__file__).resolve().parents[2]
Result = subprocess.CompletedProcess[str]


class CommandTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="jitcu test "))
        self.addCleanup(shutil.rmtree, self.folder)

    def tearDown(self) -> None:
        """Keeps the binary files as seeds for tests/fuzz/readers.c, if asked to."""
        if seeds := os.environ.get("JITCU_SEEDS"):
            os.makedirs(seeds, exist_ok=True)
            for path in self.folder.iterdir():
                if path.is_file() and path.suffix in (".npy", ".o", ""):
                    shutil.copy(path, f"{seeds}/{self.id()}-{path.name}")

    def write(self, name: str, text: str) -> str:
        (self.folder / name).write_text(text)
        return name

    def call(self, *words: str | Path, status: int = 0) -> Result:
        result = subprocess.run(
            words,
            cwd=self.folder,
            env=os.environ | {"JITCU_CACHE_DIR": str(self.folder / "cache")},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
        )
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result

    def jitcu(self, *words: str | Path, status: int = 0) -> Result:
        return self.call(JITCU, *words, status=status)
