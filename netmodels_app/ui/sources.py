"""Choosing between a simulated network, a real one, a lesson's, and the visitor's own."""

from collections.abc import Mapping, Sequence

import netmodels as nm
from netmodels.datasets import DATASETS
from netmodels.network import Network

from ..material import networks
from ..material.parsing import HOMEWORK_NETWORK
from . import address
from .computing import call, given
from .gathering import CURRENT
from .inputs import hidden_choice, note
from .panels import add
from .request import OwnNetwork, Visitor

SIMULATED = "simulated"
YOURS = "yours"
BUNDLED = tuple(name for name, dataset in DATASETS.items() if dataset.bundled)


def names_own_network(state: Mapping[str, str]) -> bool:
    name = state.get("network", "")
    return name == YOURS or name.startswith(HOMEWORK_NETWORK)


def visitor() -> Visitor:
    """Whom the frame is for. A shared frame gets a visitor who has nothing."""
    return CURRENT.get().request.visitor or Visitor()


def network_choice(
    names: Sequence[str] = BUNDLED,
    *,
    simulated: bool = True,
    default: str | None = None,
    resets: Sequence[str] = (),
) -> str:
    """A menu of networks. It returns SIMULATED, or a name to pass to `real_network`.

    The browser adds the visitor's other networks to the menu, so that the frame can be shared.
    """
    options = {SIMULATED: "Simulated"} if simulated else {}
    options |= {name: DATASETS[name].title for name in names}
    of_lessons = networks.named()
    options |= {name: file.title for name, file in of_lessons.items()}
    if names_own_network(address.state()):  # no other network may stand in for it
        name = address.state()["network"]
        options[name] = own_network(name).label
    settings = {"options": [*options.items()], "resets": dict.fromkeys(resets)}
    add("network", "network", "Network", ["G"], **settings)
    if default and default not in options:
        raise nm.InputError(f'No lesson names the network “{default}”; add [data."{default}"].')
    name = hidden_choice("network", options, default, "Network")
    if name in DATASETS:
        note(f"{DATASETS[name].about} Source: {DATASETS[name].credit}.")
    elif name in of_lessons and of_lessons[name].about:
        note(of_lessons[name].about)
    return name


def real_network(name: str) -> Network:
    """Load the chosen network as the variable G of the view's Python."""
    if name in DATASETS:
        return call(nm.load_dataset, "G")(name)
    own = own_network(name)
    G, identity = own.load()
    return given("G", G, own.code, identity=identity, is_private=name not in networks.named())


def own_network(name: str) -> OwnNetwork:
    """Any network that is not bundled."""
    if file := networks.named().get(name):
        return OwnNetwork(file.title, file.title, file.code, file.load)
    owner = CURRENT.get().request.visitor
    if owner and name in owner.networks:
        return owner.networks[name]
    return OwnNetwork("Your network", "Your network (gone)", "", _gone)


def _gone() -> tuple[Network, str]:
    raise nm.InputError(
        "Your file is gone. It was removed, or a link, a reload or a restart left it behind. "
        "Give a file under Data, Your network, or choose another Network."
    )
