"""The class server: the referee, and the only code that imports tornado."""
