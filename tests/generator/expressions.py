"""Random expressions with no undefined behaviour, from a grammar.

A rule's holes name a type: u is u32, l u64, f float, d double, b bool. `i` is an index into the
inputs. Holes with the same name and digit, such as two {u1}, hold the same expression.
"""

import re
from dataclasses import dataclass, replace
from random import Random

from launch import Index, Launch, bounded, combine
from tree import Code

INPUT_SIZE = 1 << 16
HOLE = re.compile(r"\{([ulfdbi]\d?|slot)\}")

RULES = {
    "u": [
        "({u} + {u})", "({u} + {u})", "({u} - {u})", "({u} * {u})", "({u} ^ {u})", "({u} & {u})",
        "({u} | {u})", "(~{u})", "({u} << ({u} & 31))", "({u} >> ({u} & 31))", "({u} >> 3)",
        "(u32)((int){u} >> ({u} & 31))", "({u} / 7)", "({u} % 10)", "(u32)((int){u} / 8)",
        "(u32)((int){u} % 5)", "({u1} & 3 ? {u} / ({u1} & 3) : 5u)", "({u1} ? {u} % {u1} : {u})",
        "(u32)((int){u} / (int)({u} % 9 + 1))", "({b} ? {u} : {u})", "(u32){b}",
        "({u1} < {u2} ? {u1} : {u2})", "((int){u1} > (int){u2} ? {u1} : {u2})", "(u32)(u8){u}",
        "(u32)(i8){u}", "(u32)(short){u}", "(u32)__popc({u})", "(u32){l}", "(u32)({l} >> 32)",
        "float_bits({f})", "(u32)TO_INT({f})", "TO_UNSIGNED({f})", "words[{u} % 1000]",
    ],
    "l": [
        "({l} + {l})", "({l} * {l})", "({l} ^ {l})", "({l} >> ({u} & 63))", "({l} << 7)",
        "(u64)((i64){l} >> 9)", "({l} % ({u} | 1))", "({b} ? {l} : {l})", "(u64){u}",
        "(u64)(int){u}", "(u64)({i} + wrap)", "(u64)(int)({i} + 0x7ffffff0u)", "double_bits({d})",
        "({l} / ({l} | 1))", "({l} % 2147483647)", "(u64)((i64){l} / 1000)",
        "(u64)((i64){l} % (i64)({l} << 2 | 2))",
    ],
    "f": [
        "({f} + {f})", "({f} - {f})", "__fmul_rn({f}, {f})", "fmaf({f}, {f}, {f})", "(-{f})",
        "({f} / (fabsf({f}) + 1))", "sqrtf(fabsf({f}))", "floorf({f})", "fminf({f}, {f})",
        "(1 / sqrtf(fabsf({f}) + 1))",
        "({b} ? {f} : {f})", "(float){u}", "(float)(int){u}", "(float){d}",
    ],
    "d": [
        "({d} + {d})", "__dmul_rn({d}, {d})", "({d} / (fabs({d}) + 1))", "fmax({d}, {d})",
        "({b} ? {d} : {d})", "(double){f}", "(double)(int){u}", "(double){l}",
    ],
    "b": [
        "({u} < {u})", "((int){u} >= (int){u})", "({u} % 3 == 0)", "(({u} & 5) != 0)",
        "({l} > {l})", "({f} < {f})", "(!{b})", "({b} && {b})", "({b} || {b})", "({b} != {b})",
        "({i} < {i})", "({i} == {i})",
    ],
}
# These the C compiler would round differently, but the engines must still agree.
GPU_RULES = {
    "u": ["__brev({u})", "(u32)__clz({u})", "__umulhi({u}, {u})"],
    "f": ["({f} * {f} + {f})", "({f} * {f} - {f} * {f})", "expf({f})", "sinf({f})"],
    "d": ["({d} * {d} + {d})"],
}
INPUTS = {
    "u": ["words[{i}]", "words[{i}]", "(u32)((const u8 *)words)[{i}]",
          "(u32)((const short *)words)[{i}]", "((const Triple *)words)[{i}].y", "(u32){i}",
          "(u32){i}", "((u32){i} + wrap)"],
    "l": ["((const u64 *)words)[{i}]", "(u64){i}"],
    "f": ["floats[{i}]", "floats[{i}]", "(float){i}"],
    "d": ["doubles[{i}]"],
    "b": ["({i} % 2 == 0)", "({i} < n)", "({i} < k)", "({i} >= 20)", "({i} == 0)",
          "(words[{i}] % 4 == 0)", "({i} % 8 < 6)"],
}
CONSTANTS = {
    "u": ["1u", "0u", "2u", "31u", "255u", "0x80000000u", "0xffffffffu", "2654435761u"],
    "l": ["1ull", "0x100000000ull", "0x9e3779b97f4a7c15ull"],
    "f": ["1.0f", "0.0f", "(-2.5f)", "0.1f", "3e9f"],
    "d": ["1.0", "0.3", "(-1e10)"],
    "b": ["true"],
}


