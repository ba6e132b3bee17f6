from netmodels_app import ui

from . import views

PAGE = ui.Page(
    title="Lectures",
    group="Course",
    order=10,
    question="The course",
    introduction="""Each lecture is a path of short steps, and most steps ask you to predict
    something before you see it. Basic probability and linear algebra are enough. Your answers and
    your place stay in this browser, and no name is attached to them.""",
    views={"lectures": ui.View("Lectures", views.lectures)},
    personal=True,
)
