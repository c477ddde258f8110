"""`jitcu launch`, with NumPy itself writing its input and reading its output."""

import unittest

import numpy
from harness import ROOT, CommandTest

SAXPY = ROOT / "examples" / "saxpy_kernel.cu"
COPY = """template <typename T> __global__ void copy(const T *from, T *to) {
    to[threadIdx.x] = from[threadIdx.x];
}"""


class Launch(CommandTest):
    def save(self, name, array, version=None):
        with open(self.folder / name, "wb") as file:
            numpy.lib.format.write_array(file, array, version)
        return name

    def assert_saved(self, name, expected):
        numpy.testing.assert_array_equal(numpy.load(self.folder / name), expected, strict=True)

    def launch(self, source, threads, *words, status=0):
        shape = ["--grid", "1", "--block", str(threads)]
        return self.jitcu("launch", source, *shape, *words, status=status)

    def test_an_array_is_saved_only_if_marked(self):
        x = numpy.arange(12, dtype=numpy.float32).reshape(3, 4)
        self.save("x.npy", x, version=(2, 0))
        self.save("y.npy", x + 1, version=(3, 0))
        self.assertIn("inout:y.npy", self.launch(SAXPY, 32, "-2", "x.npy", "y.npy", "12").stderr)
        self.assert_saved("y.npy", x + 1)
        self.assertEqual(self.launch(SAXPY, 32, "-2", "x.npy", "inout:y.npy", "12").stderr, "")
        self.assert_saved("y.npy", 1 - x)

    def test_each_element_type_goes_in_and_out(self):
        source = self.write("copy.cu", COPY)
        for c_type, dtype in {
            "bool": "bool",
            "char": "int8",
            "unsigned short": "uint16",
            "int": "int32",
            "unsigned long long": "uint64",
            "double": "float64",
        }.items():
            with self.subTest(dtype):
                array = numpy.arange(6).astype(dtype).reshape(2, 1, 3)
                self.save(f"{dtype}.npy", array)
                kernel = f"--kernel=copy<{c_type}>"
                self.launch(source, 6, kernel, f"in:{dtype}.npy", "out:to.npy:2x1x3")
                self.assert_saved("to.npy", array)

    def test_vectors_structs_and_shared_memory(self):
        source = self.write("k.cu", """
            struct Pair { int a, b; };
            __global__ void k(void *out, int3 v, Pair p, const float2 *z, bool flag, int *none) {
                extern __shared__ int sum[];
                sum[20000] = v.x + v.y + v.z + p.a * p.b + z[0].y + flag + !none;
                *(int *)out = sum[20000];
            }""")
        pair = self.save("pair.npy", numpy.array([10, 10], numpy.int32))
        point = self.save("point.npy", numpy.array(1000j, numpy.complex64))
        arguments = ["out:sum.npy:1:int32", "-1,0x10,5", pair, point, "true", "null"]
        self.launch(source, 1, "--shared", "80004", *arguments)
        self.assert_saved("sum.npy", numpy.array([1122], numpy.int32))

    def test_a_misfit_shows_the_signature(self):
        self.save("x.npy", numpy.zeros(4, numpy.float32))
        self.save("wide.npy", numpy.zeros(4))
        for arguments, message in (
            (["1", "x.npy", "x.npy"], "takes 4 arguments, but was given 3"),
            (["1", "wide.npy", "x.npy", "4"], "holds float64, not float32"),
            (["1", "x.npy", "3", "4"], "takes a .npy array"),
            (["one", "x.npy", "x.npy", "4"], "takes a number"),
            (["1", "x.npy", "x.npy", "4.5"], "takes a number"),
            (["1", "x.npy", "x.npy", "3000000000"], "this type can hold"),
            (["1", "inout:x.npy", "x.npy", "4"], "cannot write"),
            (["1", "x.npy", "out:y.npy", "4"], "needs a shape"),
        ):
            with self.subTest(arguments):
                said = self.launch(SAXPY, 4, *arguments, status=1).stderr
                self.assertIn(message, said)
                self.assertIn("saxpy(float, float const*, float*, int)", said)

    def test_unusable_files_are_explained(self):
        good = numpy.zeros((2, 2), numpy.float32)
        whole = (self.folder / self.save("good.npy", good)).read_bytes()
        (self.folder / "short.npy").write_bytes(whole[:-1])
        for name, message in (
            ("short.npy", "cut short"),
            ("gone.npy", "No such file"),
            (self.write("text.npy", "1.0 2.0 3.0 4.0"), "not a .npy file"),
            (self.save("fortran.npy", numpy.asfortranarray(good)), "Fortran order"),
            (self.save("big.npy", good.astype(">f4")), "big-endian"),
            (self.save("words.npy", numpy.array(["a"])), "not numbers"),
            (self.save("records.npy", numpy.zeros(1, "i4,f4")), "records"),
        ):
            with self.subTest(name):
                said = self.launch(SAXPY, 4, "1", name, "null", "4", status=1).stderr
                self.assertIn(message, said)

    def test_a_fault_saves_nothing(self):
        said = self.launch(SAXPY, 4, "1", "null", "out:y.npy:4", "4", status=1).stderr
        self.assertRegex(said, "kernel 'saxpy'.*illegal memory access")
        self.assertFalse((self.folder / "y.npy").exists())


if __name__ == "__main__":
    unittest.main()
