import contextlib
import os
import shutil

import pytest

from netmodels_app.material import lessons
from tests.browser import driver
from tests.engines import launching
from tests.engines.browser import PHONE, PROJECTOR
from tests.engines.watching import WatchingProxy
from tests.homework import sample
from tests.material import course as own_course


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """A folder with the built-in lectures, a lecturer's own lesson and homework."""
    folder = own_course.written(tmp_path_factory.mktemp("course"))
    shutil.copytree(lessons.BUILT_IN, folder, dirs_exist_ok=True)
    sample.written(folder)
    return folder


@pytest.fixture(scope="module")
def proxy(course):
    with (
        driver.server("--lessons", str(course)) as server,
        contextlib.closing(WatchingProxy(server)) as watching,
    ):
        yield watching


@pytest.fixture(scope="module", params=launching.PROGRAMS)
def engine(request, tmp_path_factory):
    if missing := launching.missing_programs(request.param):
        assert not os.environ.get("CI"), f"CI must have {missing}"
        pytest.skip(f"not installed: {', '.join(missing)}")
    with launching.running(request.param, tmp_path_factory.mktemp(request.param)) as running:
        yield running


@pytest.fixture
def browser(engine, proxy):
    """The test fails if the page logs an error or a request fails."""
    proxy.failures.clear()
    engine.resize(*PROJECTOR)
    yield engine
    assert engine.run("() => window.pageErrors") == []
    assert proxy.failures == []


@pytest.fixture
def phone(browser):
    browser.resize(*PHONE)
    return browser
