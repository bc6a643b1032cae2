"""The paper's two screens: the print form, and a printed puzzle opened by its code."""
