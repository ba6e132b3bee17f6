"""How the charts follow a hand, in Chromium: python -m benchmarks.paint [PAGE ...]"""

import contextlib
import statistics
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlencode

import numpy as np

from netmodels_app.sitemap import FOLDERS
from tests.browser import driver

MOVES = 9
VALUES_A_SECOND = 60  # as many as the screen could show
FEWEST_VALUES = 9
FEWEST_GAPS = 40  # between redraws, over as many drags as that takes
MOST_DRAGS = 15
DRAG_STEPS = 60  # a drag passes up to this many values, none of which has been computed before
# The clock stops at the first frame after the last change inside any chart.
STOPWATCH = """(start) => {
    window.watch = {};
    addEventListener(start, () => (watch = { start: performance.now() }), true);
    const inChart = ({ target }) => (target.parentElement ?? target).closest?.(".js-plotly-plot");
    const painted = () => setTimeout(() => (watch.end = performance.now()));
    const changed = (changes) => changes.some(inChart) && requestAnimationFrame(painted);
    window.stopwatch = new MutationObserver(changed);
    stopwatch.observe(document.body, { subtree: true, childList: true, attributes: true });
}"""
COUNTERS = """() => {
    const counts = (window.counts = { redraws: [], frames: 0, lag: 0 });
    const row = document.querySelector(".nm-charts");
    // On some pages the point is that the picture stays, and only the words beside it change.
    const figures = () => [...row.children].map((chart) => chart.dataset.figure);
    const drawn = () => figures() + row.closest(".nm-slot, main").textContent;
    let [last, pointer] = [drawn(), null];
    addEventListener("pointermove", (event) => (pointer = event), true);
    window.watcher?.disconnect();
    window.stopwatch?.disconnect();
    const note = () => last !== (last = drawn()) && counts.redraws.push(performance.now());
    window.watcher = new MutationObserver(note);
    watcher.observe(document.body, { subtree: true, attributeFilter: ["data-draws"] });
    (function frame() {
        counts.frames += 1;
        const box = document.querySelector(".nm-node:active")?.getBoundingClientRect();
        const [x, y] = box ? [box.x + box.width / 2, box.y + box.height / 2] : [];
        counts.lag = Math.max(counts.lag, Math.hypot(x - pointer?.x, y - pointer?.y) || 0);
        if (window.counts === counts) requestAnimationFrame(frame);
    })();
}"""


@contextlib.contextmanager
def baseline(name, *flags):
    port, folder = driver.free_port(), Path(__file__).parent / "baselines"
    command = [sys.executable, "-m", "streamlit", "run", f"{name}.py", f"--server.port={port}"]
    command += ["--server.address=127.0.0.1", "--server.headless=true", *flags]
    base = f"http://127.0.0.1:{port}"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with driver.process([*command, "--browser.gatherUsageStats=false"], base, cwd=folder, **quiet):
        yield base


def _centre(label):
    """The thumb is just below the label that shows its value."""
    box = label.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] + 8


def streamlit_milliseconds(chromium, address):
    """From the release of Streamlit's own slider to painted charts: the median over new values."""
    tab, times = driver.new_tab(chromium), []
    tab.goto(address)
    tab.locator(".js-plotly-plot").first.wait_for()
    tab.evaluate(STOPWATCH, "pointerup")
    thumb = tab.locator(".st-key-density").get_by_test_id("stSliderThumbValue")
    for _ in range(MOVES):
        x, y = _centre(thumb)
        tab.mouse.move(x, y)
        tab.mouse.down()
        tab.mouse.move(x - 12, y, steps=2)
        tab.wait_for_timeout(100)
        tab.mouse.up()
        tab.wait_for_function("watch.end", polling=250)
        tab.wait_for_timeout(600)
        times.append(tab.evaluate("watch.end - watch.start"))
    tab.context.close()
    return statistics.median(times[1:])


def track(slider, count):
    """Places on the screen for this many of a slider's values, from its own towards its middle."""
    low, high, step = (float(slider.get_attribute(name)) for name in ("min", "max", "step"))
    box, value, thumb = slider.bounding_box(), float(slider.input_value()), 16
    step = max(step, (high - low) / 200) * (1 if value < (low + high) / 2 else -1)
    values = np.clip(value + step * np.arange(count + 1), low, high)
    xs = box["x"] + thumb / 2 + (box["width"] - thumb) * (values - low) / (high - low)
    return [(x, box["y"] + box["height"] / 2) for x in xs.tolist()]


def milliseconds(tab, slider):
    """From a new value of our slider to painted charts: the median."""
    tab.evaluate(STOPWATCH, "input")
    times, way = [], "ArrowRight" if track(slider, 1)[1] > track(slider, 1)[0] else "ArrowLeft"
    for _ in range(MOVES):
        slider.press(way)
        driver.settle(tab)
        times.append(tab.evaluate("watch.end - watch.start"))
    return np.nanmedian(np.array(times[1:], dtype=float))


