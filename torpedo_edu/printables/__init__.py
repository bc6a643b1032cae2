"""Page layouts: everything that the kit prints."""
