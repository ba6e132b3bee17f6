"""Writing a model out, on the page and for slides."""

from collections.abc import Mapping
from functools import partial

import numpy as np

import netmodels as nm
from netmodels.identify.examples import latex_matrix, latex_tuple
from netmodels_app import ui

FROM_PAPER = "*From the paper:*"
COMPUTED = "*Computed here:*"
_MOST_ROWS_AT_FULL_SIZE = 3


def parameters(models: Mapping[str, nm.Model], nodes: np.ndarray | None = None) -> str:
    """The models side by side, so that a projector has room for both."""
    large = max(len(model.B) for model in models.values()) > _MOST_ROWS_AT_FULL_SIZE
    size = r"\footnotesize " if large else ""
    return " &emsp; ".join(_stacked(name, model, nodes, size) for name, model in models.items())


def _stacked(name: str, model: nm.Model, nodes: np.ndarray | None, size: str) -> str:
    """A model's name, z and θ one above another, and then its B."""
    shown = slice(None) if nodes is None else nodes
    z, theta = latex_tuple(model.labels[shown]), latex_tuple(model.theta[shown])
    rows = rf"\textbf{{{name}}} \\ z = {z} \\ \theta = {theta}"
    stack, B = rf"\begin{{array}}{{l}} {rows} \end{{array}}", latex_matrix(model.B)
    return f"${size}{stack}$ ${size}{{B = {B}}}$"


def export(models: Mapping[str, nm.Model], nodes: np.ndarray | None = None) -> None:
    """Offer the models as LaTeX."""
    ui.fold("latex", "LaTeX for slides", "slideshow", partial(_show_latex, models, nodes))


def _show_latex(models: Mapping[str, nm.Model], nodes: np.ndarray | None) -> None:
    import streamlit as st  # here, so that a worker that makes this page's frames never loads it

    parts = []
    for name, model in models.items():
        if nodes is not None and len(nodes) < model.n:
            name += f", for nodes {', '.join(map(str, nodes))} of its {model.n}"
        parts.append(f"% {name}\n\\[\n{nm.identify.latex(model, nodes)}\n\\]\n")
    source = "\n".join(parts)
    st.code(source, "latex")
    st.download_button(
        "Download", source, "models.tex", icon=":material/download:", on_click="ignore"
    )
