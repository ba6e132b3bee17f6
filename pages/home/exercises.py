from netmodels_app import ui


def same_place(kernel: str) -> ui.Exercise:
    high, depends = "Yes, wherever that place is", "Not always: it depends on the place"
    facts = {
        "distance": "Their distance is 0, which gives the highest probability that there is.",
        "dot": "Their dot product is their squared length, which is 0 at the origin.",
        "signed": "Their signed product is negative wherever the second coordinate is the larger "
        "in size, so near the top or the bottom alike nodes avoid each other.",
    }[kernel]
    return ui.Exercise(
        "Put two nodes in the same place. With this kernel, is an edge between them more likely "
        "than not?",
        {
            high: f"{facts} Only a distance kernel treats all places alike.",
            depends: f"{facts} The place matters for a dot product, and not for a distance.",
        },
        high if kernel == "distance" else depends,
    )


def expected_edges(total: float) -> ui.Exercise:
    return ui.Exercise(
        f"The probabilities of all the pairs add up to {total:.3g}. You toss new coins many times. "
        "What is that number?",
        {
            "The number of edges in every network": "The count changes with the coins. Press "
            "*New sample* to see it move.",
            "The average number of edges": "Each pair adds 1 with its own probability, and "
            "averages add up.",
            "The average degree": "A node's average degree is the sum of its own row alone.",
        },
        "The average number of edges",
    )
