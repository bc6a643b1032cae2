"""Holds what a program printed and asked against what it should have: exactly, or by its gist."""

import re
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from torpedo_edu.course.console import Question, Transcript
from torpedo_edu.course.source import Settings
from torpedo_edu.course.verdict import Verdict, sentences
from torpedo_edu.language import _, get_language
from torpedo_edu.notation import without_accents

MAX_QUOTED, MAX_ANSWERS_TOLD = 80, 20
_VALUE = re.compile(r"\b[a-z][0-9]{1,2}\b|(?<![\w.])-?[0-9]+(?:\.[0-9]+)?")


@dataclass(frozen=True)
class Ear:
    """What a task listens for. `says` has the same words in each language, with | between forms."""

    exact: bool = False
    values: bool = False
    says: Mapping[str, list[str]] = field(default_factory=dict, hash=False)

    @classmethod
    def read(cls, table: Settings) -> "Ear":
        if isinstance(table.fields.get("says"), dict):
            inner = table.table("says")
            says = {lang: inner.texts(lang) for lang in inner.fields}
        else:
            says = {"": words} if (words := table.texts("says")) else {}
        forms = [form for words in says.values() for word in words for form in word.split("|")]
        if len({len(words) for words in says.values()}) > 1 or not all(map(str.strip, forms)):
            raise table.miswritten("says", '{ en = ["hit", "miss"], es = ["tocado", "agua"] }')
        return cls(table.get("exact", bool, False), table.get("values", bool, False), says)

    @property
    def listens(self) -> bool:
        return self.exact or self.values or bool(self.says)

    def words(self, text: str) -> set[str]:
        """Those of `says` that are in the text, each under its first form."""
        if not self.says:
            return set()
        return {self._meanings[found] for found in self._pattern.findall(_plain(text))}

    def heard_in(self, got: Transcript) -> list[set[str]]:
        """The words before the first answer, and after each.

        A question that is put as at first says nothing. Another may hold the reply, as
        input("Higher! Again: ") does, if nothing printed has one.
        """
        (intro, first), *turns = got.turns()[: len(got.typed) + 1]
        usual = _unnumbered(_put(intro, first)[1])
        heard = [self.words(f"{intro} {first.prompt if first else ''}")]
        for text, question in turns:
            reply, asked = _put(text, question)
            if _unnumbered(asked) == usual:
                heard.append(self.words(reply))
            else:
                heard.append(self.words(text) or self.words(asked))
        return heard

    def translated(self, word: str) -> str:
        """A first form, in the language in use."""
        first = [each.split("|")[0] for each in next(iter(self.says.values()))]
        return self.says.get(get_language(), first)[first.index(word)].split("|")[0]

    def judge(self, got: Transcript, wanted: Transcript) -> Verdict:
        """The first difference. How a question is put never matters."""
        count = _count_fault(got, wanted)
        faults = [*self._gist_faults(got, wanted), count] if self.says or self.values else [count]
        if self.exact and not count:
            faults.append(_line_fault(got, wanted))
        if not (fault := next(filter(None, faults), "")):
            said = _("It prints just the right lines.") if self.exact else _("It works!")
            return Verdict(None, said * self.listens)
        code = "no_input" if got.waiting and not wanted.questions else "wrong_output"
        return Verdict(code, fault, symptom=self._symptom(got))

    def _symptom(self, got: Transcript) -> Hashable:
        if self.exact:
            return len(got.questions), tuple(line for line, asks, _turn in _lines(got) if not asks)
        texts = [text for text, _question in got.turns()][bool(got.questions) :]
        return tuple(
            (frozenset(self.words(text)), frozenset(_values(text) if self.values else ()))
            for text in texts
        )

    def _gist_faults(self, got: Transcript, wanted: Transcript) -> Iterator[str]:
        if wanted.questions and not got.questions:
            return
        rights = [text for text, _question in wanted.turns()][: len(wanted.typed) + 1]
        turns = zip(got.turns(), self.heard_in(got), rights, strict=False)
        for at, (turn, heard, right) in enumerate(turns):
            (reply, question), due = _put(*turn), self.words(right)
            missing = [self.translated(each) for each in sorted(due - heard)]
            if self.values:
                whole = reply + " " + question
                missing += [v.upper() for v in _values(right) if v not in _values(whole)]
                typed = [each.strip() for each in wanted.typed[:at] if not _values(each)]
                missing += [t for t in typed if _plain(t) in _plain(right) and not _has(whole, t)]
            # Before its first question, a program may explain the game with any words.
            spare = sorted(heard - due) if at or not wanted.questions else []
            after = _quoted(wanted.typed[at - 1]) if at else ""
            if missing and at:
                message = _("After the answer {typed}, your program should say {word}.")
                yield message.format(typed=after, word=_quoted(missing[0]))
            elif missing:
                yield _("Your program should say {word}.").format(word=_quoted(missing[0]))
            elif spare and at:
                message = _("After the answer {typed}, your program should not say {word}.")
                yield message.format(typed=after, word=_quoted(self.translated(spare[0])))
            elif spare:
                word = _quoted(self.translated(spare[0]))
                yield _("Your program should not say {word} here.").format(word=word)

    @cached_property
    def _meanings(self) -> dict[str, str]:
        return {
            _plain(form): same[0].split("|")[0]
            for same in zip(*self.says.values(), strict=True)
            for form in "|".join(same).split("|")
        }

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        """The longest first, so that "nem talált" is not heard as "talált"."""
        forms = "|".join(map(re.escape, sorted(self._meanings, key=len, reverse=True)))
        return re.compile(rf"(?<!\w)(?:{forms})(?!\w)")


