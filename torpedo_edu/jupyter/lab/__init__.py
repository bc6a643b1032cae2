"""The kit's own JupyterLab, on the server's side. A kernel needs none of it."""
