from netmodels_app import ui
from netmodels_app.course import custom

PAGE = ui.Page(
    title="Your lecturer's views",
    group="Course",
    order=10.5,
    question="Your lecturer's views",
    introduction="These were written for this course, and its lectures use them.",
    views=custom.Views(),
    is_listed=lambda: bool(custom.functions()),
)
