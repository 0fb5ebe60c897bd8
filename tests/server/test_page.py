"""The page, driven in Chromium."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server.servers import FERRY, GOATS, HARBOUR, TOKEN, launched, long_class, zipped

MARKUP = "<img src=x onerror=alert(1)>"
TICKETS = (
    "number;subject;message\r\n"
    "1;Login;How do I reset my password?\r\n"
    "2;Login;How do I reset my password\r\n"
    f"3;{MARKUP};Where can I find my order?\r\n"
    "4;Parcel;where can I find my order?\r\n"
)
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        assert not os.environ.get("CI")
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@contextmanager
def visiting(browser, address, **settings):
    """Fails on a script's error, on an alert, and on a request to any other site."""
    with browser.new_context(base_url=address, **{"locale": "en-GB"} | settings) as context:
        faults = []
        context.on("weberror", lambda event: faults.append(event.error))
        context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        context.on("request", lambda request: address in request.url or faults.append(request.url))
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
        )
        page = context.new_page()
        page.goto("/")
        yield page
        assert faults == []


@pytest.fixture
def page(browser, api):
    with visiting(browser, api.address) as page:
        yield page


def choose(page, place, files):
    contents = {name: one.encode() if isinstance(one, str) else one for name, one in files.items()}
    with page.expect_file_chooser() as chooser:
        page.locator(f"#{place} .drop button").first.click()
    chooser.value.set_files(
        [{"name": name, "mimeType": "text/plain", "buffer": one} for name, one in contents.items()]
    )


def drop(page, place, path):
    """As from a file manager, which only the browser's own protocol can imitate."""
    zone = page.locator(f"#{place} .drop")
    zone.scroll_into_view_if_needed()
    box, session = zone.bounding_box(), page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        event = {"type": kind, "x": box["x"] + 20, "y": box["y"] + 20, "data": data}
        session.send("Input.dispatchDragEvent", event)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def download(page, role, name):
    with page.expect_download() as saved:
        page.get_by_role(role, name=name).click()
    return saved.value.suggested_filename, saved.value.path().read_bytes()


def ranking(page):
    return page.frame_locator("iframe").locator("#ranking tbody tr")


def test_a_teacher_checks_a_zip_saves_the_report_and_keeps_the_essays_for_next_year(page):
    export = {
        "Иванов/эссе.txt": f"{GOATS} {HARBOUR}",
        f"{MARKUP}.txt": HARBOUR,
        "Ли/эссе.txt": f"{GOATS} {FERRY}",
        "Орлова/эссе.doc": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600),
    }
    choose(page, "documents", {"9Б.zip": zipped(export, "cp866")})
    choose(page, "ignore", {"task.txt": GOATS})
    press(page, "Check")
    expect(page.locator("#check .summary")).to_have_text("3 essays checked. 2 have matched text.")
    expect(page.locator(".unread")).to_contain_text("Орлова/эссе.doc")
    expect(page.locator(".unread")).to_contain_text("docx")
    expect(ranking(page).first).to_contain_text(MARKUP)
    name, content = download(page, "link", "Save the report")
    assert name.endswith(".html") and "Иванов/эссе.txt" in content.decode()

    page.get_by_text("Keep these essays for next year").click()
    page.locator(".keep").get_by_label("Class or year").fill("1999")
    press(page, "Keep")
    expect(page.locator(".keep")).to_contain_text("New: 3")
    page.get_by_role("link", name="New check").click()
    expect(page.locator("#documents li")).to_have_count(0)
    choose(page, "documents", {"новое.txt": FERRY})
    page.get_by_role("checkbox", name="essays").check()
    press(page, "Check")
    expect(ranking(page)).to_contain_text("essays:1999/Ли/эссе.txt")


def test_a_folder_is_chosen_and_a_source_is_dropped(page, tmp_path):
    for name, text in {"ann/essay.txt": HARBOUR, "bob/essay.txt": GOATS}.items():
        (path := tmp_path / "class" / name).parent.mkdir(parents=True)
        path.write_text(text)
    (tmp_path / "book.txt").write_text(HARBOUR)
    with page.expect_file_chooser() as chooser:
        page.locator("#documents").get_by_text("Choose a folder").click()
    chooser.value.set_files(tmp_path / "class")
    expect(page.locator("#documents li")).to_have_count(2)
    drop(page, "sources", tmp_path / "book.txt")
    expect(page.locator("#sources li")).to_have_count(1)
    drop(page, "ignore", tmp_path / "class")
    expect(page.locator("#ignore li")).to_have_count(2)
    expect(page.locator("#ignore")).to_contain_text("class/ann/essay.txt")
    page.locator("#ignore").get_by_text("Remove all").click()
    press(page, "Check")
    expect(ranking(page).first).to_contain_text("class/ann/essay.txt")
    expect(ranking(page).first).to_contain_text("book.txt (100%)")


def test_a_check_outlasts_a_reload_and_a_closed_tab_and_can_be_cancelled(page, api):
    choose(page, "documents", {"class.zip": zipped(long_class())})
    press(page, "Check")
    expect(page.locator(".running [aria-current]")).to_be_visible()
    page.reload()
    expect(page.locator(".running")).to_be_visible()
    other = page.context.new_page()
    page.close()
    other.goto("/")
    expect(other.get_by_role("heading", name="class.zip")).to_be_visible()
    press(other, "Cancel")
    expect(other.locator("#documents")).to_be_visible()
    assert api.get("/jobs").json() == []


