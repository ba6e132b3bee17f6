import json

import numpy as np
import pytest
from scipy.stats import chi2

import netmodels as nm
from netmodels_app import cli
from netmodels_app.homework import files, marking, mysteries, setting
from netmodels_app.material import lessons
from tests.homework import sample
from tests.pages.driver import mounted, open_page, words

LESSON = 'title = "One"\n[[step]]\ntitle = "Words"\nshow = []\ntext = "Hello."\n'


def test_each_copy_of_the_examples_has_new_secrets_and_none_is_overwritten(tmp_path):
    assert [cli.main(["homework", str(tmp_path / name)]) for name in "aba"] == [0, 0, 1]
    secrets = {each.secret for name in "ab" for each in files.load(tmp_path / name).values()}
    assert len(secrets) == 10 and not files.load(setting.EXAMPLES)


@pytest.fixture
def examples(tmp_path):
    for file in setting.EXAMPLES.glob("[!_]*"):
        text = file.read_text("utf-8").replace(files.EXAMPLE_SECRET, sample.SECRET + file.stem)
        (tmp_path / file.name).write_text(text, "utf-8")
    return list(files.load(tmp_path).values())


def by_the_hints(step, own):
    """What a student finds from the network alone, or from the given model."""
    if step.kind == "twin":
        return twin_by_the_hint(own.shown)
    if own.shown and step.kind == "number":
        return 9 * own.shown.B.item(1, 1)
    if own.shown:
        return [*step.choices][bool(own.shown.mean()[0, 2])]
    G, A = own.G, own.G.dense()
    edge, star = A.mean(), (A.mean(axis=0) ** 2).mean()
    triangle = (A @ A * A).sum() / G.n**3
    if step.network in ("first", "second", "third"):
        ratios = [abs(triangle / edge**3 - limit) for limit in (1, 64 / 27, 1.25, 0.75)]
        excess = triangle - edge**3
        return {
            "The edge density": float(f"{edge:.4g}"),
            "The triangle density": float(f"{triangle:.4g}"),
            "A map may fold": float(f"{star:.4g}"),
            "Which graphon?": step.choices and [*step.choices][ratios.index(min(ratios))],
        }.get(step.title, float(edge + excess / abs(excess) ** (2 / 3)))
    if step.network == "large":
        values = np.linalg.eigvalsh(A)[::-1]
        clear = values[values > 1.3 * abs(values[-1])]
        return {"k": len(clear), "p": clear.sum() / G.n, "q": (clear[0] - clear[1:].mean()) / G.n}[
            step.answer
        ]
    groups = nm.analysis.find_communities(G, 2, rng=0).labels
    B = nm.fit_sbm(G, labels=groups).B
    if step.kind == "choice":
        return [*step.choices][bool(B[0, 1] ** 2 > B[0, 0] * B[1, 1])]
    return groups.tolist()


def twin_by_the_hint(given):
    """With each number to two decimals."""
    theta, B = given.theta.copy(), given.B.copy()
    if given.n == 5:
        labels = given.labels.tolist()
        theta[:2] *= 5, 1 / 5
    else:
        labels, P = [0, 0, 1], given.mean()
        theta[0] = theta[1] * P[0, 2] / P[1, 2]
        B[:] = P[1, 2] / (theta[1] * theta[2])
        B[0, 0] = P[0, 1] / (theta[0] * theta[1])
        B[1, 1] = 15 * P[2, 2] / theta[2] ** 2
    return {"labels": labels, "theta": theta.round(2).tolist(), "B": B.round(2).tolist()}


def test_the_examples_have_no_mistake_and_can_be_solved(examples, tmp_path):
    assert len(examples) == 5 and not list(setting.mistakes_in(tmp_path))
    for homework in examples[:3]:
        for step in homework.questions:
            for student in "abc":
                own = mysteries.mystery(homework, step.network, student)
                answer = json.loads(json.dumps(by_the_hints(step, own)))
                assert marking.share(step, own, answer) == 1, step.title


def shares_by_the_hints(homework, student, solve):
    for step in homework.questions:
        own = mysteries.mystery(homework, step.network, student)
        if step.kind != "written":
            yield marking.share(step, own, solve(own.G)[step.title])


def test_the_example_on_an_rdpg_can_be_solved_from_the_network_alone(examples):
    def solve(G):
        values, vectors = np.linalg.eigh(G.dense())
        clear = values > 1.2 * abs(values[0])
        kept = [choice for choice in examples[3].steps[2].choices if "coordinate" not in choice]
        return {
            "How many dimensions?": int(clear.sum()),
            "Embed it": float(f"{values[clear] @ vectors[0, clear] ** 2:.3g}"),
            "What a rotation keeps": kept,
        }

    for student in "abcdefgh":
        assert list(shares_by_the_hints(examples[3], student, solve)) == [1, 1, 1]


