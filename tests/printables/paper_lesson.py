"""A small lesson with all three paper documents."""

from torpedo_edu.course.catalogue import load

TASKS = '''format = 1
standards = ["1B-AP-10", "9Z-XX-99"]

[picture.start]
world = "> . *"

[[task]]
id = "guess"
kind = "predict"
world = "> . *"
code = "turn_right()"
ask = "heading"

[[task]]
id = "slot"
kind = "dice"
world = "> . *"
solution = "F F"

[[task]]
id = "loop"
kind = "python"
world = "> . . *"
solution = """
for i in range(3):
    forward()
"""
'''
PROSE = "# {title}\n" + "".join(
    f"\n## Task {name}\n\nDo it.\n\n```task {name}\nhint: Look.\n```\n"
    for name in ("guess", "slot", "loop")
)
TITLES = {"en": "Dice <b> & ships", "hu": "Az űr hősei", "es": "¿Qué diseño?"}
WORKSHEET = """The ship runs its dice from left to right. A turn does **not** move it.

![](puzzle:where-ends/1)
![](puzzle:where-ends/2)
![](puzzle:write-route/1)
![For the quick:](puzzle:bad-die/3)

---

![](puzzle:where-ends/3)
![What does the ship do at the edge?](blank:short-lines)
"""
GUIDE = """## Aim

Pupils follow `F F R`. <script>alert(1)</script>

![The start](picture:start)

## The 45 minutes

| Minutes | Step |
|---|---|
| 0–5 | Predict together, with the slides. |
| 5–17 | Work on **paper**, in pairs. |

1. Ask why.
2. Ask again.
"""
SLIDES = """# Dice that fly a ship

Lesson 2 <script>alert(1)</script>

---

## Where does it end?

The ship runs [two dice](page:lab):

```python
forward()
---
```

![The start](picture:start)

> At C1. ![The end](picture:slot/solution)

---

## Try one together

![](puzzle:where-ends/1)
"""


def paper_lesson(parent, **documents):
    """A document given as None is left out, and one given as a dict differs by language."""
    folder = parent / "02-sequence"
    folder.mkdir(parents=True)
    (folder / "lesson.toml").write_text(TASKS, encoding="utf-8")
    for lang, title in TITLES.items():
        (folder / f"{lang}.md").write_text(PROSE.format(title=title), encoding="utf-8")
        for name, usual in {"worksheet": WORKSHEET, "guide": GUIDE, "slides": SLIDES}.items():
            text = documents.get(name, usual)
            if (text := text.get(lang, usual) if isinstance(text, dict) else text) is not None:
                (folder / f"{lang}.{name}.md").write_text(text, encoding="utf-8")
    return load(folder)
