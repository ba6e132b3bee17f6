from netmodels_app import ui
from netmodels_app.course.markup import to_html
from netmodels_app.paths import ASSETS


def terms() -> None:
    markdown = (ASSETS / "glossary.md").read_text(encoding="utf-8")
    ui.part("glossary", {"html": to_html(markdown, terms=False)})
