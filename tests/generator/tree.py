"""Source text as a tree that knows how it could be simpler, and the search for the simplest."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(eq=False)
class Code:
    """Text with holes filled. Each of `simpler` may take its place without adding a race."""

    parts: list["str | Code"]
    simpler: list["Code"] = field(default_factory=list)

    def __str__(self) -> str:
        return "".join(map(str, self.parts))


def optional(*parts: str | Code) -> Code:
    """Code that may be left out."""
    return Code(list(parts), [Code([])])


def shrink(root: Code, still_fails: Callable[[], bool]) -> None:
    """Simplify the tree in place, from the top down, for as long as the failure stays."""
    size = None
    while size != (size := len(str(root))):
        work = [root]
        while work:
            code = work.pop()
            while any(try_instead(code, other, still_fails) for other in code.simpler):
                pass
            work += [part for part in code.parts if isinstance(part, Code)]


def try_instead(code: Code, other: Code, still_fails: Callable[[], bool]) -> bool:
    if len(str(other)) >= len(str(code)):
        return False
    parts, code.parts = code.parts, other.parts
    if not still_fails():
        code.parts = parts
        return False
    code.simpler = [each for each in code.simpler if not each.parts] + other.simpler
    return True


def indent(text: str) -> str:
    """Lay out text that has one statement or brace on each line."""
    lines, depth, hanging = [], 0, False
    for line in filter(None, map(str.strip, text.split("\n"))):
        depth -= line.startswith("}")
        lines.append("    " * (depth + hanging) + line)
        hanging = line.startswith(("if", "for")) and line.endswith(")")
        depth += line.endswith("{")
    return "\n".join(lines) + "\n"
