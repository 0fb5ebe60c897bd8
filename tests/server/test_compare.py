"""Comparing two texts or documents: the API, and the page's screen in Chromium."""

import pytest
from playwright.sync_api import expect

from paraphrase.search import diff_texts
from paraphrase.search.changes.reading import MAX_CHARACTERS
from tests.search.versions import NEW, OLD
from tests.server.browsing import MARKUP, choose, download, follow, press, printed, visiting


def test_texts_and_files_get_the_librarys_rows(api):
    expected = diff_texts(OLD, NEW, model="fast")
    files = {"old": ("a.txt", OLD.encode("utf-16")), "new": ("b.md", NEW.encode())}
    by_json = api.post("/diff", json={"text_1": OLD, "text_2": NEW}).json()
    by_form = api.post("/diff", files=files, data={"all": "true", "html": "true"}).json()
    for answer, rows in ((by_json, expected.changes), (by_form, expected.rows)):
        assert (answer["summary"], answer["differs"]) == (expected.summary, True)
        assert [(row["status"], row["start_2"], row["probability"]) for row in answer["rows"]] == [
            (row.status, row.start_2, pytest.approx(row.probability)) for row in rows
        ]
    difference = by_json["rows"][0]["differences"][0]
    assert (difference["kind"], difference["first"], difference["second"]) == ("number", "40", "60")
    assert by_json["html"] is None and "a.txt → b.md" in by_form["html"]


@pytest.mark.parametrize(
    ("request_", "status", "field", "words"),
    [
        ({"json": {"text_1": OLD}}, 422, "text_2", "required"),
        ({"json": {"text_1": OLD, "text_2": " "}}, 422, "text_2", "no text"),
        ({"json": {"text_1": "a" * (MAX_CHARACTERS + 1), "text_2": NEW}}, 422, "text_1", "too long"),
        ({"json": {"text_1": OLD, "text_2": NEW, "al": True}}, 422, "al", "not permitted"),
        ({"data": b"old and new"}, 400, "body", "JSON"),
        ({"files": {"old": ("a.txt", b"Some words.")}}, 422, "new", "one file"),
        ({"files": {"old": ("a.txt", b"Some words."), "new": ("b.docx", b"PK")}}, 422, "new", "b.docx: "),
    ],
)
def test_a_bad_request_names_its_field(api, request_, status, field, words):
    answer = api.post("/diff", **request_)
    assert (answer.status_code, answer.json()["error"]["field"]) == (status, field)
    assert words in answer.json()["error"]["message"]


def test_two_texts_are_compared_by_keyboard_alone(page):
    expect(page.locator("#check")).to_be_visible()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#compare h1")).to_be_focused()
    for text in (f"The ticket costs 12 pounds {MARKUP}", "The ticket costs 15 pounds."):
        page.keyboard.press("Tab")
        page.keyboard.insert_text(text)
        page.keyboard.press("Tab")  # To the button that chooses a file.
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".verdict")).to_have_text("They do not say the same thing")
    expect(page.locator(".marked").first).to_contain_text(MARKUP)
    expect(page.locator(".marked").last.locator(".conflict")).to_have_text("15")
    expect(page.locator(".reasons")).to_contain_text("Different numbers")
    page.get_by_label("Text 2").fill("Another text.")
    expect(page.locator(".verdict")).to_have_count(0)


def test_no_verdict_comes_for_texts_that_have_changed_meanwhile(page):
    page.route("**/v1/explain", lambda _: None, times=1)  # The answer never comes.
    follow(page, "Two texts")
    with page.expect_request("**/v1/explain"):
        press(page, "Try a sample")
    with page.expect_event("requestfailed"):
        page.get_by_label("Text 2").fill("Another text.")
    page.get_by_role("button", name="Try a sample").dblclick()
    expect(page.locator(".marked").last).to_have_text("Комитет одобрил новый бюджет.")


def test_long_texts_get_the_list_of_changes_which_is_saved_and_printed(page):
    follow(page, "Two texts")
    page.get_by_label("Text 1").fill(OLD)
    page.get_by_label("Text 2").fill(f"{NEW} Bring {MARKUP} with you on the day.")
    press(page, "Compare")
    expect(page.locator(".change mark")).to_have_text(["40", "60"])
    expect(page.locator(".added").last).to_contain_text(MARKUP)
    follow(page, "number: 40 → 60")
    expect(page.locator("#change-1")).to_be_focused()
    assert page.url.endswith("#compare")
    name, content = download(page, "Save the report")
    assert name == "Changes.html" and "<mark>60</mark>" in content.decode()
    assert "number: 40" in printed(page)[0] and "drop a document" not in printed(page)[0]


def test_a_file_is_compared_with_a_typed_text_on_a_phone_in_russian(browser, api):
    with visiting(browser, api.address, locale="ru-RU", viewport={"width": 360, "height": 700}) as page:
        page.goto("/#compare")
        press(page, "Сравнить")
        expect(page.locator("#compare .error")).to_contain_text("с каждой стороны")
        choose(page, "#compare .side:first-child", {"правила.txt": OLD})
        page.get_by_label("Текст 2").fill(NEW)
        press(page, "Сравнить")
        expect(page.locator(".change .label").first).to_contain_text("число: 40 → 60")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
