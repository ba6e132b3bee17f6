"""The HTML that every page starts from."""

import pytest

from netmodels_app.dashboard.components import WEB_FOLDER

SHEET = f'href="{WEB_FOLDER}/controls.css"'


@pytest.mark.parametrize("path", ["", "sbm?n=20", "index.html", "misspelt"])
def test_every_page_comes_with_our_styles(tab, base, path):
    assert SHEET in tab.request.get(f"{base}/{path}").text()


@pytest.mark.parametrize("path", ["favicon.png", "_stcore/health", f"{WEB_FOLDER}/index.js"])
def test_other_addresses_are_left_alone(tab, base, path):
    reply = tab.request.get(f"{base}/{path}")
    assert reply.ok and SHEET.encode() not in reply.body()


@pytest.mark.parametrize("feature", ["Iterator.prototype.toArray", "window.DecompressionStream"])
def test_a_browser_that_is_too_old_gets_one_sentence(tab, base, feature):
    tab.add_init_script(f"delete {feature}")
    tab.goto(f"{base}/sbm", wait_until="commit")  # the check stops the page from loading
    tab.wait_for_function("document.readyState === 'complete'")
    assert tab.locator("body").inner_text() == (
        "This browser is too old for netmodels: please update to "
        "Safari or iOS 18.4, Chrome 122 or Firefox 131, or later."
    )
