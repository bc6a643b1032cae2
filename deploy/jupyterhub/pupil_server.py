"""Starts one user's JupyterLab on a hub, with the kit's notebooks and settings.

The spawner runs this as that user, in place of `jupyterhub-singleuser`, so the files are theirs.
"""

import os
import sys
import tempfile
from pathlib import Path

from torpedo_edu.cli.work_folder import default_work_folder, fill_work_folder
from torpedo_edu.jupyter.lab.settings import write_lab_settings
from torpedo_edu.language import get_language

IDLE_SECONDS = 1800


def main() -> None:
    folder, lang = default_work_folder(), get_language()
    teacher = os.environ.get("TORPEDO_EDU_TEACHER") == "1"
    fill_work_folder(folder, lang, teacher=teacher)
    os.environ["JUPYTERHUB_ROOT_DIR"] = str(folder)
    os.environ["JUPYTERHUB_DEFAULT_URL"] = "/lab"
    signatures = Path.home() / ".local" / "share" / "jupyter"
    signatures.mkdir(parents=True, exist_ok=True)
    sys.argv.append(f"--NotebookNotary.data_dir={signatures}")
    # Closing a tab leaves its kernel in memory.
    sys.argv.append(f"--MappingKernelManager.cull_idle_timeout={IDLE_SECONDS}")
    with tempfile.TemporaryDirectory(prefix="torpedo-edu-") as private:
        environment = write_lab_settings(Path(private), folder, lang, teacher)
        sys.path.insert(0, environment.pop("PYTHONPATH"))
        os.environ.update(environment)
        # Imported late, because Jupyter reads the environment as it loads.
        from jupyterhub.singleuser import main as serve

        serve()


if __name__ == "__main__":
    main()
