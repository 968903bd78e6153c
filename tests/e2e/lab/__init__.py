"""The tests in real JupyterLab. They share one server, since it and its page are slow to start."""
