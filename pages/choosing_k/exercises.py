"""Ways in which a count of communities can mislead. Every key follows from theory."""

from netmodels_app import ui


def accepted_k(answer: int | None, accepted: int) -> ui.Exercise | None:
    if answer is None or answer <= accepted:
        return None
    return ui.Exercise(
        f"The political blogs have an accepted K of {accepted}, and NB answers {answer}. What does "
        "that show?",
        {
            "That NB is wrong": "The accepted K counts the labels that people gave. The links may "
            "well hold finer structure inside each side.",
            f"That there are exactly {answer} communities": "NB's guarantee is for a block model, "
            "and a real network need not be one.",
            "Neither: the labels and the links can differ": "On a real network there may be no one "
            "true K. Only a simulation knows its own.",
        },
        "Neither: the labels and the links can differ",
    )
