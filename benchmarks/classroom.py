"""A class of simulated browsers on loopback: python -m benchmarks.classroom [--lecture FILE]

By default each has its own seed, so that no result is cached for it, and drags one of its page's
sliders for a second every 3–5 s. A reply is timed from the release, or the click, to the run's
last message.
"""

import argparse
import asyncio
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import numpy as np

from benchmarks.crowd import megabytes
from benchmarks.simulated import browser_at
from netmodels_app import sitemap
from netmodels_app.homework import setting, student
from netmodels_app.material import lessons
from tests.browser import driver

MODEL_PAGES = [
    path for path, page in sitemap.pages().items() if page.group not in ("Course", "Data")
]
SWEEPS = [("recovery", {"view": "phases"}), ("choosing-k", {"view": "experiment"})]
HOMEWORK, NETWORK = "homework-2-finding-blocks", "uneven"
EXPLORED = "dcsbm", {"view": "fits", "k": "2", "network": student.source_of(HOMEWORK, NETWORK)}
SERVER_START = ["-m", "netmodels_app.cli", "--no-browser", "--port"]
ARRIVAL_SECONDS = 10
DRAG_SECONDS = 1
STEP_SECONDS = 12  # far quicker than any lecturer
FEWEST_NOTCHES = 20  # that a drag must pass, for its frames to count


class Class:
    def __init__(self, options):
        self.options = options
        self.start = time.perf_counter() + ARRIVAL_SECONDS + 2
        self.end = self.start + options.seconds
        self.replies = defaultdict(list)
        self.frames = defaultdict(list)

    async def drag(self, browser, slider, end, name):
        notches = abs(end - float(browser.state[slider["key"]])) / slider["step"]
        frames, took = await browser.drag(slider, end, DRAG_SECONDS)
        if time.perf_counter() > self.start:
            self.replies[name].append(took)
            if notches >= FEWEST_NOTCHES:
                self.frames[browser.state.get("lesson", name)].append(frames / DRAG_SECONDS)

    async def explore(self, browser, chance, number):
        path = MODEL_PAGES[number % len(MODEL_PAGES)]
        await browser.open(path, {})
        await browser.change({"seed": str(1000 * number)})
        while browser.sliders and time.perf_counter() < self.end:
            await asyncio.sleep(chance.uniform(3, 5) - DRAG_SECONDS)
            slider = chance.choice(browser.sliders)
            end = chance.uniform(slider["low"], slider["high"])
            await self.drag(browser, slider, end, f"/{path}")

    async def follow(self, browser, chance, number):
        """Turn to each step within 5 s of the lecturer and answer it. Then all drag at once."""
        first = lessons.load()[self.options.lecture].steps[0]
        name = f"{self.options.lecture}.{first.name}"
        await browser.open(first.path, first.query | {"lesson": name})
        for turn in np.arange(self.start, self.end, STEP_SECONDS):
            if not browser.step["links"]["next"]:
                break
            await _until(turn + chance.uniform(0, 5))
            link = urlsplit(browser.step["links"]["next"])
            path = link.path.removeprefix("./")
            self.replies["next step"].append(await browser.open(path, dict(parse_qsl(link.query))))
            if (step := browser.step)["question"] or step["plays"]:
                await _until(turn + chance.uniform(5, 9))
                change = step["solution"] | step["then"] | {"revealed": "1"}
                self.replies["answer"].append(await browser.change(change))
            if browser.sliders and chance.random() < self.options.dragging:
                await _until(turn + chance.uniform(9, 10))
                slider = chance.choice(browser.sliders)
                value = float(browser.state[slider["key"]])
                end = max(slider["low"], slider["high"], key=lambda end: abs(end - value))
                await self.drag(
                    browser, slider, value + chance.uniform(0.8, 1) * (end - value), "slider"
                )

    async def do_homework(self, browser, chance, number):
        """Type an ID, and press Explore at the same moment as everyone else."""
        address = {"homework": HOMEWORK}
        await browser.open("course", address)
        told = {"id": f"s{number}", "homework": HOMEWORK, "stamp": "1"}
        await browser.run("course", address, told)
        await _until(self.start)
        self.replies["Explore"].append(await browser.open(*EXPLORED))
        browser.errors += bool(browser.reply["frame"]["error"] or not browser.figures)

    async def sweep(self, browser, chance, number):
        path, query = SWEEPS[number % len(SWEEPS)]
        await browser.open(path, query)
        while time.perf_counter() < self.end:
            await browser.change({"seed": str(chance.randrange(10**6))})
            for button in browser.controls:
                if button["label"] == "Run":
                    await browser.change(button["sets"])
            address = f"frame/{path}?{urlencode(browser.reply['address'])}"
            while time.perf_counter() < self.end and (await browser.get(address))[0]["progress"]:
                await asyncio.sleep(0.8)

    def report(self):
        print("| | Replies | Median ms | p95 ms |\n|---|---|---|---|")
        everything = [took for times in self.replies.values() for took in times]
        for name, times in [*sorted(self.replies.items()), ("all", everything)]:
            median, p95 = 1000 * np.percentile(times, [50, 95])
            print(f"| {name} | {len(times)} | {median:.0f} | {p95:.0f} |")
        print("\n| | Drags | Median frames a second | Fewest |\n|---|---|---|---|")
        for name, rates in self.frames.items():
            print(f"| {name} | {len(rates)} | {np.median(rates):.0f} | {min(rates):.0f} |")


async def _until(moment):
    await asyncio.sleep(moment - time.perf_counter())


async def visit(port, behave, number):
    chance = random.Random(number)
    await asyncio.sleep(chance.uniform(0, ARRIVAL_SECONDS))
    async with browser_at(port) as browser:
        await behave(browser, chance, number)
        return browser.errors


async def teach(port, pid, options):
    room = Class(options)
    behave = (
        room.follow if options.lecture else room.do_homework if options.homework else room.explore
    )
    everyone = asyncio.gather(
        *(visit(port, behave, number) for number in range(options.browsers)),
        *(visit(port, room.sweep, number) for number in range(options.sweeps)),
    )
    peak = 0
    while not everyone.done():
        peak = max(peak, await asyncio.to_thread(megabytes, pid))
        await asyncio.sleep(2)
    errors = sum(everyone.result())
    room.report()
    print(f"\n{errors} errors; {peak} MB with the workers", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    option = parser.add_argument
    option("--browsers", type=int, default=100)
    option("--seconds", type=int, default=60)
    option("--sweeps", type=int, default=0, help="more browsers, which run sweeps")
    option("--lecture", help="follow the lesson in this file, without its .toml")
    option("--dragging", type=float, default=1, help="the share of a lecture's class that drags")
    option("--homework", action="store_true", help="open a homework's Explore together")
    option("--beside", type=Path, help="then run 100 explorers in this checkout of another release")
    options = parser.parse_args()

    port = driver.free_port()
    command = [sys.executable, *SERVER_START, str(port)]
    with tempfile.TemporaryDirectory() as folder:
        if options.homework:
            setting.copy_examples(Path(folder))
            command += ["--lessons", folder]
        with driver.process(command, f"http://127.0.0.1:{port}/", stdout=sys.stderr) as server:
            asyncio.run(teach(port, server.pid, options))
    if options.beside:
        command = [sys.executable, "-m", "benchmarks.classroom", f"--seconds={options.seconds}"]
        its_own = os.environ | {"PYTHONPATH": str(options.beside)}
        subprocess.run(command, cwd=options.beside, env=its_own, check=True)


if __name__ == "__main__":
    main()
