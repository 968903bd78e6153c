"""An importable copy of `helpers` that simulates the rounding of a different processor.

IEEE 754 fixes the result of +, -, *, / and sqrt. It does not fix exp, log, sin, cos or the order of the sums
in BLAS and LAPACK, and NumPy's default argsort orders ties differently for each instruction set. Python has
no hook for `@` on arrays, so these operations are rewritten in the syntax tree.
"""

import ast
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import spec_from_file_location

import numpy as np

import helpers

PACKAGE = "perturbed_helpers"
INEXACT_FUNCTIONS = {"exp", "log", "log2", "sin", "cos", "norm", "vecdot", "solve", "lstsq", "nnls"}


def is_inexact(values):
    """Return whether any of each value's 20 lowest bits is set, as is likely after rounding."""
    return np.asarray(values, dtype=float).view(np.int64) & 0xFFFFF != 0


class Perturbation:
    """Seeded replacements for the operations whose results depend on the processor."""

    def __init__(self, seed=0):
        self.set_seed(seed)

    def set_seed(self, seed):
        self.rng = np.random.default_rng(seed)

    def perturb_result(self, result):
        """Move each inexact float by -1, 0 or +1 ulp."""
        if isinstance(result, tuple):  # lstsq and nnls return the solution first
            return self.perturb_result(result[0]), *result[1:]
        if np.result_type(result) != np.float64:
            return result
        bits = np.asarray(result).view(np.int64)
        ulps = self.rng.integers(-1, 2, bits.shape, dtype=np.int8)
        return (bits + ulps * is_inexact(result)).view(np.float64)

    def multiply_matrices(self, left, right):
        """Return `left @ right`, summed in a random order, which matters where the terms cancel."""
        left, right = np.asarray(left), np.asarray(right)
        order = self.rng.permutation(left.shape[-1])
        product = left.take(order, -1) @ right.take(order, max(0, right.ndim - 2))
        has_rounded_terms = is_inexact(left).any() or is_inexact(right).any()
        return self.perturb_result(product) if has_rounded_terms else product

    def argsort(self, values, axis=-1, kind=None):
        """Return `np.argsort(values)`, with ties in a random order unless `kind` is "stable"."""
        if kind == "stable":
            return np.argsort(values, axis, kind)
        order = self.rng.permutation(np.shape(values)[axis])
        return order[np.take(values, order, axis).argsort(axis)]


PERTURBATION = Perturbation()


class PerturbationTransformer(ast.NodeTransformer):
    """Routes processor-dependent operations through `PERTURBATION`, and redirects imports to `PACKAGE`."""

    def visit_BinOp(self, node):
        self.generic_visit(node)
        is_product = isinstance(node.op, ast.MatMult)
        return make_call("multiply_matrices", [node.left, node.right]) if is_product else node

    def visit_Call(self, node):
        self.generic_visit(node)
        receiver, _, name = ast.unparse(node.func).rpartition(".")
        if name == "argsort":
            return make_call(
                name, node.args if receiver == "np" else [node.func.value, *node.args], node.keywords
            )
        return make_call("perturb_result", [node]) if name in INEXACT_FUNCTIONS else node

    def visit_ImportFrom(self, node):
        if node.module == "helpers":
            node.module = PACKAGE
        return node


def make_call(method, args, keywords=()):
    """Return the syntax tree of the call `PERTURBATION.<method>(*args, **keywords)`."""
    return ast.Call(ast.parse(f"PERTURBATION.{method}", mode="eval").body, args, list(keywords))


def rewrite_source(source):
    """Return `source` with its processor-dependent operations perturbed."""
    return ast.unparse(PerturbationTransformer().visit(ast.parse(source)))


class RewritingLoader(SourceFileLoader):
    """Executes the rewritten source, and neither reads nor writes cached bytecode."""

    def exec_module(self, module):
        module.PERTURBATION = PERTURBATION
        exec(compile(rewrite_source(self.get_source(module.__name__)), self.path, "exec"), vars(module))


class RewritingFinder:
    """Finds the modules of `PACKAGE` in the files of `helpers`."""

    @staticmethod
    def find_spec(name, path, target=None):
        if name == PACKAGE:
            return spec_from_file_location(
                name, helpers.__file__, loader=RewritingLoader(name, helpers.__file__)
            )
        if name.startswith(f"{PACKAGE}."):
            return FileFinder(path[0], (RewritingLoader, [".py"])).find_spec(name)
        return None
