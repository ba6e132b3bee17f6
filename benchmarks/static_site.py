"""Export the course, and time it from a file in Chromium: python -m benchmarks.static_site [SITE]

Given the folder of an earlier export, it times that one.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from netmodels_app.material import lessons
from tests.browser import driver

# From a change of address to the frame after the step's last chart is drawn.
PAINT = """async (name) => {
    const start = location.hash ? performance.now() : 0;
    location.hash = `lesson=${name}`;
    const drawn = () => document.querySelector(".nm-step")?.data.name === name
        && !document.querySelector("[data-drawing]");
    while (!drawn()) await new Promise(requestAnimationFrame);
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    return performance.now() - start;
}"""
# The slider moves on every frame of the screen, to and fro, by a tenth of its length.
DRAG = """async () => {
    const input = document.querySelector(".knobs:not([inert]) [type=range]");
    const row = document.querySelector(".nm-charts");
    if (!input || !row) return null;
    const [start, before] = [performance.now(), Number(row.dataset.draws)];
    for (let tick = 0; performance.now() < start + 1000; tick++) {
        input.value = Number(input.min) + (input.max - input.min) * Math.abs((tick % 20) / 10 - 1);
        input.dispatchEvent(new Event("input"));
        await new Promise(requestAnimationFrame);
    }
    return (1000 * (row.dataset.draws - before)) / (performance.now() - start);
}"""


def measure(folder):
    paints, rates, index = {}, {}, (folder / "index.html").resolve().as_uri()
    with driver.browser() as chromium:
        for slug, lesson in lessons.load().items():
            tab = driver.new_tab(chromium)
            tab.on("pageerror", lambda error: print("In the browser:", error))
            tab.goto(index)  # the first step's time includes loading the site
            for step in lesson.steps:
                name = f"{slug}.{step.name}"
                paints[name] = tab.evaluate(PAINT, name)
                for label in ("Show the answer", "Show what happens"):
                    if (button := tab.get_by_role("button", name=label)).count():
                        button.click()
                tab.wait_for_function("!document.querySelector('[data-drawing]')")
                if rate := tab.evaluate(DRAG):
                    rates[name] = rate
            tab.context.close()
    slowest, least = max(paints, key=paints.get), min(rates, key=rates.get)
    print(f"Painting {len(paints)} steps: median {np.median([*paints.values()]):.0f} ms, ", end="")
    print(f"at most {paints[slowest]:.0f} ms ({slowest})")
    print(
        f"Dragging {len(rates)} sliders: median {np.median([*rates.values()]):.0f} frames ", end=""
    )
    print(f"a second, {sum(rate >= 30 for rate in rates.values())} at 30 or more, ", end="")
    print(f"at least {rates[least]:.0f} ({least})")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if not sys.argv[1:]:
            start = time.perf_counter()
            subprocess.run(
                [sys.executable, "-m", "netmodels_app.cli", "export", scratch], check=True
            )
            print(f"Exporting took {time.perf_counter() - start:.0f} s")
        measure(Path(*sys.argv[1:] or [scratch]))
