"""The class's list of missions."""

import asyncio

import pytest

from torpedo_edu import NotationError, RuleError
from torpedo_edu.classroom.connection import Connection
from torpedo_edu.classroom.missions import ClassMissions
from torpedo_edu.spaceship import World
from torpedo_edu.spaceship.play.mission_code import write_mission
from torpedo_edu.spaceship.play.own_mission import OwnMission


def mission(drawing, lines=2):
    return OwnMission(World.parse(f"4x4\n{drawing}"), lines)


def listed(bench, secret):
    return [(row["name"], row["code"]) for row in bench(secret, "missions")]


def test_classmates_see_each_pupils_latest_mission_and_not_their_own(bench):
    anna, bence = bench.pupil("Anna"), bench.pupil("Bence")
    for drawing in ("> *", "> . *"):
        bench(anna, "send_mission", code=write_mission(mission(drawing)).lower())
    assert listed(bench, bence) == [("Anna", write_mission(mission("> . *")))]
    assert listed(bench, bench.teacher) == listed(bench, bence) and not listed(bench, anna)
    bench(bench.teacher, "erase", pupil="Anna")
    assert not listed(bench, bence)


def test_only_the_teacher_removes_a_mission_and_then_nobody_can_send_it_again(bench):
    anna, bence = bench.pupil("Anna"), bench.pupil("Bence")
    bench(anna, "send_mission", code=write_mission(mission("> *")))
    id = bench(bence, "missions")[0]["id"]
    with pytest.raises(RuleError, match="not allowed"):
        bench(bence, "remove_mission", mission=id)
    bench(bench.teacher, "remove_mission", mission=id)
    for pupil in (anna, bence):
        with pytest.raises(RuleError, match="took this mission off"):
            bench(pupil, "send_mission", code=write_mission(mission("> *", lines=9)))
    assert not listed(bench, bench.teacher)


@pytest.mark.parametrize("code", ["forward()", 7, write_mission(mission("> *", lines=0))])
def test_only_a_proven_missions_code_is_taken(bench, code):
    with pytest.raises(NotationError):
        bench(bench.pupil("Anna"), "send_mission", code=code)


def test_a_mission_travels_through_a_real_server(server):
    pupil, teachers = server.pupil(), server.teacher.missions
    asyncio.run(ClassMissions(Connection(server.url, pupil.secret)).send(mission("> # *")))
    (found,) = [each for each in asyncio.run(teachers.fetch()) if each.name == pupil.name]
    assert found.mission == mission("> # *")
    teachers.remove(found.id)
    assert found not in asyncio.run(teachers.fetch())
