"""JupyterLab's menus in the user's language.

The Hungarian language pack is empty, and the Spanish one has gaps. The kit lays its own words,
from menus/, over the installed pack, in a copy that Python finds first.
"""

import io
import json
import tomllib
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from torpedo_edu.storage import write_atomically

MENUS = Path(__file__).with_name("menu_words")
CONTEXT_MARK = "\x04"


def write_language_pack(folder: Path, lang: str, locale: str) -> None:
    """Write the pack into `folder`, which has to come first on the server's sys.path."""
    source = MENUS / f"{lang}.toml"
    if not source.exists():
        return
    package = f"jupyterlab_language_pack_{locale}"
    messages = Path("locale", locale, "LC_MESSAGES")
    texts = _installed_texts(package, messages / "jupyterlab.json")
    texts.setdefault("", {"domain": "jupyterlab", "language": locale.replace("_", "-")})
    for english, translated in tomllib.loads(source.read_text(encoding="utf-8")).items():
        forms = translated if isinstance(translated, list) else [translated]
        texts[english] = texts[f"menu{CONTEXT_MARK}{english}"] = forms
    write_atomically(folder / package / "__init__.py", "")
    # The browser reads the JSON; the server translates the menu bar with gettext.
    write_atomically(folder / package / messages / "jupyterlab.json", json.dumps(texts))
    write_atomically(folder / package / messages / "jupyterlab.mo", _compiled(texts, locale))


def _installed_texts(package: str, file: Path) -> dict[str, Any]:
    found = PathFinder.find_spec(package)
    if not found or not found.origin:
        return {}
    return dict(json.loads((Path(found.origin).parent / file).read_bytes()))


def _compiled(texts: dict[str, Any], locale: str) -> bytes:
    catalogue = Catalog(locale)
    for key, forms in texts.items():
        context, _mark, english = key.rpartition(CONTEXT_MARK)
        if english and context:
            catalogue.add(english, forms[0], context=context)
    compiled = io.BytesIO()
    write_mo(compiled, catalogue)
    return compiled.getvalue()
