"""Whole kernels and programs. The same seed and options give the same kernel.

Each kernel draws a few features and leaves out the rest: plain kernels are the ones that the
boldest optimizations apply to, and the rare statements of a small set meet more often.
"""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from expressions import STORAGE, Expressions, Scope, Variable
from launch import Index, Launch
from statements import FULL, SYNC, Statements
from tree import Code, indent, optional

FEATURES = {
    "loops": 0.7, "guards": 0.4, "returns": 0.35, "switch": 0.25, "goto": 0.25, "atomics": 0.25,
    "barriers": 0.35, "warps": 0.25, "arrays": 0.25, "calls": 0.15, "rounding": 0.15,
    "polls": 0.15, "walks": 0.2,
}
INPUTS = "const u32 *words, const float *floats, const double *doubles"
NUMBERS = "int n, int pitch, int k, u32 wrap, int zero"
PASSED_ON = "words, floats, doubles, n, pitch, k, wrap, zero"
AS_WORD = {"l": "(u32)({0} ^ {0} >> 32)", "f": "float_bits({0})", "d": "float_bits((float){0})"}


@dataclass
class Kernel:
    name: str
    portable: bool  # it also runs as C
    code: Code
    launch: str


class KernelWriter:
    def __init__(self, seed: int, size: int, wanted: set[str]) -> None:
        self.name, self.size = f"kernel{seed}", size
        self.random = Random(seed)
        self.launch = Launch(self.random)
        drawn = {name for name, odds in FEATURES.items() if self.random.random() < odds}
        self.features = drawn | wanted
        self.portable = not self.features & {"barriers", "warps", "rounding"}
        self.expressions = Expressions(self.random, self.launch, self.portable)

    def place(self) -> list[str]:
        return [f"const {self.random.choice(['int', 'int', 'u32'])} {name} = {text};\n"
                for name, text in self.launch.definitions().items()]

    def function(self, statements: Statements, scope: Scope, ending: str) -> Code:
        """A body with variables of its own, which `ending` gets the `digest` of."""
        types = ["u32", *self.random.choices(list(STORAGE), k=self.random.randint(0, 2))]
        own = [Variable(f"v{number}", type) for number, type in enumerate(types)]
        setup = [self.expressions.fill(
            f"{v.type} {v.text} = {STORAGE[v.type][2].format('{' + STORAGE[v.type][0] + '}')};\n",
            scope, 0) for v in own]
        digests = [AS_WORD.get(STORAGE[v.type][0], "(u32){0}").format(v.text) for v in own]
        if "arrays" in self.features:
            type = self.random.choice(["u32", "u8", "u64"])
            setup.append(self.expressions.fill(
                f"{type} local[7] = {{({type}){{u}}, 2, ({type}){{u}}}};\n", scope, 0))
            own += [Variable("local[{slot} * 3]", type), Variable("local[{i} % 7]", type)]
            digests.append("(u32)(local[0] + local[3] + local[tid % 7])")
        scope = replace(scope, indices=scope.indices + (Index("j", 4095),),
                        variables=scope.variables + (*own, Variable("same", "u32", True)))
        body = statements.block(scope, statements.budget)
        return Code([
            *(optional(line) for line in setup), optional("u32 same = k;\n"),
            optional("int j = tid;\n"), body, "u32 digest = 0;\n",
            *(optional(f"digest = digest * 31 + {text};\n") for text in [*digests, "same", "j"]),
            ending,
        ])

    def with_place(self, body: Code) -> Code:
        """The body, after the definitions that it uses."""
        words = set(re.findall(r"\w+", str(body)))
        return Code([*(optional(line) for line in self.place() if line.split()[2] in words), body])

    def helper(self, name: str, recursive: bool) -> Code:
        features = self.features - {"barriers", "warps", "atomics", "polls", "walks"}
        statements = Statements(self.expressions, features, self.random.randint(1, 4))
        scope = Scope(variables=(Variable("a", "u32"),), indices=tuple(self.launch.indices()),
                      jumps=("return a;\n",))
        again = f"if (depth > 0)\ndigest += {name}(digest, depth - 1 - a % 2, {PASSED_ON}) * a;\n"
        body = self.function(statements, scope, again * recursive + "return digest + a;\n")
        inline = self.random.choice(["", "__noinline__ "])
        return optional(f"static __device__ {inline}u32 {name}(u32 a, int depth, {INPUTS}, ",
                        f"{NUMBERS}) {{\n", self.with_place(body), "}\n")

    def helpers(self) -> tuple[list[Code], tuple[str, ...]]:
        """Device functions, and rules that call them directly or through each lane's pointer."""
        if "calls" not in self.features:
            return [], ()
        first, second = f"{self.name}_first", f"{self.name}_second"
        callees = [first, second, f"({{b}} ? {first} : {second})"]
        return ([self.helper(first, self.random.random() < 0.6), self.helper(second, False)],
                tuple(f"{callee}({{u}}, {{u}} % 4, {PASSED_ON})" for callee in callees))

    def tiles(self) -> tuple[tuple[str, ...], list[Code]]:
        """Arrays that a block shares: static, dynamic or in global memory."""
        size = self.launch.tile_size()
        places = {
            "tile": f"__shared__ u32 tile[{size}];\n",
            "spare": f"__shared__ u32 spare[{size}];\n",
            "dynamic": "extern __shared__ u32 dynamic[];\n",
            "scratch": f"u32 *scratch = tiles + bid * {size};\n",
        }
        names = tuple(self.random.sample(list(places), self.random.randint(1, 2)))
        return names, [
            optional(places[name], f"for (int i = tid; i < {size}; i += {self.launch.threads})\n",
                     f"{name}[i] = words[i + bid];\n", SYNC) for name in names]

    def warp_mask(self) -> tuple[str | None, list[Code]]:
        if "warps" not in self.features:
            return None, []
        threads = self.launch.threads
        if threads % 32 == 0 and "returns" not in self.features:
            return FULL, []
        last = f"{(1 << threads % 32) - 1}u"
        return "alive", [optional(f"u32 alive = tid / 32 < {threads // 32} ? {FULL} : {last};\n")]

    def outputs(self, statements: Statements) -> tuple[list[str], list[Variable]]:
        """The types of the arrays out0 and out1, and the cells of them that a thread owns."""
        types, cells = [], []
        for name in ("out0", "out1"):
            type = self.random.choice(["u32", "u32", "u32", "float", "float", "double", "u8",
                                       "short", "u64", "Triple", "Quad"])
            layout = self.random.choice(self.launch.owned_cells())
            if type == "u32" and layout == "gid + {slot} * total":
                statements.strided.append(name)
            if type in ("Triple", "Quad"):
                values = ", ".join(["{u}"] * (3 if type == "Triple" else 4))
                statements.records.append(
                    f"{{\n{type} record = {{{values}}};\n{name}[{layout}] = record;\n}}\n")
            types.append(type)
            fields = {"Triple": [".x", ".z"], "Quad": [".x", ".y"]}.get(type, [""])
            cells += [Variable(f"{name}[{layout}]{field}", "u32" if field else type)
                      for field in fields]
        return types, cells

    def write(self) -> Kernel:
        statements = Statements(self.expressions, self.features, self.random.randint(2, self.size))
        helpers, calls = self.helpers()
        mask, setup = self.warp_mask()
        if "barriers" in self.features:
            statements.tiles, tile_setup = self.tiles()
            setup += tile_setup
        types, cells = self.outputs(statements)
        returns = ("return;\n",) * ("returns" in self.features and not mask)
        if returns and self.random.random() < 0.5:
            guard = self.random.choice(["gid >= n", "col >= pitch - 3 || row >= k", "tid >= k"])
            setup.append(optional(f"if ({guard})\nreturn;\n"))
        scope = Scope(variables=tuple(cells), indices=tuple(self.launch.indices()), calls=calls,
                      jumps=returns, converged=True, mask=mask)
        cell = self.random.choice(self.launch.owned_cells()).replace("{slot}", "0")
        body = self.function(statements, scope, f"result[{cell}] = digest;\n")
        restrict = self.random.choice(["", "__restrict__ "])
        code = Code([
            *helpers, f"__global__ void {self.name}({INPUTS}, {types[0]} *{restrict}out0, ",
            f"{types[1]} *{restrict}out1, u32 *result, u32 *counters, u32 *tiles, {NUMBERS}) {{\n",
            self.with_place(Code([*setup, body])), "}\n",
        ])
        return Kernel(self.name, self.portable, code, self.launch_code(types))

    def launch_code(self, types: list[str]) -> str:
        launch, size = self.launch, self.launch.output_bytes()
        grid, block = (", ".join(map(str, shape)) for shape in (launch.grid, launch.block))
        outputs = ", ".join(f"({type} *)outputs[{number}]"
                            for number, type in enumerate([*types, "u32", "u32", "u32"]))
        return (f"static void run_{self.name}(void) {{\ndim3 grid = {{{grid}}}, "
                f"block = {{{block}}};\nclear_outputs({size});\nLAUNCH({self.name}, "
                f"{4 * launch.tile_size()}, words, floats, doubles, {outputs}, "
                f'{launch.arguments()});\nprint_outputs("{self.name}", {size});\n}}\n')


def program(kernels: list[Kernel]) -> str:
    """Source that prints a line of hashes for each kernel."""
    def only_where_it_runs(kernel: Kernel, text: str) -> str:
        return text if kernel.portable else f"#ifdef __CUDACC__\n{text}#endif\n"

    definitions = "".join(only_where_it_runs(k, f"{k.code}{k.launch}") for k in kernels)
    runs = "".join(only_where_it_runs(k, f"run_{k.name}();\n") for k in kernels)
    main = f"int main(void) {{\nmake_inputs();\n{runs}return 0;\n}}\n"
    return (Path(__file__).parent / "harness.h").read_text() + "\n" + indent(definitions + main)
