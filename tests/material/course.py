"""A lecturer's folder, made from the manual's own examples."""

import io
import re
from pathlib import Path

from PIL import Image

DOCS = Path(__file__).parents[2] / "docs"
SECRET = "5d1e09b5a2d4863bb10f4e2c7"
NOTE = "Pause here for the back row."
PASSWORD = "a password outside the folder"

# Two triangles, joined by Cy and Di.
NOVEL = "from,to\nAl,Bo\nAl,Cy\nBo,Cy\nCy,Di\nDi,Ed\nDi,Flo\nEd,Flo\n"
CHARACTERS = "name,house\nAl,North\nBo,North\nCy,North\nDi,South\nEd,South\nFlo,South\n"
MORE_STEPS = f"""
[[step]]
title = "Several"
show = []
text = "On a ring."
notes = "{NOTE}"
ask = "Which hold?"
answer = ["Connected", "Regular"]
choices = {{ Connected = "You can walk round.", Star = "No hub.", Regular = "All are alike." }}

[[step]]
title = "Aside"
optional = true
show = []
text = "A side path."

[[step]]
title = "Poll"
show = []
text = "To finish."
ask = "Was that clear?"
poll = true
choices = ["Yes", "No"]
explain = "Onwards."
"""
MORE_QUESTIONS = """
[[step]]
title = "Rotations"
network = "points"
text = "Turn it."
ask = "What stays?"
choices = ["Lengths", "Angles", "Signs"]
answer = ["Lengths", "Angles"]
marks = 2

[[step]]
title = "Why"
text = "Think."
ask = "Say why."
written = true
"""


def example(page, language, containing):
    blocks = re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    return next(block for block in blocks if containing in block)


def picture():
    Image.new("RGB", (300, 120), "teal").save(saved := io.BytesIO(), "png")
    return saved.getvalue()


def written(parent):
    """The folder, which has a private file beside it."""
    (folder := parent / "course").mkdir()
    homework = example("homework.md", "toml", "dots.py") + MORE_QUESTIONS
    texts = {
        "rings.toml": example("material.md", "toml", "ring.py") + MORE_STEPS,
        "ring.py": example("material.md", "python", "def spectrum"),
        "novel.csv": NOVEL,
        "characters.csv": CHARACTERS,
        "dots.toml": f'title = "Dots"\nsecret = "{SECRET}"\n{homework}',
        "dots.py": example("homework.md", "python", "def second"),
        "../private.csv": f"from,to\nuser,{PASSWORD}\n",
    }
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8")
    (folder / "figures").mkdir()
    for name in ("figures/tree.png", "unnamed.png", "../private.png"):
        (folder / name).write_bytes(picture())
    return folder


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")
