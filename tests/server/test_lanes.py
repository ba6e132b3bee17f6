import os
import signal
from contextlib import ExitStack, suppress

import pytest

from netmodels.checks import InputError
from netmodels_app.frames import supply
from netmodels_app.ui.request import Request
from netmodels_app.work.lanes import Lanes
from netmodels_app.work.processes import DIED
from netmodels_app.work.waiting import Busy
from tests.server.processes import alive, eventually, linux_only


class Left(Exception):
    pass


def stay():
    pass


def leave():
    raise Left


def test_a_visitor_alone_stays_in_the_server():
    lanes = Lanes(int, helpers=1)
    for _ in range(2):
        with lanes.taken(stay, waits=False) as lane:
            assert lane.run(os.getpid) == os.getpid()


def test_a_held_control_never_waits_and_one_who_left_keeps_no_place():
    lanes = Lanes(int, helpers=0)
    with lanes.taken(stay, waits=True):
        with pytest.raises(Busy), lanes.taken(stay, waits=False):
            pass
        with pytest.raises(Left), lanes.taken(leave, waits=True):
            pass
    with lanes.taken(stay, waits=False) as lane:
        assert lane.helper is None


@linux_only
def test_a_second_visitor_gets_a_helper_and_one_that_dies_is_replaced():
    def refuse():
        raise InputError("too large")

    def next_helper():
        with suppress(Busy, *DIED), lanes.taken(stay, waits=False) as lane:
            return lane.run(os.getpid)

    lanes = Lanes(int, helpers=1)
    with lanes.taken(stay, waits=True):
        with lanes.taken(stay, waits=True) as lane:
            first = lane.run(os.getpid)
            with pytest.raises(InputError, match="too large"):
                lane.run(refuse)
        os.kill(first, signal.SIGKILL)
        eventually(lambda: not alive(first))
        second = eventually(next_helper)
        os.kill(second, signal.SIGKILL)
    assert len({os.getpid(), first, second}) == 3


def test_a_frame_is_computed_once_and_is_the_same_from_a_helper(monkeypatch):
    lanes = Lanes(int, helpers=1)
    monkeypatch.setattr(supply, "_LANES", lanes)
    request = Request("sbm", {"seed": "8642"}, is_held=True)
    with ExitStack() as taken:
        taken.enter_context(lanes.taken(stay, waits=True))
        with pytest.raises(Busy):
            supply.screen(request)
        helped = supply.screen(Request("sbm", request.state))
        helper = taken.enter_context(lanes.taken(stay, waits=True)).helper
        assert supply.screen(request) is helped  # with no lane free
    helper.kill()
    own = supply.screen_for(request)
    assert (helped.head, helped.figures) == (own.head, own.figures)
