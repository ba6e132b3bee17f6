"""A homework on the course page (web/homework.js). All that the browser gets is chosen here."""

from contextlib import suppress
from typing import Any

import numpy as np
import plotly.graph_objects as go

import netmodels as nm
from netmodels.checks import InputError
from netmodels.network import pairs_only
from netmodels.plots import analysis, points
from netmodels.plots.style import PALETTE, figure

from .. import sitemap, ui
from ..course.markup import to_html
from ..course.questions import order_shown
from ..material import lessons
from ..material.drawings import Drawing
from ..material.functions import Function
from ..material.steps import EXPLORING_PAGE, Step
from . import files, hand_ins, made, marking, mysteries, partitions, results, student
from .files import Homework

_MOST_CLICKED = 30  # nodes, which just fit around the circle on a phone
_BRUSHES = 6  # the same for every network, since K may be a question
_EIGENVALUES = mysteries.MOST_BLOCKS + 1
_COUNTED = {"edge": 2, "2-star": 2, "triangle": 6, "4-cycle": 8}  # the maps onto one copy

Charts = dict[str, go.Figure | ui.Canvas]
Drawn = tuple[Charts, list[str]]  # and passages


def cards() -> None:
    for file, reading in files.read_all().items():
        if reading.problems:
            ui.warning(
                f"**A homework is left out.** {ui.plain(file.name)} has a mistake, which "
                "`netmodels lessons --check` explains."
            )
    listed = [
        {
            "title": homework.title,
            "summary": to_html(homework.summary),
            "link": _link(slug, 1),
            "questions": len(homework.questions),
            "marks": homework.marks,
        }
        for slug, homework in files.load().items()
    ]
    if listed:
        ui.part("homeworks", {"listed": listed})


def show(slug: str, homework: Homework) -> None:
    """The step in the address. The one after the last hands the work in."""
    told, count = student.told(), len(homework.steps)
    number = ui.hidden_number("step", 1, count + 1, 1, "Step")
    data: dict[str, Any] = {
        "slug": slug,
        "title": homework.title,
        "summary": to_html(homework.summary),
        "header": {"format": hand_ins.FORMAT, "version": hand_ins.VERSION},
        "fingerprint": mysteries.fingerprint(homework),
        "number": number,
        "links": [_link(slug, each) for each in range(1, count + 2)],
        "course": sitemap.link("course"),
        "stamp": told.get("stamp", ""),
    }
    step = homework.steps[number - 1] if number <= count else None
    charts: Charts = {}
    try:
        if told.get("id"):
            data["id"] = mysteries.student_id(told["id"])
            code = mysteries.backup_code(homework, data["id"])
            data["backup"] = sitemap.link(student.BACKUP_ADDRESS.format(code=code))
            data["steps"] = [_outline(homework, each) for each in homework.steps]
            if step:
                data["step"], charts = _contents(slug, homework, step)
            else:
                data["remarks"] = _remarks(homework, told.get("twins"))
    except InputError as error:
        data |= {"id": None, "problem": str(error)}
    if isinstance(request := told.get("request"), dict):
        data["response"] = {"to": request.get("stamp")} | _response(request, homework, step)
    ui.part("homework", data, charts)


def _link(slug: str, number: int) -> str:
    return sitemap.link("course", {"homework": slug, "step": str(number)})


def _outline(homework: Homework, step: Step) -> dict[str, Any]:
    choices = order_shown(step.ask, list(step.choices), step.shuffle)
    return {
        "name": step.title,
        "title": to_html(step.title, inline=True, terms=False),
        "kind": step.kind,
        "marks": step.marks,
        "choices": [[each, to_html(each, inline=True, terms=False)] for each in choices],
        "network": student.mystery(homework, step.network).digest,
    }


