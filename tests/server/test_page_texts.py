"""The page's screens for tables, in Chromium."""

import re

from playwright.sync_api import expect

from tests.server.browsing import MARKUP, answer, choose, download, enter, follow, press, visiting
from tests.server.servers import FERRY, GOATS

TICKETS = (
    "id;subject;message\r\n"
    'T1;Login to the site;"How do I\nreset my password?"\r\n'
    "T2;Login to the site;How do I reset my password\r\n"
    f"T3;{MARKUP};Where can I find my order?\r\n"
    "T4;A late parcel;where can I find my order?\r\n"
)


def test_a_column_stays_picked_a_group_is_unticked_and_the_table_downloaded(page):
    follow(page, "Duplicates")
    choose(page, "#duplicates", {"photo.csv": b"\x89PNG\r\n\x1a\n" + bytes(100)})
    expect(page.locator("#duplicates .error")).to_contain_text("photo.csv")
    choose(page, "#duplicates", {"tickets.csv": TICKETS.encode("utf-8-sig")})
    page.get_by_label("Column with the texts").select_option(label="message")
    page.locator("#duplicates summary").click()
    for name, value in (("header", "true"), ("encoding", "utf-8")):
        with page.expect_response("**/preview"):
            page.locator(f"#duplicates [name={name}]").select_option(value)
    expect(page.locator(".sheet")).to_contain_text(MARKUP)
    enter(page, "Find duplicates")
    expect(page.locator(".read")).to_have_text("Rows read: 4. Texts from: message.")
    expect(page.locator(".group small")).to_contain_text(["row 2, id T1", "row 3, id T2"])
    page.get_by_label("Group 2").uncheck()
    page.reload()
    expect(page.locator(".tally")).to_have_text("Rows removed: 1. Rows left: 3.")
    left = re.sub("T2;.*\n", "", TICKETS).encode("utf-8-sig")
    assert download(page, "Download the table") == ("tickets (no duplicates).csv", left)


def test_a_table_of_pairs_comes_back_with_verdicts(page):
    follow(page, "Pairs")
    choose(page, "#pairs", {"p.csv": f"id,old,new\n1,{GOATS},{GOATS}\n2,{GOATS},{MARKUP}\n"})
    expect(page.locator("th.picked")).to_have_text(["old", "new"])
    enter(page, "Judge the pairs")
    expect(page.locator("#pairs .summary")).to_have_text("Same meaning: 1. Different: 1.")
    page.get_by_label("Show").select_option(label="Different meaning")
    expect(page.locator(".pairs tbody tr")).to_contain_text([MARKUP])
    name, content = download(page, "Download the table")
    assert (name, content.splitlines()[0]) == ("p (verdicts).csv", b"id,old,new,prediction,probability")


def test_a_table_is_sorted_into_topics(page):
    follow(page, "Topics")
    texts = ["Reset my password", "Where is my parcel?", "I forgot my password", "My parcel is late", MARKUP]
    choose(page, "#topics", {"t.csv": "\n".join(["text", *texts])})
    enter(page, "Find topics")
    expect(page.locator("#topics .summary")).to_have_text("2 topics found.")
    page.get_by_text("In no topic").click()
    expect(page.locator(".topic li")).to_have_text([f"{MARKUP}row 6"])
    name, content = download(page, "Download the table")
    assert (name, content.splitlines()[0]) == ("t (topics).csv", b"text,topic,topic_text")


def test_an_faq_is_made_from_a_table_asked_and_corrected(page, api):
    follow(page, "FAQ")
    table = f"question,reply\nHow do I reset my password?,Press Forgot {MARKUP}\nWhere is my order?,See it.\n"
    choose(page, "#faq", {"Help (2).csv": table})
    page.get_by_label("Column with the questions").select_option(label="question")
    expect(page.get_by_label("Column with the answers")).to_have_value("2")
    enter(page, "Add to the FAQ")
    expect(page.locator(".added")).to_contain_text("Kept in “Help 2”. New: 2")
    page.keyboard.insert_text("How can I reset my password?")
    page.keyboard.press("Enter")
    expect(page.locator("span.answer").first).to_have_text(f"Press Forgot {MARKUP}")
    enter(page, "This one is right")
    enter(page, "Corrections: 1")
    expect(page.locator(".corrections li")).to_contain_text("means: How do I reset my password?")
    press(page, "Remove How can I reset my password?")
    expect(page.locator(".corrections")).to_be_empty()
    assert api.get("/collections/Help 2/corrections").json() == []


def test_ticks_outlast_a_search_and_what_is_removed_is_named(page, api):
    entries = [{"text": GOATS}, {"id": MARKUP, "text": FERRY}, {"id": "left", "text": "Ёлка стоит в зале."}]
    api.post("/collections/faq/texts", json={"entries": entries})
    follow(page, "Collections")
    page.get_by_role("link", name="faq 3 texts").click()
    expect(page.locator(".kept li")).to_have_count(3)
    for words, text in (("паром", FERRY), ("goats", GOATS)):
        page.get_by_role("searchbox").fill(words)
        expect(page.locator(".kept")).to_have_text(re.compile(f"^{text}[^ЁС]*$"))
        page.get_by_label("Select all shown").check()
    page.get_by_role("searchbox").fill("елка")
    expect(page.locator(".kept li")).to_contain_text(["Ёлка"])
    enter(page, "Remove (2)")
    expect(page.locator("dialog li")).to_have_text([FERRY, GOATS])
    answer(page, "Remove")
    expect(page.get_by_role("searchbox")).to_be_focused()
    expect(page.locator(".good")).to_be_visible()
    assert [entry.id for entry in api.service.shelf["faq"]] == ["left"]


def test_a_russian_phone_gets_russian_and_every_sample_fits(browser, api):
    def shows(selector):
        expect(page.locator(selector).first).to_be_visible()
        assert not page.evaluate("document.documentElement.scrollWidth > innerWidth")
        assert not re.search("[a-z]{2,} [a-z]{2,}", page.locator("main").inner_text())

    with visiting(browser, api.address, locale="ru-RU", viewport={"width": 340, "height": 700}) as page:
        press(page, "Попробовать на примере")
        expect(page.frame_locator("iframe").locator("html")).to_have_attribute("lang", "ru")
        follow(page, "Разбор")
        shows(".writers a")
        page.locator(".writers a").first.click()
        shows(".passage")
        for screen, action, result in (
            ("Пары", "Оценить пары", ".pairs"),
            ("Повторы", "Найти повторы", ".group"),
            ("Темы", "Найти темы", ".topic"),
            ("Ответы", "Добавить в базу ответов", ".asking"),
        ):
            follow(page, screen)
            press(page, "Попробовать на примере")
            shows("section:not([hidden]) th.picked")
            press(page, action)
            shows(result)
        follow(page, "Два текста")
        press(page, "Попробовать на примере")
        shows(".reasons")
        press(page, "English")
        expect(page.locator(".reasons")).to_contain_text("Different numbers")
        page.reload()
        expect(page.locator("#compare h1")).to_have_text("Compare two texts")
