"""JupyterLite: its files and its settings, cut down to what the pupil view needs."""

import json
import mimetypes
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from torpedo_edu.jupyter.lab.environment import VIEW
from torpedo_edu.jupyter.lab.settings import screen_settings
from torpedo_edu.site.manifest import Files
from torpedo_edu.site.packs import unpacked

WIDGETS = ("jupyterlab_widgets", "ipycanvas", "anywidget")
_EXTENSIONS = "/share/jupyter/labextensions/"
_OTHER_APPS = ("consoles/", "edit/", "notebooks/", "repl/", "tree/")
_LONG_AGO = "2000-01-01T00:00:00Z"
# With these gone, nobody can make a file that would not be kept, or start a second Python.
_UNWANTED = {
    "@jupyterlab": """audio cell-toolbar celltags console csvviewer documentsearch filebrowser
        fileeditor help htmlviewer imageviewer inspector javascript json launcher logconsole lsp
        mainmenu mermaid metadataform pdf running settingeditor statusbar terminal toc vega5 video
        workspaces theme-dark-high-contrast application:dirty application:top-bar apputils:splash
        apputils:palette apputils:palette-restorer apputils:running-sessions-status
        apputils:kernel-status apputils:themes-palette-menu notebook:tools
        notebook:toc notebook:search notebook:export notebook:language-server notebook:log-output
        notebook:code-console notebook:active-cell-tool notebook:metadata-editor
        notebook:kernel-status notebook:mode-status notebook:cursor-position translation:plugin
        apputils:licenses-plugin notebook:update-raw-mimetype notebook:open-with-no-kernel
        tooltip:consoles tooltip:files""",
    "@jupyterlite": """application:about application:clear-browser-data application:download
        application:logo application:mode-support application:opener application:share-file
        application:service-worker-manager application:plugin-manager application:licenses-client
        application:lsp-connection-manager apputils:kernel-status notebook-application""",
}


def lite_files(pieces: Mapping[str, Path]) -> Files:
    """JupyterLite's JupyterLab, and the widgets' extensions."""
    wheel = unpacked(pieces["jupyterlite_core"])
    app = unpacked(next(content for name, content in wheel.items() if name.endswith(".tgz")))
    files = {
        name: content
        for name, content in app.items()
        if name.startswith("build/") and not name.removeprefix("build/").startswith(_OTHER_APPS)
        if not name.startswith("build/schemas/") and not name.endswith((".map", ".eot"))
    }
    for widget in WIDGETS:
        for name, content in unpacked(pieces[widget]).items():
            if _EXTENSIONS in name and not name.endswith(".map"):
                files[f"extensions/{name.partition(_EXTENSIONS)[2]}"] = content
    schemas = json.loads(app["build/schemas/all.json"])
    wanted = [each for each in schemas if each["id"].partition(":")[0] not in _disabled()]
    files["schemas/all.json"] = _json([each for each in wanted if "@jupyter-n" not in each["id"]])
    files["schemas/all_federated.json"] = _json(_extension_schemas(files))
    return files


def contents(notebooks: Files) -> Files:
    """The notebooks and their pictures, with the lists that stand in for a server's answers."""
    folders: dict[str, dict[str, object]] = defaultdict(dict)
    for name, content in notebooks.items():
        path = PurePosixPath(name)
        for each in (path, *path.parents[:-1]):
            kind = "notebook" if each.suffix == ".ipynb" else "file"
            folders[str(each.parent)][each.name] = {
                "name": each.name,
                "path": str(each),
                "type": kind if each == path else "directory",
                "mimetype": mimetypes.MimeTypes().guess_type(each.name)[0],
                "size": len(content),
                "created": _LONG_AGO,
                "last_modified": _LONG_AGO,
                "writable": True,
            }
    lists = {
        str(PurePosixPath("api/contents", folder, "all.json")): _json(
            {"content": [*found.values()]}
        )
        for folder, found in folders.items()
    }
    lists["api/translations/en.json"] = _json({"data": {}, "message": ""})
    return lists | {f"files/{name}": content for name, content in notebooks.items()}


def page_settings(out: Path, lite: str, kit: str) -> dict[str, Any]:
    """page.js makes the addresses whole, as only it knows the folder that the site is in."""
    manifests = [*(out / lite).glob("extensions/*/package.json")]
    manifests += (out / lite).glob("extensions/@*/*/package.json")
    extensions = [_extension(path) for path in sorted(manifests)]
    view = _extension(out / kit / VIEW / "package.json")
    view["load"] = f"../../../{kit}/{VIEW}/{view['load']}"
    memory = ["memoryStorageDriver"]
    themes = {"@jupyterlab/apputils-extension:themes": {"adaptive-theme": True}}
    return {
        "appName": "torpedo-edu",
        "baseUrl": f"./{kit}/",
        "fullStaticUrl": f"./{lite}/build",
        "fullLabextensionsUrl": f"./{lite}/extensions",
        "settingsUrl": f"./{lite}/schemas",
        "themesUrl": f"../{lite}/build/themes",
        "contentsAllJsonFile": "all.json",
        "defaultKernelName": "python3",
        "federated_extensions": [*extensions, view],
        "disabledExtensions": _disabled(),
        "settingsOverrides": screen_settings() | themes,
        "exposeAppInBrowser": "true",
        # The pupil's record is all that is stored.
        "enableMemoryStorage": True,
        **{f"{kind}StorageDrivers": memory for kind in ("contents", "settings", "workspaces")},
        "torpedoEdu": "pupil",
    }


def _disabled() -> list[str]:
    return [
        f"{scope}/{package}-extension{colon}{plugin}"
        for scope, names in _UNWANTED.items()
        for package, colon, plugin in (name.partition(":") for name in names.split())
    ]


def _extension(manifest: Path) -> dict[str, str]:
    package = json.loads(manifest.read_bytes())
    built = {
        key: value.replace("\\", "/") for key, value in package["jupyterlab"]["_build"].items()
    }
    return {"name": package["name"], **built}


def _extension_schemas(files: Files) -> list[dict[str, object]]:
    found = []
    for name, content in files.items():
        package, _slash, plugin = name.partition("/schemas/")[2].rpartition("/")
        if name.startswith("extensions/") and plugin.endswith(".json"):
            id = f"{package}:{plugin.removesuffix('.json')}"
            found.append({"id": id, "raw": "{}", "schema": json.loads(content), "version": "1"})
    return found


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