def _remarks(homework: Homework, twins: Any) -> dict[str, str]:
    """Each model's fault of form, by its step's title."""
    remarks = {}
    for step in homework.steps if isinstance(twins, dict) else ():
        if step.kind == "twin" and step.title in twins:
            given = student.mystery(homework, step.network).shown
            assert given is not None
            remarks[step.title] = marking.fault_of_form(step, given, twins[step.title])
    return remarks


def _response(request: dict[str, Any], homework: Homework, step: Step | None) -> dict[str, Any]:
    """Read a hand-in or some labels for the browser, or write out the step's network."""
    text = str(request.get("text"))[: hand_ins.LARGEST + 1]
    if request.get("kind") == "open":
        try:
            work = hand_ins.read(text.encode(errors="replace"), homework)
        except InputError as error:
            return {"problem": f"That file cannot be opened: {error}."}
        return {"id": work.student, "typed": work.typed_id, "name": work.name}
    try:
        if not step or (G := student.mystery(homework, step.network).G) is None:
            raise InputError("This step has no network.")
        if request.get("kind") == "labels":
            return partitions.read(text, G.n)._asdict()
        return {"text": nm.files.to_bytes(G).decode()}
    except InputError as error:
        return {"problem": str(error)}


def _contents(slug: str, homework: Homework, step: Step) -> tuple[dict[str, Any], Charts]:
    mystery = student.mystery(homework, step.network)
    told, G, given = student.told(), mystery.G, mystery.shown
    answer = told.get("answer") if told.get("about") == [step.title, mystery.digest] else None
    data: dict[str, Any] = {
        "text": to_html(step.text + (f"\n\n$$\n{step.formula}\n$$" if step.formula else "")),
        "ask": to_html(step.ask),
        "hint": to_html(step.hint),
        "longest": results.LONGEST_WRITTEN,
        "requirements": marking.conditions(step),
    }
    drawn: Drawn = {}, []
    if G is not None:
        source = student.source_of(slug, step.network)
        groups = marking.groups_in(answer, G.n) if step.kind == "partition" else None
        usual = [] if step.view else ["network", "matrix"]
        shown = usual if step.show is None else list(step.show)
        clicked = step.kind == "partition" and G.n <= _MOST_CLICKED
        about = mystery.digest, shown, clicked, groups is not None and groups.tolist()
        drawn = student.privately(
            _of_network, G, mystery.digest, shown, clicked, groups, known_by=about
        )
        own = _its_view(homework, step, mystery) if step.view else Drawing()
        drawn = drawn[0] | own.charts, [*drawn[1], *own.passages.values()]
        data |= {
            "n": G.n,
            "file": f"{step.network}.graphml",
            "caption": to_html(
                f"{own.caption}\n\n"
                f"Your network *{ui.plain(step.network)}* has {G.n:,} nodes and {G.n_edges:,} "
                f"edges. In Python: `G = {student.code(source)}`"
            ),
            "brushes": PALETTE[:_BRUSHES] if clicked and "network" in shown else [],
        }
        if homework.is_explored(step.network):
            data["explore"] = sitemap.link(step.path, step.query | {"network": source})
    elif given is not None:
        drawn = _of_model(given, answer, step.kind == "twin")
        data |= {
            "model": {
                "labels": given.labels.tolist(),
                "theta": given.theta.tolist(),
                "B": given.B.tolist(),
            },
            "caption": to_html(_parameters(given)),
            "remark": "" if answer is None else marking.fault_of_form(step, given, answer),
        }
    if G is None and step.path != EXPLORING_PAGE:
        data["explore"] = sitemap.link(step.path, step.query)
    charts, passages = drawn
    return data | {"passages": to_html("\n\n".join(passages))}, charts


def _its_view(homework: Homework, step: Step, mystery: mysteries.Mystery) -> Drawing:
    """The function's charts and words that the step shows. Its results may be keys, and stay."""
    function = Function(homework.folder, step.view)
    about = function, mystery.digest, lessons.edition()
    try:
        own = student.privately(made.drawing, function, mystery.G, known_by=about, in_pool=True)
    except InputError:  # whose own words may quote the file
        return Drawing(caption=student.MISTAKE.format("picture"))
    shown = [*own.charts, *own.passages] if step.show is None else step.show
    charts = {name: each for name, each in own.charts.items() if name in shown}
    passages = {name: each for name, each in own.passages.items() if name in shown}
    return Drawing(charts, passages=passages, caption=own.caption)


