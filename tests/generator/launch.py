"""The shape and arguments of one launch, and indices whose range follows from them."""

import math
from dataclasses import dataclass
from random import Random

Shape = tuple[int, int, int]

COMMON_BLOCKS: list[Shape] = [
    (32, 1, 1), (64, 1, 1), (128, 1, 1), (256, 1, 1), (256, 1, 1), (1024, 1, 1), (1, 1, 1),
    (16, 16, 1), (16, 16, 1), (8, 8, 1), (32, 8, 1), (64, 2, 1), (16, 4, 1), (8, 4, 4), (4, 4, 4),
    (2, 32, 1), (1, 64, 1), (48, 2, 1), (16, 3, 1), (8, 8, 2), (16, 1, 1), (8, 1, 1), (96, 1, 1),
]


@dataclass(frozen=True)
class Index:
    """An expression that is between 0 and `high` in every thread, and never overflows."""

    text: str
    high: int
    uniform: bool = False  # the same in all threads of a block


def power_of_two_from(number: int) -> int:
    return 1 << (number - 1).bit_length()


class Launch:
    """The compiler sees the arguments n, pitch, k, wrap and zero only if it folds them in."""

    def __init__(self, random: Random) -> None:
        self.block = random.choice(COMMON_BLOCKS)
        if random.random() < 0.25:
            self.block = (random.randint(1, 70), random.choice([1, 1, 2, 3, 5]),
                          random.choice([1, 1, 1, 3]))
            self.block = (min(self.block[0], 1024 // math.prod(self.block[1:])), *self.block[1:])
        self.threads = math.prod(self.block)
        self.grid = (1, 1, 1)
        most = random.choice([3072, 3072, 8192])  # only a long row of blocks is merged
        for _ in range(3):
            grid = (random.choice([1, 2, 3, 4, 5, 8, 9, 37, 64, 90]),
                    random.choice([1, 2, 3, 4] if self.block[1] > 1 else [1] * 9 + [2]),
                    random.choice([1, 2] if self.block[2] > 1 else [1] * 19 + [2]))
            if math.prod(grid) * self.threads <= most:
                self.grid = grid
                break
        self.blocks = math.prod(self.grid)
        self.total = self.blocks * self.threads
        self.width, self.height, self.depth = (b * g for b, g in zip(self.block, self.grid))
        self.n = random.choice([self.total, random.randint(1, self.total),
                                random.randint(1, 3 * self.total)])
        self.pitch = self.width + random.choice([0, 0, 1, min(self.width, 7)])
        self.k = random.choice([1, 2, 3, 4, 5, 8, 16, 32])
        self.wrap = 2**32 - random.randint(1, 70)

    def arguments(self) -> str:
        return f"{self.n}, {self.pitch}, {self.k}, {self.wrap}u, 0"

    def definitions(self) -> dict[str, str]:
        """The usual names for a thread's place, spelled as a person would for this shape."""
        def linear(index: str, size: str, shape: Shape) -> str:
            if shape[2] > 1:
                return f"({index}.z * {size}.y + {index}.y) * {size}.x + {index}.x"
            return f"{index}.y * {size}.x + {index}.x" if shape[1] > 1 else f"{index}.x"

        tid = linear("threadIdx", "blockDim", self.block)
        bid = linear("blockIdx", "gridDim", self.grid)
        flat = self.total == self.width
        return {
            "tid": tid,
            "bid": bid,
            "lane": f"({tid}) % 32",
            "gid": f"({bid}) * {'blockDim.x' if flat else self.threads} + {tid}",
            "total": "gridDim.x * blockDim.x" if flat else str(self.total),
            "col": "blockIdx.x * blockDim.x + threadIdx.x",
            "row": "blockIdx.y * blockDim.y + threadIdx.y" + (
                f" + (blockIdx.z * blockDim.z + threadIdx.z) * {self.height}"
                if self.depth > 1 else ""),
        }

    def indices(self) -> list[Index]:
        rows = self.height * self.depth
        return [
            Index("gid", self.total - 1), Index("gid", self.total - 1),
            Index("tid", self.threads - 1), Index("lane", 31),
            Index("col", self.width - 1), Index("row", rows - 1),
            Index("(row * pitch + col)", rows * self.pitch),
            Index(f"(col * {rows} + row)", self.total),
            Index("threadIdx.x", self.block[0] - 1), Index("threadIdx.y", self.block[1] - 1),
            Index("bid", self.blocks - 1, True), Index("blockIdx.x", self.grid[0] - 1, True),
            Index("k", self.k, True), Index("pitch", self.pitch, True), Index("n", self.n, True),
        ]

    def owned_cells(self) -> list[str]:
        """Ways to give each thread of the grid three cells, which `{slot}` picks from."""
        rows, padded = self.height * self.depth, power_of_two_from(max(self.total, 64))
        return [
            "gid + {slot} * total", "gid + {slot} * total", "gid * 3 + {slot}", "4 * gid + {slot}",
            "(size_t){slot} * total + gid", "total - 1 - gid + {slot} * total",
            f"(gid ^ k) + {{slot}} * {padded}", f"(gid ^ 5) + {{slot}} * {padded}",
            f"(row + {{slot}} * {rows}) * pitch + col", "(row * pitch + col) * 3 + {slot}",
            f"(col * 3 + {{slot}}) * {rows} + row", f"(bid * 3 + {{slot}}) * {self.threads} + tid",
            "(gid + k) % total + {slot} * total",
        ]

    def output_bytes(self) -> int:
        """Enough for any of those with 16-byte cells, and for a tile in each block."""
        return max(16 * 6 * max(self.total, 64), 4 * self.blocks * self.tile_size())

    def tile_size(self) -> int:
        return 2 * power_of_two_from(max(self.threads, 32))

    def tile_cells(self) -> list[str]:
        """Ways to give each thread of a block one cell of a tile."""
        cells = ["tid", "tid", "tid * 2", "tid + 1", "tid ^ 3", f"{self.threads - 1} - tid"]
        if self.block[2] == 1:
            cells += [f"threadIdx.x * {self.block[1] + 1} + threadIdx.y",
                      f"threadIdx.y * {self.block[0] + 1} + threadIdx.x"]
        return cells


def combine(random: Random, a: Index, b: Index) -> Index:
    """One step of the arithmetic that programs do on indices, with a constant or with `b`."""
    c = random.choice([1, 1, 2, 2, 3, 4, 7, 8, 16, 31, 32, 33])
    with_constant = [
        (f"{a.text} + {c}", a.high + c), (f"{a.text} * {c}", a.high * c),
        (f"{a.text} / {c}", a.high // c), (f"{a.text} % {c}", c - 1), (f"{a.text} & {c}", c),
        (f"{a.text} ^ {c}", a.high + c), (f"{a.text} | {c}", a.high + c),
        (f"{a.text} >> {c % 6}", a.high >> c % 6), (f"{a.text} << {c % 4}", a.high << c % 4),
        (f"{a.high + c} - {a.text}", a.high + c), (f"{a.text} & ~{c}", a.high),
        (f"(u8)({a.text} + {256 - c})", 255), (f"(i8)({a.text} + {128 - c}) + 128", 255),
        (f"(u16)({a.text} + {65536 - c})", 65535), (f"(int)(({a.text} + wrap) >> 28)", 15),
        (f"{a.text} > {c} ? {a.text} - {c} : 0", a.high), (f"(size_t){a.text}", a.high),
        (f"{a.text} * {c} / 5", a.high * c),
    ]
    with_other = [
        (f"{a.text} + {b.text}", a.high + b.high), (f"{a.text} + {b.text}", a.high + b.high),
        (f"{a.text} * {c} + {b.text}", a.high * c + b.high),
        (f"{a.text} * {b.text}", a.high * b.high), (f"{a.text} ^ {b.text}", a.high + b.high),
        (f"{a.text} % ({b.text} + 1)", b.high), (f"{a.text} / ({b.text} + 1)", a.high),
        (f"{a.text} < {b.text} ? {a.text} : {b.text}", min(a.high, b.high)),
    ]
    alone = random.random() < 0.5
    text, high = random.choice(with_constant if alone else with_other)
    return Index(f"({text})", high, a.uniform and (alone or b.uniform)) if high < 2**30 else a


def bounded(random: Random, index: Index, limit: int) -> Index:
    """The index itself if it is below `limit`, so that most keep their shape."""
    if index.high < limit:
        return index
    mask = power_of_two_from(limit + 1) // 2 - 1
    text = random.choice([f"{index.text} % {limit}", f"{index.text} & {mask}",
                          f"{index.text} < {limit} ? {index.text} : {limit - 1}"])
    return Index(f"({text})", limit - 1, index.uniform)
