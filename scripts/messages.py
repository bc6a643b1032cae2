"""Keep the gettext catalogues in step with the source.

python scripts/messages.py hu                      report what the catalogues lack or have spare
python scripts/messages.py hu --add TOPIC [PATH]   add empty entries to language/hu/TOPIC.po
python scripts/messages.py de --add TOPIC --pupils only the messages that pupils can see
python scripts/messages.py hu --prune TOPIC        drop TOPIC.po's unused and repeated entries
"""

import argparse
import ast
import io
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

from torpedo_edu.language import COMPLETE

PACKAGE = Path(__file__).resolve().parent.parent / "torpedo_edu"
TEXTS_TAKEN = {"_": 1, "ngettext": 2, "pgettext": 2}
# Only teachers and authors see the messages of these.
TOOLS = ("authoring", "cli", "site", "printables", "classroom/reports", "classroom/screens/teacher")
HEADER = "# Model-written translations of torpedo-edu's messages."


def source_messages(*roots: Path) -> Catalog:
    """Every message that the code under `roots` asks to have translated."""
    found = Catalog()
    for root in roots or [PACKAGE]:
        for path in sorted(root.rglob("*.py")) if root.is_dir() else [root]:
            for line, function, texts in sorted(translated_calls(path)):
                context = texts.pop(0) if function == "pgettext" else None
                text = tuple(texts) if function == "ngettext" else texts[0]
                found.add(text, locations=[(str(path), line)], context=context)
    return found


def translated_calls(path: Path) -> Iterator[tuple[int, str, list[str]]]:
    """Read from the syntax tree, as Babel's extractor cannot see into f-strings on Python 3.11."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in TEXTS_TAKEN:
            texts = [getattr(arg, "value", None) for arg in node.args[: TEXTS_TAKEN[node.func.id]]]
            if all(isinstance(text, str) for text in texts):
                yield node.lineno, node.func.id, texts


def catalogues(lang: str, package: Path = PACKAGE) -> dict[Path, Catalog]:
    paths = sorted((package / "language" / lang).glob("*.po"))
    return {path: read_po(io.BytesIO(path.read_bytes()), abort_invalid=True) for path in paths}


def problems(lang: str, package: Path = PACKAGE) -> Iterator[str]:
    """Messages that are missing, unused or repeated, or whose placeholders differ."""
    wanted, seen = source_messages(package), Catalog()
    for path, catalogue in catalogues(lang, package).items():
        for message in filter(lambda message: message.id, catalogue):
            where = f"{path}:{message.lineno}"
            if holds(seen, message):
                yield f"{where}: also in another catalogue: {message.id!r}"
            elif not holds(wanted, message):
                yield f"{where}: unused: {message.id!r}"
            elif message.fuzzy or not all(forms(message.string)):
                yield f"{where}: not translated: {message.id!r}"
            elif placeholders(message.string) != placeholders(message.id):
                yield f"{where}: other placeholders: {message.id!r}"
            seen.add(message.id, context=message.context)
    for message in wanted:
        if message.id and not holds(seen, message):
            yield "{}:{}: missing in {}: {!r}".format(*message.locations[0], lang, message.id)


def holds(catalogue: Catalog, message: Message) -> bool:
    return catalogue.get(message.id, message.context) is not None


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def placeholders(text: str | tuple[str, ...] | list[str] | None) -> set[str]:
    return {name for form in forms(text) for _, name, _, _ in Formatter().parse(form) if name}


def update(lang: str, topic: str, roots: list[Path], prune: bool) -> None:
    path = PACKAGE / "language" / lang / f"{topic}.po"
    others = catalogues(lang)
    catalogue = others.pop(path, None) or Catalog(lang, header_comment=HEADER, fuzzy=False)

    def elsewhere(message: Message) -> bool:
        return any(holds(other, message) for other in others.values())

    wanted = source_messages(*roots)
    for message in list(catalogue if prune else wanted)[1:]:
        if prune and (not holds(wanted, message) or elsewhere(message)):
            catalogue.delete(message.id, message.context)
        elif not prune and not holds(catalogue, message) and not elsewhere(message):
            catalogue.add(message.id, context=message.context)
    body = io.BytesIO()
    write_po(body, catalogue, width=0, no_location=True, omit_header=True)
    header = (
        f'{HEADER}\nmsgid ""\nmsgstr ""\n"Language: {lang}\\n"\n'
        '"Content-Type: text/plain; charset=utf-8\\n"\n'
        f'"Plural-Forms: {catalogue.plural_forms}\\n"\n\n'
    )
    path.write_bytes(header.encode() + body.getvalue())


def pupils_files() -> list[Path]:
    tools = [PACKAGE / name for name in TOOLS]
    puzzles = [PACKAGE / "printables" / "puzzles", PACKAGE / "printables" / "screens" / "puzzle.py"]
    own = [path for path in sorted(PACKAGE.rglob("*.py")) if set(tools).isdisjoint(path.parents)]
    return own + puzzles


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("lang")
    parser.add_argument("--add", nargs="+", metavar=("TOPIC", "PATH"))
    parser.add_argument("--prune", metavar="TOPIC")
    parser.add_argument("--pupils", action="store_true")
    options = parser.parse_args()
    if options.add:
        roots = pupils_files() if options.pupils else list(map(Path, options.add[1:]))
        update(options.lang, options.add[0], roots, prune=False)
    elif options.prune:
        update(options.lang, options.prune, [], prune=True)
    elif found := list(problems(options.lang)):
        print("\n".join(found))
        # A language that is only begun may lack messages. A wrong placeholder would crash.
        return int(
            options.lang in COMPLETE or any(": other placeholders" in each for each in found)
        )
    return 0


if __name__ == "__main__":
    sys.exit(main())