def _of_network(
    G: nm.Network, digest: str, shown: list[str], clicked: bool, groups: np.ndarray | None
) -> Drawn:
    labels = None if groups is None or groups.max() < 0 else np.ma.masked_less(groups, 0)
    figures: Charts = {}
    if "network" in shown:
        if clicked:
            figures["network"] = _board(G)
        else:
            places = student.privately(points.layout, G, known_by=digest)
            figures["network"] = nm.plots.node_link(
                G, labels, positions=places, title="Your network"
            )
    if "matrix" in shown:
        title = "Adjacency matrix" + ", sorted by your groups" * (labels is not None)
        figures["matrix"] = nm.plots.adjacency(G, labels, title=title)
    if "degrees" in shown:
        figures["degrees"] = analysis.degree_distribution(nm.analysis.summarise(G))
    passages = [_counts(G)] if "counts" in shown else []
    if "eigenvalues" in shown:
        values = nm.spectral.eigenpairs(G.adjacency, min(_EIGENVALUES, G.n))[0]
        figures["eigenvalues"] = nm.plots.spectrum(values)
        rows = [
            f"| {rank} | {value:.2f} |".replace("-", "−") for rank, value in enumerate(values, 1)
        ]
        passages.append("\n".join(["| Rank | Eigenvalue |\n|---|--:|", *rows]))
    return figures, passages


def _board(G: nm.Network) -> ui.Canvas:
    """The nodes around a circle in the order of their numbers, which says nothing of the groups."""
    hidden = {"visible": False, "fixedrange": True, "range": [-1.12, 1.12]}
    about = f"{G.n} nodes around a circle, with {G.n_edges} edges."
    axes: dict[str, Any] = {"x": hidden, "y": hidden | {"scaleanchor": "x"}}
    blank = figure([], "Click a node to colour it", about, **axes, margin={"l": 4, "r": 4, "b": 4})
    angles = 2 * np.pi * np.arange(G.n) / G.n
    ring = np.column_stack([np.sin(angles), np.cos(angles)])
    return ui.clickable(blank, "groups", ring, _BRUSHES, edges=np.column_stack(G.edges()[:2]))


def _counts(G: nm.Network) -> str:
    rows = [f"| In your network | Number |\n|---|--:|\n| Nodes | {G.n:,} |"]
    ties = nm.Network(pairs_only(G).adjacency != 0)
    for name, maps in _COUNTED.items():
        copies = nm.motifs.hom_count(nm.motifs.MOTIFS[name], ties, kind="injective") // maps
        rows.append(f"| {name.capitalize()}s | {copies:,} |")
    return "\n".join(rows)


def _of_model(given: nm.Model, answer: Any, asks_for_twin: bool) -> Drawn:
    models = {"The given model's mean": given}
    if asks_for_twin:
        with suppress(InputError):  # which the remark explains
            yours = given if answer is None else marking.model_in(answer, given)
            models["Your model's mean"] = yours
    top = given.mean().max()
    figures: Charts = {
        name: nm.plots.mean_matrix(model, top=top, title=title)
        for name, (title, model) in zip(("given", "yours"), models.items(), strict=False)
    }
    return figures, []


def _parameters(model: nm.Model) -> str:
    def row(numbers: np.ndarray, between: str = ", ") -> str:
        return between.join(f"{number:.6g}" for number in numbers)

    B = r" \\ ".join(row(each, " & ") for each in model.B)
    return (
        rf"The given model has blocks $z = ({row(model.labels)})$, $\theta = ({row(model.theta)})$ "
        rf"and $B = \begin{{pmatrix}} {B} \end{{pmatrix}}$."
    )
