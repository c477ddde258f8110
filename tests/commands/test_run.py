"""`jitcu run`, `jitcu ir` and the command line."""

import re
import unittest

from harness import JITCU, ROOT, CommandTest

KERNEL = "__global__ void twice(int *x) { x[threadIdx.x] *= 2; }\n"
PROGRAM = KERNEL + r"""
static void farewell() { printf("farewell"); }
int main(int argc, char **argv) {
    int *x;
    cudaMallocManaged(&x, sizeof *x);
    *x = argc;
    for (int i = 0; i < 3; i++) twice<<<1, 1>>>(x);
    cudaDeviceSynchronize();
    printf("%d %s\n", *x, argv[argc - 1]);
    atexit(farewell);
    cudaDeviceReset();
    exit(7);
}
"""
PARTNERS = r"""
__global__ void meet(unsigned low, unsigned high, int *x) {
    int t = threadIdx.x;
    if (t < 16) x[t] = 1 + __shfl_xor_sync(low, t, 1);
    else x[t] = 2 * __shfl_xor_sync(high, t, 2);
}
int main(int argc, char **) {
    int *x;
    cudaMallocManaged(&x, 32 * sizeof *x);
    meet<<<1, 32>>>(argc > 1 ? ~0u : 0xffffu, argc > 1 ? ~0u : 0xffff0000u, x);
    if (cudaDeviceSynchronize()) return 3;
    printf("%d %d\n", x[0], x[16]);
}
"""


class Run(CommandTest):
    def test_a_run_time_mask_may_not_name_the_other_arm(self) -> None:
        source = self.write("meet.cu", PARTNERS)
        self.assertEqual(self.jitcu("run", "--engine", "simd", source).stdout, "2 36\n")
        refused = self.jitcu("run", source, "--", "all", status=3)
        self.assertRegex(refused.stderr, "line 4 .* another arm.* --engine scalar")
        scalar = self.jitcu("run", "--engine", "scalar", source, "--", "all")
        self.assertEqual(scalar.stdout, "2 36\n")

    def test_examples_run(self):
        for name, line in {
            "vector_add": "1000000 sums, 0 wrong\n",
            "matmul": "512 x 512 product, 0 wrong on its diagonal\n",
            "reduce": "1 + 2 + ... + 1000000 = 500000500000\n",
        }.items():
            result = self.jitcu(ROOT / "examples" / f"{name}.cu")
            self.assertEqual((result.stdout, result.stderr), (line, ""))

    def test_the_program_owns_arguments_output_and_status(self):
        source = self.write("a.cu", PROGRAM)
        for _cached in (False, True):
            result = self.jitcu("run", source, "--", "--report", "$(a b)", status=7)
            self.assertEqual((result.stdout, result.stderr), ("24 $(a b)\nfarewell", ""))

    def test_the_report_comes_after_exit(self):
        source = self.write("a.cu", PROGRAM)
        result = self.jitcu("run", "--report", source, "--engine=scalar", status=7)
        self.assertEqual(result.stdout, "8 a.cu\nfarewell")
        self.assertRegex(result.stderr, r"twice +3 .* scalar +50% +blocks")

    def test_an_executable_takes_the_options(self):
        nvcc = JITCU.with_name("jitcu-nvcc")
        self.call(nvcc, "-c", self.write("a.cu", PROGRAM), "-o", "a.o")
        self.call(nvcc, "a.o", "-o", "a")
        result = self.jitcu("run", "--report", "--gpu", "t4", "./a", "--", "word", status=7)
        self.assertEqual(result.stdout, "16 word\nfarewell")
        self.assertRegex(result.stderr, r"(?s)sm_75.*twice +3 .* simd")
        # The page holds IR, which is made while the process exits.
        self.jitcu("profile", "--html", "a.html", "./a", status=7)
        self.assertIn("twice", (self.folder / "a.html").read_text())
        self.assertIn("jitcu-nvcc", self.jitcu("run", "/bin/true", status=1).stderr)

    def test_sources_and_libraries_link(self):
        (self.folder / "libs").mkdir()
        for name, value in (("one", 1), ("ten", 10)):
            source = self.write(f"{name}.c", f"int {name}(void) {{ return {value}; }}")
            self.call("cc", "-fPIC", "-shared", source, "-o", f"libs/lib{name}.so")
        self.write("libs/extra.h", "#define EXTRA 1000")
        plain = self.write("plain.c", "int hundred(void) { int new = 100; return new; }")
        main = self.write("main.cu", r"""
            #include <extra.h>
            extern "C" int one(), ten(), hundred();
            int main() { printf("%d\n", one() + ten() + hundred() + EXTRA + MORE); }""")
        options = ["-Ilibs", "-D", "MORE=10000", "-L", "libs", "-lten", "-lcudart", "-lm"]
        result = self.jitcu("run", main, plain, "libs/libone.so", *options)
        self.assertEqual(result.stdout, "11111\n")

    def test_an_edited_header_is_noticed(self):
        source = self.write("a.cu", '#include "n.h"\nint main() { return N; }')
        for number in (1, 2):
            self.write("n.h", f"#define N {number}")
            self.jitcu(source, status=number)


class Ir(CommandTest):
    def test_remarks_keep_out_of_a_stage(self):
        source = self.write("k.cu", KERNEL)
        alone = self.jitcu("ir", source, "--remarks")
        beside = self.jitcu("ir", source, "--remarks", "--stage", "vector")
        self.assertRegex(alone.stdout, r"k\.cu:1:.*remark")
        self.assertEqual(beside.stderr, alone.stdout)
        self.assertIn("<32 x i32>", beside.stdout)


class CommandLine(CommandTest):
    def test_mistakes_are_named(self):
        source = self.write("k.cu", KERNEL)
        for words, status, message in (
            (["rnu"], 2, "unknown command 'rnu'"),
            (["run"], 2, "no file"),
            (["run", source, "--fast"], 2, "unknown option '--fast'"),
            (["run", source, "--engine", "turbo"], 2, "auto|simd|scalar, not 'turbo'"),
            (["run", source, "--gpu"], 2, "--gpu needs a value"),
            (["run", source, "--gpu", "voodoo"], 1, "unknown GPU 'voodoo'"),
            (["run", source, "--cpu", "z80"], 1, "z80"),
            (["run", "gone.cu"], 1, "cannot read 'gone.cu'"),
            (["run", "."], 1, "cannot read '.'"),
            (["run", source], 1, "main"),
            (["ir", source, "--block", "16,,2"], 2, "'16,,2'"),
            (["ir", source, "--block", "64,32"], 1, "limit of 1024"),
            (["ir", source, "--stage", "sass"], 2, "not 'sass'"),
            (["ir", self.write("t.cu", "template <int> " + KERNEL)], 1, "name an instance"),
            (["ir", source, "--kernel", "thrice"], 1, "twice(int*)"),
        ):
            with self.subTest(words):
                result = self.jitcu(*words, status=status)
                self.assertIn(message, result.stderr)
                self.assertEqual(result.stdout, "")

    def test_the_manuals_have_every_command_and_option(self):
        commands = re.findall(r"(?m)^  (\w+)  ", self.jitcu("--help").stdout)
        self.assertIn("launch", commands)
        names = {f"jitcu {command}" for command in commands}
        for command in commands:
            names |= set(re.findall(r"(?m)^  (-[-\w]+)", self.jitcu(command, "--help").stdout))
        for page in ("commands.md", "jitcu.1"):
            text = (ROOT / "docs" / page).read_text().replace("\\-", "-")
            self.assertEqual([name for name in names if name not in text], [], page)


if __name__ == "__main__":
    unittest.main()
