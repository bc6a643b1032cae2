"""Space Heroes on screen."""
