"""The curriculum author's tools: a new lesson, its check, its notebooks and its slides."""
