"""An installation that was moved, and the embedding examples built against it."""

import glob
import os
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy

ROOT = Path(__file__).resolve().parents[2]
EMBED = ROOT / "examples" / "embed"
BUILD = Path(os.environ.get("JITCU_BUILD_DIR", "build")).resolve()
SCRATCH = tempfile.TemporaryDirectory()
WORK = Path(SCRATCH.name)
PREFIX = WORK / "moved"


def call(*words, status=0, **variables):
    environment = os.environ | {"JITCU_CACHE_DIR": ""} | variables
    result = subprocess.run(words, cwd=WORK, env=environment, capture_output=True, text=True)
    if result.returncode != status:
        raise AssertionError(f"{words}: exit {result.returncode}\n{result.stdout}{result.stderr}")
    return result.stdout + result.stderr


def library():
    return next(PREFIX.glob("lib*/**/libjitcu.so")).parent / "libjitcu.so.0"


def setUpModule():
    unittest.addModuleCleanup(SCRATCH.cleanup)
    call("cmake", "--install", BUILD, "--prefix", WORK / "installed")
    (WORK / "installed").rename(PREFIX)
    call("cmake", "-S", EMBED, "-B", "hosts", "-GNinja", f"-DCMAKE_PREFIX_PATH={PREFIX}")
    call("cmake", "--build", "hosts")


class Installation(unittest.TestCase):
    def test_a_program_runs_with_no_compiler(self):
        example = PREFIX / "share/doc/jitcu/examples/vector_add.cu"
        said = call(PREFIX / "bin/jitcu", "run", "--frontend", "native", example, PATH="")
        self.assertEqual(said, "1000000 sums, 0 wrong\n")

    def test_an_executable_is_built_and_run(self):
        call(PREFIX / "bin/jitcu-nvcc", ROOT / "examples/reduce.cu", "-o", "reduce")
        report = call(PREFIX / "bin/jitcu", "run", "--report", "./reduce")
        self.assertRegex(report, r"sum +1 .*simd")

    def test_it_uses_nothing_of_the_checkout(self):
        for path in ("bin/jitcu", "bin/jitcu-nvcc"):
            for found in re.findall(r"libjitcu\S* => (\S+)", call("ldd", PREFIX / path)):
                self.assertTrue(Path(found).is_relative_to(PREFIX), found)
        (WORK / "empty.cu").write_text("")
        dependencies = call(PREFIX / "bin/jitcu-nvcc", "-M", "empty.cu")
        self.assertIn(f"{PREFIX}/include/jitcu/cuda/", dependencies)

    def test_the_library_exports_only_its_api(self):
        symbols = call("nm", "-D", "--defined-only", "--format=just-symbols", library()).split()
        headers = "".join(path.read_text() for path in PREFIX.glob("include/*.h"))
        self.assertEqual(set(symbols), set(re.findall(r"\b(jitcu_\w+)\((?!\*)", headers)))

    def test_pkg_config_finds_it(self):
        folder = library().parent / "pkgconfig"
        flags = call("pkg-config", "--cflags", "--libs", "jitcu", PKG_CONFIG_PATH=str(folder))
        strict = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror"]
        call("cc", *strict, EMBED / "minimal.c", *shlex.split(flags), "-o", "minimal")
        self.assertEqual(call("./minimal"), "10 20 30 40\n")


class Examples(unittest.TestCase):
    def test_minimal(self):
        self.assertEqual(call("hosts/minimal"), "10 20 30 40\n")

    def test_beside_each_llvm_of_this_machine(self):
        for other in glob.glob("/usr/lib/*/libLLVM*.so.*"):
            if not os.path.islink(other):
                self.assertEqual(call("hosts/minimal", LD_PRELOAD=other), "10 20 30 40\n")

    def test_formula(self):
        call("hosts/formula", "x * y", "saddle.pgm")
        header, pixels = (WORK / "saddle.pgm").read_bytes().split(b"\n", 1)
        self.assertEqual(header, b"P5 512 512 255")
        x = numpy.arange(512) / 256 - 1
        expected = (255 * (numpy.outer(-x, x) + 1) / 2).ravel()
        numpy.testing.assert_allclose(numpy.frombuffer(pixels, numpy.uint8), expected, atol=1)
        self.assertRegex(call("hosts/formula", "x * z", "bad.pgm", status=1), "at column 5: .*'z'")

    def test_templates(self):
        said = call("hosts/templates")
        self.assertEqual(said, "clamp<double>(double*, int) clamped 2: 1.5 100 99 100\n")

    def test_numpy_host(self):
        said = call(sys.executable, EMBED / "numpy_host.py", library())
        self.assertEqual(said, "[1. 3. 5. 7.] matches NumPy: True\n")

    def test_the_guide_quotes_them(self):
        def lines(text):
            return "\n".join(line.strip() for line in text.strip().splitlines())

        examples = [lines(path.read_text()) for path in EMBED.iterdir()]
        guide = (ROOT / "docs/embedding.md").read_text()
        quotes = re.findall(r"(?s)```(?:c|cpp|python|cmake)\n(.*?)```", guide)
        self.assertTrue(quotes)
        for quote in quotes:
            self.assertTrue(any(lines(quote) in example for example in examples), quote)


if __name__ == "__main__":
    unittest.main()
