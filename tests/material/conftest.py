import pytest

from netmodels_app.material import lessons
from tests.material import course


@pytest.fixture
def folder(tmp_path):
    """Views run in this process, so they see this folder."""
    with lessons.serving(made := course.written(tmp_path)):
        yield made
