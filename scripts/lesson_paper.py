"""Render lessons' worksheets, keys, guides and slides into a folder, to look at them.

python scripts/lesson_paper.py lessons/02-sequence --out /tmp/paper [--lang hu] [--mono]
"""

import argparse
import sys
from pathlib import Path

from torpedo_edu.course.catalogue import load
from torpedo_edu.course.paper import paper_faults, slides_html
from torpedo_edu.printables.lesson_sheets import guide_pdf, key_pdf, page_count, worksheet_pdf
from torpedo_edu.printables.paper import SIZES, Paper


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--lang")
    parser.add_argument("--paper", choices=SIZES, default="letter", help="letter is the shorter")
    parser.add_argument("--mono", action="store_true")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    paper, faults = Paper(options.paper, options.mono), []
    for lesson in map(load, options.folders):
        faults += paper_faults(lesson)
        for lang in [options.lang] if options.lang else lesson.languages:
            stem, made = f"{lesson.id}.{lang}", {}
            try:
                if lesson.document("worksheet", lang):
                    made["worksheet"] = worksheet_pdf(lesson, lang, paper, variants=1)
                    made["key"] = key_pdf(lesson, lang, paper)
                made["guide"] = guide_pdf(lesson, lang, paper)
                slides = slides_html(lesson, lang)
                (options.out / f"{stem}.slides.html").write_text(slides, encoding="utf-8")
            except ValueError as error:
                faults.append(f"{stem}: {error}")
            for name, file in made.items():
                (options.out / f"{stem}.{name}.pdf").write_bytes(file)
                print(f"{options.out / stem}.{name}.pdf: {page_count(file)} page(s)")
    print("\n".join(faults))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
