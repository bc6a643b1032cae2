"""How the kit sets JupyterLab up: for a classroom with small screens and no internet."""

import json
import secrets
import sys
from pathlib import Path
from typing import Any

from torpedo_edu.folders import FOLDER_VARIABLE, KIT_FILES, START_VARIABLE
from torpedo_edu.jupyter import TASK_MAGIC
from torpedo_edu.jupyter.lab.environment import EXTENSIONS
from torpedo_edu.jupyter.lab.menus import write_language_pack
from torpedo_edu.jupyter.view_words import view_words
from torpedo_edu.language import LANGUAGE_VARIABLE, language_code, using_language, words
from torpedo_edu.storage import write_atomically

AUTOSAVE_SECONDS = 15
# JupyterLab names a workspace's file after a hash of its id; this one is "default".
DEFAULT_WORKSPACE = "default-37a8.jupyterlab-workspace"


def write_lab_settings(
    home: Path, work_folder: Path, lang: str, teacher: bool = False
) -> dict[str, str]:
    """Write the kit's Jupyter settings into `home`; return the environment that selects them.

    A server started in that environment neither reads nor changes the user's own Jupyter folders.
    What the user chooses in JupyterLab's Settings menu stays in the work folder.
    The address, the token and the root folder are left to whoever starts it.
    """
    lang = language_code(lang)
    for_kernels = {FOLDER_VARIABLE: str(work_folder), LANGUAGE_VARIABLE: lang}
    for_kernels[START_VARIABLE] = secrets.token_hex(8)
    # Or the user's own start-up files would run in every kernel.
    own_ipython = {"IPYTHONDIR": str(home / "ipython"), "PYTHONSTARTUP": ""}
    files = {
        "config/jupyter_server_config.json": _server_settings(),
        "config/labconfig/default_setting_overrides.json": screen_settings(),
        "config/labconfig/page_config.json": _page_settings() | _view_settings(lang, teacher),
        f"config/lab/workspaces/{DEFAULT_WORKSPACE}": _layout(),
        "data/kernels/python3/kernel.json": _kernel(for_kernels | own_ipython),
    }
    for name, content in files.items():
        write_atomically(home / name, json.dumps(content, indent=1))
    # The server translates the menu bar only for a language that is the user's own choice.
    choices = work_folder / KIT_FILES / "settings"
    locale = words(lang).get("jupyterlab_locale", "en")
    chosen_language = choices / "@jupyterlab/translation-extension/plugin.jupyterlab-settings"
    write_atomically(chosen_language, json.dumps({"locale": locale}))
    write_language_pack(home / "python", lang, locale)
    return for_kernels | {
        "PYTHONPATH": str(home / "python"),
        "JUPYTERLAB_SETTINGS_DIR": str(choices),
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "config/lab/workspaces"),
        # Searched before every other place, so that no other "python3" kernel can win.
        "JUPYTER_PATH": str(home / "data"),
        "JUPYTER_PREFER_ENV_PATH": "0",
    }


def _server_settings() -> dict[str, Any]:
    import zmq

    return {
        "ServerApp": {
            "contents_manager_class": "torpedo_edu.jupyter.lab.saved_notebooks.SavedNotebooks",
            "terminals_enabled": False,
            "jpserver_extensions": {"jupyter_lsp": False, "jupyterlab_jupytext": False},
        },
        "SavedNotebooks": {
            "checkpoints_class": "torpedo_edu.jupyter.lab.saved_notebooks.NoCheckpoints"
        },
        "MappingKernelManager": {
            "transport_encryption": "auto" if zmq.has("curve") else "disabled"
        },
        "KernelSpecManager": {"allowed_kernelspecs": ["python3"]},
        "LabApp": {
            # Before the environment's copy, which in a clone is as old as the installation.
            "extra_labextensions_path": [str(EXTENSIONS)],
            "news_url": None,
            "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
            "extension_manager": "readonly",
        },
    }


def screen_settings() -> dict[str, Any]:
    """The browser edition has these too."""
    return {
        "@jupyterlab/apputils-extension:notification": {
            "fetchNews": "false",
            "checkForUpdates": False,
        },
        # The games' callbacks count on running one at a time, on the kernel's main thread.
        "@jupyterlab/apputils-extension:kernels-settings": {"commsOverSubshells": "disabled"},
        "@jupyterlab/docmanager-extension:plugin": {
            "autosaveInterval": AUTOSAVE_SECONDS,
            "defaultViewers": {"markdown": "Markdown Preview"},
        },
        "@jupyterlab/statusbar-extension:plugin": {"visible": False},
        "@jupyterlab/notebook-extension:tracker": {
            "autoStartDefaultKernel": True,
            "showEditorForReadOnlyMarkdown": False,
            "windowingMode": "none",
        },
    }


def _page_settings() -> dict[str, Any]:
    unwanted = [
        "@jupyterlab/apputils-extension:announcements",
        "@jupyterlab/debugger-extension",
        "@jupyterlab/extensionmanager-extension",
        "@jupyterlab/help-extension:jupyter-forum",
        "@jupyterlab/help-extension:resources",
        "@jupyterlab/workspaces-extension",
        "jupyterlab-jupytext",
    ]
    return {"disabledExtensions": dict.fromkeys(unwanted, True), "buildCheck": False}


def _view_settings(lang: str, teacher: bool) -> dict[str, str]:
    """These tell the pupil view that this JupyterLab is the kit's."""
    with using_language(lang):
        first_words = json.dumps(view_words())
    return {"torpedoEdu": "teacher" if teacher else "pupil", "torpedoEduWords": first_words}


def _layout() -> dict[str, Any]:
    sides = {"left": {"collapsed": True}, "right": {"collapsed": True, "visible": False}}
    return {
        "data": {"layout-restorer:data": {"main": {"dock": None}, **sides}},
        "metadata": {"id": "default"},
    }


def _kernel(environment: dict[str, str]) -> dict[str, Any]:
    from ipykernel.kernelspec import get_kernel_dict

    return {
        "argv": [
            *(sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"),
            f"--MagicsManager.lazy_magics=task={TASK_MAGIC}",
            # IPython would keep every pupil's code where the next one can call it up.
            "--HistoryManager.enabled=False",
        ],
        "display_name": "Python 3",
        "language": "python",
        "metadata": get_kernel_dict()["metadata"] | {"debugger": False},
        # Jupyter expands $NAME in these values.
        "env": {name: value.replace("$", "$$") for name, value in environment.items()},
    }
