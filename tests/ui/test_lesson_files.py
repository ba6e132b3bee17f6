import tomllib
from types import SimpleNamespace

import pytest

from netmodels_app import cli
from netmodels_app.course import checking, markup
from netmodels_app.material import lessons
from netmodels_app.material.parsing import Lesson
from netmodels_app.material.steps import Step
from netmodels_app.server import tally
from tests.pages.driver import gathered, mounted, move, open_page, reply, words

GOOD = """title = "Zoë's week"
[[step]]
title = "One"
link = "https://maths.example/nets/sbm?preset=bipartite&B=0%2C1%3B1%2C0&present=1"
text = '''Look at $\\theta$,
    then move on.'''
"""
ASKING = (
    GOOD
    + """show = ["matrix"]
controls = ["n"]
ask = "Which?"
choices = { This = "Yes.", That = "No." }
answer = "This"
then = "n=80"
"""
)


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setenv(lessons.FOLDER_VARIABLE, str(tmp_path))

    def save(text, name="week.1.toml", **how):
        (tmp_path / name).write_text(text, **{"encoding": "utf-8"} | how)
        lessons._read.cache_clear()
        return tmp_path

    return save


@pytest.mark.parametrize("how", [{}, {"encoding": "utf-8-sig", "newline": "\r\n"}])
def test_a_pasted_address_becomes_a_step(write, how):
    write(GOOD, **how)
    query = {"preset": "bipartite", "B": "0,1;1,0"}
    step = Step("one", "One", "Look at $\\theta$,\nthen move on.", "sbm", query)
    assert lessons.load() == {"week.1": Lesson("Zoë's week", "", [step], ("one",))}


@pytest.mark.parametrize(
    "link",
    ["/?view=drag", "https://m.example/nets/?view=drag", "https://m.example/a/nets?view=drag"],
)
def test_a_link_to_the_home_page_may_have_a_base_path(write, link):
    write(f'title = "A"\n[[step]]\ntitle = "B"\ntext = "C"\nlink = "{link}"')
    [step] = lessons.load()["week.1"].steps
    assert (step.path, step.query) == ("", {"view": "drag"})


def title_at(lesson):
    return mounted(open_page("sbm", preset="bipartite", lesson=lesson), "strip")["title"]


def test_a_step_keeps_its_address_when_another_is_put_before_it(write):
    top, step = GOOD.split("\n", 1)
    named = step.replace('"One"', '"Two"\nname = "second"')
    write(f"{top}\n{step}{named}{step}")
    names = [
        entry["name"] for entry in mounted(open_page("course"), "course")["lectures"][0]["steps"]
    ]
    assert names == ["week.1.one", "week.1.second", "week.1.one-2"]
    assert title_at("week.1.2") == "Two"
    new, renamed = step.replace("One", "Zoë, 1.5"), named.replace("Two", "Deux")
    write(f'{top}\nnumbered = ["one", "second"]\n{new}{step}{renamed}')
    assert [title_at(name) for name in [*names[:2], "week.1.1", "week.1.2"]] == ["One", "Deux"] * 2
    assert title_at("week.1.zoë-1-5") == "Zoë, 1.5"


@pytest.mark.parametrize(
    ("right", "wrong", "query"),
    [
        ('"matrix"', '"matrx"', {"preset": "bipartite"}),
        ('"n"', '"nodes"', {"preset": "bipartite"}),
        ("bipartite", "bipartit", {"preset": "bipartit"}),
    ],
)
def test_a_misspelt_name_is_reported_on_its_step(write, right, wrong, query):
    write(ASKING)
    assert not mounted(open_page("sbm", preset="bipartite", lesson="week.1.1"), "step")["problem"]
    write(ASKING.replace(right, wrong))
    problem = mounted(open_page("sbm", **query, lesson="week.1.1"), "step")["problem"]
    assert "“" + wrong.strip('"') + "”" in problem


