"""Builds the project beside this file, and single files, with jitcu-nvcc."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
BIN = Path(os.environ["JITCU_BIN"])
NVCC, JITCU = BIN / "jitcu-nvcc", BIN / "jitcu"
SOURCES = ["main.cpp", "total.c", "fill.cu", "square.cu"]


class InProject(unittest.TestCase):
    """Each test works in its own copy of the project."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(shutil.copytree(HERE / "project", Path(scratch.name, "project")))
        self.env = {
            **os.environ,
            "JITCU_CACHE_DIR": f"{scratch.name}/cache",
            "OMP_WAIT_POLICY": "passive",
        }

    def start(self, *command):
        return subprocess.run(
            command, cwd=self.folder, env=self.env, capture_output=True, text=True, timeout=280
        )

    def output(self, *command):
        done = self.start(*command)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def complaint(self, *command):
        done = self.start(*command)
        self.assertEqual(done.returncode, 1, done.stdout + done.stderr)
        return done.stderr


class CommandLine(InProject):
    def test_the_newest_architecture_counts(self):
        flags = ["-gencode=arch=compute_86,code=[sm_86]", "--gpu-architecture", "sm_70"]
        self.assertEqual(self.output(NVCC, *flags, "arch.cu", "-run"), "860\n")

    def test_names_and_flags_meet_no_shell(self):
        name = "it's $(touch gone) \"; x"
        (self.folder / f"{name}.c").write_text("int main(void) { return sizeof TEXT != 6; }")
        (self.folder / "flags").write_text("-D 'TEXT=\"a, `b\"'")
        self.output(NVCC, "--options-file", "flags", f"{name}.c", "-o", name)
        self.output(f"./{name}")
        self.assertFalse((self.folder / "gone").exists())

    def test_rules_name_the_users_headers(self):
        rules = self.output(NVCC, "-MM", "-MT", "x.o", "fill.cu")
        self.assertEqual(rules.split(), ["x.o:", "fill.cu", "\\", "project.h"])

    def test_nvidias_headers_are_passed_over(self):
        (self.folder / "toolkit/crt").mkdir(parents=True)
        for header in ["crt/host_defines.h", "cuda_runtime.h"]:
            (self.folder / "toolkit" / header).write_text("#error not ours")
        self.output(NVCC, "-Itoolkit", "-c", "total.c", "fill.cu")
        self.env["CPATH"] = "toolkit"
        self.output(NVCC, "-c", "total.c")
        self.output(JITCU, "ir", "--frontend", "clang", "arch.cu", "--stage", "frontend")

    def test_mistakes_are_named(self):
        (self.folder / "bad.cu").write_text("__global__ void k() { nothing = 1; }\n")
        (self.folder / "loop").write_text("@loop")
        for arguments, message in [
            ([], "no input files"),
            (["--bogus", "arch.cu"], "unknown option '--bogus'"),
            (["arch.cu", "-o"], "'-o' needs a value"),
            (["-rdc=maybe", "arch.cu"], "'maybe'"),
            (["-cubin", "arch.cu"], "-cubin is not supported"),
            (["absent.cu"], "cannot read 'absent.cu'"),
            (["arch.cu", "-o", "arch.cu"], "also an input"),
            (["-c", "arch.cu", "fill.cu", "-o", "x.o"], "2 sources"),
            (["@loop"], "nest more than"),
            (["-c", "bad.cu"], "bad.cu:1:23: error"),
        ]:
            with self.subTest(arguments):
                self.assertEqual(self.complaint(NVCC, *arguments).count(message), 1)


class Make(InProject):
    def test_builds_and_knows_what_to_rebuild(self):
        self.output("make", f"NVCC={NVCC}")
        self.assertEqual(self.output("./program"), "414\n")
        self.output("make", "--question")
        self.assertIn("fill.cu", self.output("make", "--dry-run", "--what-if=project.h"))


