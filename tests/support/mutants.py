"""Mutation testing: generating variants of a function's source that each differ by one change."""

import ast
import copy
from functools import cache

OPERATORS = [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Pow, ast.MatMult]
COMPARISONS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
ATTRIBUTE_GROUPS = [
    ["min", "max", "sum", "mean", "prod", "std"],
    ["argmin", "argmax"],
    ["zeros", "ones"],
    ["any", "all"],
    ["unique", "ravel"],
    ["abs", "array"],
]


@cache
def generate_mutants(source):
    """Return every distinct, compilable source that one mutation of `source` gives."""
    tree = ast.parse(source)
    sources = {ast.unparse(tree): None}
    for index, node in enumerate(ast.walk(tree)):
        for field, value in _generate_field_mutations(node):
            mutated_tree = copy.deepcopy(tree)
            setattr(list(ast.walk(mutated_tree))[index], field, value)
            sources[ast.unparse(ast.fix_missing_locations(mutated_tree))] = None
    return [mutant for mutant in list(sources)[1:] if _is_valid_source(mutant)]


def add_iteration_hook(source, hook_name):
    """Return `source` with a call of `hook_name` at the start of the body of every loop."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.For | ast.While):
            node.body[:0] = ast.parse(f"{hook_name}()").body
    return ast.unparse(tree)


def _generate_field_mutations(node):
    """Yield (field name, replacement value) for each mutation of the AST `node`."""
    if isinstance(node, ast.BinOp | ast.AugAssign):
        yield from (("op", operator()) for operator in OPERATORS)
    if isinstance(node, ast.BoolOp):
        yield from (("op", operator()) for operator in (ast.And, ast.Or))
    if isinstance(node, ast.UnaryOp):
        yield "op", ast.UAdd()
    if isinstance(node, ast.Compare):
        yield from (("ops", [comparison()]) for comparison in COMPARISONS)
    if isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        yield from (
            ("value", replacement) for replacement in (node.value + 1, node.value - 1, 0, node.value + 0.1)
        )
    if isinstance(node, ast.Attribute):
        yield from (
            ("attr", replacement) for group in ATTRIBUTE_GROUPS if node.attr in group for replacement in group
        )
    if isinstance(node, ast.Call) and len(node.args) > 1:
        yield "args", [*node.args[:-2], node.args[-1], node.args[-2]]
    if isinstance(node, ast.FunctionDef | ast.For | ast.While | ast.If):
        yield from (("body", body) for body in _generate_body_mutations(node.body))


def _generate_body_mutations(body):
    """Yield `body` with one statement deleted, swapped with the next, dedented or indented."""
    for index, statement in enumerate(body):
        before, after = body[:index], body[index + 1 :]
        yield [*before, ast.Pass(), *after]
        if after:
            yield [*before, after[0], statement, *after[1:]]
        if isinstance(statement, ast.For | ast.While | ast.If):
            shorter, longer = copy.copy(statement), copy.copy(statement)
            shorter.body, longer.body = statement.body[:-1] or [ast.Pass()], statement.body + after[:1]
            yield [*before, shorter, statement.body[-1], *after]  # dedent the block's last statement
            yield [*before, longer, *after[1:]]  # indent the next statement


def _is_valid_source(source):
    try:
        compile(source, "mutant", "exec")
    except SyntaxError:
        return False
    return True