def test_a_misspelling_is_reported_for_a_view_that_has_streamlits_widgets(write):
    write(ASKING.replace("/sbm?preset=bipartite&B=0%2C1%3B1%2C0", "/your-network?view=summary"))
    assert "“matrix”" in mounted(open_page("your-network", lesson="week.1.1"), "step")["problem"]


def test_choices_keep_their_order_unless_the_file_asks_for_a_shuffle(write):
    def order(top="", own=""):
        choices = ", ".join(f'{letter} = "No."' for letter in "ABCDEFG")
        write(top + ASKING.replace('That = "No."', choices) + own)
        page = open_page("sbm", preset="bipartite", lesson="week.1.1")
        return mounted(page, "step")["question"]["order"]

    shuffled = order("shuffle = true\n")
    assert sorted(shuffled) == order() == order("shuffle = true\n", "shuffle = false") != shuffled


def test_a_step_of_the_first_format_shows_the_whole_page(write):
    write(GOOD)
    page = open_page("sbm", preset="bipartite", lesson="week.1.1")
    assert "then move on" in mounted(page, "strip")["text"] and "side" in reply(page)["slots"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"One"', "One", "week.1.toml is not valid TOML"),
        ("/sbm", "/smb", "step 1: there is no page /smb"),
        ("https://", "https://[", "is not an address"),
        ("hint = ", "[step.mistakes]\nexplain = ", "move explain above [step.mistakes]"),
        ("hint", "name", "a step's name has only letters"),
        ("[[step]]", 'numbered = ["two"]\n[[step]]', "no step is named “two”"),
        ("hint", "hnt", "step 1: “hnt” is not a setting"),
        ('"One"', "1", "step 1: title must be text"),
        ("[[step]]", "[step]", "has no steps"),
        ('answer = "This"', 'answer = "this"', "“this” is not among the choices"),
        ('answer = "This"', "", "has no answer"),
        ('["n"]', '"n"', "controls must be a list"),
        ("bipartite", "bipartit", "step 1: there is no preset “bipartit”"),
        ('["matrix"]', '["matrx"]', "step 1: there is no chart “matrx”"),
        ('["n"]', '["nodes"]', "step 1: there is no control “nodes”"),
        ("n=80", "m=80", "step 1: there is no setting “m”"),
        ("n=80", "n=80000", "runs from"),
        ("&present", "&sede=9&present", "step 1: there is no setting “sede”"),
        ("B=0%2C1%3B1%2C0", "B=0,2;2,0", "cannot be drawn"),
        ('choices = { This = "Yes.", That = "No." }', "", "not one of the view's results"),
        ('"Which?"', r'"Which $\theta$?"', r"step 1: between double quotes, \theta"),
        ('"Yes."', r'"Yes, $\\beta + \nu$."', r"step 1: between double quotes, \nu"),
    ],
)
def test_the_check_names_each_mistake(write, old, new, message):
    folder = write((ASKING + 'hint = "Look."').replace(old, new))
    [mistake] = checking.mistakes_in(folder)
    assert mistake.startswith("week.1.toml") and message in mistake


@pytest.mark.parametrize("line", ["explain = 'Since.'", "reveal = ['network']"])
def test_a_setting_below_the_choices_does_not_become_one(write, line):
    text = ASKING.replace('choices = { This = "Yes.", That = "No." }\n', "")
    write(f"{text}[step.choices]\nThis = 'Yes.'\nlink = 'A choice.'\n{line}")
    [problem] = lessons.problems()
    assert f"move {line.split()[0]} above [step.choices]" in problem


def test_the_check_reports_every_step_and_fails_the_command(write, capsys):
    step = ASKING[ASKING.index("[[step]]") :]
    folder = write(ASKING.replace("/sbm", "/x") + step + step.replace("matrix", "x"))
    assert cli.main(["lessons", "--check", str(folder)]) == 1
    printed = capsys.readouterr().out
    assert "step 1:" in printed and "step 2" not in printed and "step 3:" in printed
    assert cli.main(["lessons", "--check", str(write(ASKING))]) == 0


