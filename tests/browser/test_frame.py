import pytest

from netmodels_app import sitemap
from tests.browser import driver
from tests.browser.driver import centre, chart, choose, control, nudge, settle, visit

DRAWN = """() => [...document.querySelectorAll(".nm-chart")].map((panel) => panel.dataset.figure)"""
PLOT = "document.querySelector('[data-name=embedding] .nm-plot')"
# A running sweep never holds still, and the counterexample's first slider must change no chart.
STILL = {"recovery": "?view=methods", "counterexample": "?view=harmless"}


def shown(tab):
    return tab.evaluate(DRAWN), tab.locator(".nm-caption").all_inner_texts()


def test_every_page_opens_by_deep_link_and_its_address_reopens_the_view(tab):
    with driver.server() as fresh:
        visit(tab, f"{fresh}/sbm?n=20")  # a server's first visitor may come by a deep link
        assert chart(tab, "matrix").count()
        for path, page in reversed(sitemap.pages().items()):
            driver.go(tab, f"/{path}{STILL.get(path, '?seed=0')}")
            assert tab.title() == f"{page.title} · netmodels"
            assert not tab.get_by_test_id("stException").count(), path
            if page.group == "Course":
                continue
            before = shown(tab)
            if (sliders := tab.get_by_role("slider").filter(visible=True)).count():
                at_the_top = sliders.first.input_value() == sliders.first.get_attribute("max")
                sliders.first.press("ArrowLeft" if at_the_top else "ArrowRight")
            else:
                tab.get_by_role("radio").nth(1).click()
            settle(tab)
            after = shown(tab)
            assert after != before and after[0], path
            # Each visit is a new session, so the address alone must bring the view back.
            visit(tab, tab.url)
            assert shown(tab) == after, path


def test_zoom_survives_a_slider(tab, base):
    visit(tab, f"{base}/sbm?view=spectrum")
    whole = tab.evaluate(f"{PLOT}.layout.xaxis.range")
    x, y = centre(chart(tab, "embedding").locator(".nsewdrag"))
    driver.drag(tab, (x - 50, y - 50), (x + 50, y + 50))
    zoomed, before = tab.evaluate(f"{PLOT}.layout.xaxis.range"), shown(tab)
    nudge(tab, "n")
    assert shown(tab) != before and zoomed != pytest.approx(whole)
    assert tab.evaluate(f"{PLOT}.layout.xaxis.range") == pytest.approx(zoomed, abs=0.01)
    tab.mouse.dblclick(x, y)
    tab.wait_for_function(f"{PLOT}.layout.xaxis.range[1] > 1.5 * {zoomed[1]}")


def test_the_camera_survives_a_slider(tab, base):
    visit(tab, f"{base}/sbm?3d=1&n=60")
    eye = f"{PLOT}._fullLayout.scene._scene.getCamera().eye"
    start, (x, y) = tab.evaluate(eye), centre(chart(tab, "embedding"))
    driver.drag(tab, (x, y), (x + 70, y + 10))
    turned = tab.evaluate(eye)
    nudge(tab, "n")
    assert turned != pytest.approx(start, abs=0.05)
    assert tab.evaluate(eye) == pytest.approx(turned, abs=0.05)


def test_a_node_lights_up_everywhere_and_a_cell_lights_its_edge(tab, base):
    visit(tab, f"{base}/sbm?n=8&k=2&sizes=1,1&B=1,0;0,1")  # two cliques of four
    address, drawing, matrix = tab.url, chart(tab, "network"), chart(tab, "matrix")
    tab.context.set_offline(True)
    point = centre(drawing.locator(".point").first)
    tab.mouse.move(*point)
    assert centre(drawing.locator(".nm-marks .ring")) == pytest.approx(point, abs=1)
    assert drawing.locator(".nm-marks .edge").count() == 3
    assert matrix.locator(".strip").count() == chart(tab, "mean").locator(".strip").count() == 2
    box = matrix.locator(".nsewdrag").bounding_box()
    for column, joined in [(1, 1), (6, 0)]:
        tab.mouse.move(box["x"] + box["width"] * (column + 0.5) / 8, box["y"] + box["height"] / 16)
        assert drawing.locator(".nm-marks .ring").count() == 2
        assert drawing.locator(".nm-marks .edge").count() == joined
    tab.mouse.move(0, 0)
    assert not tab.locator(".nm-marks *").count() and tab.url == address


def test_a_tap_lights_a_node(phone, base):
    visit(phone, f"{base}/sbm?n=8")
    chart(phone, "network").evaluate("(chart) => chart.scrollIntoView({block: 'center'})")
    phone.touchscreen.tap(*centre(chart(phone, "network").locator(".point").first))
    assert chart(phone, "matrix").locator(".strip").count() == 2


def test_reordering_is_animated(tab, base):
    visit(tab, f"{base}/sbm?n=20")
    control(tab, "shuffle").evaluate("(box) => box.querySelector('input').click()")
    sliding = chart(tab, "matrix").locator(".nm-sliding")
    sliding.wait_for()
    sliding.wait_for(state="detached")


def test_the_theme_menu_changes_the_charts_colours(tab, base):
    visit(tab, f"{base}/sbm?view=spectrum")
    ink = f"{PLOT}._fullLayout.font.color"
    light = tab.evaluate(ink)
    tab.get_by_role("button", name="Main menu").click()
    tab.get_by_role("menuitemradio", name="Dark").click()
    tab.keyboard.press("Escape")
    tab.wait_for_function(f"{ink} !== {light!r}")


@pytest.mark.parametrize("address", ["sbm?view=spectrum", ""], ids=["figure", "canvas"])
def test_a_chart_saves_as_a_picture(tab, base, address):
    visit(tab, f"{base}/{address}")
    panel = tab.locator(".nm-chart").first
    panel.locator("figcaption").hover()
    for kind, mark in [("SVG", b'class="point'), ("PNG", b"\x89PNG")]:
        with tab.expect_download() as download:
            panel.get_by_role("button", name=f"Save as {kind}").press("Enter")
        assert mark in download.value.path().read_bytes()


def test_a_preset_resets_the_controls_but_keeps_the_seed(tab, base):
    visit(tab, f"{base}/sbm?seed=5&density=0.2&n=20")
    assert control(tab, "preset").get_by_role("combobox").input_value() == ""
    choose(tab, "preset", "Bipartite")
    assert control(tab, "density").get_by_role("slider").input_value() == "1"
    assert driver.query(tab)["seed"] == "5"


def test_a_cell_steps_by_arrow_keys_and_may_leave_the_page_with_the_focus(tab, base):
    visit(tab, f"{base}/sbm?k=2&B=0.5,0.1;0.1,1")
    cells = control(tab, "B").locator("input")
    cells.nth(0).press("ArrowDown")
    cells.nth(3).press("ArrowUp")
    settle(tab)
    assert driver.query(tab)["B"] == "0.45,0.1;0.1,1"
    driver.go(tab, "/graphons?preset=paint-blank")
    assert not control(tab, "B").count() and control(tab, "preset").count()
