"""The difficulty lab in a real JupyterLab."""

from playwright.sync_api import expect

PATIENCE = 60_000


def test_the_lab_answers_sliders_presets_and_its_own_advice(lab):
    page = lab.notebook("from torpedo_edu import open_lab\nlab = open_lab()")
    status, advice = page.locator(".lab-status"), page.locator(".lab-advice")
    expect(page.locator(".lab-charts svg")).to_contain_text("Who wins a race?", timeout=PATIENCE)
    before = advice.inner_text()

    page.locator(".lab-players [role=slider]").press("ArrowLeft")
    expect(advice).not_to_have_text(before, use_inner_text=True, timeout=PATIENCE)
    assert page.value("lab.result.players") == 2

    page.locator(".lab-take").dblclick()
    expect(status).to_contain_text("With a target of", timeout=PATIENCE)
    fuel = page.value("lab.advice.fuel")
    expect(page.locator(".lab-fuel .widget-readout")).to_have_text(str(fuel))

    page.locator(".lab-fair").click()
    expect(advice).to_contain_text("equal_turns=True", timeout=PATIENCE)
    assert page.locator(".space-lab").evaluate("lab => lab.scrollWidth <= lab.clientWidth")

    page.locator(".lab-slots [role=slider]").press("ArrowLeft")
    page.locator(".lab-play").dblclick()
    expect(page.locator(".space-slot")).to_have_count(4, timeout=PATIENCE)
    page.locator(".lab-back:visible").click()
    expect(page.locator(".lab-slots .widget-readout")).to_be_visible()