def during_a_drag(tab, start, end, seconds=2):
    """Drag steadily, and give the ms between redraws, the frames a second and the node's lag."""
    tab.mouse.move(*start)
    tab.mouse.down()
    tab.evaluate(COUNTERS)
    began = time.perf_counter()
    while (share := (time.perf_counter() - began) / seconds) < 1:
        tab.mouse.move(*(np.array(start) + share * np.subtract(end, start)))
        time.sleep(1 / 120)  # as a mouse does, and so that the driver leaves the cores free
    tab.mouse.move(*end)
    frames = tab.evaluate("counts.frames")
    tab.wait_for_timeout(600)  # for the charts to catch up
    counts = tab.evaluate("counts")
    tab.mouse.up()
    driver.settle(tab)
    return np.diff(counts["redraws"]).tolist(), frames / seconds, counts["lag"]


def held_milliseconds(tab, key):
    """The mean time from one redraw to the next, while new values come faster than that."""
    slider = driver.control(tab, key).get_by_role("slider")
    start = slider.input_value()
    places = list(dict.fromkeys(track(slider, DRAG_STEPS)))
    gaps = []
    for seed in range(1, MOST_DRAGS + 1):
        driver.go(tab, "?" + urlencode(driver.query(tab) | {key: start, "seed": seed}))
        gaps += during_a_drag(tab, places[0], places[-1], len(places) / VALUES_A_SECOND)[0]
        if len(gaps) >= FEWEST_GAPS:
            break
    return np.mean(gaps)


def measure_page(chromium, address, floor_address):
    """Time the page's first slider that leaves its size alone and has enough values, or else n."""
    tab = driver.new_tab(chromium)
    driver.visit(tab, address)
    sliders = tab.get_by_role("slider").filter(visible=True).all()
    usable = {
        slider.evaluate("(input) => input.parentElement.dataset.key"): slider
        for slider in sliders
        if len(set(track(slider, DRAG_STEPS))) > FEWEST_VALUES
    }
    ratios = []
    if usable:
        key = min(usable, key=lambda key: key == "n")
        floor = streamlit_milliseconds(chromium, floor_address)  # anew, as a machine's speed drifts
        held = held_milliseconds(tab, key)
        driver.visit(tab, address)
        released = milliseconds(tab, usable[key])
        ratios.append(held / floor)
        page = address.rpartition("/")[2]
        figures = f"{floor:.0f} | {1000 / held:.0f} | {held / floor:.2f} | {released / floor:.1f}"
        print(f"| /{page} | {key} | {figures} |", flush=True)
    tab.context.close()
    return ratios


def measure_node(chromium, base):
    tab = driver.new_tab(chromium)
    driver.visit(tab, base)
    start = driver.centre(tab.locator(".drag .nm-node").last)
    middle = np.array(driver.centre(tab.locator(".nm-canvas.drag")))
    during_a_drag(tab, start, 2 * middle - start)
    gaps, frames, lag = during_a_drag(tab, 2 * middle - start, start)
    redraws = 1000 / np.mean(gaps)
    print(f"A dragged node: {frames:.0f} frames and {redraws:.1f} redraws a second; ", end="")
    print(f"at most {lag:.1f} pixels from the pointer in any frame")
    tab.context.close()


def first_paint(chromium):
    tab, start = driver.new_tab(chromium), time.perf_counter()
    with driver.server(stdout=subprocess.DEVNULL) as base:
        tab.goto(base)
        tab.locator(".nm-charts[data-draws]").first.wait_for()
        return time.perf_counter() - start


def main(paths):
    with driver.browser() as chromium:
        print(f"Command to the home page's painted charts: {first_paint(chromium):.2f} s")
        with baseline("plain") as address:
            plain = streamlit_milliseconds(chromium, address)
        with (
            baseline("floor", "--runner.postScriptGC=false") as floor,
            driver.server(stdout=subprocess.DEVNULL) as base,
        ):
            tab = driver.new_tab(chromium)
            driver.visit(tab, f"{base}/sbm?n=1000")
            ours = milliseconds(tab, driver.control(tab, "density").get_by_role("slider"))
            tab.context.close()
            print(
                f"n = 1,000: plain {plain:.0f} ms, /sbm {ours:.0f} ms, {plain / ours:.1f}× faster"
            )
            measure_node(chromium, base)
            print("| Page | Slider | Floor, ms | Redraws a second | Held ÷ floor | Released |")
            print("|---|---|---|---|---|---|")
            held = []
            for path in paths:
                held += measure_page(chromium, f"{base}/{path}", floor)
            print(f"\nHeld ÷ floor: median {np.median(held):.2f}, worst {max(held):.2f}")


if __name__ == "__main__":
    main(sys.argv[1:] or FOLDERS)
