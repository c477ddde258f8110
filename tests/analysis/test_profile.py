"""`jitcu profile`: its counts, and the three forms of its report."""

import re
import shutil
import subprocess
import unittest

from harness import EXAMPLES, HERE, Case, marked_lines, recorded

TRANSPOSE = EXAMPLES / "transpose.cu"
BROWSER = shutil.which("chromium") or shutil.which("google-chrome")


class RecordedCounters(Case):
    def test_equal_those_of_an_h100(self):
        for row in recorded("counters"):
            case, _ = row.pop("case"), row.pop("registers")
            with self.subTest(case):
                (kernel,) = self.report("profile", HERE / f"h100/counters/{case}.cu")["kernels"]
                self.assertEqual({name: str(kernel[name]) for name in row}, row)


class Counts(Case):
    def test_each_line_counts_what_it_says(self):
        program = HERE / "counts.cu"
        wanted = marked_lines(program, "COUNTS:")
        for kernel in self.report("profile", program)["kernels"]:
            for line in kernel["lines"]:
                counts = {name: 0 for name in line if name.endswith("_requests")}
                for pair in wanted.pop(line["line"], "").split():
                    counts[pair.split("=")[0]] = int(pair.split("=")[1])
                with self.subTest(line=line["line"]):
                    self.assertEqual({name: line[name] for name in counts}, counts)
        self.assertEqual(wanted, {})


class Reports(Case):
    def test_the_terminal_leads_with_the_costliest_lines(self):
        done = self.jitcu("profile", TRANSPOSE)
        self.assertEqual(done.stdout, "naive: ok\ntiled: ok\npadded: ok\n")
        causes = re.findall(r"cause: +(.*?):", done.stderr)
        self.assertCountEqual(
            causes[:2],
            ["Uncoalesced global stores to 'out'", "Bank conflicts in shared loads from 'tile'"],
        )
        self.assertIn("remedy: Pad each row", done.stderr)

    def test_launches_add_up_and_the_status_is_the_programs(self):
        source = self.write(
            "twice.cu",
            """__device__ int cells[64];
            __global__ void fill() { cells[threadIdx.x] = 1; }
            int main() { fill<<<3, 32>>>(); fill<<<1, 64>>>(); cudaDeviceReset(); exit(7); }""",
        )
        (kernel,) = self.report("profile", source, status=7)["kernels"]
        self.assertEqual((kernel["launches"], kernel["global_store_requests"]), (2, 5))

    def test_the_first_gpus_have_their_own_rules(self):
        for gpu, transactions in (("sm_10", 4096), ("sm_13", 384)):
            report = self.report("profile", "--gpu", gpu, HERE / "h100/counters/copy_offset.cu")
            self.assertEqual(report["kernels"][0]["global_load_transactions"], transactions)

    def test_an_unwritable_report_is_refused_before_the_run(self):
        done = self.jitcu("profile", "--html", "absent/report.html", TRANSPOSE)
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("cannot write absent/report.html", done.stderr)


@unittest.skipUnless(BROWSER, "needs Chromium")
class Page(Case):
    def shown(self, program, script=""):
        """The page's body after its scripts, and then this one, have run."""
        self.assertEqual(self.jitcu("profile", "--html", "page.html", program).returncode, 0)
        page = self.folder / "page.html"
        self.assertNotRegex(page.read_text(), r"<(link|img)|src=|@import")
        page.write_text(page.read_text().replace("</body>", f"<script>{script}</script></body>"))
        command = [BROWSER, "--headless", "--no-sandbox", f"--user-data-dir={self.folder}/browser"]
        command += ["--disable-background-networking", "--dump-dom", page.as_uri()]
        dom = subprocess.run(command, capture_output=True, text=True, timeout=200).stdout
        return re.sub(r"<(script|style).*?</\1>", "", dom, flags=re.DOTALL)

    def test_pictures_and_linked_lines(self):
        clicks = """document.querySelectorAll("nav button")[1].click();
                    document.querySelector('.source [data-line="transpose.cu:22"]').click();"""
        shown = self.shown(TRANSPOSE, clicks)
        self.assertIn("up to 32 different words in one bank", shown)
        self.assertEqual(shown.count('class="curve"'), 3)
        self.assertRegex(shown, r'picked" data-line="transpose.cu:22">[^<]*load float')
        self.assertIn("Line 22: ", shown)

    def test_the_users_text_stays_text(self):
        program = self.write(
            "<b>.cu",
            """__device__ int cells[1024];
            __global__ void fill() { cells[32 * threadIdx.x] = 1; } // </script><i>é</i><!--
            int main() { fill<<<1, 32>>>(); }""",
        )
        shown = self.shown(program)
        self.assertIn("// &lt;/script&gt;&lt;i&gt;é&lt;/i&gt;&lt;!--", shown)
        self.assertIn("&lt;b&gt;.cu:2", shown)
        self.assertIn("32 touched", shown)


if __name__ == "__main__":
    unittest.main()
