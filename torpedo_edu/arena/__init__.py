"""Measuring bots: benchmarks, tournaments, and their results."""
