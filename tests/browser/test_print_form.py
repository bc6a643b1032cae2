from playwright.sync_api import expect


def test_a_teacher_makes_a_lessons_files_and_opens_the_first(lab):
    page = lab.notebook("from torpedo_edu import open_print_form\nopen_print_form()")
    page.locator(".print-form select").first.select_option(index=1)
    page.get_by_label("Pupils", exact=True).fill("29")
    page.get_by_role("button", name="Make the PDF files").dblclick()
    expect(page.locator(".print-form")).to_contain_text("15 × Play sheet", timeout=60_000)
    page.get_by_role("link", name="What to print").click()
    expect(page.locator(".lm-TabBar-tab", has_text="00-what-to-print.pdf")).to_be_visible()
