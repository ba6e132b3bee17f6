from netmodels_app import ui
from netmodels_app.course.markup import to_html
from netmodels_app.material import glossary


def terms() -> None:
    ui.part("glossary", {"html": to_html(glossary.markdown(), terms=False)})
