import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import wlcoref_allen
from tests.results import result_of

NESTED = "{1 Raj} phoned {2 {1 his} sister}. {2 She} was out."


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    with browser.new_context(offline=True) as context:
        yield context.new_page()


def test_hovering_lights_one_chain_of_one_document(page):
    page.set_content(wlcoref_allen.view(result_of(NESTED), result_of(NESTED)).html)
    page.locator("mark mark").first.hover()
    expect(page.locator("mark.lit")).to_have_text(["Raj", "his"])
    page.locator("h2").first.hover()
    expect(page.locator(".lit")).to_have_count(0)


def test_the_keyboard_lights_a_chain_and_steps_through_it(page):
    page.set_content(wlcoref_allen.view(result_of(NESTED)).html)
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    expect(page.locator("mark.lit")).to_have_text(["his sister", "She"])
    for text in ("his sister", "She", "his sister"):
        page.keyboard.press("Enter")
        expect(page.locator(":focus")).to_have_text(text)


def test_it_works_inside_a_notebook_s_frame(page):
    page.set_content(wlcoref_allen.view(result_of(NESTED))._repr_html_())
    frame = page.frame_locator("iframe")
    frame.locator("button").first.click()
    expect(frame.locator("mark.lit")).to_have_text(["Raj", "his"])


def test_an_entry_leads_to_its_mention_far_down_a_long_text(page):
    marked = "\n\n".join([*[NESTED] * 2000, "{3 Ivo} lost {3 his} oar."])
    page.set_content(wlcoref_allen.view(result_of(marked)).html)
    page.locator("button").last.click()
    expect(page.locator("mark.lit").first).to_be_in_viewport()
    expect(page.locator("mark.lit")).to_have_text(["Ivo", "his"])
