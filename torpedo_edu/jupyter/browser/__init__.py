"""The kernel of the browser edition: IPython on Pyodide. site/static/worker.js starts it."""
