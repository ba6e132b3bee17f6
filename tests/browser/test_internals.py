"""What the browser code takes from Streamlit's and Plotly's insides. An upgrade may break these."""

import re

from netmodels_app.dashboard.components import WEB
from tests.browser.driver import chart, go, visit


def test_each_streamlit_element_that_we_style_exists(tab, base):
    visit(tab, f"{base}/sbm?n=9999")
    ours = "".join(text.decode() for name, text in WEB.items() if name.endswith(".css"))
    names = set(re.findall(r'data-testid="(\w+)"', ours))
    assert len(names) > 3
    unseen = {name for name in names if not tab.get_by_test_id(name).count()}
    assert tab.locator("[data-stale]").count()

    go(tab, "/your-network")  # only a survey's menus have a multiselect
    rows = b"name,sex,best,second\nAda,F,Ben,Cy\nBen,M,Ada,Di\nCy,M,Ben,Di\nDi,F,Ben,\n"
    upload = tab.locator("input[type=file]").first
    upload.set_input_files({"name": "class.csv", "mimeType": "text/csv", "buffer": rows})
    tab.locator("[data-tag]").first.wait_for()
    assert {name for name in unseen if not tab.get_by_test_id(name).count()} == set()


def test_a_popstate_event_runs_the_page_on_the_new_address(tab, base):
    visit(tab, f"{base}/glossary")
    go(tab, "/sbm?n=61")
    assert "61 nodes" in chart(tab, "matrix").text_content()


def test_plotlys_axes_traces_and_frames_are_where_we_read_them(tab, base):
    visit(tab, f"{base}/sbm?n=20")
    assert (
        chart(tab, "network")
        .locator(".nm-plot")
        .evaluate(
            """(plot) => {
            const { xaxis } = plot._fullLayout, point = plot.querySelector(".point");
            const { customdata, x } = point.closest(".trace").__data__[0].trace;
            const { left, width } = point.getBoundingClientRect();
            const expected = plot.getBoundingClientRect().left + xaxis._offset + xaxis.c2p(x[0]);
            return Math.abs(left + width / 2 - expected) < 1 && point.__data__.i === 0
                && Math.abs(xaxis.p2c(xaxis._length) - xaxis.range[1]) < 1e-6
                && plot._fullData.some((trace) => trace.customdata === customdata)
                && Array.isArray(plot._transitionData._frames);
        }"""
        )
    )


def test_streamlits_copy_of_katex_sets_our_maths(tab, base):
    visit(tab, f"{base}/glossary")
    sizes = tab.evaluate(
        """async () => {
            const loaded = performance.getEntries().find(({ name }) => name.endsWith("/index.js"));
            const { fill } = await import(new URL("prose.js", loaded.name));
            const box = fill(document.body.appendChild(document.createElement("p")),
                '<span class="nm-maths">x_i</span>');
            await document.fonts.load("italic 1em KaTeX_Math");
            return [...box.querySelectorAll(".mathnormal")].map(
                (letter) => parseFloat(getComputedStyle(letter).fontSize));
        }"""
    )
    assert len(sizes) == 2 and sizes[1] < 0.8 * sizes[0]
