"""A few words for each kind of error, for a teacher's table."""

from functools import cache

from torpedo_edu.language import _, get_language


def titles() -> dict[str, str]:
    """By code, in the language in use."""
    return _titles(get_language())


@cache
def _titles(_lang: str) -> dict[str, str]:
    return _python_titles() | _task_titles()


def _python_titles() -> dict[str, str]:
    return {
        "bad_arguments": _("Wrong values in a call's brackets"),
        "bad_name": _("A name that Python does not allow"),
        "bad_number": _("A number that Python cannot read"),
        "bad_value": _("A value that cannot be used"),
        "blank_left": _("A blank is not filled in"),
        "crashed": _("Another error while running"),
        "curly_quotes": _("Curly quotation marks"),
        "divide_by_zero": _("Division by zero"),
        "exit": _("The program quits"),
        "indentation": _("Indentation"),
        "misplaced": _("A keyword in the wrong place"),
        "missing_brackets": _("Missing brackets"),
        "missing_colon": _("Missing colon"),
        "missing_comma": _("Missing comma"),
        "missing_quotes": _("Missing quotation marks"),
        "missing_sign": _("A missing sign"),
        "misspelt": _("A misspelt name"),
        "name_taken": _("A function's name used for a value"),
        "never_ends": _("The program never stops"),
        "no_input": _("Waiting for typed input"),
        "no_ship": _("A ship command with no ship"),
        "no_such_item": _("No such item"),
        "no_value": _("A missing return value"),
        "not_called": _("A command named but not called"),
        "not_set_yet": _("A name used before it is set"),
        "odd_character": _("A character that Python cannot read"),
        "stray_comma": _("A comma that does not belong"),
        "syntax": _("A line that Python cannot read"),
        "test_failed": _("An assert that is not true"),
        "too_big": _("A number or list that is too big"),
        "too_slow": _("The program is too slow"),
        "unclosed_quote": _("An unclosed quotation mark"),
        "unfinished": _("An unfinished line"),
        "unknown_attribute": _("An unknown name after a dot"),
        "unknown_module": _("An unknown import"),
        "unknown_name": _("An unknown name"),
        "unmatched_bracket": _("A bracket with no partner"),
        "wrong_symbol": _("One symbol for another"),
        "wrong_type": _("The wrong sort of value"),
    }


def _task_titles() -> dict[str, str]:
    """Codes that a teacher would explain in the same way share a title."""
    titles = {
        "already_shot": _("A second shot at the same cell"),
        "bad_lesson": _("A fault in the lesson itself"),
        "bad_setting": _("A setting that is not allowed"),
        "bad_ship_numbers not_a_ship ships_overlap unknown_sign world_too_big": _(
            "A board that cannot be set up"
        ),
        "in_a_wall not_square wall_on_earth": _("A board that cannot be set up"),
        "bad_tray no_procedures procedure_in_tray tray_full": _("The procedure tray is misused"),
        "already_rolled cell_taken game_over no_such_face not_rolled_yet wrong_dice_count": _(
            "A move that the game does not allow"
        ),
        "bot_arguments not_a_bot": _("A bot that cannot be called"),
        "extra_submarine missing_submarine": _("The wrong submarines in the fleet"),
        "fuel_in_program not_rolled": _("A die that is not available"),
        "goal_missed": _("The ship misses its goal"),
        "many_cells no_cell no_letter no_number not_a_cell": _("Not a cell"),
        "missing_name": _("A name that the task needs is missing"),
        "borrowed needs_construct": _("Works, but not in the way asked"),
        "no_answer": _("An empty answer"),
        "not_a_number": _("Not a number"),
        "not_a_submarine not_straight": _("Not a straight submarine"),
        "not_text": _("Text is needed"),
        "off_board": _("A cell off the board"),
        "other_fleets": _("Results on different fleets compared"),
        "overlap touching": _("Submarines touch or overlap"),
        "stopped_by_edge": _("The ship hits the edge"),
        "empty_mission": _("The mission has nothing to do"),
        "walled_in": _("The mission cannot be solved"),
        "mission_too_small": _("The mission needs more pieces"),
        "stopped_by_wall": _("The ship hits a wall"),
        "stopped_by_ship": _("The ship hits another ship"),
        "too_crowded": _("A fleet that does not fit"),
        "too_long too_many_lines": _("The answer is too long"),
        "too_many_dice": _("Too many dice"),
        "too_many_programs": _("Too many programs to search"),
        "too_many_shots": _("The bot needs too many shots"),
        "unknown_die unknown_drift": _("An unknown die"),
        "unknown_heading": _("An unknown direction"),
        "unknown_mark unknown_pilot unknown_preset": _("An unknown name"),
        "wrong_cell": _("The wrong cell"),
        "wrong_choice": _("A wrong choice"),
        "to_tick": _("The checklist is not complete"),
        "wrong_output": _("The wrong text is printed"),
        "wrong_prediction": _("A wrong prediction"),
        "wrong_value": _("A wrong result"),
    }
    return {code: title for codes, title in titles.items() for code in codes.split()}