def test_bad_files_are_named_and_the_failed_check_can_be_deleted(page, api):
    press(page, "Check")
    expect(page.locator("#check .error")).to_have_text("Add the essays first.")
    choose(page, "documents", {"class.zip": b"PK\3\4 cut short", "empty.txt": " "})
    press(page, "Check")
    expect(page.locator(".job .error")).to_contain_text("at least one document that can be read")
    expect(page.locator(".unread li")).to_contain_text(["class.zip: is a damaged zip", "empty.txt: holds no"])
    press(page, "Delete")
    page.locator("dialog .danger").click()
    expect(page.locator("#documents")).to_be_visible()
    assert api.get("/jobs").json() == []


def test_two_texts_are_compared_by_keyboard_alone(page):
    expect(page.locator("#check")).to_be_visible()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#compare h1")).to_be_focused()
    for text in (f"The ticket costs 12 pounds {MARKUP}", "The ticket costs 15 pounds."):
        page.keyboard.press("Tab")
        page.keyboard.insert_text(text)
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".verdict")).to_have_text("They do not say the same thing")
    expect(page.locator(".marked").first).to_contain_text(MARKUP)
    expect(page.locator(".marked").last.locator(".conflict")).to_have_text("15")
    expect(page.locator(".reasons")).to_contain_text("Different numbers")
    page.get_by_label("Text 2").fill("Another text.")
    expect(page.locator(".verdict")).to_have_count(0)


def test_a_column_is_picked_a_group_unticked_and_the_table_downloaded(page):
    page.get_by_role("link", name="Find duplicates").click()
    choose(page, "table", {"photo.csv": b"\x89PNG\r\n\x1a\n" + bytes(100)})
    expect(page.locator("#duplicates .error")).to_contain_text("photo.csv")
    choose(page, "table", {"tickets.csv": TICKETS})
    page.get_by_label("Column with the texts").select_option(label="message")
    expect(page.locator("th.picked")).to_have_text("message")
    expect(page.locator(".sheet")).to_contain_text(MARKUP)
    press(page, "Find duplicates")
    expect(page.locator(".tally")).to_have_text("Rows removed: 2. Rows left: 2.")
    page.get_by_label("Group 2").uncheck()
    page.reload()
    expect(page.locator(".tally")).to_have_text("Rows removed: 1. Rows left: 3.")
    without_second = TICKETS.replace("2;Login;How do I reset my password\r\n", "")
    assert download(page, "button", "Download") == ("tickets (no duplicates).csv", without_second.encode())


def test_a_collection_is_searched_and_removed_from(page, api):
    entries = [{"id": "goats", "text": GOATS}, {"id": MARKUP, "text": FERRY, "columns": {"answer": MARKUP}}]
    api.post("/collections/faq/texts", json={"entries": entries})
    page.get_by_role("link", name="Collections").click()
    page.get_by_role("link", name="faq 2 texts").click()
    expect(page.locator(".kept li")).to_contain_text([GOATS, f"answer: {MARKUP}"])
    page.get_by_role("searchbox").fill("паром")
    expect(page.locator(".kept li")).to_have_count(1)
    page.get_by_label("Select all shown").check()
    press(page, "Remove (1)")
    page.locator("dialog .danger").click()
    expect(page.locator(".kept li")).to_contain_text([GOATS])
    assert [entry.id for entry in api.service.shelf["faq"]] == ["goats"]


def test_a_russian_phone_gets_russian_and_every_sample_fits(browser, api):
    def overflows():
        return page.evaluate("document.documentElement.scrollWidth > innerWidth")

    with visiting(browser, api.address, locale="ru-RU", viewport={"width": 340, "height": 700}) as page:
        press(page, "Попробовать на примере")
        expect(page.frame_locator("iframe").locator("h1")).to_have_text("Совпадения")
        expect(page.locator("#check .summary")).to_contain_text("С совпадениями")
        assert not overflows()
        page.get_by_role("link", name="Найти повторы").click()
        press(page, "Попробовать на примере")
        expect(page.locator("th.picked")).to_be_visible()
        assert not overflows()
        press(page, "Найти повторы")
        expect(page.locator(".group").first).to_be_visible()
        assert not overflows()
        page.get_by_role("link", name="Сравнение двух текстов").click()
        press(page, "Попробовать на примере")
        expect(page.locator(".reasons")).to_contain_text("Разные числа")
        assert not overflows()
        press(page, "English")
        expect(page.locator(".reasons")).to_contain_text("Different numbers")
        page.reload()
        expect(page.locator("#compare h1")).to_have_text("Compare two texts")


def test_the_command_serves_the_page_which_asks_once_for_the_token(browser, tmp_path):
    with launched(tmp_path) as address, visiting(browser, address) as page:
        page.get_by_label("Access token").fill("not-the-token")
        press(page, "Sign in")
        expect(page.locator("#sign-in .error")).to_contain_text("That is not the token")
        page.get_by_label("Access token").fill(TOKEN)
        press(page, "Sign in")
        expect(page.locator("#documents")).to_be_visible()
        page.reload()
        press(page, "Try a sample class")
        expect(ranking(page)).to_have_count(4)