def typed_in(transcript: Transcript) -> str:
    """Tells what a check typed."""
    told = transcript.typed[-MAX_ANSWERS_TOLD:]
    answers = ["…"] * (told != transcript.typed) + [*map(_quoted, told)]
    return _("The check typed: {answers}").format(answers=", ".join(answers)) if answers else ""


def _count_fault(got: Transcript, wanted: Transcript) -> str:
    asked, due = len(got.questions), len(wanted.questions)
    if asked == due:
        return ""
    if not due:
        return _("Your program asks a question, but this task needs no input().")
    if not asked:
        return _("Your program does not ask anything yet. Ask with input().")
    last = _quoted(got.typed[min(asked, due) - 1])
    if asked < due:
        return _("After the answer {typed}, your program should ask again.").format(typed=last)
    return _("After the answer {typed}, your program should ask no more.").format(typed=last)


def _put(text: str, question: Question | None) -> tuple[str, str]:
    """A turn's reply, and its question. That may have been printed, with a bare input() after."""
    if question is None:
        return text, ""
    reply, end, unfinished = text.rpartition("\n")
    if not re.search(r"\w", unfinished + question.prompt):
        reply, end, unfinished = reply.rpartition("\n")
    return reply + end, f"{unfinished} {question.prompt}"


def _lines(transcript: Transcript) -> list[tuple[str, bool, int]]:
    """Each printed line, whether it may be a question, and after how many answers it came."""
    lines = []
    for turn, (text, question) in enumerate(transcript.turns()):
        sure = len(_put(text, question)[0].splitlines())
        lines += [(line.rstrip(), at >= sure, turn) for at, line in enumerate(text.splitlines())]
    while lines and not lines[-1][0]:
        lines.pop()
    return lines


def _line_fault(got: Transcript, wanted: Transcript) -> str:
    lines, matched = _lines(wanted), 0
    due = [line for line, _asks, _turn in lines]
    questions: set[str] = set()
    instead = ""
    for line, asks, turn in _lines(got):
        if due[matched : matched + 1] == [line]:
            if turn > (latest := lines[matched][2]):
                message = _("Print {line} sooner: before question {number}.")
                return message.format(line=_quoted(line), number=latest + 1)
            matched, instead = matched + 1, ""
        elif asks:
            # It may be a question. If the line that was due here never comes, it was that line.
            if turn and line not in questions and lines[matched:] and lines[matched][2] == turn:
                instead = line
            questions.add(line)
        elif matched == len(due):
            message = _("Printed line {number} is one too many: {got}")
            return message.format(number=matched + 1, got=_quoted(line))
        else:
            return _difference(matched + 1, instead or line, due[matched])
    if matched == len(due):
        return ""
    if instead:
        return _difference(matched + 1, instead, due[matched])
    message = _("Printed line {number} is missing. It should be: {wanted}")
    return message.format(number=matched + 1, wanted=_quoted(due[matched]))


def _difference(number: int, got: str, wanted: str) -> str:
    clue = ""
    if got.casefold() == wanted.casefold():
        clue = _("Look at the capital letters.")
    elif "".join(got.split()) == "".join(wanted.split()):
        clue = _("Look at the spaces: here each is shown as ␣.")
        got, wanted = got.replace(" ", "␣"), wanted.replace(" ", "␣")
    elif got.startswith(wanted) and wanted:
        clue = _("It should end sooner.")
    message = _("Printed line {number} is {got}, but it should be {wanted}.")
    return sentences(message.format(number=number, got=_quoted(got), wanted=_quoted(wanted)), clue)


def _quoted(text: str) -> str:
    """As code, with any spaces at its ends made visible."""
    if not text:
        return _("(nothing)")
    text = text if len(text) <= MAX_QUOTED else text[: MAX_QUOTED - 1] + "…"
    text = "".join(each if each.isprintable() else "?" for each in text).replace("`", "'")
    return "`" + re.sub(r"^ +| +$", lambda ends: "␣" * len(ends[0]), text) + "`"


def _plain(text: str) -> str:
    return " ".join(without_accents(text).casefold().split())


def _unnumbered(text: str) -> str:
    return re.sub(r"[0-9]+", "", _plain(text))


def _has(text: str, part: str) -> bool:
    return _plain(part) in _plain(text)


def _values(text: str) -> list[str]:
    return [each.removesuffix(".0") for each in _VALUE.findall(text.casefold())]
