"""Exercises on spectra, shares, blocks and rank. Each key follows from theory."""

from netmodels_app import ui


def halves(within: float, between: float) -> ui.Exercise:
    if between == within:
        return ui.Exercise(
            f"Here every pair has probability {within:g}. Clustering still returns groups. With "
            "the same nodes and freshly drawn edges, would it find the same groups again?",
            {
                "Yes, mostly": "The nodes are all alike, so the fresh edges know nothing of the "
                "first split.",
                "No, only as often as guessing would": "The groups describe one network's noise, "
                "and so does any clumping of the fitted labels. Try the next seed.",
            },
            "No, only as often as guessing would",
        )
    return ui.Exercise(
        f"Take an unbroken spectrum, with probability {within:g} within a pole and {between:g} "
        "between the poles. Cut it in the middle. Is an edge more probable, on average, inside a "
        "half than across the cut?",
        {
            "Yes, which shows that there are two groups": "It is more probable. But we made the "
            "spectrum, and it has no gap, so this pattern is no evidence of groups.",
            "Yes, though there are no groups": "Nodes in one half are at smaller angles, on "
            "average, than nodes in different halves. To tell groups from a spectrum, look for a "
            "gap.",
            "No": "The probability falls as the angle grows, and angles are larger across the cut.",
        },
        "Yes, though there are no groups",
    )


def half_and_half(inside: float, across: float) -> ui.Exercise | None:
    if abs(inside - across) < 0.01:
        return None
    average = (inside + across) / 2
    return ui.Exercise(
        "Two nodes both have shares (½, ½, 0). What is their probability of an edge?",
        {
            f"{inside:g}, as for two members of one block": "Equal shares are not enough. Each "
            "node picks a block for this pair, and they pick the same one only half the time.",
            f"{average:.3g}, halfway between the two": f"They act in the same block half the time, "
            f"so the probability is ({inside:g} + {across:g})/2.",
            f"{across:g}, as for different blocks": "They act in different blocks only half the "
            "time.",
        },
        f"{average:.3g}, halfway between the two",
        ordered=True,
    )


def two_blocks_in_the_limit(blur: float, within: float, between: float) -> ui.Exercise:
    if blur == 0 or between == within:
        floor = "There is none here, since a model with two blocks can give the true probabilities."
        zero, answer = "Two blocks can give the true probabilities, and the noise averages out.", 0
    else:
        floor = "Two blocks give only three different probabilities, but the truth has a continuum."
        zero, answer = "The noise averages out, but the error of rounding to two types remains.", 1
    choices = {"It tends to 0": zero, "It stops at a positive floor": floor}
    return ui.Exercise(
        "With these settings, what happens to the error of two blocks as n grows without limit?",
        choices,
        list(choices)[answer],
        ordered=True,
    )
