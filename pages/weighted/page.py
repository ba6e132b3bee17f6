from netmodels_app import ui

from . import views


def preset(law: str, contrast: float, rho: float, keep: int = 30, k: int = 3) -> dict[str, object]:
    return {"law": law, "k": k, "contrast": contrast, f"rho-{law}": rho, "keep": keep}


# With these, nDFA places at least nine nodes in ten under each law.
STRONG = {"n": 200, "rho": 3}
LAW_PRESETS: ui.Presets = {
    "any-law": ("Strong enough for any law", preset("poisson", 0.8, 3, k=2) | STRONG),
    "three": ("Three blocks", preset("poisson", 0.8, 4) | {"n": 210}),
    "enemies": ("Negative means between blocks", preset("normal", 1.4, 1.5, k=2) | {"n": 200}),
    "weak": ("Too weak for 0/1 edges", preset("bernoulli", 0.3, 0.5, k=2) | {"n": 120}),
    "tiny": ("Twelve nodes: a cell is a weight", preset("poisson", 0.9, 10, k=2) | {"n": 12}),
}

PAGE = ui.Page(
    title="Edge laws",
    group="Weighted networks",
    order=50,
    question="What survives when edges are counts, real numbers or signs?",
    introduction=r"""Keep a block model's mean, and draw each pair's **weight** from any **edge
    law** with that mean. The blocks $z_i$ and degree parameters $\theta_i$ still shape the leading
    eigenvectors. Clustering those, a method called **nDFA**, finds the blocks whenever the mean's
    pattern is strong enough against the law's noise.""",
    formula=r"P_{ij} = \rho\, \theta_i \theta_j B_{z_i z_j}",
    presets={
        "counts": ("Counts: the size matters", preset("poisson", 0.4, 8, keep=60)),
        "non-zero": ("Any contact is an edge", preset("poisson", 0.4, 8, keep=100)),
        "camps": ("Friends and enemies", preset("normal", 2, 0.8)),
        "signs": ("Signs: every pair is tied", preset("signed", 2, 0.7, keep=100, k=2)),
        "outliers": ("Outliers: a cut can help", preset("laplace", 0.7, 1.8, keep=50)),
        "binary": ("Already 0/1: nothing to lose", preset("bernoulli", 0.7, 1)),
        "drowned": ("Drowned in noise", preset("normal", 0.5, 0.8)),
    },
    views={
        "laws": ui.View("One mean, nine laws", views.laws, presets=LAW_PRESETS),
        "ndfa": ui.View(
            "How nDFA works",
            views.ndfa,
            introduction=r"""**nDFA** has three steps: take the $K$ leading eigenvectors of the
            weight matrix $A$, scale each row to length 1, and run k-means. It never uses the edge
            law. Go through the stages, and change the law at any of them.""",
            presets=LAW_PRESETS,
        ),
        "threshold": ui.View(
            "Cutting weights to 0/1",
            views.threshold,
            introduction=r"""Many tools take only 0/1 networks, so people **threshold** the weights:
            a pair becomes an edge if its weight is above a cut. What does that cost? We score
            **nDFA**, which runs k-means on the leading eigenvectors with rows of length 1.""",
        ),
        "modularity": ui.View(
            "Signed modularity by hand",
            views.modularity,
            introduction=r"""**Modularity** $Q$ scores a partition by the weight inside its groups,
            less what the nodes' total weights would put there at random. With signs, friendship
            inside a group counts for the partition and enmity against it. Find the best groups.""",
            formula=r"Q = \frac{\text{excess}^+ - \text{excess}^-}{m^+ + m^-}",
            presets={
                "two-camps": ("Two camps", {"bridge": 2}),
                "strong-bridge": ("A strong bridge", {"bridge": 4}),
            },
        ),
    },
)