class CMake(InProject):
    def test_one_option_is_enough(self):
        cmake = os.environ["CMAKE"]
        self.output(cmake, "-B", "build", f"-DCMAKE_CUDA_COMPILER={NVCC}")
        self.output(cmake, "--build", "build")
        self.assertEqual(self.output("build/program"), "414\n")
        self.assertEqual(self.output("build/without_cudart"), "414\n")
        self.assertEqual(self.output("build/only_cuda"), "750\n")


class Executables(InProject):
    def test_every_command_takes_them(self):
        self.output(NVCC, "-rdc=true", "-DOFFSET=1", *SOURCES)
        self.assertEqual(self.output(JITCU, "run", "a.out"), "18\n")
        self.assertEqual(self.output(JITCU, "check", "a.out"), "18\n")
        self.assertIn("squares", self.output(JITCU, "ir", "a.out", "--stage", "vector"))
        self.output(JITCU, "profile", "a.out", "--json", "counts.json")
        kernels = json.loads((self.folder / "counts.json").read_text())["kernels"]
        self.assertEqual([kernel["name"] for kernel in kernels], ["squares"])

    def test_a_shared_library_and_clang_objects_mix(self):
        self.output(NVCC, "--frontend=clang", "-dc", "fill.cu")
        parts = ["fill.o", "square.cu", "arch.cu"]
        self.output(NVCC, "-shared", "-rdc=true", "-DOFFSET=0", *parts, "-o", "libk.so")
        self.output(NVCC, "main.cpp", "total.c", "-L.", "-lk", "-Xlinker", "-rpath,$ORIGIN")
        self.assertEqual(self.output("./a.out"), "14\n")

    def test_an_address_alone_links_two_files(self):
        (self.folder / "pointer.cu").write_text("""
            #include "project.h"
            __global__ void k(int x) { int (*volatile f)(int) = square; printf("%d\\n", f(x)); }
            int main() { k<<<1, 1>>>(7); return cudaDeviceSynchronize(); }
        """)
        printed = self.output(NVCC, "-rdc=true", "-DOFFSET=0", "pointer.cu", "square.cu", "-run")
        self.assertEqual(printed, "49\n")

    def test_an_object_of_image_version_1_keeps_working(self):
        stored = HERE / "stored/version1.o"
        self.assertEqual(self.output(NVCC, stored, "-run"), "sum 42.5\n")
        self.assertIn("total", self.output(JITCU, "ir", stored, "--stage", "scalar"))

    def test_a_newer_or_cut_image_is_refused(self):
        stored = (HERE / "stored/version1.o").read_bytes()
        header = b"jitcuDEV" + stored.split(b"jitcuDEV")[1][:16]
        for changed, message in [
            (header[:8] + b"\xff" + header[9:], "newer release"),
            (header[:20] + b"\x01" + header[21:], "cut short"),
        ]:
            (self.folder / "odd.o").write_bytes(stored.replace(header, changed))
            self.assertIn(message, self.complaint(JITCU, "ir", "odd.o", "--stage", "scalar"))


class OpenMP(InProject):
    def test_host_code_of_a_cuda_file(self):
        printed = self.output(NVCC, "-Xcompiler", "-fopenmp", HERE / "openmp.cu", "-lgomp", "-run")
        self.assertEqual(printed, "30 31 32\n")


@unittest.skipUnless(shutil.which("mpirun") and shutil.which("mpicxx"), "needs Open MPI")
class Mpi(InProject):
    def test_two_ranks_exchange_halos(self):
        source = HERE.parent.parent / "examples/mpi/halo_exchange.cu"
        self.output(NVCC, "-ccbin", "mpicxx", "-O2", source, "-o", "halo")
        self.env.update(OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")
        local = ["--oversubscribe", "--mca", "pml", "ob1", "--mca", "btl", "self,vader"]
        printed = self.output("mpirun", "-n", "2", *local, "./halo")
        self.assertEqual(printed, "2 ranks, 100 steps: 0 cells differ from a serial run\n")


if __name__ == "__main__":
    unittest.main()
