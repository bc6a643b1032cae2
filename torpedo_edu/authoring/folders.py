"""An author's folders: making a new one, and finding those that a command leaves unnamed."""

from contextlib import suppress
from pathlib import Path

from torpedo_edu.course.catalogue import lesson_folders
from torpedo_edu.errors import RuleError
from torpedo_edu.folders import bundled
from torpedo_edu.language import _, language_code, languages
from torpedo_edu.storage import write_atomically

TEMPLATE = Path(__file__).parent / "template"


def new_lesson(folder: Path, only: str | None = None) -> list[Path]:
    """Write a small lesson that works, in every language or `only` in one. Returns its files."""
    if folder.is_file() or (folder.exists() and any(folder.iterdir())):
        message = _("{folder} exists already. Choose another name.")
        raise RuleError("folder_exists", message.format(folder=folder))
    texts = [f"{lang}.md" for lang in ([language_code(only)] if only else languages())]
    names = ["lesson.toml", *([name for name in texts if (TEMPLATE / name).is_file()] or texts)]
    for name in names:
        source = TEMPLATE / (name if (TEMPLATE / name).is_file() else "en.md")
        write_atomically(folder / name, source.read_bytes())
    return [folder / name for name in names]


def usual_folder() -> Path:
    """The nearest lessons: an author who names no folder means their own, if they have any."""
    inner = [path for path in Path().iterdir() if path.is_dir() and not path.name.startswith(".")]
    for folder in (Path("lessons"), Path(), *sorted(inner)):
        with suppress(OSError):
            if lesson_folders(folder):
                return folder
    return bundled("lessons")


def usual_out(folder: Path) -> Path:
    """Beside a folder called lessons; otherwise here."""
    home = course_folder(folder)
    beside = home.name == "lessons" and home.parent.name != "bundled"
    return home.parent / "notebooks" if beside else Path("notebooks")


def course_folder(folder: Path) -> Path:
    """The folder itself or, if it is one lesson, the folder that holds it and its neighbours."""
    return folder.resolve().parent if (folder / "lesson.toml").is_file() else folder.resolve()
