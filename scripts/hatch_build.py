"""A wheel carries the lessons and notebooks inside the package; a clone keeps using its own."""

from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleCourse(BuildHookInterface):
    def initialize(self, version, build_data):
        if version == "editable":
            return
        included = build_data["force_include"]
        for folder in ("lessons", "notebooks"):
            for path in Path(self.root, folder).rglob("*"):
                name = path.relative_to(self.root)
                if path.is_file() and not any(p.startswith((".", "__pyc")) for p in name.parts):
                    included[str(path)] = f"torpedo_edu/bundled/{name.as_posix()}"
