"""No input is lost or undone, though every reply comes half a second late."""

import contextlib
import time

import pytest

from tests.browser import driver
from tests.browser.driver import centre, choose, control, query, settle, visit
from tests.browser.proxy import SlowProxy

DRAWS = "Number(document.querySelector('.nm-charts').dataset.draws)"


@pytest.fixture(scope="module")
def slow_proxy(base):
    with contextlib.closing(SlowProxy(base)) as proxy:
        yield proxy


@pytest.fixture
def slowly(tab, slow_proxy):
    """Open an address, and delay the replies from then on."""

    def open_address(address):
        slow_proxy.delay = 0
        visit(tab, f"{slow_proxy.address}/{address}")
        slow_proxy.delay = 0.5

    return open_address


def cells(tab, key):
    return [cell.input_value() for cell in control(tab, key).locator("input").all()]


def type_into(tab, key, values, pause=200):
    control(tab, key).locator("input").first.focus()
    tab.keyboard.press("ControlOrMeta+A")
    for value in values:
        tab.keyboard.type(value)
        tab.keyboard.press("Tab")
        tab.wait_for_timeout(pause)


def drawn(tab):
    return tab.evaluate(
        "[...document.querySelectorAll('.nm-chart')].map((each) => each.dataset.figure)"
    )


def test_quick_typing_is_kept_with_the_rest_of_the_link(tab, base, slowly):
    slowly("sbm?n=1000")
    type_into(tab, "sizes", ["5", "6", "7"], pause=300)
    settle(tab)
    assert cells(tab, "sizes") == ["5", "6", "7"]
    assert query(tab).items() >= {"sizes": "5,6,7", "n": "1000", "seed": "0"}.items()
    before = drawn(tab)
    visit(tab, f"{base}/sbm?n=1000&sizes=5,6,7")
    assert drawn(tab) == before


def test_the_matrix_mirrors_keeps_the_focus_and_follows_the_back_button(tab, slowly):
    slowly("sbm")
    choose(tab, "preset", "Bipartite")
    type_into(tab, "B", ["0.6", "0.2"])
    settle(tab)
    assert tab.evaluate("document.activeElement.ariaLabel").endswith("row 1, column 0")
    for value in ("0.2", "0.5"):
        tab.keyboard.type(value)
        tab.keyboard.press("Tab")
    assert query(tab)["B"] == "0.6,0.2;0.2,0.5"
    tab.go_back()
    tab.go_back()
    settle(tab)
    assert cells(tab, "B") == ["0.6", "0.4", "0.4", "0"]
    type_into(tab, "B", ["0.1"])
    settle(tab)
    assert query(tab)["B"] == "0.1,0.4;0.4,0"


def test_quick_clicks_on_different_controls_all_count(tab, slowly):
    slowly("sbm")
    control(tab, "preset").get_by_role("combobox").select_option("bipartite")
    for _ in range(5):
        tab.get_by_role("button", name="New sample").click()
        control(tab, "density").get_by_role("slider").press("ArrowLeft")
        tab.wait_for_timeout(150)
    settle(tab)
    assert query(tab).items() >= {"preset": "bipartite", "seed": "5", "density": "0.95"}.items()
    assert cells(tab, "seed") == ["5"] and cells(tab, "B") == ["0", "0.4", "0.4", "0"]


def test_the_motif_builder_keeps_ten_quick_clicks(tab, slowly):
    slowly("graphons?view=converge&motif=5")
    for edge in control(tab, "motif").get_by_role("checkbox").all():
        edge.press("Space")
        tab.wait_for_timeout(120)
    settle(tab)
    assert control(tab, "motif").get_by_role("checkbox", checked=True).count() == 10
    assert query(tab)["motif"].count("-") == 10


def test_a_reply_during_a_press_does_not_lose_the_motifs_click(tab, slowly):
    slowly("graphons?view=converge&motif=4-12")
    edges = control(tab, "motif").get_by_role("checkbox")
    for first, second in [("ab", "cd"), ("ad", "ac")]:  # the second reply names the 4-cycle
        edges.and_(tab.get_by_label(f"Edge {first}")).press("Space")
        tab.mouse.move(*centre(tab.get_by_label(f"Edge {second}")))
        tab.mouse.down()
        settle(tab)
        count = tab.locator('.builder [aria-checked="true"]').count()
        tab.mouse.up()
        assert tab.locator('.builder [aria-checked="true"]').count() == count + 1


