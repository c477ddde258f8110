"""`jitcu check`: what it finds, what it leaves alone, and what it says."""

import unittest

from harness import HERE, Case, marked_lines, recorded

FAULTS = HERE / "h100/faults"


class RecordedFaults(Case):
    def test_finds_each_bug_and_accuses_no_correct_program(self):
        for row in recorded("faults"):
            with self.subTest(row["case"]):
                is_faulty = row["kind"] != "none"
                report = self.report("check", FAULTS / f"{row['case']}.cu", status=is_faulty)
                found = {(each["kind"], str(each["line"])) for each in report["findings"]}
                wanted = {(row["kind"], line) for line in row["line"].split("|")}
                self.assertTrue(found & wanted if is_faulty else not found, found)


class Bugs(Case):
    def test_finds_exactly_the_marked_lines(self):
        for program in sorted((HERE / "bugs").glob("*.cu")):
            with self.subTest(program.name):
                wanted = set(marked_lines(program, "FINDING: ").items())
                wanted |= {(n, "race") for n in marked_lines(program, "OTHER")}
                found = set()
                for each in self.report("check", program, status=bool(wanted))["findings"]:
                    found.add((each["line"], each["kind"]))
                    if each["kind"] == "race":
                        found.add((each["other"]["line"], "race"))
                self.assertEqual(found, wanted)


class Findings(Case):
    def only_finding(self, program):
        (finding,) = self.report("check", program, status=1)["findings"]
        return finding

    def test_names_the_thread_and_the_allocation(self):
        finding = self.only_finding(FAULTS / "global_write_one_past_end.cu")
        self.assertEqual(finding["kernel"], "squares")
        self.assertEqual((finding["block"], finding["thread"]), ([3, 0, 0], [232, 0, 0]))
        self.assertIn("offset 4000 of a device allocation of 4000 bytes", finding["message"])
        self.assertEqual(finding["allocated"]["line"], 16)

    def test_a_site_is_reported_once_with_a_count(self):
        finding = self.only_finding(FAULTS / "use_after_free.cu")
        self.assertEqual(finding["count"], 256)
        self.assertEqual(finding["freed"]["line"] - finding["allocated"]["line"], 2)

    def test_a_race_names_both_accesses(self):
        finding = self.only_finding(FAULTS / "race_between_blocks.cu")
        self.assertNotEqual(finding["block"], finding["other"]["block"])

    def test_a_faulty_access_is_skipped(self):
        done = self.jitcu("check", FAULTS / "host_pointer_argument.cu")
        self.assertEqual(done.stdout, "y[3] = 1\n")
        self.assertIn("through 'x', which points to host memory", done.stderr)

    def test_leaks_can_be_allowed(self):
        report = self.report("check", "--allow-leaks", FAULTS / "leaked_scratch_buffer.cu")
        self.assertEqual(report["findings"], [])

    def test_findings_survive_the_programs_own_crash(self):
        program = self.write(
            "aborts.cu",
            """__global__ void stray(int *p) { *p = 1; }
            int main() { stray<<<1, 1>>>(NULL); cudaDeviceSynchronize(); abort(); }""",
        )
        self.assertEqual(self.only_finding(program)["kind"], "out-of-bounds")

    def test_a_call_that_fails_is_a_warning_given_once(self):
        program = self.write(
            "refused.cu",
            """__global__ void idle() {}
            int main() { for (int i = 0; i < 3; i++) idle<<<1, 2048>>>(); }""",
        )
        done = self.jitcu("check", program)
        self.assertEqual(done.returncode, 0)
        self.assertEqual(done.stderr.count("warning: a kernel launch failed"), 1)
        self.assertEqual(self.jitcu("run", program).stderr, "")

    def test_without_findings_the_status_is_the_programs(self):
        self.report("check", self.write("three.cu", "int main() { return 3; }"), status=3)


if __name__ == "__main__":
    unittest.main()
