"""Builds the browser edition: a folder of static files that runs the kit in a pupil's browser."""

from torpedo_edu.site.building import build_site
from torpedo_edu.site.manifest import site_files
from torpedo_edu.site.pieces import cache_folder, has_pieces

__all__ = ["build_site", "cache_folder", "has_pieces", "site_files"]