@pytest.mark.parametrize(
    ("address", "label"),
    [("recovery?view=beliefs&n=200", "Next step"), ("sbm?view=find", "take one step")],
)
def test_quick_presses_of_a_button_do_as_much_as_slow_ones(tab, slowly, address, label):
    ends = []
    for waits in (True, False):
        slowly(address)
        for _ in range(3):
            tab.get_by_role("button", name=label).click()
            if waits:
                settle(tab)
        settle(tab)
        ends.append(query(tab))
    assert ends[0] == ends[1]


def test_a_stalled_server_is_reported_until_it_replies(tab, slowly, slow_proxy):
    slowly("sbm?n=20")
    slow_proxy.delay = 3.5
    tab.get_by_role("button", name="New sample").click()
    notice = tab.get_by_text("Waiting for the server")
    notice.wait_for(timeout=3400)
    slow_proxy.delay = 0
    settle(tab)
    assert not notice.is_visible()


def test_no_other_network_appears_while_an_upload_is_replaced(tab, slowly):
    def give(n):
        rows = "".join(f"{node},{node + 1}\n" for node in range(n - 1))
        file = {
            "name": f"path{n}.csv",
            "mimeType": "text/csv",
            "buffer": f"from,to\n{rows}".encode(),
        }
        tab.locator("input[type=file]").first.set_input_files(file)
        tab.get_by_text(f"path{n}.csv has {n} nodes").wait_for()
        settle(tab)

    slowly("your-network?preset=conferences&view=summary")
    give(5)
    tab.evaluate("""() => new MutationObserver(() => {
        window.sawFootball ||= document.body.innerText.includes("110 nodes");
    }).observe(document.body, { subtree: true, childList: true, characterData: true })""")
    for n in (6, 7):
        give(n)
        assert query(tab)["network"] == "yours" and tab.evaluate("window.sawFootball") is False


def test_charts_follow_a_held_slider_and_the_address_is_written_once(tab, slowly):
    slowly("sbm?n=100")
    slider, start = control(tab, "density").get_by_role("slider"), tab.url
    steps, (x, y) = tab.evaluate("history.length"), centre(slider)
    tab.mouse.move(x, y)
    tab.mouse.down()
    draws, began = tab.evaluate(DRAWS), time.monotonic()
    tab.mouse.move(x - 60, y, steps=30)
    tab.wait_for_function(f"{DRAWS} >= {draws + 2}")
    held = slider.input_value()
    assert tab.url == start and float(held) < 0.4 and tab.locator(".nm-sketch").count()
    tab.mouse.up()
    settle(tab)
    # Moves are dropped and not queued, so each redraw takes a whole round trip.
    assert tab.evaluate(DRAWS) - draws <= 4 + (time.monotonic() - began) / 0.5
    assert driver.chart(tab, "network").locator(".point").count() == 100
    assert query(tab)["density"] == slider.input_value() == held
    assert tab.evaluate("history.length") == steps + 1


def test_back_returns_to_the_presented_model(tab, slowly):
    slowly("sbm?preset=bipartite&n=60&present=1")
    before = drawn(tab)
    tab.get_by_role("link", name="Home").first.click()
    tab.wait_for_url("**/?present=1")
    settle(tab)
    tab.go_back()
    tab.wait_for_url("**/sbm?*")
    settle(tab)
    assert drawn(tab) == before and query(tab)["present"] == "1"


def test_the_first_edit_after_a_restart_is_kept(tab):
    port = driver.free_port()
    with contextlib.closing(SlowProxy(f"http://127.0.0.1:{port}")) as proxy:
        with driver.server(port=port):
            visit(tab, f"{proxy.address}/sbm?preset=bipartite&n=60")
        before, proxy.delay = drawn(tab), 0.5
        type_into(tab, "B", ["0.7"])  # while the server is down
        with driver.server(port=port):
            settle(tab)
            edited = drawn(tab)
            type_into(tab, "sizes", ["3"])
            settle(tab)
            assert query(tab).items() >= {"B": "0.7,0.4;0.4,0", "sizes": "3,1"}.items()
            assert before != edited != drawn(tab)
