"""A real server and a real browser, on loopback. Run it as a script to take screenshots."""

import argparse
import contextlib
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import numpy as np
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
LOOKS = {"light": {}, "dark": {"dark": True}, "phone": {"width": 390, "height": 844, "touch": True}}
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--enable-unsafe-swiftshader",
]
SETTLED = """() => document.documentElement.dataset.answered === location.search
    && document.querySelector('[data-testid="stApp"]').dataset.testScriptState === "notRunning"
    && !document.querySelector("[data-loading]")
    && !document.querySelector('[data-testid="stSkeleton"]')
    && [...document.querySelectorAll(".nm-charts")].every(
        (row) => row.dataset.draws && !("drawing" in row.dataset))"""
GO = """(address) => {
    history.pushState({}, "", address);
    dispatchEvent(new PopStateEvent("popstate"));
}"""
_NEXT_FRAME = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
_QUICK_VISITS = [
    "--renderer-process-limit=1",  # with the next, each tab finds the last one's compiled scripts
    "--disable-site-isolation-trials",
    "--js-flags=--no-turbofan",  # a test is over before optimising pays
]
_PATIENCE = 60_000  # ms


def chromium_path():
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def process(command, ready_at, **options):
    """Run a server until the block ends, and wait for it to answer first."""
    with subprocess.Popen(command, **options) as child:
        try:
            for _ in range(3000):
                assert child.poll() is None, "the server stopped"
                with contextlib.suppress(OSError), urllib.request.urlopen(ready_at, timeout=5):
                    break
                time.sleep(0.02)
            yield child
        finally:
            child.terminate()


@contextlib.contextmanager
def server(*arguments, port=None, **options):
    """Start `netmodels` on a free port and give its address."""
    port = port or free_port()
    command = [sys.executable, "-m", "netmodels_app.cli", "--no-browser", "--port", str(port)]
    base = f"http://127.0.0.1:{port}"
    with process([*command, *arguments], f"{base}/_stcore/health", **options):
        yield base


@contextlib.contextmanager
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=chromium_path(), args=CHROMIUM_FLAGS)
        yield chromium
        chromium.close()


def _screen(dark=False, width=1366, height=768, touch=False):
    return {
        "viewport": {"width": width, "height": height},
        "color_scheme": "dark" if dark else "light",
        "has_touch": touch,
    }


def new_tab(chromium, **look):
    """A first visitor's tab, with nothing in its cache."""
    context = chromium.new_context(**_screen(**look))
    context.set_default_timeout(_PATIENCE)
    return context.new_page()


@contextlib.contextmanager
def profile(chromium, folder, **look):
    """A Chromium whose tabs share a cache of compiled scripts, which makes a visit much quicker."""
    context = chromium.browser_type.launch_persistent_context(
        folder,
        executable_path=shutil.which("chromium-headless-shell") or chromium_path(),  # it is lighter
        args=[*CHROMIUM_FLAGS, *_QUICK_VISITS],
        **_screen(**look),
    )
    context.set_default_timeout(_PATIENCE)
    yield context
    context.close()


def settle(tab):
    """Wait until the server has replied to the address as it is, and the charts are drawn."""
    for _ in range(2):  # a reply can change the layout, and the charts then redraw
        tab.evaluate(_NEXT_FRAME)
        tab.wait_for_function(SETTLED)


def visit(tab, address):
    tab.goto(address)
    settle(tab)


def go(tab, address):
    """Turn to another address as a link in the app does, which is quicker than a new visit."""
    tab.evaluate(GO, address)
    settle(tab)


def open_python(tab):
    """Open the view's Python, and wait until its downloads stand still."""
    tab.get_by_text("The Python for this view").click()
    tab.get_by_role("button", name="Notebook").wait_for()
    settle(tab)


def control(tab, key):
    """The control that has this key in the address."""
    return tab.locator(f'.nm-controls [data-key="{key}"]')


def chart(tab, name):
    return tab.locator(f'.nm-chart[data-name="{name}"]')


def query(tab):
    return dict(parse_qsl(urlsplit(tab.url).query, keep_blank_values=True))


def nudge(tab, key, presses=("ArrowRight",)):
    """Move the slider with this key from the keyboard."""
    for press in presses:
        control(tab, key).get_by_role("slider").press(press)
    settle(tab)


def choose(tab, key, label):
    """Pick from the menu, or the row of buttons, with this key."""
    if (menu := control(tab, key).get_by_role("combobox")).count():
        menu.select_option(menu.locator("option", has_text=label).first.get_attribute("value"))
    else:
        control(tab, key).get_by_role("radio", name=label).click()
    settle(tab)


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(tab, start, end, touch=False, steps=6):
    """Drag from one place on the screen to another, with the mouse or a finger."""
    if touch:
        screen = tab.context.new_cdp_session(tab)
        for step, (x, y) in enumerate(np.linspace(start, end, steps + 1).tolist()):
            event = {
                "type": "touchMove" if step else "touchStart",
                "touchPoints": [{"x": x, "y": y}],
            }
            screen.send("Input.dispatchTouchEvent", event)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    else:
        tab.mouse.move(*start)
        tab.mouse.down()
        tab.mouse.move(*end, steps=steps)
        tab.mouse.up()
    settle(tab)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Save FOLDER/light-0.png, … for these addresses.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("addresses", nargs="+", help="such as 'sbm?preset=bipartite'")
    parser.add_argument("--looks", nargs="+", choices=LOOKS, default=["light"])
    parser.add_argument("--wait", type=float, default=0, help="seconds more, for a sweep")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with server() as base, browser() as chromium:
        for look in arguments.looks:
            tab = new_tab(chromium, **LOOKS[look])
            tab.on("pageerror", lambda error: print("In the browser:", error))
            for number, address in enumerate(arguments.addresses):
                visit(tab, f"{base}/{address}")
                tab.wait_for_timeout(1000 * arguments.wait)
                tab.screenshot(path=arguments.folder / f"{look}-{number}.png")
            tab.context.close()
