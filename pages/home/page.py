from functools import partial

from netmodels_app import ui

from . import views

EXAMPLES = {
    "distance": "Distances",
    "graphon": "A graphon",
    "blocks": "Blocks with hubs",
    "dot-product": "Dot products",
    "signed": "Signed blocks",
}

PAGE = ui.Page(
    title="Home",
    group="",
    order=0,
    question="How do these models relate, and where do I start?",
    introduction="""Every model here takes the same three steps. Each node has a hidden, or
    **latent**, position $x_i$. A **kernel** $f$ turns two positions into a mean. An **edge law**
    draws each pair independently around that mean. The models differ only in what they put in
    each step.""",
    formula=r"A_{ij} \sim \text{Law}\big(\text{mean} = f(x_i, x_j)\big)",
    views={
        "drag": ui.View(
            "Drag the nodes",
            views.drag,
            introduction="""Each node $i$ has a hidden, or **latent**, position $x_i$. A **kernel**
            turns two positions into a probability $P_{ij}$, and each pair tosses its own coin. So
            the edges are **conditionally independent** given the positions, and the probability of
            the whole network $A$ is a product over its pairs.""",
            formula=r"\Pr(A \mid x) = \prod_{i<j} P_{ij}^{A_{ij}}\,(1 - P_{ij})^{1 - A_{ij}}",
        ),
        "triangles": ui.View(
            "Closing triangles",
            views.triangles,
            introduction="""Friends of friends are often friends. One explanation is that all three
            are close together. Another is that people introduce their friends, which **closes
            triangles**. **Conditional independence** allows the first and rules out the second:
            once the positions $x$ are known, one edge says nothing about another.""",
            formula=r"\Pr(A_{01} = 1 \mid A_{02}, A_{12}, x) = P_{01}",
        ),
        "dolphins": ui.View(
            "Dolphins",
            views.dolphins,
            introduction="""In this real network, two dolphins are joined if they were often seen
            together. A **triangle** is three nodes that are all joined to each other. Can a model
            that tosses a coin for each pair make as many triangles as the dolphins do?""",
        ),
        **{slug: ui.View(label, partial(views.example, slug)) for slug, label in EXAMPLES.items()},
    },
)
