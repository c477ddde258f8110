"""Host code, the cache, the printed stages and perf's map, through the jitcu command."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
JITCU = Path(os.environ["JITCU_BIN"], "jitcu")
OPT = Path(os.environ["LLVM_BIN"], "opt")


class InCopy(unittest.TestCase):
    """Each test has its own copy of this folder, and its own cache."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(shutil.copytree(HERE, Path(scratch.name, "copy")))
        self.cache = Path(scratch.name, "cache")

    def start(self, *arguments, **variables):
        env = os.environ | {"JITCU_CACHE_DIR": str(self.cache), "OMP_WAIT_POLICY": "passive"}
        return subprocess.Popen(
            [JITCU, *arguments],
            cwd=self.folder,
            env=env | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def finish(self, process, status=0):
        output, errors = process.communicate(timeout=250)
        self.assertEqual(process.returncode, status, errors)
        return output, errors

    def output(self, *arguments, status=0, **variables):
        output, errors = self.finish(self.start(*arguments, **variables), status)
        self.assertEqual(errors, "")
        return output


class HostCode(InCopy):
    def test_things_begin_and_end_in_order(self):
        output = self.output("run", "lifetimes.cpp", "lifetimes.c", "--", "word", status=3)
        self.assertEqual(output, (HERE / "lifetimes.out").read_text())

    def test_static_arrays_may_be_huge_and_cost_only_what_is_touched(self):
        (self.folder / "huge.cu").write_text(
            """#include <stdio.h>
            #include <sys/resource.h>
            static char first[1100 << 20], second[1100 << 20], *last = &second[sizeof second - 1];
            int main(int argc, char **argv) {
                struct rusage usage;
                first[argc] = *last = 7;
                getrusage(RUSAGE_SELF, &usage);
                printf("%d %d %d", first[1] + second[argc], *last, usage.ru_maxrss < 1000000);
            }"""
        )
        self.assertEqual(self.output("huge.cu"), "7 7 1")

    def test_what_is_missing_is_named(self):
        (self.folder / "lost.c").write_text("int lost(void); int main(void) { return lost(); }")
        for arguments, message in [
            (["lost.c"], "undefined reference to 'lost'"),
            (["lifetimes.c"], "no function 'main'"),
            (["lost.c", "-lnowhere"], "cannot load the library 'nowhere'"),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.finish(self.start("run", *arguments), 1)[1])


class Cache(InCopy):
    def entries(self):
        """Each entry's inode, which changes if it is written again."""
        return {path: path.stat().st_ino for path in self.cache.glob("*/[!.]*")}

    def test_a_second_run_compiles_nothing(self):
        self.assertEqual(self.output("scale.cu"), "21\n")
        first = self.entries()
        self.assertEqual(len(first), 3, "the file's IR, its host code and one kernel")
        self.assertEqual(self.output("scale.cu"), "21\n")
        self.assertEqual(self.entries(), first)

    def test_a_kernel_compiled_early_is_the_one_launched(self):
        self.output("scale.cu", OMP_NUM_THREADS="1")
        alone = set(self.entries())
        shutil.rmtree(self.cache)
        self.output("scale.cu", OMP_NUM_THREADS="4")
        self.assertEqual(set(self.entries()), alone)

    def test_an_edited_header_is_noticed(self):
        header = self.folder / "factor.h"
        self.assertEqual(self.output("scale.cu"), "21\n")
        before = header.stat()
        header.write_text("#define FACTOR 20\n")
        os.utime(header, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.assertEqual(self.output("scale.cu"), "41\n")

    def test_several_processes_fill_it_and_all_is_then_truncated(self):
        for process in [self.start("scale.cu") for _ in range(3)]:
            self.assertEqual(self.finish(process), ("21\n", ""))
        for path in self.entries():
            os.truncate(path, path.stat().st_size // 2)
        self.assertEqual(self.output("scale.cu"), "21\n")

    def test_a_folder_that_cannot_be_made_does_no_harm(self):
        self.assertEqual(self.output("scale.cu", JITCU_CACHE_DIR="factor.h/cache"), "21\n")


class Stages(InCopy):
    def test_ir_is_valid_quotes_its_source_and_has_no_metadata(self):
        for stage in "frontend", "scalar", "vector", "optimized":
            with self.subTest(stage):
                text = self.output("ir", "scale.cu", "--block", "64", "--stage", stage)
                self.assertIn("; scale.cu:12: values[mine] = tile[63 - mine];", text)
                self.assertNotRegex(text, r"!\w")
                subprocess.run(
                    [OPT, "-passes=verify", "-disable-output"], input=text, text=True, check=True
                )

    def test_values_have_the_names_of_variables(self):
        text = self.output("ir", "scale.cu", "--kernel", "scale", "--stage", "scalar")
        self.assertIn("%mine = call i32 @jit.thread.x()", text)
        self.assertIn("%tile = call ptr @jit.shared()", text)
        self.assertNotIn("soften", text)

    def test_assembly_and_ptx_quote_the_source_and_have_no_debug_sections(self):
        for stage, sign in ("asm", "ret"), ("ptx", "st.shared"):
            with self.subTest(stage):
                text = self.output("ir", "scale.cu", "--stage", stage)
                self.assertIn(sign, text)
                self.assertIn("scale.cu:12: values[mine]", text)
                self.assertNotIn("debug", text)


class Profilers(InCopy):
    def test_the_map_names_kernels_and_host_functions(self):
        process = self.start("scale.cu", JITCU_PERF_MAP="1")
        self.finish(process)
        path = Path(f"/tmp/perf-{process.pid}.map")
        self.addCleanup(path.unlink)
        self.assertRegex(path.read_text(), r"(?m)^[0-9a-f]+ [0-9a-f]+ scale$")
        self.assertRegex(path.read_text(), r"(?m) main$")


if __name__ == "__main__":
    unittest.main()
