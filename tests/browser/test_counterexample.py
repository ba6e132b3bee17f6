from playwright.sync_api import expect

from pages.counterexample.views.build import PRESETS
from tests.browser.driver import chart, choose, control, go, nudge, settle, visit


def press(tab, text):
    tab.get_by_text(text, exact=True).first.click()
    settle(tab)


def test_a_student_solves_the_puzzle_fails_with_two_and_reads_the_proof(base, tab):
    caption, fields = tab.locator(".nm-caption"), control(tab, "diagonal").locator("input")
    visit(tab, f"{base}/counterexample?view=puzzle")
    cells = chart(tab, "mean").locator(".textpoint").all_text_contents()
    a, b, c = (float(cells[place]) for place in (1, 2, 6))
    for place, value in enumerate([a * b / c, a * c / b, b * c / a]):
        fields.nth(place).click()
        fields.nth(place).fill(f"{value:g}")
        fields.nth(place).press("Enter")
    expect(caption).to_contain_text("no other diagonal fits", timeout=30_000)
    choose(tab, "members", "Two")
    expect(caption).to_contain_text("But so does")

    choose(tab, "view", "The proof")
    nudge(tab, "line", ["End"])
    expect(caption).to_contain_text("The proof stops here")
    choose(tab, "members", "Three")
    press(tab, "Previous line")
    press(tab, "Next line")
    expect(caption).to_contain_text("completes the proof")
    expect(tab.locator(".katex-error")).to_have_count(0)


def test_the_proof_s_table_fills_in_its_blank_row(base, tab):
    visit(tab, f"{base}/counterexample?view=proof&line=5")
    press(tab, "Next line")
    assert chart(tab, "picture").locator(".textpoint").all_text_contents()[12:] == ["0"] * 6


def test_a_lecturer_reveals_the_twins_and_builds_one(base, tab):
    visit(tab, f"{base}/counterexample")
    expect(chart(tab, "mean")).not_to_contain_text("4/5")
    press(tab, "Reveal the diagonal")
    expect(chart(tab, "mean")).to_contain_text("4/5")

    choose(tab, "view", "No data can help")
    press(tab, "I guess model II")
    expect(tab.get_by_text("by luck: it was model II")).to_be_visible()
    press(tab, "New sample")
    expect(tab.get_by_text("it was model")).to_have_count(0)

    choose(tab, "view", "Build your own")
    expect(tab.get_by_text("Partition not identified")).to_be_visible()
    size = control(tab, "sizes").locator("input").first
    size.fill("2")
    size.press("Enter")
    expect(tab.get_by_text("Parameters identified")).to_be_visible(timeout=30_000)
    press(tab, "LaTeX for slides")
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download").click()
    assert download.value.path().read_text().count(r"\Delta =") == 2
    expect(tab.locator(".katex-error")).to_have_count(0)


BLOCK_MATRICES = """() => [...document.querySelectorAll(".katex")]
    .filter((each) => /{B = /.test(each.querySelector("annotation").textContent))
    .map((each) => each.querySelector(".base").getBoundingClientRect().toJSON())"""


def test_a_lecturer_sees_both_models_whole_and_side_by_side(base, tab):
    visit(tab, f"{base}/counterexample?present=1")
    views = [
        "paper",
        "paper&scale=1.75",
        "twin",
        "build&k=3",
        "build&k=3&extra=1",
        "build&k=4",
        "build&k=4&extra=1",
    ]
    cut_off = []
    for view in views + [f"build&preset={preset}" for preset in PRESETS]:
        go(tab, f"{base}/counterexample?present=1&view={view}")
        ours, theirs = tab.evaluate(BLOCK_MATRICES)
        if theirs["bottom"] > 768 or theirs["right"] > 1366 or theirs["left"] < ours["right"]:
            cut_off.append((view, theirs["bottom"], theirs["left"] < ours["right"]))
    assert cut_off == []
