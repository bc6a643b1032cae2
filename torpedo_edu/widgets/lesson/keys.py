"""The buttons that type for a pupil: what the lesson has used so far."""

import re
from dataclasses import dataclass

from torpedo_edu.course import Lesson, Task

MAX_KEYS = 8
CURSOR = "|"
_MOVES = ("forward()", "turn_left()", "turn_right()")
_STATEMENTS = {
    "for": "for | in :",
    "while": "while |:",
    "if": "if |:",
    "elif": "elif |:",
    "else": "else:",
    "break": "break",
    "import": "import random",
    "def": "def |():",
    "return": "return |",
    "assert": "assert |",
    "print": "print(|)",
}
_SENSORS = re.compile(
    r"\b(?:can_move|asteroid_ahead|clear_left|clear_right|on_earth|position|cargo)\(\)"
    r"|\bview\.(?:random\.choice|\w+)"
    r"|\b(?:len|sum|sorted|abs|range|input|int|random\.(?:randint|choice))(?=\()"
    r"|\.(?:append|neighbours|upper|lower|strip|join|index)(?=\()"
)
# Signs that a tablet's keyboard hides, and that a Hungarian or Spanish one has under AltGr.
_PAIRS = {r"\bf[\"']": ('f"|"', "{|}"), r"(?<!\w)\{": ("{|}",), r"\[": ("[|]",)}
_IN_ANY_MISSION = "\nfor\nwhile\nif\nelse\ncan_move()"
_WHOLE = (".upper", ".lower", ".strip")


@dataclass(frozen=True)
class Key:
    """It types `before` and `after` the cursor; on a line of its own if it is a `statement`."""

    label: str
    before: str
    after: str = ""
    statement: bool = False


def keys_for(lesson: Lesson, task: Task) -> list[Key]:
    """Those of this task come first when there are too many, but their order does not tell."""
    so_far = [each for each in lesson.steps[: lesson.steps.index(task) + 1] if each.kind != "dice"]
    flies = any(scene.world for scene in task.judge.scenes)
    found = [Key(move, move, statement=True) for move in _MOVES] if flies else []
    own = task.solution + (_IN_ANY_MISSION if hasattr(task.judge, "whose") else "")
    found = list(dict.fromkeys(found + _keys_in(own, flies)))
    # Without a key for each of its sensors, a maze could not be done on a tablet.
    most = max(MAX_KEYS, len(found) * flies)
    for each in reversed(so_far):
        found += _keys_in(f"{each.solution}\n{getattr(each.judge, 'code', '')}", flies)
    kept = list(dict.fromkeys(found))[:most]
    moves = len(_MOVES) * flies
    return kept[:moves] + sorted(kept[moves:], key=lambda key: (not key.statement, key.label))


def _keys_in(code: str, flies: bool) -> list[Key]:
    forms = _STATEMENTS | ({"for": "for step in range(|):"} if flies else {})
    keys = [
        Key(word, form.partition(CURSOR)[0], form.partition(CURSOR)[2], statement=True)
        for word, form in forms.items()
        if re.search(rf"^\s*{word}\b", code, re.MULTILINE)
    ]
    for found in _SENSORS.finditer(code):
        name = found[0]
        if not code.startswith("(", found.end()):
            keys.append(Key(name, name))
        elif name in _WHOLE:
            keys.append(Key(f"{name}()", f"{name}()"))
        elif not (flies and name == "range"):
            keys.append(Key(f"{name}()", f"{name}(", ")"))
    for pattern, pairs in _PAIRS.items():
        if re.search(pattern, code):
            keys += [Key(pair.replace(CURSOR, " "), pair[:-2], pair[-1]) for pair in pairs]
    return keys