@dataclass(frozen=True)
class Variable:
    """Anything that a thread can assign to without a race. `{slot}` in its text is 0, 1 or 2."""

    text: str
    type: str
    uniform: bool = False


# For each type of variable: the type of its expressions, how to read it and how to write it.
STORAGE = {
    "u32": ("u", "{}", "{}"),
    "int": ("u", "(u32){}", "(int){}"),
    "u8": ("u", "(u32){}", "(u8){}"),
    "short": ("u", "(u32){}", "(short){}"),
    "u64": ("l", "{}", "{}"),
    "float": ("f", "{}", "{}"),
    "double": ("d", "{}", "{}"),
    "bool": ("b", "{}", "{}"),
}


@dataclass(frozen=True)
class Scope:
    """What code at one point may read and do, without a race or a deadlock."""

    variables: tuple[Variable, ...] = ()
    indices: tuple[Index, ...] = ()
    tiles: tuple[str, ...] = ()  # that no thread writes now
    calls: tuple[str, ...] = ()  # more rules for u
    jumps: tuple[str, ...] = ()  # statements that any thread may run
    uniform_jumps: tuple[str, ...] = ()  # and those that all threads must run together
    converged: bool = False  # all live threads of the block are here
    mask: str | None = None  # the lanes that are here, if that is known
    uniform: bool = False  # expressions must be the same in all threads of a block
    in_long_loop: bool = False
    depth: int = 0


@dataclass
class Expressions:
    random: Random
    launch: Launch
    portable: bool

    def index(self, scope: Scope, limit: int = INPUT_SIZE) -> Index:
        choices = [index for index in scope.indices if index.uniform or not scope.uniform]
        # The innermost loop counters come last, and are the likeliest to be used.
        weights = [1 + 5 * (index.text[0] in "ij") for index in choices]
        terms = self.random.choice([1, 1, 2, 2, 3])
        index, *others = self.random.choices(choices, weights, k=terms)
        for other in others:
            index = combine(self.random, index, other)
        return bounded(self.random, index, limit)

    def fill(self, rule: str, scope: Scope, depth: int = 2) -> Code:
        """The rule with its holes filled."""
        parts: list[str | Code] = []
        named: dict[str, Code] = {}
        for position, piece in enumerate(HOLE.split(rule)):
            if position % 2 == 0:
                parts.append(piece)
                continue
            if piece not in named or not piece[-1].isdigit():
                named[piece] = self.hole(piece, scope, depth)
            parts.append(named[piece])
        return Code(parts)

    def hole(self, name: str, scope: Scope, depth: int) -> Code:
        if name == "slot":
            fixed = self.random.random() < 0.7
            text = str(self.random.randrange(3)) if fixed else self.index(scope, 3).text
            return Code([text], [Code(["0"])])
        if name[0] == "i":
            return Code([self.index(scope).text], [Code(["0"])])
        return self.expression(name[0], scope, self.random.randint(max(depth - 2, 0), depth))

    def expression(self, kind: str, scope: Scope, depth: int) -> Code:
        if self.random.random() < 0.1:
            scope = replace(scope, uniform=True)
        rule = self.random.choice(self.rules(kind, scope) if depth else self.leaves(kind, scope))
        code = self.fill(rule, scope, max(depth - 1, 0))
        holes = zip(HOLE.findall(rule), code.parts[1::2])
        code.simpler = [Code([CONSTANTS[kind][0]])]
        code.simpler += [part for name, part in holes if name[0] == kind and isinstance(part, Code)]
        return code

    def rules(self, kind: str, scope: Scope) -> list[str]:
        calls = list(scope.calls) * 4 if kind == "u" and not scope.uniform else []
        return RULES[kind] + calls + ([] if self.portable else GPU_RULES.get(kind, []))

    def leaves(self, kind: str, scope: Scope) -> list[str]:
        variables = [STORAGE[variable.type][1].format(variable.text) for variable in scope.variables
                     if STORAGE[variable.type][0] == kind and variable.uniform >= scope.uniform]
        tiles = [f"{tile}[{self.index(scope, self.launch.tile_size()).text}]"
                 for tile in scope.tiles if kind == "u"]
        groups = [variables, variables, tiles, tiles, INPUTS[kind], INPUTS[kind]]
        groups += [CONSTANTS[kind]] * (kind != "b")
        return self.random.choice([group for group in groups if group])
