"""The recipe in docs/hosting.md, on loopback."""

import contextlib
import os
import random
import re
import shutil
import sys

import pytest

from netmodels_app.homework.student import BACKUP_ADDRESS
from tests.browser import driver

NGINX = shutil.which("nginx")
DISPLAY = "(element) => getComputedStyle(element).display"
LARGEST_WORK = random.Random(0).randbytes(2680)  # which all but fills its cookie


def netmodels(port):
    command = [sys.executable, "-m", "netmodels_app.cli", "--no-browser", "--port", str(port)]
    command += ["--host", "127.0.0.1", "--base-path", "netmodels"]
    return driver.process(command, f"http://127.0.0.1:{port}/netmodels/_stcore/health")


@pytest.mark.skipif(not NGINX and not os.environ.get("CI"), reason="nginx is not installed")
def test_two_processes_behind_nginx_under_a_sub_path_and_a_restart(tab, tmp_path):
    front, first, second = (driver.free_port() for _ in range(3))
    recipe = re.search(r"```nginx\n(.*?)```", (driver.ROOT / "docs/hosting.md").read_text(), re.S)[
        1
    ]
    ports = {":8601": f":{first}", ":8602": f":{second}", "listen 80": f"listen 127.0.0.1:{front}"}
    recipe = re.sub("|".join(ports), lambda match: ports[match[0]], recipe)
    folders = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in folders)
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} "
        f"http {{ access_log off; {scratch}\n{recipe} }}"
    )
    base = f"http://127.0.0.1:{front}/netmodels"
    nginx = [NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"]
    with contextlib.ExitStack() as proxy:
        with netmodels(first), netmodels(second):
            proxy.enter_context(driver.process(nginx, f"{base}/_stcore/health"))
            driver.visit(tab, f"{base}/dcsbm?present=1")
            assert tab.locator(".nm-charts").evaluate(DISPLAY) == "grid"
            copy = f"{base}/{BACKUP_ADDRESS.format(code='ada')}"
            assert tab.request.put(copy, data=LARGEST_WORK).ok
            assert tab.request.get(copy).body() == LARGEST_WORK
            driver.nudge(tab, "n")
            driver.open_python(tab)
            with tab.expect_download() as download:
                tab.get_by_role("button", name="Notebook").click()
            n = driver.query(tab)["n"]
            assert f"n = {n}" in download.value.path().read_text()
        with netmodels(first), netmodels(second):
            tab.locator('[data-test-connection-state="CONNECTED"]').wait_for()
            driver.settle(tab)
            driver.nudge(tab, "n")
            assert int(driver.query(tab)["n"]) > int(n)
            driver.open_python(tab)  # a new session knows of no open fold
            tab.get_by_text(f"n = {driver.query(tab)['n']}").wait_for()
            tab.get_by_role("button", name="QR code").click()
            link = tab.get_by_role("dialog").locator("pre")
            tab.get_by_alt_text("QR code").wait_for()
            assert link.inner_text().startswith(f"{base}/dcsbm?")
