"""Every shipped solution is damaged in one way at a time, and the advice is followed."""

import ast
import io
import keyword
import random
import re
import tokenize

import pytest

from torpedo_edu.course import lessons
from torpedo_edu.course.running import prepare, read
from torpedo_edu.mistakes import Mistake

TASKS = [task for lesson in lessons() for task in lesson.steps if task.kind == "python"]
TRIES_OF_EACH_KIND = 2
SIGNS = {
    **{"==": ["=", "= =", "==="], "<=": ["=<", "≤"], ">=": ["=>", "≥"], "!=": ["<>", "≠"]},
    **{"-": ["–"], "*": ["×"], "(": ["[", "（", "(("], ")": ["]", "))"], "[": ["("], "]": [")"]},
    **{":": [";", "::", "."], ",": [";", ",,"], "and": ["&&"], "or": ["||"], "not": ["!"]},
}


def swapped(word, chance):
    at = chance.randrange(len(word) - 1)
    return word[:at] + word[at + 1] + word[at] + word[at + 2 :]


def changes(token, chance):
    """Each kind of damage that fits the token, with the text that it leaves."""
    text = token.string
    if token.type == tokenize.OP or keyword.iskeyword(text):
        yield f"no {text}", ""
    for other in SIGNS.get(text, []):
        yield f"{other} for {text}", other
    if keyword.iskeyword(text):
        yield "keyword in capitals", text.swapcase()
        yield "misspelt keyword", swapped(text, chance)
    elif token.type == tokenize.NAME and len(text) > 3:
        yield "misspelt name", swapped(text, chance)
        yield "dash", text.replace("_", "-")
        yield "space", text.replace("_", " ")
    elif token.type == tokenize.NUMBER:
        yield "leading zero", f"0{text}"
        yield "wide digit", chr(ord(text[0]) + 0xFEE0) + text[1:]
    elif token.type == tokenize.STRING:
        prefix, inside = re.fullmatch(r"(?s)(\w*).(.*).", text).groups()
        for quotes in ('"{}', '{}"', "“{}”", ',,{}"', "\"{}'"):
            yield f"quotes {quotes}", prefix + quotes.format(inside)
    elif token.type == tokenize.NEWLINE:
        for ending in ",:.":
            yield f"{ending} at the end", ending


def damaged(solution, chance, tries=TRIES_OF_EACH_KIND):
    """Some programs of each kind, each with the text that was there before."""
    lines, kinds = solution.split("\n"), {}
    for token in tokenize.generate_tokens(io.StringIO(solution).readline):
        (row, start), (last, end) = token.start, token.end
        for kind, text in changes(token, chance) if row == last <= len(lines) else ():
            line = lines[row - 1][:start] + text + lines[row - 1][end:]
            if line != lines[row - 1]:
                program = "\n".join([*lines[: row - 1], line, *lines[row:]])
                kinds.setdefault(kind, []).append((kind, program, token.string, text))
    for cases in kinds.values():
        yield from chance.sample(cases, min(tries, len(cases)))


def syntax_problem(program):
    try:
        read(program, prepare(program)[0])
    except Mistake as mistake:
        return mistake.problem
    return None


def followed(program, line, message):
    """The program after doing what "Write:" says; None if the message does not say so."""
    if not (fixed := re.search(r"Write: (.*)", message)):
        return None
    lines = program.split("\n")
    lines[line - 1] = re.match(r"\s*", lines[line - 1])[0] + fixed[1]
    return "\n".join(lines)


def same(one, other):
    return ast.dump(ast.parse(one)) == ast.dump(ast.parse(other))


def test_a_line_to_write_compiles_and_nearly_always_gives_the_solution_back():
    errors, general, written, others = 0, [], 0, []
    for task in TASKS:
        for _kind, program, *_texts in damaged(task.solution, random.Random(task.key)):
            if not (problem := syntax_problem(program)):
                continue
            errors += 1
            general += [program] * ("own words:" in problem.message)
            if mended := followed(program, problem.line, problem.message):
                assert syntax_problem(mended) is None, problem
                written += 1
                others += [str(problem)] * (not same(mended, task.solution))
    assert errors > 1000 and written > errors * 0.75
    assert len(general) < errors * 0.005, general
    assert len(others) < written * 0.005, others


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.key)
def test_advice_on_a_damaged_name_leads_back_to_that_name(task):
    for kind, program, was, typed in damaged(task.solution, random.Random(task.key), tries=1):
        is_about_names = kind in ("misspelt name", "dash", "misspelt keyword", ", at the end")
        if not is_about_names or syntax_problem(program):
            continue
        verdict = task.check(program, "en")
        if guess := re.search(r"know (\S+)\. Did you mean (\S+)\?", verdict.message):
            assert set(guess.groups()) == {was, typed}, program
            assert not keyword.iskeyword(guess[2])
        if mended := followed(program, verdict.line, verdict.message):
            assert same(mended, task.solution), (program, verdict.message)
