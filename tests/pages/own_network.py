"""Running a page on a visitor's own network."""

import netmodels as nm
from netmodels_app.ui import sources
from netmodels_app.ui.request import OwnNetwork
from tests.pages.driver import move, open_page, visitor


def open_with(path, network, **query):
    page = open_page(path, **query)
    G = network if isinstance(network, nm.Network) else nm.Network(network)
    visitor(page).networks[sources.YOURS] = OwnNetwork("Own", "Own", "None", lambda: (G, "own"))
    move(page, network=sources.YOURS)
    return page
