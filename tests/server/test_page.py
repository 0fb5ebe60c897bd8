"""The page's check of essays, and its frame, in Chromium."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.server.browsing import (
    MARKUP,
    answer,
    choose,
    download,
    drop,
    enter,
    follow,
    press,
    printed,
    visiting,
)
from tests.server.servers import FERRY, GOATS, HARBOUR, TOKEN, launched, long_class, zipped


def report(page):
    return page.frame_locator("iframe").locator("body")


def test_a_teacher_checks_a_zip_saves_and_prints_the_report_and_keeps_the_essays_for_next_year(page):
    export = {
        "Иванов/эссе.txt": f"{GOATS} {HARBOUR}",
        f"{MARKUP}/эссе.txt": HARBOUR,
        "Ли/эссе.txt": f"{GOATS} {FERRY}",
        "Орлова/эссе.doc": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600),
    }
    choose(page, "#documents", {"9Б.zip": zipped(export, "cp866")})
    choose(page, "#ignore", {"task.txt": GOATS})
    page.get_by_label("Name of the check").fill("9Б: autumn")
    press(page, "Check")
    expect(page.locator("#check .summary")).to_have_text("3 writers checked. 2 have matched text.")
    expect(page.locator(".dates")).to_contain_text("kept until")
    expect(page.locator(".unread")).to_contain_text("Орлова/эссе.doc")
    expect(report(page)).to_contain_text(MARKUP)
    name, content = download(page, "Save the report")
    assert name == "9Б autumn.html" and "Иванов" in content.decode()
    sheets = printed(page)
    assert len(sheets) > 1 and "admiralty" in sheets[-1] and "Save the report" not in "".join(sheets)

    page.get_by_text("Keep these essays for next year").click()
    page.locator(".keep").get_by_label("Class or year").fill("1999")
    press(page, "Keep")
    expect(page.locator(".keep")).to_contain_text("New: 3")
    follow(page, "New check")
    expect(page.locator("#documents li")).to_have_count(0)
    choose(page, "#documents", {"новое.txt": HARBOUR})
    page.get_by_role("checkbox", name="essays").check()
    press(page, "Check")
    expect(report(page)).to_contain_text("Иванов (1999)")

    follow(page, "Collections")
    page.get_by_role("searchbox").fill("паром")
    press(page, "Open 1999/Ли/эссе.txt")
    expect(page.get_by_role("dialog")).to_contain_text(FERRY)


def test_a_teacher_reviews_a_check(page, api):
    job = api.scan(documents={"ann.txt": f"{GOATS} {HARBOUR}", "bob.txt": HARBOUR, "cat.txt": FERRY})
    page.goto(f"/#check/{job['id']}")
    enter(page, "Review")
    enter(page, "bob")
    expect(page.locator(".found .share")).to_have_text("100%")
    enter(page, "Set aside this passage")
    page.keyboard.insert_text(f"Dictated {MARKUP}")
    page.keyboard.press("Enter")
    expect(page.locator(".found .share")).to_have_text("0%")
    expect(page.locator(".changes")).to_contain_text(f"Dictated {MARKUP}")
    expect(page.locator("main :focus")).to_have_count(1)
    assert "Dictated" in download(page, "Save the evidence")[1].decode()
    expect(report(page)).to_contain_text("Dictated")
    assert "Dictated" in printed(page)[0]
    enter(page, "Undo")
    expect(page.locator(".found .share")).to_have_text("100%")

    follow(page, "All writers")
    press(page, "Two files are one writer’s")
    page.get_by_role("dialog").get_by_role("combobox").first.select_option("ann.txt")
    page.get_by_label("Is by the same writer as").select_option("bob.txt")
    answer(page, "Join")
    expect(page.locator("#check .summary")).to_have_text("2 writers checked. No matched text was found.")
    with page.expect_file_chooser() as chooser:
        press(page, "Add a late essay")
    chooser.value.set_files({"name": "dan.txt", "mimeType": "text/plain", "buffer": HARBOUR.encode()})
    expect(page.locator("#check .summary")).to_have_text("3 writers checked. 2 have matched text.")
    press(page, "Rename")
    page.get_by_label("Name, which saved files carry").fill("Harbours")
    answer(page, "Rename")
    expect(page.get_by_role("heading", level=1)).to_have_text("Harbours")
    assert download(page, "Download the table")[0] == "Harbours.xlsx"


def test_essays_get_a_new_collection_when_every_other_holds_texts(page, api):
    for name in api.service.shelf:
        api.post(f"/collections/{name}/texts", json={"entries": [{"text": GOATS}]})
    page.goto(f"/#check/{api.scan(documents={'ann.txt': GOATS, 'bob.txt': FERRY})['id']}")
    enter(page, "Keep these essays for next year")
    page.get_by_label("Name of a new collection").fill("History")
    enter(page, "Keep")
    expect(page.locator(".keep")).to_contain_text("Kept in “History”. New: 2")


def test_a_folder_is_chosen_and_a_source_is_dropped(page, tmp_path):
    for name, text in {"ann/essay.txt": HARBOUR, "bob/essay.txt": GOATS}.items():
        (path := tmp_path / "class" / name).parent.mkdir(parents=True)
        path.write_text(text)
    (tmp_path / "book.txt").write_text(HARBOUR)
    with page.expect_file_chooser() as chooser:
        page.locator("#documents").get_by_text("Choose a folder").click()
    chooser.value.set_files(tmp_path / "class")
    expect(page.locator("#documents li")).to_have_count(2)
    drop(page, "#sources", tmp_path / "book.txt")
    expect(page.locator("#sources li")).to_have_count(1)
    drop(page, "#ignore", tmp_path / "class")
    expect(page.locator("#ignore")).to_contain_text("class/ann/essay.txt")
    page.locator("#ignore").get_by_text("Remove all").click()
    press(page, "Check")
    follow(page, "Review")
    expect(page.locator(".writers tbody tr").first).to_contain_text("book.txt (100%)")


def test_a_check_outlasts_a_closed_tab_and_can_be_cancelled_and_the_list_follows_one(page, api):
    choose(page, "#documents", {"class.zip": zipped(long_class())})
    press(page, "Check")
    expect(page.locator(".running")).to_be_visible()
    api.send_files("/scans", documents={"a.txt": GOATS, "b.txt": FERRY})
    other = page.context.new_page()
    page.close()
    other.goto("/")
    expect(other.get_by_role("heading", name="class.zip")).to_be_visible()
    press(other, "Cancel")
    expect(other.locator(".recent li")).to_contain_text(["Done"])
    press(other, "Delete “a.txt, b.txt”")
    answer(other, "Delete")
    expect(other.get_by_role("heading", name="Check essays")).to_be_focused()
    assert api.get("/jobs").json() == []


def test_bad_files_are_named_and_the_failed_check_can_be_deleted(page, api):
    press(page, "Check")
    expect(page.locator("#check .error")).to_have_text("Add the essays first.")
    choose(page, "#documents", {"class.zip": b"PK\3\4 cut short", "empty.txt": " "})
    press(page, "Check")
    expect(page.locator(".job .error")).to_contain_text("at least one document that can be read")
    expect(page.locator(".unread li")).to_contain_text(["class.zip: is a damaged zip", "empty.txt: holds no"])
    press(page, "Delete")
    answer(page, "Delete")
    expect(page.locator("#documents")).to_be_visible()
    assert api.get("/jobs").json() == []


def test_the_command_asks_once_for_the_token_and_tells_the_truth_after_a_kill(browser, tmp_path):
    with launched(tmp_path) as (address, process), visiting(browser, address) as page:
        page.get_by_label("Access token").fill("not-the-token")
        press(page, "Sign in")
        expect(page.locator("#sign-in .error")).to_contain_text("That is not the token")
        page.get_by_label("Access token").fill(TOKEN)
        press(page, "Sign in")
        expect(page.get_by_role("heading", name="Check essays")).to_be_focused()
        press(page, "Try a sample class")
        expect(report(page)).to_contain_text("essay-4")
        other = page.context.new_page()
        other.goto("/")
        choose(other, "#documents", {"class.zip": zipped(long_class())})
        press(other, "Check")
        expect(other.locator(".running")).to_be_visible()

        process.kill()
        expect(other.locator(".running")).to_contain_text("The server does not answer")
        press(page, "Save the report")
        expect(page.locator(".job .error")).to_contain_text("The server does not answer")
        with launched(tmp_path, urlsplit(address).port):
            expect(other.locator(".job .error")).to_contain_text("stopped before this work was finished")
            assert b"essay-4" in download(page, "Save the report")[1]
            assert len(list(tmp_path.glob("data/uploads-*"))) == 1
            press(page, "Sign out")
            expect(page.get_by_label("Access token")).to_be_focused()
