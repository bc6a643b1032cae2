"""JupyterHub for torpedo-edu. Run it in an empty folder, which then holds all of the hub's data.

docs/administrator/jupyterhub.md says what a school puts in place of the part marked TRIAL.
"""

import os
import secrets
import sys
from html import escape
from pathlib import Path

from torpedo_edu.language import get_language, language_code, languages, words

c = get_config()  # noqa: F821

TEACHER = "teacher"
CLASS_PORT = os.environ.get("TORPEDO_EDU_CLASS_PORT", "8765")


# TRIAL ONLY. Everybody runs as you and shares one password, so anybody can read and change
# anybody's files, yours included. That is why it listens on this computer alone.


def password(file_name):
    """Made on the first start, and kept in a file of the hub's folder."""
    path = Path(file_name)
    if not path.exists():
        path.touch(mode=0o600)
        path.write_text(secrets.token_hex(16) + "\n", encoding="utf-8")
    return path.read_text(encoding="utf-8").strip()


c.JupyterHub.bind_url = "http://127.0.0.1:8000"
c.JupyterHub.authenticator_class = "shared-password"
c.SharedPasswordAuthenticator.user_password = password("pupils-password.txt")
c.SharedPasswordAuthenticator.admin_password = password("teacher-password.txt")
c.Authenticator.allow_all = True
c.Authenticator.admin_users = {TEACHER}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = str(Path.cwd() / "homes" / "{username}")
c.Spawner.args = ["--allow-root"]
teachers_home = Path.cwd() / "homes" / TEACHER
class_server_account = {}


# FOR EVERY HUB.


def language_choice(lang):
    chosen = " selected" * (lang == get_language())
    return f'<option value="{lang}"{chosen}>{escape(words(lang)["name"])}</option>'


def prepare(spawner, options):
    lang = language_code(options.get("lang") or get_language())
    teacher = str(int(spawner.user.name == TEACHER))
    spawner.environment |= {"TORPEDO_EDU_LANG": lang, "TORPEDO_EDU_TEACHER": teacher}


# A user's name becomes a folder's name.
c.Authenticator.username_pattern = r"\w[\w.@-]{0,63}\Z"
c.Spawner.cmd = [sys.executable, str(Path(__file__).resolve().with_name("pupil_server.py"))]
c.Spawner.options_form = (
    '<select name="lang" class="form-select" aria-label="Language">'
    f"{''.join(map(language_choice, languages()))}</select>"
)
c.Spawner.options_from_form = lambda form: {"lang": form.get("lang", [""])[0]}
c.Spawner.apply_user_options = prepare
c.Spawner.environment = {
    "TORPEDO_EDU_CLASS": f"http://127.0.0.1:{CLASS_PORT}",
    # NumPy would start a thread for every core in every kernel.
    "OPENBLAS_NUM_THREADS": "1",
}
# A whole class logs in within the same minute.
c.Spawner.http_timeout = 180

# The hub starts the class server, and again if it stops. The teacher's notebook finds it there.
c.JupyterHub.services = [
    {
        "name": "torpedo-class",
        "command": [
            *(sys.executable, "-m", "torpedo_edu", "class", "--json", f"--port={CLASS_PORT}"),
            f"--data={teachers_home / 'Torpedo' / 'class-data'}",
        ],
        **class_server_account,
    }
]
