from collections.abc import Callable
from functools import partial

import streamlit as st

import netmodels as nm
from netmodels import analysis
from netmodels.analysis.communities import MAX_K, Communities
from netmodels.plots import analysis as plots
from netmodels.report import findings, repeat
from netmodels.report.document import html_report
from netmodels.selection import KEstimate
from netmodels_app import ui
from netmodels_app.dashboard.session import download_button

from . import exercises, figures, settings, steps
from .settings import Settings
from .upload import SEARCH

_LISTED_MATCHES = 10


def summary() -> None:
    G = settings.read(k=False).G
    described = ui.call(analysis.summarise, "summary")(G)
    degrees, components = plots.degree_distribution(described), plots.component_sizes(described)
    ui.charts({"degrees": degrees, "components": components}, height=300)
    ui.caption(findings.about_summary(described))
    _table("summary", findings.summary_table(described))
    nodes, edges, parts, _ = steps.read_summary(described)
    ui.findings(nodes=nodes, edges=edges, components=parts)
    ui.exercise(exercises.triangles, G)


def how_many() -> None:
    chosen = settings.read()
    k, _ = _count(chosen)
    with ui.working("Estimating K by every method"):
        estimates = steps.every_method(chosen.G, chosen.seed)
    steps.read_estimates(estimates)
    ui.charts({"estimates": plots.k_estimates(estimates, k)}, height=300)
    ui.caption(findings.about_estimates(chosen.G, estimates))
    _table("methods", findings.estimates_table(estimates))
    ui.findings(k=k)
    ui.exercise(exercises.overfit, chosen.seed)


def communities() -> None:
    chosen = settings.read()
    G, (found, estimate) = chosen.G, _find(chosen)
    search = settings.intake().search
    matches = ui.cached(analysis.find_nodes)(G, search)
    ui.charts(figures.communities(G, found, matches), height=350)
    ui.caption(findings.about_communities(G, found, estimate))
    ui.widgets(_search_box)
    if search.strip():
        listed = f"; here are the first {_LISTED_MATCHES}" * (len(matches) > _LISTED_MATCHES)
        ui.passage("count", f"Names that match: {len(matches):,}{listed}.")
        _table("matches", findings.nodes_table(G, found, matches[:_LISTED_MATCHES]))
    _labels_download(G, found)
    _table("communities", findings.communities_table(G, found))
    ui.findings(k=steps.read_communities(found)["k"])
    ui.exercise(exercises.noise, chosen.seed)


def known_groups() -> None:
    chosen = settings.read()
    G = chosen.G
    if not 1 < len(G.group_names) <= MAX_K:
        raise nm.InputError(
            f"This view needs from 2 to {MAX_K} known groups, and the network has "
            f"{len(G.group_names):,}. Give a node table under “Paste, or add groups”."
        )
    found, estimate = _find(chosen)
    ui.charts({"agreement": figures.agreement(G, found)}, height=380)
    ui.caption(
        "Each cell counts the nodes of one known group (its row) that fall in one community (its "
        f"column). {findings.about_communities(G, found, estimate, drawn=False)}"
    )
    if "ari" in (scores := steps.read_communities(found)):
        ui.findings(ari=scores["ari"])
    ui.fixed_exercises("disagreement")


def compare() -> None:
    chosen = settings.read(target=True)
    G, target, k = chosen.G, chosen.target, chosen.k or None
    with ui.working("Fitting each model"):
        comparison = steps.compare(G, target, k, chosen.seed)
    scores = _markdown(findings.comparison_table(comparison))
    ui.charts({"comparison": plots.standings(comparison), "scores": scores}, widths=[1, 1.1])
    ui.caption(findings.about_target(G, target) + findings.about_comparison(comparison))
    _table("skipped", findings.skipped_table(comparison))
    best, _ = steps.read_comparison(comparison)
    ui.findings(best=best)
    ui.exercise(exercises.overfit, chosen.seed)


def check() -> None:
    chosen = settings.read(target=True, model=True)
    G, target, seed, k = chosen.G, chosen.target, chosen.seed, chosen.k or None
    with ui.working("Fitting and simulating"):
        model = chosen.model or steps.compare(G, target, k, seed).best
        checked = steps.check_fit(G, target, model, k, seed)
    ui.charts(figures.check(checked), height=400)
    ui.caption(findings.about_target(G, target) + findings.about_check(checked))
    _table("numbers", findings.check_table(checked))
    _, misses, _ = steps.read_check(checked)
    ui.findings(model=model, misses=len(misses))
    ui.fixed_exercises("edge_count")


def download() -> None:
    chosen = settings.read(target=True, model=True)
    G, (found, _) = chosen.G, _find(chosen)
    about = f"Each node's name, its community among {found.k}, and its place in the embedding."
    _labels_download(G, found, about)
    about = "As it was read, with names, weights and known groups, for Gephi, igraph or networkx."
    _download("Network (GraphML)", "network.graphml", partial(nm.files.to_bytes, G), about)
    with ui.working("Running the whole analysis for the report"):
        result = steps.analyse(G, chosen.k or None, chosen.target, chosen.model, chosen.seed)
    if result.model is None:
        ui.warning(f"There are no parameters to save. {ui.plain(result.skipped['check'])}")
    else:
        write = partial(analysis.parameters_json, G, result.model)
        about = f"The **{result.model.name}** fit, with the formula for a pair's mean."
        _download("Parameters (JSON)", "parameters.json", write, about)
    about = "Every view of this page in one file, which opens anywhere with no internet."
    report = partial(html_report, result, chosen.title, chosen.call)
    _download("Report (HTML)", "report.html", report, about)
    about = "A script that reads the network and writes these results again."
    _download("Python", "analysis.py", partial(repeat.python_script, result, chosen.call), about)
    ui.fixed_exercises("renumbering")


def _count(chosen: Settings) -> tuple[int, KEstimate]:
    """The number of communities in use, and the estimate."""
    with ui.working("Estimating the number of communities"):
        estimate = steps.estimate_k(chosen.G, chosen.seed)
    return chosen.k or analysis.suggested_k(estimate), estimate


def _find(chosen: Settings) -> tuple[Communities, KEstimate]:
    k, estimate = _count(chosen)
    with ui.working("Finding the communities"):
        return steps.find_communities(chosen.G, k, chosen.seed), estimate


def _markdown(rows: findings.Table) -> str:
    body = ([ui.plain(cell) for cell in row.values()] for row in rows)
    lines = [[ui.plain(heading) for heading in rows[0]], ["---"] * len(rows[0]), *body]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _table(name: str, rows: findings.Table) -> None:
    if rows:
        ui.passage(name, _markdown(rows))


def _search_box() -> None:
    st.text_input("Find a node", key=SEARCH, max_chars=200, autocomplete="off", width=300)


def _download(label: str, file_name: str, write: Callable[[], bytes | str], about: str) -> None:
    def draw() -> None:
        with st.container(horizontal=True, vertical_alignment="center"):
            download_button(label, write, file_name, width=260)
            if about:
                st.markdown(about, width="stretch")

    ui.widgets(draw)


def _labels_download(G: nm.Network, found: Communities, about: str = "") -> None:
    write = partial(analysis.labels_csv, G, found)
    _download("Labels and positions (CSV)", "labels.csv", write, about)
