import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.server.browsing import visiting
from tests.server.servers import serving


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One for all the tests, since each new one starts worker processes."""
    folder = tmp_path_factory.mktemp("served")
    with serving(folder / "data", [folder / "essays", folder / "faq"]) as client:
        yield client


@pytest.fixture
def api(server):
    """The server, with no jobs and with empty collections."""
    for job in server.get("/jobs").json():
        server.delete(f"/jobs/{job['id']}")
    for name, collection in list(server.service.shelf.items()):
        if server.service.shelf.was_made_here(name):
            server.service.shelf.delete(name)
        elif ids := [entry.id for entry in collection]:
            collection.remove(ids)
    return server


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        assert not os.environ.get("CI")
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, api):
    with visiting(browser, api.address) as page:
        yield page
