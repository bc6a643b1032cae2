"""The only code that touches IPython, JupyterLab or Pyodide."""

# After a restart, this tells an ordinary notebook to run its first cell.
TASK_MAGIC = "torpedo_edu.widgets.lesson.notebook"
