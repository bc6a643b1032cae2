"""Worlds, rolls and programs for property tests."""

from hypothesis import strategies as st

from torpedo_edu.grid import Heading, board_cells
from torpedo_edu.spaceship import Die, Program, Rules, Ship, World

cells = st.sampled_from(board_cells(6))
rolls = st.lists(st.sampled_from(Rules().faces), min_size=10, max_size=10)
moves = st.sampled_from([Die.FORWARD, Die.FORWARD, Die.RIGHT, Die.LEFT])
programs = st.builds(
    Program, st.lists(moves | st.just(Die.PROCEDURE), max_size=8), st.lists(moves, max_size=3)
)
rules = st.builds(
    Rules,
    fuel=st.integers(1, 15),
    slots=st.integers(1, 6),
    procedure_slots=st.integers(0, 3),
    target=st.none() | st.integers(1, 6),
    big_asteroids=st.integers(0, 3),
    equal_turns=st.booleans(),
    first_asteroids=st.none() | st.integers(0, 6),
)


@st.composite
def worlds(draw):
    ships = [
        Ship(cell, draw(st.sampled_from(Heading)), damaged=draw(st.booleans()))
        for cell in draw(st.lists(cells, min_size=1, max_size=4, unique=True))
    ]
    return World(ships, draw(st.lists(cells, max_size=20)), draw(st.lists(cells, max_size=3)))
