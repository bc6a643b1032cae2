"""Searches for programs: the best for a roll, the shortest for a world, and missions."""
