"""Using the page in Chromium."""

from contextlib import contextmanager

from playwright.sync_api import expect
from pypdfium2 import PdfDocument

MARKUP = "<img src=x onerror=alert(1)>"
_PATIENCE = 180_000  # Milliseconds. A worker has a low priority, and the machine may be busy.
expect.set_options(timeout=_PATIENCE)


@contextmanager
def visiting(browser, address, **settings):
    """Fails on a script's error, on an alert, and on a request to any other site."""
    with browser.new_context(base_url=address, **{"locale": "en-GB"} | settings) as context:
        context.set_default_timeout(_PATIENCE)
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


def choose(page, place, files):
    contents = {name: one.encode() if isinstance(one, str) else one for name, one in files.items()}
    with page.expect_file_chooser() as chooser:
        page.locator(f"{place} .drop button").first.click()
    chooser.value.set_files(
        [{"name": name, "mimeType": "text/plain", "buffer": one} for name, one in contents.items()]
    )


def drop(page, place, path):
    """As from a file manager, which only the browser's own protocol can imitate."""
    zone = page.locator(f"{place} .drop")
    zone.scroll_into_view_if_needed()
    box, session = zone.bounding_box(), page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        event = {"type": kind, "x": box["x"] + 20, "y": box["y"] + 20, "data": data}
        session.send("Input.dispatchDragEvent", event)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def enter(page, name):
    """By keyboard alone: Tab as far as the control with this text, then Enter."""
    expect(page.get_by_text(name, exact=True).locator("visible=true").first).to_be_visible()
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.textContent") == name:
            return page.keyboard.press("Enter")
    raise AssertionError(f"Tab does not reach {name}")


def answer(page, name):
    page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()


def download(page, name):
    with page.expect_download() as saved:
        press(page, name)
    return saved.value.suggested_filename, saved.value.path().read_bytes()


def printed(page):
    """The text of each sheet."""
    return [sheet.get_textpage().get_text_range() for sheet in PdfDocument(page.pdf())]
