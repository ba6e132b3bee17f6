from netmodels_app import ui

_NEVER_ZERO = ("geometric", "exponential", "normal", "laplace", "uniform", "signed")


def any_contact(law: str) -> ui.Exercise:
    return ui.Exercise(
        "A colleague's software takes only 0/1 networks, so they call every non-zero weight an "
        "edge. Under the edge law chosen here, how much of the information in the weights is lost?",
        {
            "None": "Nothing is lost only if the weights were 0 or 1 already.",
            "Some": "Counts lose their sizes and keep only their zeros, which become rare as the "
            "means grow. A law that never gives 0 loses everything, and 0/1 weights lose nothing.",
            "All": "Everything is lost only if the law never gives 0, since every pair then "
            "becomes an edge.",
        },
        "None" if law == "bernoulli" else "All" if law in _NEVER_ZERO else "Some",
        ordered=True,
    )
