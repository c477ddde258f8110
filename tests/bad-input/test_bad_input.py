"""Gives `jitcu run` sources that it must take as they are, and ones that it must refuse."""

import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

JITCU = Path(os.environ.get("JITCU", "build/bin/jitcu")).resolve()
MOST_KIB = 2 << 20

GOOD = """\
#include <stdio.h>
#define SQUARE(x) \\
    ((x) * (x))
// squares
__global__ void squares(int *out) { out[threadIdx.x] = SQUARE(threadIdx.x); }
int main() {
    int *device, host[8];
    cudaMalloc(&device, sizeof host);
    squares<<<1, 8>>>(device);
    cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
    printf("%d\\n", host[7]);
}
"""


def edit(old, new, encoding="utf-8"):
    assert old in GOOD
    return GOOD.replace(old, new).encode(encoding)


# Each must print 49 and exit 0.
SAVED = {
    "clean": GOOD.encode(),
    "crlf": edit("\n", "\r\n"),
    "utf8-bom": GOOD.encode("utf-8-sig"),
    "utf16-from-windows": edit("\n", "\r\n", "utf-16"),
    "latin1-comment": edit("// squares", "// carrés", "latin-1"),
    "gbk-comment": edit("// squares", "// 平方", "gbk"),
    "apostrophe-in-skipped-text": edit("// squares", "#if 0\nit's off\n#endif"),
    "no-final-newline": GOOD.rstrip().encode(),
    "space-after-backslash": edit("\\\n", "\\ \n"),
    "split-launch-brackets": edit("<<<1, 8>>>", " << <1, 8 >> > "),
    "visual-studio-headers": edit(
        "// squares", '#include "cuda_runtime.h"\n#include "device_launch_parameters.h"'),
    "utf16-big-endian-without-mark": GOOD.encode("utf-16-be"),
    "cr-only": edit("\n", "\r"),
    "ctrl-z-at-the-end": GOOD.encode() + b"\x1a",
    "name with spaces, 'quotes' and $(true) é": GOOD.encode(),
}

# Each must fail cleanly, with a message that matches.
MISTAKES = {
    "missing-semicolon": (edit("host[8];", "host[8]"), r":[78]:\d+: error.*;"),
    "misspelled-builtin": (edit("out[threadIdx", "out[threadidx"), r":5:\d+: error.*threadidx"),
    "kernel-called-plainly": (edit("<<<1, 8>>>", ""), r"(?s):9:\d+: error.*<<<"),
    "host-call-in-kernel": (edit("SQUARE(threadIdx.x)", "getchar()"), r":5:\d+: error.*getchar"),
    "kernel-returns-a-value": (edit("__global__ void", "__global__ int"), r":5:\d+: error.*void"),
    "curly-quotes-from-a-slide": (edit('"%d\\n"', "“%d\\n”"), r":11:\d+: error.*(“|201C)"),
    "missing-header": (edit("stdio.h", "no_such.h"), r":1:\d+: .*error.*no_such\.h"),
    "missing-package": (edit("stdio.h", "thrust/no_such.h"), r"note: .*libthrust-dev"),
    "misspelled-parameter-type": (edit("squares(int", "squares(itn"), r":5:\d+: error.*itn"),
    "undefined-function": (edit("int main() {", "void gone(); int main() { gone();"), r"gone"),
    "too-much-shared": (
        edit("{ out[", "{ __shared__ volatile int s[20000]; s[*out] = 1; out["), r"(?i)shared"),
    "too-much-constant": (
        edit("__global__ void squares(int *out) {",
             "__constant__ int c[20000]; __global__ void squares(int *out) { out += c[*out];"),
        r"(?i)constant",
    ),
    "no-main": (GOOD[: GOOD.index("int main")].encode(), r"main"),
    "empty": (b"", r"main"),
    "not-text": (bytes(range(256)) * 64, r"error"),
}

DEEP = 200_000
DOUBLING = "#define M0 1+\n" + "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(40))
# Each must be refused cleanly, naming the limit.
LIMITS = {
    "parentheses": edit("host[7]", "(" * DEEP + "1" + ")" * DEEP),
    "blocks": edit("    printf", "{" * DEEP + "}" * DEEP + "printf"),
    "unary-chain": edit("host[7]", "!" * DEEP + "1"),
    "includes-itself": b"#include __FILE__\n" + GOOD.encode(),
    "macro-doubling": DOUBLING.encode() + edit("host[7]", "M40 1"),
    "endless-template":
        b"template <int N> int f() { return f<N + 1>(); }\n" + edit("host[7]", "f<0>()"),
    "branching-template":
        b"template <long N> int f() { return f<2 * N>() + f<2 * N + 1>(); }\n"
        + edit("host[7]", "f<1>()"),
    "sum": edit("host[7]", "1" + " + 1" * DEEP),
    "assignments": edit("host[7]", "*host = " * DEEP + "1"),
    "braces": edit("host[8]", "host[8] = " + "{" * DEEP + "}" * DEEP),
    "pointers": edit("*device,", "*" * DEEP + "device,"),
    "structs": edit("// squares", "struct { " * DEEP + "} s; " * DEEP),
    "condition": edit("// squares", "#if " + "(" * DEEP + "1" + ")" * DEEP + "\n#endif"),
    "macro-calls": edit("host[7]", "SQUARE(" * DEEP + "1" + ")" * DEEP),
    "huge-array": edit("host[8]", "host[8][1L << 60]"),
}


def run(name, source):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, f"{name}.cu").write_bytes(source)
        result = subprocess.run(
            [JITCU, "run", f"{name}.cu"], cwd=folder, env=os.environ | {"JITCU_CACHE_DIR": folder},
            stdin=subprocess.DEVNULL, capture_output=True, errors="replace", timeout=120)
    return result.returncode, result.stdout, result.stderr.replace(f"{name}.cu", "FILE")


class Saved(unittest.TestCase):
    def test_each_runs(self):
        for name, source in SAVED.items():
            with self.subTest(name):
                self.assertEqual(run(name, source), (0, "49\n", ""))


class Mistakes(unittest.TestCase):
    def test_each_is_explained(self):
        for name, (source, message) in MISTAKES.items():
            with self.subTest(name):
                status, _, said = run(name, source)
                self.assertIn(status, range(1, 124))
                self.assertRegex(said, message)


class Limits(unittest.TestCase):
    def test_each_is_refused_by_name_in_bounded_memory(self):
        for name, source in LIMITS.items():
            with self.subTest(name):
                status, _, said = run(name, source)
                self.assertIn(status, range(1, 124))
                self.assertRegex(said[:300], r"error: too many .*: the limit is \d+")
                self.assertLess(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, MOST_KIB)


if __name__ == "__main__":
    unittest.main()
