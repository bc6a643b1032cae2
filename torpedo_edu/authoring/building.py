"""Writes the students' notebooks and the teacher's edition of a folder of lessons.

<lang>/                 the students' notebooks, and pictures/
teacher/<lang>/         the teacher's pages, and guides/, slides/ and solutions/
"""

import json
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from torpedo_edu.authoring.slides import slides_html
from torpedo_edu.course.catalogue import TRAVELLING
from torpedo_edu.course.chosen import course_files
from torpedo_edu.course.file_names import file_stem, notebook_paths
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.notebooks import Writer, lesson_list, notebook_text
from torpedo_edu.course.picture_files import picture_files
from torpedo_edu.folders import bundled
from torpedo_edu.language import languages
from torpedo_edu.printables.handouts import guide_markdown
from torpedo_edu.storage import write_atomically

Files = dict[str, bytes]


def student_files(
    source: Lesson, lang: str, links: dict[str, str], course: Sequence[Lesson] = ()
) -> dict[str, str]:
    """One notebook, and its pictures. A page may list the lessons of the `course`."""
    home = links[source.id].rpartition("/")[0]
    listing = lesson_list(course, lang, teacher=home != lang)
    writer = Writer(source, lang, home, f"{home}/pictures", links, listing)
    return {links[source.id]: notebook_text(writer.notebook())} | writer.pictures


def teacher_files(lesson: Lesson, lang: str, links: dict[str, str]) -> dict[str, str]:
    """The solved notebook, the guide and the slides. A page has none."""
    if lesson.is_page:
        return {}
    stem, home = file_stem(lesson, lang), f"teacher/{lang}"
    solved = Writer(lesson, lang, f"{home}/solutions", f"{lang}/pictures", links)
    guide = Writer(lesson, lang, f"{home}/guides", f"{home}/pictures", links)
    return {
        f"{home}/solutions/{stem}.ipynb": notebook_text(solved.notebook(solved=True)),
        f"{home}/guides/{stem}.md": guide.markdown(guide_markdown(lesson, lang)) + "\n",
        f"{home}/slides/{stem}.html": slides_html(lesson, lang),
    } | guide.pictures


def built_files(sources: Sequence[Lesson]) -> Files:
    """The content of every file, by its path from the top of the built notebooks."""
    files: Files = {}
    for lang in languages():
        own = [each for each in sources if lang in each.languages]
        links, course = notebook_paths(own, lang), [each for each in own if not each.is_page]
        for each in own:
            texts = student_files(each, lang, links, course) | teacher_files(each, lang, links)
            files |= {path: text.encode() for path, text in texts.items()}
    for lesson in sources:
        if lesson.steps and bundled("lessons") not in lesson.folder.resolve().parents:
            files |= dict(_travelling_copy(lesson))
            for path in course_files(lesson.folder.resolve().parent):
                for lang in lesson.languages:
                    files[f"{lang}/{TRAVELLING}/courses/{path.name}"] = path.read_bytes()
    return files


def stale_files(files: Files, out: Path, whole: bool) -> list[Path]:
    """Those that differ or are missing; if `files` is the `whole` of `out`, also the rest."""
    stale = [out / name for name, content in files.items() if _content(out / name) != content]
    if whole:
        homes = [out / "teacher", *(out / lang for lang in languages())]
        found = [path for home in homes for path in home.rglob("*") if path.is_file()]
        built = [path for path in found if path.suffix in (".ipynb", ".svg", ".md", ".html")]
        names = {path: path.relative_to(out).as_posix() for path in built}
        stale += [path for path, name in names.items() if name not in files and "/." not in name]
    return sorted(stale)


def write_files(files: Files, out: Path, whole: bool) -> list[Path]:
    """Bring `out` up to date. A notebook that somebody has run is kept, and returned, renamed."""
    kept = []
    for path in stale_files(files, out, whole):
        content = files.get(path.relative_to(out).as_posix())
        if content is None and _was_run(path):
            continue
        if _was_run(path):
            names = (path.with_name(f"{path.stem}-old-{number}.ipynb") for number in count(1))
            kept.append(path.rename(next(name for name in names if not name.exists())))
        if content is None:
            path.unlink()
        else:
            write_atomically(path, content)
    return kept


def _travelling_copy(lesson: Lesson) -> Iterator[tuple[str, bytes]]:
    """What a notebook needs to check its tasks, on a computer that lacks the lesson's folder."""
    pictures = picture_files(lesson.folder)
    for lang in lesson.languages:
        for home in (lang, f"teacher/{lang}/solutions"):
            for name in ("lesson.toml", lesson.prose[lang].path.name, "pictures.py", *pictures):
                if content := _content(lesson.folder / name):
                    yield f"{home}/{TRAVELLING}/{lesson.id}/{name}", content


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _was_run(path: Path) -> bool:
    if path.suffix != ".ipynb" or not path.is_file():
        return False
    try:
        cells = json.loads(path.read_bytes())["cells"]
        # A solved notebook is built with a count on its last cell, for nbval.
        counted = [
            cell for cell in cells if "nbval-check-output" not in cell["metadata"].get("tags", ())
        ]
        return any(cell.get("execution_count") for cell in counted)
    except (ValueError, LookupError, TypeError, AttributeError):
        return True
