import hashlib
import os
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser import driver
from tests.browser.driver import centre, chart, choose, query, settle, visit
from tests.browser.test_access import WIDEST

# Stand-ins for the two signed networks: two pairs of friends that are each other's enemies.
FILES = {
    "GAMA.DAT": "DL\nN=4 NM=2\nFORMAT = FULLMATRIX DIAGONAL PRESENT\nLEVEL LABELS:\nGAMAPOS\n"
    "GAMANEG\nDATA:\n0 1 0 0\n1 0 0 0\n0 0 0 1\n0 0 1 0\n0 0 1 0\n0 0 0 1\n1 0 0 0\n0 1 0 0\n",
    "Stranke94.net": "*Vertices 4\n*Edges\n1 2 5\n3 4 5\n1 3 -2\n2 4 -2\n",
}
# The dashboard, fetching those from the test's own server.
LAUNCH = """
import dataclasses
from netmodels import datasets
from netmodels_app import cli

datasets.ADDRESS = {address!r}
for name, dataset in datasets.DATASETS.items():
    if old := dataset.download:
        new = dataclasses.replace(old, path=old.file.name, sha256={hashes!r}[old.file.name])
        datasets.DATASETS[name] = dataclasses.replace(dataset, download=new)
from netmodels_app.frames import supply
supply._on_a_free_core = supply._with_long_work  # a worker would look for the published files
cli.main(["--no-browser", "--port", "{port}"])
"""


@pytest.fixture
def mirror(chromium, tmp_path):
    """A dashboard's address, and the empty folder on loopback that its downloads come from."""
    folder = tmp_path / "served"
    folder.mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    hashes = {name: hashlib.sha256(text.encode()).hexdigest() for name, text in FILES.items()}
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as files:
        threading.Thread(target=files.serve_forever, daemon=True).start()
        port, address = driver.free_port(), f"http://127.0.0.1:{files.server_port}/"
        command = [sys.executable, "-c", LAUNCH.format(address=address, hashes=hashes, port=port)]
        base, settings = f"http://127.0.0.1:{port}", {"NETMODELS_DATA": str(tmp_path / "kept")}
        with driver.process(command, f"{base}/_stcore/health", env=os.environ | settings):
            yield base, folder
        files.shutdown()


def test_the_download_button_explains_a_failure_and_then_fetches_both(tab, mirror):
    base, folder = mirror
    visit(tab, f"{base}/choosing-k?view=table")
    button = tab.get_by_role("button", name="Download from 127.0.0.1")
    for content, cause in ((None, "could not be downloaded"), (b"other", "not the published file")):
        if content:
            (folder / "GAMA.DAT").write_bytes(content)
        button.click()
        expect(tab.get_by_text(cause)).to_be_visible(timeout=30_000)
        settle(tab)
        text = tab.locator("body").inner_text()
        assert "NETMODELS" not in text and str(folder.parent) not in text
    for name, content in FILES.items():
        (folder / name).write_bytes(content.encode())
    button.click()
    for title in ("Gahuku-Gama subtribes", "Slovene parties"):
        expect(tab.get_by_role("row", name=title)).to_contain_text("0.5000", timeout=60_000)
    expect(button).to_have_count(0)


def test_a_clicked_k_is_shown_and_does_not_follow_to_another_network(tab, base):
    visit(tab, f"{base}/choosing-k?network=karate")
    tab.mouse.click(*centre(chart(tab, "modularity").locator(".point").nth(2)), delay=50)
    expect(chart(tab, "partition")).to_contain_text("partition for k = 3", timeout=30_000)
    assert query(tab)["show"] == "3"
    choose(tab, "network", "College football")
    expect(chart(tab, "partition")).to_contain_text("partition for k = 11")


def test_an_experiment_fills_in_and_can_be_stopped(tab, base):
    visit(tab, f"{base}/choosing-k?view=experiment&runs=50")
    tab.get_by_role("button", name="Run").click()
    expect(tab.get_by_text("the seven published methods")).to_be_visible(timeout=60_000)
    tab.get_by_role("button", name="Stop").click()
    expect(tab.get_by_role("button", name="Continue")).to_be_visible(timeout=60_000)


def test_the_table_does_not_widen_a_phones_page(phone, base):
    visit(phone, f"{base}/choosing-k?view=table")
    assert phone.evaluate(WIDEST) <= 391
