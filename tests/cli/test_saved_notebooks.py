import pytest

from torpedo_edu.jupyter.lab.saved_notebooks import WIDGET, drop_dead_widgets, trust_harmless_cells


def notebook(*displays, **metadata):
    cells = [{"cell_type": "code", "metadata": {}, "outputs": [{"data": d}]} for d in displays]
    return {"cells": cells, "metadata": metadata}


def test_only_dead_widgets_give_way_to_their_pictures():
    live, dead, broken = (
        {WIDGET: view, "image/svg+xml": "<svg/>"}
        for view in ({"model_id": "live"}, {"model_id": "dead"}, None)
    )
    drop_dead_widgets(notebook(live, dead, broken), lambda widget: widget == "live")
    assert WIDGET in live
    assert dead == broken == {"image/svg+xml": "<svg/>"}


@pytest.mark.parametrize(
    ("kinds", "metadata", "trusted"),
    [
        (["image/svg+xml", "text/plain"], {}, True),
        ([WIDGET, "image/svg+xml"], {}, True),
        ([WIDGET], {"widgets": {}}, False),
        (["text/html", "image/svg+xml"], {}, False),
        (["application/javascript"], {}, False),
    ],
)
def test_pictures_are_trusted_and_what_can_hold_a_script_is_not(kinds, metadata, trusted):
    saved = notebook(dict.fromkeys(kinds, ""), **metadata)
    trust_harmless_cells(saved)
    assert saved["cells"][0]["metadata"].get("trusted", False) is trusted
