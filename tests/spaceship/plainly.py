"""Slow, obvious twins of the searches: try every program, and fly it by the rules."""

from itertools import product

from torpedo_edu.spaceship import Die, Program, fly

MOVES = (Die.FORWARD, Die.RIGHT, Die.LEFT)


def every_program(rules, roll=None):
    """All that fit the ship and, if one is given, the roll."""
    in_slots = (*MOVES, Die.PROCEDURE) if rules.procedure_slots else MOVES
    for slots in _rows(in_slots, rules.slots, roll):
        for tray in _rows(MOVES, rules.procedure_slots if Die.PROCEDURE in slots else 0, roll):
            if _rolled(slots + tray, roll):
                yield Program(slots, tray)


def score(world, program, ship=0):
    """More asteroids are better, then fewer dice."""
    return fly(world, program, ship).collected, -len(program.dice)


def best_score(world, roll, ship, rules):
    return max(score(world, program, ship) for program in every_program(rules, roll))


def _rows(dice, longest, roll):
    rows = (row for length in range(longest + 1) for row in product(dice, repeat=length))
    return (row for row in rows if _rolled(row, roll))


def _rolled(dice, roll):
    return roll is None or all(dice.count(die) <= roll.count(die) for die in dice)
