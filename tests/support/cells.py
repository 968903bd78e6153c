"""Run a lesson's cells without a kernel."""

import ast
import symtable


def run_cell(source, namespace, before_last=""):
    """Execute `source` in `namespace`, and return the value of its last statement if that is an expression.

    `before_last` is extra code to execute just before the last statement.
    """
    *statements, last_statement = ast.parse(source).body
    exec(compile(ast.Module(statements, []), "<cell>", "exec"), namespace)
    exec(before_last, namespace)
    execute = eval if isinstance(last_statement, ast.Expr) else exec
    return execute(ast.unparse(last_statement), namespace)


def find_required_cells(predicate, sources):
    """Return the indices of the `sources` that satisfy `predicate`, and of the cells that they depend on.

    A cell depends on an earlier one that defines a global name which it reads. The other cells, which include
    the long experiments, are left to nbval.
    """
    indices, required_names = [], set()
    for index, source in reversed(list(enumerate(sources))):
        scope = symtable.symtable(source, "<cell>", "exec")
        defined_names = {symbol.get_name() for symbol in scope.get_symbols() if symbol.is_local()}
        if predicate(source) or defined_names & required_names:
            indices.insert(0, index)
            required_names = (required_names | set(_find_global_names(scope))) - defined_names
    return indices


def _find_global_names(scope):
    """Yield the global names that the symbol table `scope` and its nested scopes refer to."""
    yield from (symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global())
    for child_scope in scope.get_children():
        yield from _find_global_names(child_scope)