def test_keys_that_the_app_wrote_in_other_states_are_no_mistake(write):
    page = open_page("choosing-k", n=30)
    move(move(page, law="normal"), law="signed")
    query = "&".join(f"{key}={text}" for key, text in gathered(page).state.items())
    assert "rho-normal" in gathered(page).state.keys() - gathered(page).used
    link = GOOD[GOOD.index("https") : GOOD.index('"\ntext')]
    assert not list(checking.mistakes_in(write(GOOD.replace(link, f"/choosing-k?{query}"))))


def test_a_view_gives_its_own_step(write):
    code = open_page("sbm", unfold=True, preset="bipartite", n=90).code[-1].value
    assert "n=90" in tomllib.loads(code)["step"][0]["link"]
    assert not list(checking.mistakes_in(write(f'title = "Mine"\n{code}')))


def test_another_encoding_and_an_empty_folder_are_named(write):
    with pytest.raises(ValueError, match=r"no \.toml lesson files"):
        lessons.load()
    write(GOOD, encoding="utf-16")
    assert "save it as UTF-8" in lessons.problems()[0]


def test_a_mistake_in_one_file_spoils_no_other(write):
    write(GOOD.replace('"One"', "One"), "broken.toml")
    write(GOOD)
    page = open_page("course")
    assert (
        "broken" in words(page) and mounted(page, "course")["lectures"][0]["title"] == "Zoë's week"
    )
    assert mounted(open_page("sbm", lesson="week.1.1"), "strip")


@pytest.mark.parametrize("lesson", ["2-block-models.4", "week.1.2", "week.1.1"])
def test_a_link_to_some_other_step_opens_its_view_with_no_warning(write, lesson):
    write(GOOD)
    page = open_page("dcsbm", preset="hubs", lesson=lesson)
    assert gathered(page).charts and not gathered(page).notices and not mounted(page, "strip")


def test_a_step_holds_only_what_it_names(write):
    write(ASKING + 'reveal = ["network"]')
    page = open_page("sbm", preset="bipartite", lesson="week.1.1")
    step = mounted(page, "step")
    assert (
        step["charts"]["names"] == ["matrix"]
        and "side" not in reply(page)["slots"]
        and not page.title
    )
    assert [item["key"] for item in step["controls"]] == ["n"] and "Pr" in step["formula"]
    assert mounted(move(page, revealed=1), "step")["charts"]["names"] == ["matrix", "network"]
    assert mounted(move(page, full=1), "strip") and page.title


def test_markdown_keeps_its_paragraphs_lists_and_maths_and_html_stays_text():
    html = markup.to_html("One $a_i * b_j < c_k * d$.\n\n- two **blocks**\n\n<img src=x>")
    assert "a_i * b_j &lt; c_k * d" in html and "<li>" in html and "<img" not in html
    assert 'class="nm-term"' in html and "nm-term" not in markup.to_html("**very**")


def test_the_tally_is_recent_and_bounded(monkeypatch):
    votes, question = tally.Tally(), "0" * 16
    for ticket, answer in enumerate([1, 0, 1] * tally.MOST_ANSWERS):
        votes.add(question, str(ticket), answer)
        votes.add(question, str(ticket), 5)
    assert votes.counts(question) == [(1, 667), (0, 333)]
    for other in range(1, tally.MOST_QUESTIONS + 1):
        votes.add(f"{other:016x}", "0", 1)
    assert not votes.counts(question) and votes.counts(f"{1:016x}")
    monkeypatch.setattr(tally, "RECENT_SECONDS", -1)
    votes.add(question, "0", 1)
    assert not votes.counts(question)
    for query in [{"question": "x" * 999}, {"question": question, "answer": "<b>"}]:
        request = SimpleNamespace(method="POST", query_params=query)
        assert votes.respond(request).status_code == 400
