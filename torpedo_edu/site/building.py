"""Puts the site together.

index.html      the only file that a browser must ask for anew
lite-<hash>/    JupyterLite
python-<hash>/  Python and its libraries
kit-<hash>/     the kit, the pupil view and the notebooks
"""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from torpedo_edu.course.catalogue import COURSE_FILE, TRAVELLING, lesson_folders, load
from torpedo_edu.course.chosen import course_files, find_course
from torpedo_edu.errors import NotationError
from torpedo_edu.folders import bundled
from torpedo_edu.jupyter.lab.environment import EXTENSIONS
from torpedo_edu.language import _, language_code
from torpedo_edu.language import languages as all_languages
from torpedo_edu.site import lite, packs, page
from torpedo_edu.site.manifest import Files, SiteFolder, fingerprint, read_folder
from torpedo_edu.site.pieces import Progress, fetch, pinned

_HERE = Path(__file__).parent


def build_site(
    out: Path,
    languages: Sequence[str] = (),
    lessons: Path | None = None,
    course: str | None = None,
    progress: Progress = lambda _words, _share: None,
) -> None:
    """Write what is stale or missing in `out`. No `languages` means all."""
    spoken = list(dict.fromkeys(map(language_code, languages or all_languages())))
    own = _own_lessons(lessons, spoken) if lessons else {}
    work = {name: content for name, content in own.items() if f"/{TRAVELLING}/" in name}
    if course:
        work[COURSE_FILE] = find_course(course, lessons).text().encode()
    notebooks: dict[str, bytes] = {}
    for lang in spoken:
        notebooks |= read_folder(bundled("notebooks") / lang, f"{lang}/")
    notebooks |= {name: content for name, content in own.items() if name not in work}
    site = SiteFolder(out)

    pieces = cache(partial(fetch, pinned(), lambda words, share: progress(words, 0.7 * share)))
    code = read_folder(_HERE, without=["static/"])
    lite_part = f"lite-{fingerprint({name: code[name] for name in ('pieces.txt', 'lite.py')})}"
    if not site.has(lite_part):
        pieces()
        progress(_("Packing JupyterLite"), 0.7)
        site.add(lite_part, lite.lite_files(pieces()))
    recipe = {name: code[name] for name in ("pieces.txt", "packs.py")}
    python_part = f"python-{fingerprint(recipe, *all_languages())}"
    if not site.has(python_part):
        pieces()
        progress(_("Packing Python"), 0.8)
        site.add(python_part, packs.python_files(pieces()))

    sources, scripts = packs.kit_sources(), read_folder(_HERE / "static") | read_folder(EXTENSIONS)
    kit_part = f"kit-{fingerprint(code, sources, scripts, notebooks, work, *spoken)}"
    if not site.has(kit_part):
        progress(_("Packing the lessons"), 0.9)
        files = scripts | lite.contents(notebooks) | page.first_homes(work, spoken)
        site.add(kit_part, files | {"kit.pack": packs.kit_pack(sources, notebooks, work, spoken)})

    first = [f"{python_part}/runtime.pack", f"{python_part}/base.pack", f"{kit_part}/kit.pack"]
    facts = {
        "kit": kit_part,
        "python": python_part,
        "packs": {name: (out / name).stat().st_size for name in first},
        "late": packs.LATE,
    }
    site.finish(page.index_html(lite.page_settings(out, lite_part, kit_part), facts, spoken))


def _own_lessons(folder: Path, spoken: Sequence[str]) -> Files:
    """As `lesson build` would put them in a work folder, less the teacher's edition."""
    from torpedo_edu.authoring.building import built_files

    if not (folders := lesson_folders(folder)):
        message = _("There is no lesson in {folder}. A lesson is a folder that holds lesson.toml.")
        raise NotationError("no_lessons", message.format(folder=folder))
    own = [load(path) for path in folders if path.resolve().parent != bundled("lessons")]
    for lesson in own:
        if not set(lesson.languages) & set(spoken):
            message = _("The lesson {name} is not written in any of these languages: {languages}.")
            raise NotationError(
                "wrong_language", message.format(name=lesson.id, languages=", ".join(spoken))
            )
    files = built_files(own)
    for path in course_files(folder) if folder.resolve() != bundled("lessons") else ():
        files[f"{spoken[0]}/{TRAVELLING}/courses/{path.name}"] = path.read_bytes()
    return {name: content for name, content in files.items() if name.partition("/")[0] in spoken}
