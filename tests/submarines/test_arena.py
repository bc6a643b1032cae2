import random
from math import inf

import numpy as np
import pytest

from tests.submarines.seas import SMALL
from torpedo_edu import RuleError, set_language
from torpedo_edu.arena.results import BotGame, Result
from torpedo_edu.submarines import arena_fleets, benchmark, bots, tournament

QUICK = {"rules": SMALL, "progress": False}


def in_order(view):
    return view.untried[0]


def with_random(view):
    return random.choice(view.untried)


def with_numpy(view):
    return np.random.choice(view.untried)


def stubborn(view):
    return view.hits[0] if view.hits else view.untried[0]


def test_all_bots_meet_the_same_fleets_and_more_games_only_add_to_them():
    for result in tournament([in_order, "hunter"], 5, seed=9, **QUICK):
        assert [game.fleet for game in result.games] == arena_fleets(8, 9, SMALL)[:5]
    assert arena_fleets(5, 9, SMALL) != arena_fleets(5, 10, SMALL)


def test_the_shots_are_counted_up_to_the_last_sinking():
    ends = [max(fleet.cells) for fleet in arena_fleets(10, 1, SMALL)]
    counts = tuple(4 * (cell.row - 1) + cell.column for cell in ends)
    result = benchmark(in_order, 10, **QUICK)
    assert (result.shots, result.mean, result.failures) == (counts, sum(counts) / 10, [])
    assert (result.best.score, result.worst.score) == (min(counts), max(counts))
    assert result.heat(first=1)["A1"] == sum(result.heat(first=1).values()) == 1


@pytest.mark.parametrize("bot", [with_random, with_numpy, bots.hunter])
def test_a_seed_repeats_a_run_exactly_alone_or_in_company(bot):
    alone = benchmark(bot, 8, **QUICK)
    random.random(), np.random.random()
    assert tournament({"other": with_random, "it": bot}, 8, **QUICK)["it"].games == alone.games
    assert len({game.shots[:3] for game in alone.games}) > 4


def test_the_users_own_generators_are_not_disturbed():
    def draws(between):
        random.seed(5)
        np.random.seed(5)
        between()
        return random.random(), np.random.random()

    assert draws(lambda: tournament([with_random, with_numpy], 3, **QUICK)) == draws(lambda: None)


def test_a_failure_is_a_result_with_its_game_and_never_stops_the_run():
    table = tournament([stubborn, in_order], 10, **QUICK)
    game = table[stubborn].worst
    assert game == table[stubborn].failures[0] and game.code == "already_shot"
    assert stubborn(game.view) in game.shots and game.view.hits[0] in game.message
    assert not table[in_order].failures
    assert game.message in str(table) and game.message in str(table[stubborn])


def test_failing_early_never_pays():
    table = tournament({"quitter": lambda view: None, "steady": in_order}, 10, **QUICK)
    assert table["quitter"].shots == (16,) * 10
    assert table.ranking[0].name == "steady"


def test_the_margin_is_students_t_interval():
    def margin(scores):
        [fleet] = arena_fleets(1, rules=SMALL)
        games = tuple(BotGame(0, fleet, ("A1",) * score) for score in scores)
        return Result("bot", games, SMALL, 0).margin

    assert margin([1, 3]) == pytest.approx(12.706)
    assert margin([1, 2, 3, 4, 5, 6]) == pytest.approx(1.9633, abs=0.001)
    assert margin([0, 2] * 50) == pytest.approx(0.19942, abs=0.0001)
    assert margin([7]) == inf


def test_a_difference_is_called_luck_only_when_it_may_be():
    table = tournament([bots.random_shots, with_random, bots.hunter], 60, **QUICK)
    equals, unequals = table.compare(0, 1), table.compare("hunter", with_random)
    assert equals.may_be_luck and "may be luck" in str(equals)
    assert not unequals.may_be_luck and unequals.interval[0] > 0 and unequals.win_share > 0.5
    assert str(table).count("may be luck") == 1


def test_a_few_games_never_prove_anything():
    assert tournament([bots.density, with_random], 3, progress=False).compare(0, 1).may_be_luck


def test_results_on_other_fleets_are_not_compared():
    with pytest.raises(RuleError, match="same games"):
        benchmark(in_order, 3, seed=1, **QUICK).compare(benchmark(in_order, 3, seed=2, **QUICK))


def test_bots_of_one_name_are_told_apart():
    names = [result.name for result in tournament([in_order] * 3, 1, **QUICK)]
    assert names == ["in_order", "in_order (2)", "in_order (3)"]


def test_a_progress_bar_shows_unless_it_is_switched_off(capsys):
    benchmark(in_order, 3, **QUICK)
    assert not capsys.readouterr().err
    tournament([in_order, "hunter"], 3, rules=SMALL)
    assert "/6" in capsys.readouterr().err


@pytest.mark.parametrize(
    "wrong",
    [
        {"bots": []},
        {"bots": in_order},
        {"bots": "hunter"},
        {"bots": ["nobody"]},
        {"bots": [in_order] * 101},
        {"games": 0},
        {"games": "many"},
        {"games": 10**9},
        {"seed": "one"},
        {"rules": 8},
    ],
)
def test_a_wrong_call_is_refused_before_any_game(wrong):
    with pytest.raises(RuleError):
        tournament(**{"bots": [in_order]} | wrong)


def test_a_name_stays_text_in_a_table_and_a_chart():
    name = r"<b>$\oops$"
    table = tournament({name: in_order, "other": stubborn}, 2, **QUICK)
    assert "<b>" not in table._repr_html_() and "&lt;b&gt;" in table[name]._repr_html_()
    for chart in (table.plot(), table.plot_shots(), table[name].plot()):
        assert chart._repr_png_().startswith(b"\x89PNG")


def test_the_charts_show_the_results():
    table = tournament([stubborn, bots.hunter], 12, **QUICK)
    for result in table:
        assert sum(bar.get_height() for bar in result.plot().axes[0].patches) == 12
    heat = table["hunter"].plot_heat(first=2).axes[0].images[0].get_array()
    assert heat[0, 2] == table["hunter"].heat(first=2)["C1"] and heat.sum() == pytest.approx(2)
    wins = table.plot().axes[0].images[0].get_array()
    assert wins[0, 1] == table.compare("hunter", stubborn).win_share > 0.5
    assert "<svg" in table[stubborn].worst._repr_html_()


@pytest.mark.parametrize(("lang", "games"), [("hu", "Játékok"), ("es", "Partidas")])
def test_results_and_charts_speak_the_students_language(lang, games):
    result = benchmark(in_order, 2, **QUICK)
    set_language(lang)
    assert result.plot().axes[0].get_ylabel() == games
    assert f"{result.mean:.1f}".replace(".", ",") in str(result)
