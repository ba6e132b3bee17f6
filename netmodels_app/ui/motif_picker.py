"""Choosing a motif from drawn icons, or building one by toggling its edges."""

import re

from netmodels.motifs import MOTIFS, Motif

from . import address
from .gathering import current_frame
from .panels import add

MOST_NODES = 5

_KEY = "motif"
_NAMES = {F: name for name, F in MOTIFS.items()}
_CODE = re.compile(rf"([2-{MOST_NODES}])((?:-\d\d)*)")


def motif_choice(default: str = "triangle") -> Motif:
    """The motif in the address: a name, or its size and edges, as in 4-01-12."""
    F = _decoded(address.read(_KEY, default, lambda text: _encoded(_decoded(text)), "Motif"))
    current_frame().extremes[_KEY] = ["2", _encoded(Motif.complete(MOST_NODES))]
    icons = [{"name": name, "k": icon.k, "edges": icon.edges} for name, icon in MOTIFS.items()]
    add("motif", _KEY, "The motif, F", icons=icons, most=MOST_NODES)
    return F


def motif_name(F: Motif) -> str:
    return _NAMES.get(F, "F")


def _decoded(text: str) -> Motif:
    if not (code := _CODE.fullmatch(text)):
        return MOTIFS[text]
    F = Motif.of(int(code[1]), ((int(a), int(b)) for a, b in re.findall(r"(\d)(\d)", code[2])))
    if not all(a < b < F.k for a, b in F.edges):
        raise ValueError(text)
    return F


def _encoded(F: Motif) -> str:
    return _NAMES.get(F) or str(F.k) + "".join(f"-{a}{b}" for a, b in F.edges)
