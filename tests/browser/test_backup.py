"""The cookie that holds a second copy of a student's homework."""

import json
import time

import numpy as np

from netmodels_app.homework.student import BACKUP_ADDRESS

NO_WORK = {"name": "", "answers": {}}
WORK = {"name": "Zoë", "answers": {"Blocks": "01" * 1000, "Kind": '<b>; "Bipartite"'}}


def address(base, code="ada"):
    return f"{base}/{BACKUP_ADDRESS.format(code=code)}"


def test_the_copy_comes_back_whole_to_its_own_browser_and_student_alone(tab, phone, base):
    assert tab.request.put(address(base), data=json.dumps(WORK)).ok
    assert tab.request.get(address(base)).json() == WORK
    assert tab.request.get(address(base, "ben")).json() == NO_WORK
    assert phone.request.get(address(base)).json() == NO_WORK


def test_the_cookie_is_one_that_safari_keeps_and_no_page_carries(tab, base):
    tab.request.put(address(base), data=json.dumps(WORK))
    [cookie] = tab.context.cookies(address(base))
    assert cookie["httpOnly"] and cookie["expires"] > time.time() + 300 * 24 * 3600
    assert not tab.context.cookies(f"{base}/course")


def test_work_too_large_for_a_cookie_is_refused_and_the_last_copy_stays(tab, base):
    tab.request.put(address(base), data=json.dumps(WORK))
    for large in (np.random.default_rng(0).bytes(4000).hex(), "0" * 100_000):
        assert tab.request.put(address(base), data=json.dumps({"name": large})).status == 413
    assert tab.request.get(address(base)).json() == WORK


def test_a_damaged_cookie_reads_as_no_work(tab, base):
    for damaged in ("abc", "abcd", ""):
        reply = tab.request.get(address(base), headers={"Cookie": f"answers={damaged}"})
        assert reply.json() == NO_WORK
