"""The only code that touches IPython or JupyterLab."""
