"""`jitcu gpus` and `jitcu occupancy`. tests/unit/runtime/gpu.c has the whole recorded table."""

import json
import shutil
import unittest

from harness import EXAMPLES, Case

TRANSPOSE = EXAMPLES / "transpose.cu"


class Table(Case):
    def test_lists_every_model_with_its_peak(self):
        gpus = json.loads(self.jitcu("gpus", "--json").stdout)["gpus"]
        self.assertEqual([gpu["arch"][3:] for gpu in gpus], "10 13 35 70 75 80 86 89 90".split())
        self.assertEqual(gpus[1]["peak_gflops"], 933)
        self.assertRegex(self.jitcu("gpus").stdout, r"GFLOPS +518 +933")


class WithOccupancy(Case):
    def occupancy(self, *words):
        done = self.jitcu("occupancy", "--json", *words)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)


class Occupancy(WithOccupancy):
    def test_a_shape_that_cannot_launch_is_an_answer(self):
        answer = self.occupancy("--gpu", "sm_10", "--regs", "10", "--block", "32,32")
        self.assertEqual((answer["blocks_per_sm"], answer["limiter"]), (0, "block size"))

    def test_a_kernel_brings_its_shared_memory_and_an_estimate(self):
        answer = self.occupancy(TRANSPOSE, "--kernel", "padded", "--smem", "100", "--block", "256")
        self.assertEqual(answer["shared_bytes"], 32 * 33 * 4 + 100)
        self.assertEqual(answer["registers_from"], "estimate")
        self.assertTrue(16 <= answer["registers"] <= 32, answer["registers"])

    def test_given_registers_replace_the_estimate(self):
        answer = self.occupancy(TRANSPOSE, "--kernel", "naive", "--regs", "128")
        self.assertEqual((answer["best_block"], answer["limiter"]), (512, "registers"))

    def test_the_estimate_follows_live_values_and_launch_bounds(self):
        body = """(float *p, int n) {
            float v[100];
            #pragma unroll
            for (int i = 0; i < 100; i++) v[i] = i;
            for (int k = 0; k < n; k++)
                #pragma unroll
                for (int i = 0; i < 100; i++) v[i] *= p[k + threadIdx.x];
            #pragma unroll
            for (int i = 0; i < 100; i++) p[i] = v[i];
        }"""
        source = self.write(
            "wide.cu",
            f"__global__ void wide{body} __global__ void __launch_bounds__(512, 2) bound{body}",
        )
        self.assertGreater(self.occupancy(source, "--kernel", "wide")["registers"], 100)
        bound = self.occupancy(source, "--kernel", "bound", "--block", "1024")
        self.assertEqual((bound["registers"], bound["limiter"]), (64, "launch bounds"))

    def test_several_kernels_need_a_choice(self):
        done = self.jitcu("occupancy", TRANSPOSE)
        self.assertEqual(done.returncode, 2)
        self.assertIn("naive, tiled, padded", done.stderr)

    def test_a_ptxas_that_fails_is_an_error(self):
        for ptxas, message in (("./absent", "cannot run"), ("false", "made no cubin")):
            done = self.jitcu("occupancy", TRANSPOSE, "--kernel", "naive", "--ptxas", ptxas)
            self.assertEqual(done.returncode, 1)
            self.assertIn(message, done.stderr)


@unittest.skipUnless(shutil.which("ptxas"), "needs NVIDIA's ptxas on PATH")
class Ptxas(WithOccupancy):
    def test_reads_the_count_from_the_cubin(self):
        answer = self.occupancy(TRANSPOSE, "--kernel", "tiled", "--ptxas", "ptxas")
        self.assertEqual(answer["registers_from"], "ptxas")
        self.assertTrue(8 <= answer["registers"] <= 40, answer["registers"])


if __name__ == "__main__":
    unittest.main()
