import numpy as np

import netmodels as nm
from netmodels.plots.style import percent
from netmodels_app import ui


def what_the_sbm_finds(G: nm.Network, sbm: nm.Model) -> ui.Exercise | None:
    if len(sbm.B) == 1 or np.ptp(G.degrees) == 0:
        return None
    share = float(sbm.expected_degrees().var() / G.degrees.var())
    if 0.2 < share < 0.6:
        return None
    measured = f"Its blocks account for {percent(round(share, 6))} of the variance in degree."
    return ui.Exercise(
        "Look at the SBM's marks in the chart of degrees. Do its blocks mostly separate nodes of "
        "high degree from nodes of low degree?",
        {
            "Yes": f"{measured} An SBM sorts by degree when that gains more likelihood than "
            "any other split does, as on the karate club.",
            "No, not here": f"{measured} An SBM leaves degree alone only while another split "
            "gains more likelihood.",
            "No, an SBM never does": f"{measured} An SBM can explain a hub only by a block of "
            "hubs: try the preset *Hubs fool the SBM*.",
        },
        "Yes" if share > 0.5 else "No, not here",
    )
