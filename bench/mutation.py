"""Makes every small change of a few kinds to a Python solution, one at a time."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

TWINS = {"min": "max", "max": "min", "i": "j", "j": "i", "m": "n", "n": "m"}
OPPOSITES: dict[type[ast.AST], str] = {ast.Add: "-", ast.Sub: "+"}
COMPARISONS: dict[type[ast.AST], str] = {ast.Eq: "!=", ast.Lt: "<=", ast.Gt: ">="}


@dataclass(frozen=True)
class Mutant:
    source: str
    line: str
    # The comment on the line, which says what the line is for.
    role: str
    kind: str
    # What the changed code is an index of, or an argument of `range`; else empty.
    within: str


def changes(node: ast.AST) -> Iterator[tuple[str, str]]:
    """Each kind of change that applies to `node`, with the code that takes its place."""
    text = ast.unparse
    match node:
        case ast.Name(id="inf") | ast.BinOp(op=ast.Pow()):
            yield from (("infinity", other) for other in ("0", "1", "-1"))
        case ast.Name(id=name, ctx=ast.Load()) if name in TWINS:
            yield "extremum" if name in ("min", "max") else "variable", TWINS[name]
        case ast.Constant(value=int(value)) | ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(value))):
            value = -value if isinstance(node, ast.UnaryOp) else value
            yield from (("constant", str(value + step)) for step in (-1, 1))
        case ast.BinOp(left=left, op=op, right=right) if type(op) in OPPOSITES:
            yield "sign", f"({text(left)}) {OPPOSITES[type(op)]} ({text(right)})"
            yield "term dropped", text(left)
            if isinstance(op, ast.Sub) and isinstance(right, ast.Subscript):
                yield "operands swapped", f"({text(right)}) - ({text(left)})"
                yield "absolute value", f"({text(left)}) - abs({text(right)})"
        case ast.Call(func=ast.Name(id="min" | "max"), args=arguments):
            yield from (("call dropped", text(argument)) for argument in arguments)
        case ast.Call(func=ast.Name(id="reversed"), args=[argument]):
            yield "order", text(argument)
        case ast.Compare(left=left, ops=[op], comparators=[right]) if type(op) in COMPARISONS:
            yield "comparison", f"{text(left)} {COMPARISONS[type(op)]} {text(right)}"
        case ast.BoolOp(op=op, values=values):
            yield "logic", (" or " if isinstance(op, ast.And) else " and ").join(map(text, values))


def expressions(node: ast.AST, within: str = "") -> Iterator[tuple[ast.expr, str]]:
    """Every expression, but not the digits of a negative number or of a power."""
    if isinstance(node, ast.expr):
        yield node, within
    match node:
        case ast.UnaryOp(operand=ast.Constant()) | ast.BinOp(op=ast.Pow()):
            pass
        case ast.Subscript(value=value, slice=index):
            yield from expressions(value, within)
            yield from expressions(index, ast.unparse(value).split("[")[0])
        case ast.Call(func=ast.Name(id="range" | "need" as name), args=arguments):
            for argument in arguments:
                yield from expressions(argument, name)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from expressions(child, within)


def mutants(source: str) -> Iterator[Mutant]:
    """The distinct mutants. Only lines that have a comment are changed."""
    lines = source.splitlines()
    seen = set()
    for node, within in expressions(ast.parse(source)):
        code, _, role = lines[node.lineno - 1].partition("  # ")
        for kind, change in changes(node) if role else ():
            line = f"{code[: node.col_offset]}({change}){code[node.end_col_offset :]}"
            changed = ast.unparse(ast.parse("\n".join([*lines[: node.lineno - 1], line, *lines[node.lineno :]])))
            if changed not in seen:
                seen.add(changed)
                yield Mutant(changed, line.strip(), role, kind, within)
