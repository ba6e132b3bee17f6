"""The `netmodels` command."""

import argparse
import io
import ipaddress
import itertools
import os
import re
import shutil
import socket
import sys
from contextlib import suppress
from pathlib import Path

import click
import ifaddr
import segno

from netmodels.checks import InputError, check_count
from netmodels_app import report_command as report
from netmodels_app.paths import APP_ROOT, ASSETS

_FIRST_PORT = 8501
# Linux and macOS give an adapter a short name, and Windows a description.
_VIRTUAL_ADAPTER = re.compile(
    "^(docker|br-|veth|virbr|vmnet|vbox|tap|tun|utun|wg)|virtual|vpn|tunnel|tailscale", re.I
)
_VIRTUAL_MACHINES = ipaddress.ip_network("172.16.0.0/12")  # where Hyper-V and Docker put theirs


def main(argv: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows a pipe cannot hold every file's name
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    arguments = _parser().parse_args(argv)
    try:
        return int(arguments.run(arguments))
    except InputError as error:
        print(f"netmodels: {error}", file=sys.stderr)
        return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="netmodels", description="Serve the netmodels dashboard, on this computer only."
    )
    option = parser.add_argument
    option("--port", type=int, help=f"the port (default: the first free one from {_FIRST_PORT})")
    option("--no-browser", action="store_true", help="do not open a browser")
    option("--share", action="store_true", help="open it to the local network, for a class")
    option("--lessons", type=Path, metavar="FOLDER", help="serve these lessons as the course")
    option("--host", metavar="NAME", help="the name that visitors use, as behind a reverse proxy")
    option("--base-path", default="", metavar="PATH", help="serve under this sub-path")
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(title="other commands", metavar="COMMAND")
    reporter = commands.add_parser("report", help="write an HTML report on a network file")
    report.add_arguments(reporter)
    reporter.set_defaults(run=report.run)
    copier = commands.add_parser("lessons", help="copy the built-in lessons, or check your own")
    copier.add_argument("folder", type=Path)
    copier.add_argument(
        "--check",
        action="store_const",
        dest="run",
        const=_check_lessons,
        help="open every step in the folder, and list each mistake",
    )
    copier.set_defaults(run=_copy_lessons)
    exporter = commands.add_parser("export", help="write the course as a site that needs no server")
    exporter.add_argument("folder", type=Path)
    # With no default of its own, `netmodels --lessons DIR export FOLDER` works too.
    exporter.add_argument(
        "--lessons",
        type=Path,
        metavar="DIR",
        default=argparse.SUPPRESS,
        help="export these lessons",
    )
    exporter.add_argument(
        "--live", default="", metavar="URL", help="a dashboard for steps to link to"
    )
    exporter.set_defaults(run=_export)
    setter = commands.add_parser("homework", help="copy the example homework, with new secrets")
    setter.add_argument("folder", type=Path)
    setter.set_defaults(run=_copy_homework)
    grader = commands.add_parser("grade", help="mark a folder or a zip of hand-ins")
    option = grader.add_argument
    option("lesson", type=Path, help="the homework's file")
    option("hand_ins", type=Path, metavar="hand-ins", help="a folder or a zip")
    option("-o", "--output", type=Path, metavar="FILE", help="(default: marks.csv)")
    option("--marked", type=Path, metavar="FILE", help="a marks.csv with your written marks")
    option("--roster", type=Path, metavar="FILE", help="fill in a copy of this gradebook export")
    option("--id-column", metavar="TITLE", help="the roster's column of IDs, by title or number")
    option("--column", metavar="TITLE", help="the roster's column to fill, by title or number")
    option("--out-of", type=float, metavar="N", help="scale the roster's marks to this maximum")
    option("--replace", action="store_true", help="replace marks that the roster already has")
    grader.set_defaults(run=_grade)
    return parser


def _serve(arguments: argparse.Namespace) -> int:
    with suppress(KeyboardInterrupt, click.Abort):  # Ctrl-C is the ordinary way to stop
        _run_server(arguments)
    return 0


