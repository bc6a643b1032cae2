"""One look at the class server, and what the screen says of it: how to join, and who plays."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from html import escape
from operator import attrgetter
from pathlib import Path

from torpedo_edu.classroom import ClassState, GameUnderWay, Leaderboard, Teacher, find_server
from torpedo_edu.classroom.advice import things_to_check
from torpedo_edu.classroom.data_folder import USUAL_NAME
from torpedo_edu.classroom.protocol import invitation, spaced
from torpedo_edu.classroom.reports.markbook import Markbook
from torpedo_edu.classroom.reports.markup import duration
from torpedo_edu.classroom.reports.overview import Overview, Row, lessons_in
from torpedo_edu.classroom.screens.online import game_title
from torpedo_edu.classroom.server.running import lan_addresses
from torpedo_edu.classroom.teacher import GameResult
from torpedo_edu.course.chosen import class_course
from torpedo_edu.course.marks import Marking
from torpedo_edu.course.progress import Progress
from torpedo_edu.errors import KitError
from torpedo_edu.folders import work_folder
from torpedo_edu.language import _
from torpedo_edu.widgets.base.controls import tag

# Has the server do some work, and then says these words.
Order = Callable[[Callable[[Teacher], object], str], None]


@dataclass(frozen=True)
class ServerStatus:
    """The class as the server has it. `addresses` are this computer's, on the school network."""

    teacher: Teacher
    state: ClassState
    overview: Overview
    leaderboard: Leaderboard | None
    addresses: tuple[str, ...]


def look(data: Path | None, last: ServerStatus | None, leaderboard: bool) -> ServerStatus | None:
    """It blocks. None if no server runs. Asking for the leaderboard sets the built-in bots off."""
    teacher = find_server(data)
    if teacher is None:
        return None
    identity = attrgetter("url", "code", "lan")
    if last and identity(last.teacher) == identity(teacher):
        # It holds the progress that was fetched before.
        teacher, addresses = last.teacher, last.addresses
    else:
        addresses = tuple(lan_addresses() if teacher.lan else ())
    state = teacher.state()
    rows = [
        Row(
            pupil.id,
            replace(pupil.progress or Progress(), student=pupil.name),
            state.now - (pupil.progress_arrived or state.now),
        )
        for pupil in state.pupils
        if not pupil.removed
    ]
    overview = Overview.of(
        rows,
        lessons_in([row.progress for row in rows]),
        class_course(data or work_folder() / USUAL_NAME),
    )
    overview = _with_marks(teacher, overview)
    board = teacher.leaderboard() if leaderboard else last.leaderboard if last else None
    return ServerStatus(teacher, state, overview, board, addresses)


def _with_marks(teacher: Teacher, overview: Overview) -> Overview:
    """Also sends each mark that its pupil lacks, whenever and wherever it was given."""
    # A damaged file of marks must not hide the class. Saving a mark says what is wrong with it.
    with suppress(KitError):
        overview = overview.marked(Markbook())
        for row in overview.rows:
            for work, entry in row.marks.items():
                if entry.marking != Marking.of(row.progress, work):
                    teacher.tell_mark(row.id, work, entry.marking.text())
    return overview


def plate(server: ServerStatus) -> str:
    """The address and the code in one line, for a pupil who comes late."""
    address, code = _address_and_code(server)
    address_label, code_label = escape(_("Server address")), escape(_("Class code"))
    return f"<span>{address_label} <b>{address}</b></span> <span>{code_label} <b>{code}</b></span>"


