"""Random statements. A Scope says what each may do, which is what keeps kernels free of races.

A thread writes only its own variables and cells, or updates counters in ways that commute. Tiles
are written or read by turns, with barriers between. Barriers stand only where the whole block
arrives, and warp operations only where the lanes that arrive are known.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import count

from expressions import STORAGE, Expressions, Scope, Variable
from launch import Index
from tree import Code, optional

FULL = "0xffffffffu"
MAX_DEPTH = 3
DISGUISE = "(words[gid] * zero > 0)"  # false in every thread, which no analysis can tell
SYNC = "__syncthreads();\n"

# Idle lanes here hold null pointers, wild indices and zero divisors. {v} is a u32 to assign to.
GUARDED = [
    "{\nconst u32 *p = {b} ? words + {i} : 0;\nif (p)\n{v} += *p;\n}\n",
    "if ((u32){i1} + wrap < 1000u)\n{v} += words[(u32){i1} + wrap];\n",
    "if ({i1} > 0 && {i1} < n)\n{v} += words[(int){i1} - 1] * 3 + words[{i1}];\n",
    "if ({u1} < 60000)\n{v} ^= words[{u1}];\n",
    "if (zero)\n{v} += *(const u32 *)(size_t)zero + 7 / (u32)zero;\n",
    "{\nu32 own = {u};\nconst u32 *p = {b} ? &own : words + {i};\n{v} += *p;\n}\n",
    "{\nQuad q = ((const Quad *)words)[{i}];\n{v} += q.x + q.y * q.z - q.w;\n}\n",
    "{\nTriple t = ((const Triple *)words)[{i}];\nif ({b})\nt.y = {u};\n{v} += t.x ^ t.y;\n}\n",
    "for (const u32 *p = words + {i} % 999, *end = p + {i} % 4 * pitch; p < end; p += pitch)\n"
    "{v} += *p;\n",
]
# The patterns of access that a hot kernel has code of its own for.
PATTERNS = [
    "{\nint at = (int){i} - 5;\nat = at < 0 ? 0 : at;\n{v} += words[at < n ? at : n - 1];\n}\n",
    "{\nu32 at = (u32){i} + wrap;\n{v} += ((const u8 *)words)[(at < 900 ? at : 900) + k];\n}\n",
    "for (int at = {i}, t = 0; t < 40 + k % 9; t++)\n{v} = {v} * 3 + words[at + t * 600];\n",
    "for (size_t at = (u32){i} + (u32)zero, t = 0; t < k % 7 + 30; t++, at += 700)\n"
    "{v} += words[at];\n",
    "for (u32 at = words[{i}] % 999, end = at + {u} % 9; at < end; at++)\n"
    "{v} = {v} * 3 + words[words[at] % 999];\n",
    "for (int t = 0; t < 40 + k % 9; t++)\n{v} = {v} * 3 + words[tid % 128 * 256 + t];\n",
    "for (int s = words[0] % 200; s; s /= 2)\nif ({b})\n{v} += words[tid ^ s];\n",
]
# Loops that look as if they might wait for another thread. Counters start at 0x11111111.
POLLS = [
    "for (u32 item; (item = atomicAdd(&counters[122], (u32)k)) < 0x11111111u + 500;)\n"
    "atomicXor(&counters[123], item * item);\n",
    "{\nu32 *cell = &counters[124 + {i} % 2], more = {u}, seen = *(volatile u32 *)cell, old;\n"
    "do {\nold = seen;\nseen = atomicCAS(cell, old, old + more);\n} while (seen != old);\n}\n",
]
# Each operation has sixteen counters to itself, so that the order cannot matter.
ATOMICS = ["atomicAdd", "atomicSub", "atomicMin", "atomicMax", "atomicAnd", "atomicOr", "atomicXor"]
TICKET = "atomicXor(&counters[120], atomicAdd(&counters[121], 1u) * 2654435761u);\n"
GPU_ATOMICS = [
    "atomicAdd((u64 *)counters + 64 + {slot}, {l});\n",
    "atomicMax((int *)counters + 140 + {slot}, (int){u});\n",
    "atomicAdd((float *)counters + 144 + {slot}, (float)({u} % 2 + 1));\n",
]
# {m} is the mask. A shuffle with a partial mask drops what it read from a lane outside it.
VOTES = [
    "{v} += __ballot_sync({m}, {b});\n", "{v} += __any_sync({m}, {b}) != 0;\n",
    "{v} += __all_sync({m}, {b}) != 0;\n", "{v} ^= __match_any_sync({m}, {u} % 5);\n",
    "{v} += __reduce_add_sync({m}, {u});\n", "{v} += __reduce_min_sync({m}, (int){u});\n",
    "{v} += __shfl_sync({m}, {u}, __ffs({m}) - 1);\n",
    "{\nu32 from = {u} % 32, got = __shfl_sync({m}, {u}, from);\n"
    "{v} += {m} >> from & 1 ? got : 0;\n}\n",
]
SHUFFLES = [
    "{v} += __shfl_xor_sync({m}, {u}, {c});\n", "{v} += __shfl_down_sync({m}, {u}, {c}, {w});\n",
    "{v} += __shfl_up_sync({m}, {u}, k % 32, {w});\n", "{v} += __shfl_sync({m}, {u}, {i}, {w});\n",
    "{v} += __shfl_xor_sync({m}, {l}, k % 32) >> 20;\n",
    "for (int d = 16; d; d /= 2)\n{v} += __shfl_down_sync({m}, {v}, d);\n",
]
# Whole algorithms on the tile {t}, of 2 * {h} cells, between barriers.
TILE_ALGORITHMS = [
    "for (int s = {h}; s > 0; s >>= 1) {\nif (tid < s)\n{t}[tid] += {t}[tid + s];\n" + SYNC + "}\n",
    "for (int s = 1; s < {h}; s *= 2) {\nif (tid % (2 * s) == 0)\n{t}[tid] ^= {t}[tid + s];\n"
    + SYNC + "}\n",
    "for (int s = 1; s < 40; s *= 2) {\nu32 left = tid >= s ? {t}[tid - s] : 0;\n" + SYNC
    + "{t}[tid] += left;\n" + SYNC + "}\n",
    "for (int s = k; s > 0; s /= 2) {\nint other = tid ^ s;\n"
    "if (other > tid && {t}[tid] > {t}[other]) {\nu32 kept = {t}[tid];\n{t}[tid] = {t}[other];\n"
    "{t}[other] = kept;\n}\n" + SYNC + "}\n",
    "atomicAdd(&{t}[{u} % 8], {u});\n" + SYNC,
    "atomicMax(&{t}[{i} % 32], {u});\n" + SYNC,
    "if (tid == 0)\n{t}[0] = {u};\n" + SYNC + "same += {t}[0];\n" + SYNC,
]


@dataclass
class Statements:
    """Writes one function. `features` says which kinds of statement it may have."""

    expressions: Expressions
    features: set[str]
    budget: int
    tiles: tuple[str, ...] = ()
    strided: list[str] = field(default_factory=list)  # outputs where gid owns gid + j * total
    records: list[str] = field(default_factory=list)  # rules that write a whole struct

    def __post_init__(self) -> None:
        self.random = self.expressions.random
        self.serial = count()

    def block(self, scope: Scope, most: int = 3) -> Code:
        """At least one statement, and more while the budget lasts."""
        inner = replace(scope, depth=scope.depth + 1)
        parts: list[str | Code] = []
        for _ in range(self.random.randint(1, most) if scope.depth else most):
            self.budget -= 1
            parts.append(self.statement(inner))
            if self.budget <= 0:
                break
        return optional(*parts)

    def statement(self, scope: Scope) -> Code:
        nest = scope.depth <= MAX_DEPTH and self.budget > 0
        kinds: list[tuple[str, bool, int, Callable[[Scope], Code]]] = [
            ("", True, 8, self.assignment),
            ("", True, 1, self.index_assignment),
            ("guards", True, 2, self.guarded),
            ("atomics", True, 3, self.atomic),
            ("", bool(self.records), 2, self.record),
            ("polls", True, 2, self.poll),
            ("", bool(scope.jumps), 4, self.jump),
            ("", nest, 4, self.branch),
            ("switch", nest, 2, self.switch),
            ("loops", nest, 4, self.loop),
            ("walks", nest and not scope.in_long_loop, 6, self.walk),
            ("goto", nest, 3, self.goto),
            ("", scope.converged, 1, self.uniform_assignment),
            ("", scope.converged and nest, 1, self.uniform_branch),
            ("loops", scope.converged and nest, 3, self.uniform_loop),
            ("", scope.converged and bool(scope.uniform_jumps), 2, self.uniform_jump),
            ("barriers", scope.converged, 3, self.barrier),
            ("barriers", scope.converged and nest, 4, self.phases),
            ("warps", scope.mask is not None, 6, self.warp_operation),
            ("warps", scope.mask is not None and nest, 2, self.voted_branch),
            ("returns", scope.mask == "alive" and scope.converged, 2, self.voted_return),
        ]
        weights = [weight * (possible and (not feature or feature in self.features))
                   for feature, possible, weight, _ in kinds]
        code = self.random.choices(kinds, weights)[0][3](scope)
        code.simpler.insert(0, Code([]))
        return code

    def fill(self, rule: str, scope: Scope, **texts: object) -> Code:
        """Fills the named holes with the texts, {v} with a u32 variable, and the rest at random."""
        words = [v.text for v in scope.variables
                 if v.type == "u32" and not v.uniform and "{" not in v.text]
        texts["v"] = self.random.choice(words)
        for name, text in texts.items():
            rule = rule.replace("{" + name + "}", str(text))
        return self.expressions.fill(rule, scope)

    # Simple statements.

    def assignment(self, scope: Scope) -> Code:
        variable = self.random.choice([v for v in scope.variables if not v.uniform])
        kind, _, write = STORAGE[variable.type]
        in_memory = variable.text.startswith("out")
        if in_memory and kind in "fd":
            return self.fill(f"{{\n{variable.type} real = {{{kind}}};\n"
                             f"{variable.text} = TIDY(real);\n}}\n", scope)
        operator = self.random.choice(["=", "+=", "^="]) if variable.type in ("u32", "u64") else "="
        if variable.type == "float":
            operator = self.random.choice(["=", "+="])
        return self.fill(f"{variable.text} {operator} {write.format('{' + kind + '}')};\n", scope)

    def uniform_assignment(self, scope: Scope) -> Code:
        return self.fill("same = {u};\n", replace(scope, uniform=True))

    def index_assignment(self, scope: Scope) -> Code:
        return Code([f"j = {self.expressions.index(scope, 4096).text};\n"])

    def guarded(self, scope: Scope) -> Code:
        return self.fill(self.random.choice(GUARDED + PATTERNS), scope)

    def record(self, scope: Scope) -> Code:
        return self.fill(self.random.choice(self.records), scope)

    def poll(self, scope: Scope) -> Code:
        return self.fill(self.random.choice(POLLS), scope)

    def atomic(self, scope: Scope) -> Code:
        which = self.random.randrange(len(ATOMICS))
        cell = self.expressions.index(replace(scope, uniform=self.random.random() < 0.4), 16)
        rules = [f"{ATOMICS[which]}(&counters[{16 * which} + {cell.text}], {value});\n"
                 for value in ("{u}", "{u}", "1u")]
        rules += [TICKET] + ([] if self.expressions.portable else GPU_ATOMICS)
        return self.fill(self.random.choice(rules), scope)

    def jump(self, scope: Scope) -> Code:
        return self.fill("if ({b})\n" + self.random.choice(scope.jumps), scope)

    # Control flow that threads may take differently.

    @staticmethod
    def apart(scope: Scope, *jumps: str) -> Scope:
        """The scope of code that only some threads run."""
        return replace(scope, converged=False, mask=None, jumps=scope.jumps + jumps)

    def branch(self, scope: Scope) -> Code:
        arms = [self.block(self.apart(scope)) for _ in range(self.random.randint(1, 2))]
        rest: list[str | Code] = ["} else {\n", arms[1]] if len(arms) > 1 else []
        return Code([self.fill("if ({b}) {\n", scope), arms[0], *rest, "}\n"], arms)

    def switch(self, scope: Scope) -> Code:
        parts: list[str | Code] = [self.fill("switch ({u} % 6) {\n", scope)]
        for label in self.random.sample(["case 0", "case 1", "case 2", "case 4", "default"], 3):
            parts.append(optional(label, ": {\n", self.block(self.apart(scope, "break;\n"), 2),
                                  self.random.choice(["break;\n", "break;\n", ""]), "}\n"))
        return Code([*parts, "}\n"])

    def loop(self, scope: Scope) -> Code:
        launch, i = self.expressions.launch, f"i{next(self.serial)}"
        start, trips = self.expressions.index(scope), self.expressions.index(scope, 6)
        step = self.random.choice([1, 2, 32, launch.threads])
        heads = [
            (f"for (int {i} = 0; {i} < (int){trips.text}; {i}++)", 5),
            (f"for (int {i} = {trips.text}; {i} > 0; {i}--)", 5),
            (f"for (int {i} = 0; {i} < 5 && {{b}}; {i}++)", 4),
            (f"for (u32 {i} = {{u}} % 40; {i}; {i} /= 2)", 39),
            (f"for (int {i} = 0; {i} < k % 7; {i}++)", 6),
            (f"for (int {i} = {start.text}, end = {i} + {3 * step}; {i} < end; {i} += {step})",
             start.high + 3 * step),
            (f"for (int {i} = tid; {i} < {2 * launch.threads + 3}; {i} += {launch.threads})",
             2 * launch.threads + 2),
        ]
        if "polls" in self.features:
            flag = "((const volatile u32 *)words)[{i}] % 3"
            heads += [(f"for (int {i} = 0; {i} < 4 && {flag}; {i}++)", 3)] * 5
        inner = self.apart(scope, "break;\n", "continue;\n")
        head, high = self.random.choice(heads)
        if self.random.random() < 0.3:
            counter = self.random.choice(["int", "u32", "size_t"])
            head, high = f"for ({counter} {i} = gid; {i} < n; {i} += total)", launch.n - 1
            cells = tuple(Variable(f"{name}[{i}]", "u32") for name in self.strided) * 3
            inner = replace(inner, variables=inner.variables + cells)
        body = self.block(replace(inner, indices=inner.indices + (Index(i, high),)))
        return Code([self.fill(head, scope), " {\n", body, "}\n"], [body])

    def walk(self, scope: Scope) -> Code:
        """Loops that the engine may reorder: down a column, or through each thread's own list."""
        i, pitch = f"i{next(self.serial)}", self.random.choice([512, 600, 1024])
        column = self.random.choice(["gid", "col", "tid + k"])
        head, read, high = self.random.choice([
            (f"int {i} = 0; {i} < 17 + k % 4; {i}++", f"words[{i} * {pitch} + {column}]", 19),
            (f"int {i} = {column}; {i} < n + 9000; {i} += {pitch}", f"words[{i}]", 33600),
            (f"u32 {i} = words[gid] % 999, end = {i} + {{u}} % 9; {i} < end; {i}++",
             f"words[words[{i}] % 1000] * words[{i} + 1]", 1010),
        ])
        inner = replace(self.apart(scope, "break;\n", "continue;\n"), in_long_loop=True,
                        indices=scope.indices + (Index(i, high),))
        body = self.block(inner, 2) if self.random.random() < 0.6 else Code([])
        loop = self.fill(f"for ({head}) {{\n{{v}} = {{v}} * 3 + {read};\n", scope)
        return Code([loop, body, "}\n"], [body])

    def goto(self, scope: Scope) -> Code:
        """Leaves nested statements early, or enters a loop in its middle."""
        label = f"label{next(self.serial)}"
        inner = self.apart(scope, f"goto {label}_end;\n")
        first = self.block(inner)
        if self.random.random() < 0.5:
            return Code(["{\n", first, f"}}\n{label}_end:;\n"], [first])
        second = self.block(inner)
        return Code([
            self.fill(f"{{\nint fuel = {{u}} % 4;\nif ({{b}})\ngoto {label}_middle;\n", scope),
            f"{label}_top: {{\n", first, f"}}\n{label}_middle: {{\n", second,
            f"}}\nif (fuel-- > 0)\ngoto {label}_top;\n}}\n{label}_end:;\n",
        ], [first, second])

    # Control flow that the whole block takes together.

    def uniform_test(self, scope: Scope) -> Code:
        """Sometimes one that no compiler could prove uniform."""
        test = self.fill("{b}", replace(scope, uniform=True))
        if scope.mask != FULL and self.random.random() < 0.25:
            return Code(["(", test, f" != {DISGUISE})"], [test])
        return test

    def uniform_branch(self, scope: Scope) -> Code:
        arms = [self.block(scope), self.block(scope)]
        return Code(["if (", self.uniform_test(scope), ") {\n", arms[0], "} else {\n", arms[1],
                     "}\n"], arms)

    def uniform_loop(self, scope: Scope) -> Code:
        i = f"i{next(self.serial)}"
        trips = self.expressions.index(replace(scope, uniform=True), 6).text
        head, high = self.random.choice([
            (f"int {i} = 0; {i} < (int){trips}; {i}++", 5), (f"int {i} = 0; {i} < 3; {i}++", 2),
            (f"int {i} = 0; {i} < k; {i} += {scope.depth**2}", 31),
            (f"u32 {i} = k; {i} > 0; {i} >>= 1", 32),
        ])
        returns = tuple(jump for jump in scope.jumps if jump.startswith("return"))
        body = self.block(replace(scope, indices=scope.indices + (Index(i, high, True),),
                                  jumps=returns, uniform_jumps=("break;\n", "continue;\n")))
        return Code([f"for ({head}) {{\n", body, "}\n"], [body])

    def uniform_jump(self, scope: Scope) -> Code:
        return Code(["if (", self.uniform_test(scope), ") {\n",
                     self.random.choice(scope.uniform_jumps), "}\n"])

    def barrier(self, scope: Scope) -> Code:
        counting = [f"same += __syncthreads_{name}({{b}}){test};\n"
                    for name, test in (("count", ""), ("or", " != 0"), ("and", " != 0"))]
        algorithm = SYNC + self.random.choice(TILE_ALGORITHMS)
        rule = self.random.choice([SYNC, self.random.choice(counting), algorithm])
        return self.fill(rule, self.without_tiles(scope), t=self.random.choice(self.tiles),
                         h=self.expressions.launch.tile_size() // 2)

    def without_tiles(self, scope: Scope) -> Scope:
        own = tuple(v for v in scope.variables if not v.text.startswith(self.tiles))
        return replace(scope, variables=own, tiles=())

    def phases(self, scope: Scope) -> Code:
        """Stretches between barriers. In each, a tile is either read by all or owned by cells."""
        outside = self.without_tiles(scope)
        leaving = tuple(jump if jump.startswith(SYNC) else SYNC + jump
                        for jump in scope.uniform_jumps)
        parts: list[str | Code] = [SYNC]
        written = self.random.choice(self.tiles)
        for _ in range(self.random.randint(2, 3)):
            cell = f"{written}[{self.random.choice(self.expressions.launch.tile_cells())}]"
            inner = replace(outside, uniform_jumps=leaving,
                            variables=outside.variables + (Variable(cell, "u32"),) * bool(written),
                            tiles=tuple(tile for tile in self.tiles if tile != written))
            store = optional(self.fill(cell + " = {u};\n" if written else "", inner))
            parts.append(optional(store, self.block(inner, 2), SYNC))
            written = self.random.choice([tile for tile in (*self.tiles, "") if tile != written])
        return Code(parts)

    # Warps.

    def warp_operation(self, scope: Scope) -> Code:
        rule = self.random.choice(VOTES + SHUFFLES * 2 * (scope.mask == FULL))
        return self.fill(rule, scope, m=scope.mask, c=self.random.choice([1, 2, 3, 8, 16]),
                         w=self.random.choice([32, 32, 16, 4]))

    def voted_branch(self, scope: Scope) -> Code:
        mask = f"mask{next(self.serial)}"
        inner = replace(scope, converged=False, jumps=())
        return Code([
            self.fill(f"{{\nbool taken = {{b}};\nu32 {mask} = __ballot_sync({{m}}, taken);\n",
                      scope, m=scope.mask),
            "if (taken) {\n", self.block(replace(inner, mask=mask)), "} else {\n",
            self.block(replace(inner, mask=f"({scope.mask} & ~{mask})")), "}\n}\n",
        ])

    def voted_return(self, scope: Scope) -> Code:
        return self.fill("{\nbool leaves = {b};\nalive = __ballot_sync(alive, !leaves);\n"
                         "if (leaves)\nreturn;\n}\n", scope)
