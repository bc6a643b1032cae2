"""The few words that the view says itself."""

from torpedo_edu.language import _


def view_words() -> dict[str, str]:
    """By the names that extension/ knows them by."""
    return {
        "home": _("Home"),
        "stop": _("Stop"),
        "show_notebook": _("Show the notebook"),
        "hide_notebook": _("Hide the notebook"),
        "language": _("Language"),
        "teacher": _("Teacher"),
        "change_pupil": _("Not you? Choose another name"),
        "who": _("Who is here?"),
        "type_name": _("Type your name"),
        "new_here": _("New here? Type your name"),
        "your_name": _("Your name"),
        "go": _("Let's go"),
        "pick_name": _("Or pick a name"),
        "name_known": _("{name} has been here before. Is that you? Then press Enter."),
        "another": _("I am another {name}"),
        "sign_out": _("Sign out"),
        "code_or_secret": _("Class code, or your secret"),
        "code_help": _(
            "If you have a card or a secret, type your secret. If not, type the class code."
        ),
        "close": _("Close"),
        "join": _("Join"),
        "save_work": _("Save my work"),
        "load_work": _("Load my work"),
        "progress": _("My progress"),
        "mine": _("Yes, it is mine"),
        "not_mine": _("No, it is not mine"),
        "trouble": _("Python does not answer. Is the kit still running? Your saved work is safe."),
        "again": _("Try again"),
    }
