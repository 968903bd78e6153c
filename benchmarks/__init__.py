"""Benchmarks of the course against other implementations. See docs/performance.md.

Each topic of `python -m benchmarks` is a module with a `main` function. They share `timing` (measurement and
tables), `samples` (data sets), `models` (tree classifiers) and `browser` (latency in JupyterLab).
"""
