import io
import socket
import sys
import tomllib
from types import SimpleNamespace

import ifaddr
import pytest
from streamlit.web import cli as streamlit

from netmodels_app import cli
from netmodels_app.material import lessons
from netmodels_app.paths import APP_ROOT


@pytest.fixture
def flags(monkeypatch):
    """What the command asks of Streamlit, which is not started."""
    seen = []
    monkeypatch.setattr(streamlit, "main", lambda arguments, **_: seen.extend(arguments))
    monkeypatch.setenv(lessons.FOLDER_VARIABLE, str(lessons.BUILT_IN))
    return seen


def adapters(monkeypatch, **addresses):
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


def test_defaults_are_safe(flags, capsys):
    assert cli.main([]) == 0
    assert "--server.address=127.0.0.1" in flags and "--server.allowedHosts=*" not in flags
    assert "Sharing" not in capsys.readouterr().out
    config = tomllib.loads((APP_ROOT / ".streamlit" / "config.toml").read_text())
    assert config["server"]["address"] == "127.0.0.1" and not config["server"]["showEmailPrompt"]
    assert not config["browser"]["gatherUsageStats"]
    assert config["client"]["showErrorDetails"] == "none"


def test_sharing_says_so_and_shows_the_address_with_a_code(flags, capsys, monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", wlan0="192.0.2.7")
    monkeypatch.setattr(cli, "_free_port", lambda interface, wanted: wanted)
    assert cli.main(["--share", "--port", "8600"]) == 0
    printed = capsys.readouterr().out
    assert "anyone on this network" in printed and "joins at http://192.0.2.7:8600/" in printed
    assert "█" in printed and "--server.address=0.0.0.0" in flags


def test_sharing_without_a_network(flags, capsys, monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1")
    monkeypatch.setattr(cli, "_free_port", lambda interface, wanted: 8600)
    assert cli.main(["--share"]) == 1 and "is on none" in capsys.readouterr().err


def test_a_busy_port_is_named(flags, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert cli.main(["--port", str(taken.getsockname()[1])]) == 1
    assert "already in use" in capsys.readouterr().err and not flags


def test_lessons_are_copied_served_and_never_overwritten(flags, tmp_path, capsys):
    folder = tmp_path / "mine"
    assert cli.main(["lessons", str(folder)]) == 0
    edited = min(folder.iterdir())
    edited.write_text(edited.read_text("utf-8").replace('title = "', 'title = "My ', 1), "utf-8")
    assert cli.main(["lessons", str(folder)]) == 1 and "exists" in capsys.readouterr().err
    assert cli.main(["--lessons", str(folder)]) == 0
    assert lessons.load()[edited.stem].title.startswith("My ")


def test_a_mistake_in_a_lesson_stops_the_start(flags, tmp_path, capsys):
    (tmp_path / "week1.toml").write_text('title = "Week 1"')
    assert cli.main(["--lessons", str(tmp_path)]) == 1
    assert "week1.toml has no steps" in capsys.readouterr().err and not flags


def test_a_real_adapter_outranks_those_of_virtual_machines(monkeypatch):
    named = {
        "Hyper-V Virtual Ethernet Adapter": "172.20.48.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "Intel(R) Wi-Fi 6 AX201 160MHz": "192.168.100.23",
    }
    adapters(monkeypatch, **named)
    assert cli._local_addresses() == ["192.168.100.23", "192.168.56.1", "172.20.48.1"]


def test_the_code_sets_its_own_colours_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    cli._announce(["http://192.0.2.7:8600/"])
    rows = [line for line in capsys.readouterr().out.splitlines() if "█" in line or "▀" in line]
    white_on_black = "\x1b[97m\x1b[40m"
    assert len(rows) > 10 and all(row.startswith(white_on_black) for row in rows)
    assert set(rows[0].removeprefix(white_on_black).removesuffix("\x1b[0m")) == {"█"}  # the margin


def test_a_report_with_a_non_latin_name_is_announced_under_cp1252(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "сеть.csv").write_text("source,target\na,b\nb,c\n")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(printed := io.BytesIO(), "cp1252"))
    assert cli.main(["report", "сеть.csv", "--quiet"]) == 0
    sys.stdout.flush()
    assert (tmp_path / printed.getvalue().decode().strip()).name == "сеть-report.html"