def _run_server(arguments: argparse.Namespace) -> None:
    from streamlit.web import cli as streamlit

    from netmodels_app.course import notes
    from netmodels_app.homework import files
    from netmodels_app.material import lessons

    if arguments.lessons:
        os.environ[lessons.FOLDER_VARIABLE] = str(arguments.lessons.resolve())
    problems = lessons.problems()
    problems += [problem for each in files.read_all().values() for problem in each.problems]
    if not (lessons.load() or files.load()):
        raise InputError("\n".join(problems))
    for problem in problems:
        print(f"netmodels: a lesson is left out. {problem}", file=sys.stderr)
    interface = "0.0.0.0" if arguments.share else "127.0.0.1"
    port = _free_port(interface, arguments.port)
    base_path = arguments.base_path.strip("/")
    hosts = [arguments.host] if arguments.host else _local_addresses() if arguments.share else []
    options = [
        ("server.address", interface),
        ("server.port", port),
        ("server.baseUrlPath", base_path),
        ("browser.serverAddress", hosts[0] if hosts else "localhost"),
        *(("server.allowedHosts", name) for name in ("localhost", "127.0.0.1", *hosts)),
    ]
    if arguments.no_browser:
        options.append(("server.headless", True))
    if arguments.share:
        options.append(("server.allowedHosts", "*"))
        _announce([f"http://{host}:{port}/{base_path}" for host in hosts])
    if any(map(notes.has_any, lessons.load().values())):
        home = f"http://{hosts[0] if hosts else 'localhost'}:{port}/{base_path}".rstrip("/")
        print(f"Your notes, for you alone: {home}/course?notes={notes.key()}", flush=True)
    flags = [f"--{name}={value}" for name, value in options]
    streamlit.main(["run", str(APP_ROOT / "app.py"), *flags], standalone_mode=False)


def _free_port(interface: str, wanted: int | None) -> int:
    ports = range(_FIRST_PORT, _FIRST_PORT + 100)
    for port in ports if wanted is None else [check_count("--port", wanted, 1, 65535)]:
        try:
            socket.create_server((interface, port)).close()
        except OSError as error:
            reason = os.strerror(error.errno or 0)
        else:
            return port
    raise InputError(f"port {port} cannot be used ({reason}); choose another with --port.")


def _local_addresses() -> list[str]:
    """This computer's addresses on its networks, real adapters first. Nothing is sent."""
    found = [
        (bool(_VIRTUAL_ADAPTER.search(adapter.nice_name)), ipaddress.ip_address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda each: (each[0], each[1] in _VIRTUAL_MACHINES, each[1]))
    usable = [str(ip) for _, ip in found if not (ip.is_loopback or ip.is_link_local)]
    if not usable:
        raise InputError("--share needs a network, and this computer is on none. Join one first.")
    return usable


def _announce(addresses: list[str]) -> None:
    print("Sharing: anyone on this network can open the dashboard, with no password.")
    print(f"The class joins at {addresses[0]}")
    segno.make_qr(addresses[0]).terminal(code := io.StringIO(), compact=True)
    for line in code.getvalue().splitlines():  # its blocks are the light squares, in any theme
        click.secho(line, fg="bright_white", bg="black")
    if addresses[1:]:
        print("If that does not open, try", " or ".join(addresses[1:]))
    sys.stdout.flush()


def _check_lessons(arguments: argparse.Namespace) -> int:
    from netmodels_app.course import checking
    from netmodels_app.homework import files, setting
    from netmodels_app.material import lessons

    count = 0
    folder = arguments.folder
    for mistake in itertools.chain(checking.mistakes_in(folder), setting.mistakes_in(folder)):
        count += 1
        print(mistake, flush=True)
    steps = sum(len(each.steps) for each in lessons.read_all(arguments.folder).values())
    steps += sum(len(each.steps) for each in files.load(arguments.folder).values())
    print(f"Opened {steps} step{'s' * (steps != 1)}: {count or 'no'} mistake{'s' * (count != 1)}.")
    return int(count > 0)


def _export(arguments: argparse.Namespace) -> int:
    from netmodels_app.export import site

    return site.run(arguments)


def _copy_homework(arguments: argparse.Namespace) -> int:
    from netmodels_app.homework import setting

    for copy in setting.copy_examples(arguments.folder):
        print(f"Wrote {copy}")
    print("Each holds its secret and its keys: keep it, and never give it to students.")
    print(f"Serve them with: netmodels --lessons {arguments.folder}")
    return 0


def _grade(arguments: argparse.Namespace) -> int:
    from netmodels_app.homework import grading, roster

    options = roster.Options(
        arguments.id_column, arguments.column, arguments.out_of, arguments.replace
    )
    return grading.run(
        arguments.lesson,
        arguments.hand_ins,
        arguments.output,
        arguments.marked,
        arguments.roster,
        options,
    )


def _copy_lessons(arguments: argparse.Namespace) -> int:
    files = sorted((ASSETS / "lessons").glob("*.toml"))
    for file in files:
        if (arguments.folder / file.name).exists():
            raise InputError(f"{arguments.folder / file.name} exists; choose an empty folder.")
    try:
        arguments.folder.mkdir(parents=True, exist_ok=True)
        for file in files:
            shutil.copyfile(file, arguments.folder / file.name)
    except OSError as error:
        raise InputError(f"cannot write to {arguments.folder}: {error.strerror}.") from error
    print(f"Copied {len(files)} lessons. Serve them with: netmodels --lessons {arguments.folder}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