def test_the_example_on_real_networks_can_be_solved_and_has_both_verdicts(examples):
    verdicts = set()

    def solve(G):
        p = G.n_edges / (G.n * (G.n - 1) / 2)
        D = float(G.n * G.degrees.var() / ((G.n - 2) * p * (1 - p)))
        verdict = "Reject the model" if chi2.sf(D, G.n - 1) < 0.05 else "Do not reject it"
        verdicts.add((G.n, verdict))
        return {
            "How uneven are the degrees?": D,
            "Is that chance?": verdict,
            "The largest eigenvalue": float(np.linalg.norm(G.dense(), 2)),
            "Left and right": nm.cluster(G, 2, rng=0).tolist(),
        }

    for student in "abcdefgh":
        assert list(shares_by_the_hints(examples[4], student, solve)) == [1, 1, 1, 1]
    assert {(40, "Reject the model"), (40, "Do not reject it")} <= verdicts


def test_no_page_prints_an_examples_answer(examples):
    motifs, blocks, twins = examples[:3]
    assert [name for name in motifs.networks if motifs.is_explored(name)] == ["first"]
    assert [name for name in blocks.networks if blocks.is_explored(name)] == ["uneven"]
    for step in [step for step in twins.steps if step.kind == "twin"]:
        for student in map(str, range(20)):
            own = mysteries.mystery(twins, step.network, student)
            printed = nm.identifiability(own.shown).twin
            answer = {name: getattr(printed, name).tolist() for name in ("labels", "theta", "B")}
            assert marking.share(step, own, answer) == 0


def test_the_example_with_uneven_degrees_needs_their_correction(examples):
    [step] = [step for step in examples[1].steps if step.title.endswith("uneven degrees")]
    for student in "abcd":
        own = mysteries.mystery(examples[1], step.network, student)
        assert marking.share(step, own, nm.fit_sbm(own.G, 2, rng=0).labels.tolist()) == 0


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (sample.SECRET, "", "at least 20"),
        (sample.SECRET, "hunter2", "at least 20"),
        (sample.SECRET, "ab" * 20, "at least 20"),
        (sample.SECRET, files.EXAMPLE_SECRET, "the example's"),
        ("secret =", "secrte =", "“secrte” is not a setting"),
        (f'"{sample.SECRET}"', sample.SECRET, "line 2"),
        ("Count.", sample.SECRET, "written twice"),
        ('"Kind"', '"Twin"', "same title"),
        ('answer = "Assortative"', 'answer = "7654"', "one of them"),
        ('network = "paper"', 'network = "noisy"', "a twin needs"),
        ('network = "noisy"', 'network = "lost"', "no [network.lost]"),
        ("a = [0.5", "u = [0.5", "cannot be called"),
        ("marks = 4", "marks = -1", "positive"),
    ],
)
def test_a_mistake_is_explained_to_the_lecturer_alone(tmp_path, monkeypatch, old, new, said):
    sample.written(tmp_path, sample.TEXT.replace(old, new))
    assert said in " ".join(setting.mistakes_in(tmp_path))
    monkeypatch.setenv(lessons.FOLDER_VARIABLE, str(tmp_path))
    page = open_page("course", homework="week")
    assert words(page).count("has a mistake, which") == 1
    assert not mounted(page, "homework") and not mounted(page, "course")["lectures"]
    assert sample.SECRET not in words(page) and "7654" not in words(page)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("[0.5, 0.7]", "[0.5, 1.001]", "network noisy"),
        ("p + 7654", "q + 7654", "step 5: The formula has the unknown name 'q'"),
        ("/sbm?k=2", "/graphons", "no Network menu"),
        ("t(edge, G)", "t(edges, G)", "step 1"),
        ("across = 0", "across = 1", "step 2: a good method"),
        (
            "[0, 1, 1]\ntheta = [2,",
            "[0, 0, 1, 1]\ntheta = [2, 2,",
            "step 4: the model is identified",
        ),
        ('["Assortative", "Bipartite"]', '{ A = "k > 1", B = "k < 3" }', "2 of the choices"),
    ],
)
def test_the_check_tries_the_file_on_many_students(tmp_path, capsys, old, new, said):
    sample.written(tmp_path, sample.TEXT.replace(old, new))
    assert cli.main(["lessons", "--check", str(tmp_path)]) == 1
    assert said in capsys.readouterr().out


def test_two_files_cannot_share_a_secret(tmp_path):
    (tmp_path / "copy.toml").write_text(sample.written(tmp_path).read_text())
    assert not files.load(tmp_path) and "same secret" in next(setting.mistakes_in(tmp_path))


def test_an_export_leaves_homework_out_and_says_so(tmp_path, capsys):
    (course := tmp_path / "course").mkdir()
    sample.written(course)
    (course / "one.toml").write_text(LESSON)
    assert cli.main(["export", str(tmp_path), "--lessons", str(course)]) == 1
    assert cli.main(["export", str(tmp_path / "site"), "--lessons", str(course)]) == 0
    assert "Left out week.toml" in capsys.readouterr().out
    written = [file for file in (tmp_path / "site").rglob("*") if file.is_file()]
    assert [file.name for file in written if file.name.startswith("step")] == ["step-1.js"]
    for private in (sample.SECRET, "Week 2", "7654.321"):
        assert not any(private.encode() in file.read_bytes() for file in written)
