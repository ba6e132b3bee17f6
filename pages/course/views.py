from netmodels_app import ui
from netmodels_app.course import notes, stepping
from netmodels_app.homework import files, screen
from netmodels_app.material import lessons
from netmodels_app.ui import address


def lectures() -> None:
    slug = address.state().get("homework", "")
    if homework := files.load().get(slug):
        screen.show(slug, homework)
        return
    if slug:
        ui.notice("The homework in this link is not set here now.")
    if key := address.state().get("notes"):
        if notes.is_key(key):
            ui.part("notes", {"lectures": notes.of_course(lessons.load())})
            return
        ui.notice("That is not the key to the speaker's notes. The server prints it as it starts.")
    screen.cards()
    for problem in lessons.problems():
        ui.warning(f"**A lesson is left out.** {ui.plain(problem)}")
    ui.part("course", {"lectures": stepping.overview(lessons.load())})
