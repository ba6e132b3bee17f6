"""A browser with no screen, which asks a server on loopback for what web/state.js asks for."""

import asyncio
import bisect
import gzip
import random
import time
from contextlib import asynccontextmanager
from functools import lru_cache
from urllib.parse import urlencode

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from netmodels_app.dashboard.components import WEB_FOLDER
from tests.server.visitor import read, telling

PATIENCE_SECONDS = 60
TICK_SECONDS = 1 / 30
# As in web/live.js and web/ahead.js.
FIRST_PAUSE_SECONDS = 0.1
LONGEST_PAUSE_SECONDS = 3.2
AHEAD_DELAY_SECONDS = 0.3
AHEAD_BUSY_SECONDS = 0.7


@asynccontextmanager
async def browser_at(port):
    address = f"ws://127.0.0.1:{port}/_stcore/stream"
    options = {"max_size": None, "open_timeout": PATIENCE_SECONDS, "ping_interval": None}
    async with connect(address, subprotocols=["streamlit"], **options) as socket:
        browser = Browser(socket, port)
        listener = asyncio.create_task(browser.listen())
        try:
            yield browser
        finally:
            listener.cancel()


class Browser:
    def __init__(self, socket, port):
        self.socket = socket
        self.port = port
        self.pages = {}
        self.finished = asyncio.Event()
        self.path = ""
        self.reply = {}
        self.student_id = ""  # of the component that tells who is at work
        self.figures = []
        self.tracks = []
        self.loading = None
        self.pause = 0
        self.paused_until = 0
        self.errors = 0

    async def listen(self):
        async for data in self.socket:
            message = ForwardMsg.FromString(data)
            kind = message.WhichOneof("type")
            element = message.delta.new_element
            if kind == "navigation":
                pages = message.navigation.app_pages
                self.pages = {page.url_pathname: page.page_script_hash for page in pages}
            elif kind == "script_finished":
                self.finished.set()
            elif element.HasField("bidi_component"):
                (part, data), figures = _read(element.bidi_component.bytes)
                if part == "reply":
                    self.reply, self.figures = data, figures
                elif part == "student":
                    self.student_id = element.bidi_component.id
            self.errors += element.HasField("exception")

    @property
    def state(self):
        return self.reply["frame"]["state"]

    @property
    def step(self):
        return next((block["data"] for block in self._blocks() if block.get("name") == "step"), {})

    @property
    def controls(self):
        in_panels = [item for block in self._blocks() for item in block.get("items", ())]
        return in_panels + self.step.get("controls", [])

    @property
    def sliders(self):
        return [control for control in self.controls if control["kind"] == "slider"]

    def _blocks(self):
        return [block for blocks in self.reply["frame"]["slots"].values() for block in blocks]

    async def open(self, path, query):
        """Go to an address, and return how long the whole reply took."""
        start = time.perf_counter()
        lesson = self.state.get("lesson") if self.reply else None
        if not (self.reply and path == self.path and await self._without_a_run(query)):
            await self.run(path, query)
        if self.step and self.state["lesson"] != lesson:
            self._fetch_ahead()
        return time.perf_counter() - start

    async def _without_a_run(self, query):
        if not (surround := self.reply["surround"]):
            return False
        address = f"frame/{self.path}?{urlencode(query)}"
        head, self.figures = await self.get(address, Figures=",".join(self.figures))
        self.reply = self.reply | {"address": query, "frame": head}
        return head["surround"] == surround

    async def run(self, path, query, told=None):
        request = BackMsg()
        run = request.rerun_script
        run.page_name = self.path = path
        run.query_string = urlencode(query)
        run.page_script_hash = self.pages.get(path, "")
        if told:
            run.widget_states.widgets.add(**telling(self.student_id, told))
        before = self.reply
        await self.socket.send(request.SerializeToString())
        while self.reply is before or self.reply["address"] != query:
            self.finished.clear()
            await asyncio.wait_for(self.finished.wait(), PATIENCE_SECONDS)

    async def change(self, values):
        return await self.open(self.path, self.state | values)

    def _fetch_ahead(self):
        async def load(address):
            await asyncio.sleep(AHEAD_DELAY_SECONDS)
            while not (message := await self.get(address)):
                await asyncio.sleep(AHEAD_BUSY_SECONDS * (1 + random.random()))
            self.tracks = message[0]

        if self.loading:
            self.loading.cancel()
        self.tracks = []
        if self.step["hasSliders"]:
            address = f"ahead/{self.reply['edition']}/{self.path}?lesson={self.state['lesson']}"
            self.loading = asyncio.create_task(load(address))

    async def get(self, address, **headers):
        """A route's message, or None if the server is busy. HTTP clients cost too much here."""
        headers |= {"Visitor": self.reply["token"]}
        lines = [f"GET /{WEB_FOLDER}/{address} HTTP/1.0", f"Host: 127.0.0.1:{self.port}"]
        lines += [f"Netmodels-{name}: {value}" for name, value in headers.items()]
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            writer.write("\r\n".join([*lines, "", ""]).encode())
            head, _, body = (await reader.read()).partition(b"\r\n\r\n")
        finally:
            writer.close()
        status = int(head.split()[1])
        self.errors += status not in (200, 503)
        return _unzipped(body) if status == 200 else None

    async def drag(self, slider, end, seconds):
        """Move a slider, and give how many frames it showed and how long its release took."""
        key, low, notch = slider["key"], slider["low"], slider["step"]
        state = self.state
        start = time.perf_counter()
        shown = set()

        def value_now():
            share = min((time.perf_counter() - start) / seconds, 1)
            value = (1 - share) * float(state[key]) + share * end
            return f"{low + notch * round((value - low) / notch):.9g}"

        async def follow():
            fetched = []
            while True:
                await asyncio.sleep(TICK_SECONDS)
                value = value_now()
                if fetched := fetched or self._values_ahead(state, key):
                    shown.add(_nearest(fetched, float(value)))
                    continue
                is_new = value != state[key] and float(value) not in shown
                if is_new and await self._get_held(state | {key: value}):
                    shown.add(float(value))

        following = asyncio.create_task(follow())
        await asyncio.sleep(seconds)
        following.cancel()
        return len(shown), await self.open(self.path, state | {key: value_now()})

    async def _get_held(self, state):
        if time.perf_counter() < self.paused_until:
            return False
        address = f"frame/{self.path}?{urlencode(state)}"
        if message := await self.get(address, Held=1, Figures=",".join(self.figures)):
            self.figures = message[1]
            self.pause = 0
        else:
            self.pause = min(max(2 * self.pause, FIRST_PAUSE_SECONDS), LONGEST_PAUSE_SECONDS)
            self.paused_until = time.perf_counter() + self.pause * (0.5 + random.random())
        return bool(message)

    def _values_ahead(self, state, key):
        others = {name: text for name, text in state.items() if name != key}
        tracks = (each for each in self.tracks if each["key"] == key and each["start"] == others)
        return sorted(float(value) for track in tracks for value in track["frames"])


def _nearest(ordered, value):
    place = bisect.bisect(ordered, value)
    return min(ordered[max(place - 1, 0) : place + 1], key=lambda each: abs(each - value))


@lru_cache(32)  # real browsers each have a core of their own for this
def _unzipped(body):
    return _read(gzip.decompress(body))


def _read(message):
    """Its first line, and the codes of its figures."""
    head, figures = read(message)
    return head, list(figures)