def join_poster(server: ServerStatus) -> str:
    """The address and the code for the projector, and who has joined."""
    address, code = _address_and_code(server)
    address_label, code_label = escape(_("Server address")), escape(_("Class code"))
    here = [pupil.name for pupil in server.state.pupils if pupil.id in server.state.reached]
    names = "".join(tag("span", name) for name in here)
    link = escape(_("Open in a window of its own"))
    joined = _("Joined: {count}").format(count=len(here))
    where = escape(_("Open “Our class” from the first page, and type:"))
    square = ""
    if server.state.browsers:
        where = escape(_("Open this address in a browser, or scan the square:"))
        square = _square(invitation(server.teacher.url, server.teacher.code))
    told = "".join(
        f"<p><b>{escape(each)}</b></p>" for each in (_reach(server), server.state.site) if each
    )
    return (
        f'{told}<div class="teacher-poster"><div class="teacher-invitation"><div>'
        f"<p><b>{where}</b></p><p>{address_label}</p>"
        f'<p class="teacher-address">{address}</p><p>{code_label}</p>'
        f'<p class="teacher-code">{code}</p></div>{square}</div>'
        f'<div class="teacher-joined"><b>{escape(joined)}</b>{names}</div></div>'
        f'<p><a href="{escape(server.teacher.projector_url)}" target="_blank" rel="noopener">'
        f"{link}</a></p>"
    )


def advice(server: ServerStatus) -> str:
    """What to check, for as long as no pupil has got through today."""
    if server.state.reached or not server.addresses:
        return ""
    items = "".join(
        f"<li>{escape(words)}{tag('pre', command) if command else ''}</li>"
        for words, command in things_to_check(server.teacher.url)
    )
    heading = tag("b", _("If nobody can join, check these:"))
    return f'<div class="teacher-advice">{heading}<ul>{items}</ul></div>'


@cache
def _square(link: str) -> str:
    from torpedo_edu.classroom.qr import qr_svg

    return qr_svg(link)


def games_table(state: ClassState) -> str:
    """The games under way, and the latest results."""
    playing = [(game.names, _stage(game), _about(game, state.now)) for game in state.games]
    ago = _("{time} ago")
    ended = [
        (each.names, _outcome(each), f"{game_title(each.kind)} · {ago.format(time=since)}")
        for each in state.results
        for since in [duration(state.now - each.ended)]
    ]
    html = _cards(playing) if playing else tag("p", _("No game is under way."))
    return html + (tag("h3", _("Results")) + _cards(ended)) * bool(ended)


def _cards(games: Sequence[tuple[Sequence[str], str, str]]) -> str:
    cards = "".join(
        f"<li>{tag('b', ' – '.join(names))}{tag('span', stage)}{tag('small', about)}</li>"
        for names, stage, about in games
    )
    return f'<ul class="teacher-games">{cards}</ul>'


def _outcome(result: GameResult) -> str:
    names = ", ".join(result.winners)
    if not names:
        return _("Out of fuel. The mission is lost.")
    if result.resigned:
        return _("{names} won: the other resigned.").format(names=names)
    words = _("A shared win: {names}!") if result.winners[1:] else _("The winner: {names}!")
    return words.format(names=names)


def _stage(game: GameUnderWay) -> str:
    if game.phase == "open":
        return _("Waiting for players")
    if game.phase == "placing":
        return _("Placing the fleets")
    return _("Moves: {count}. Next: {name}").format(count=game.moves, name=game.turn or "–")


def _about(game: GameUnderWay, now: float) -> str:
    title = game_title(game.kind)
    idle = _("no move for {time}").format(time=duration(now - game.changed))
    return f"{title} · {idle}" if now - game.changed >= 60 else title


def _reach(server: ServerStatus) -> str:
    if not server.teacher.lan:
        return _("Only this computer can join. For others, stop the server and tick the box.")
    if not server.addresses:
        return _("This computer is on no network. Connect it, and start the server again.")
    port = server.teacher.url.rpartition(":")[2]
    others = ", ".join(f"{host}:{port}" for host in server.addresses[1:])
    message = _("If pupils cannot connect, try these addresses: {addresses}")
    return message.format(addresses=others) if others else ""


def _address_and_code(server: ServerStatus) -> tuple[str, str]:
    code = server.teacher.code
    return escape(server.teacher.url.removeprefix("http://")), escape(spaced(code))
