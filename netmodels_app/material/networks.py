"""The network files that lessons name."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import orjson

import netmodels as nm
from netmodels.checks import InputError
from netmodels.files import FileError, Limits

from . import lessons
from .schema import Table

LIMITS = Limits(nodes=100_000, edges=2_500_000)  # of what the pages take, uploads included
# An error in reading a file quotes from it, and these hold secrets and keys.
_NEVER_SERVED = (".toml", ".py")
_WORDS = ("title", "about")  # the settings that are not keywords of read_network


@dataclass(frozen=True)
class NetworkFile:
    name: str
    tables: list[Table]  # each lesson's [data."NAME"]

    @property
    def title(self) -> str:
        return str(self._settings.get("title", self.name))

    @property
    def about(self) -> str:
        return str(self._settings.get("about", ""))

    @property
    def code(self) -> str:
        """Python that reads it, in the lesson's folder."""
        options = "".join(f", {key}={value!r}" for key, value in self._options.items())
        return f"nm.read_network({self.name!r}{options})"

    def load(self) -> tuple[nm.Network, str]:
        """The network, and a text that changes whenever it does."""
        if any(table != self._settings for table in self.tables):
            raise InputError(f'Two lessons give different [data."{self.name}"]; keep one.')
        options = self._options
        files = [_servable(self.name)]
        if "nodes" in options:
            files.append(_servable(str(options.pop("nodes"))))
        identity = repr([options, [(file, lessons.stamp(file)) for file in files]])
        try:
            return _read(identity, orjson.dumps(options), *files), identity
        except FileError as error:
            advice = f'In a lesson, such keywords go below a line [data."{self.name}"].'
            cause = f"{self.name} cannot be read. {error} {advice if error.argument else ''}"
            raise InputError(cause.strip(), "G") from error

    @property
    def _settings(self) -> Table:
        return self.tables[0] if self.tables else {}

    @property
    def _options(self) -> Table:
        return {key: value for key, value in self._settings.items() if key not in _WORDS}


def named() -> dict[str, NetworkFile]:
    readings = lessons.served()
    return {
        name: NetworkFile(name, [each.data[name] for each in readings if name in each.data])
        for reading in readings
        for name in reading.networks
    }


def _servable(name: str) -> Path:
    file = lessons.file_named(name)
    if file.suffix.lower() in _NEVER_SERVED:
        raise InputError(f"“{name}” is a lesson file or Python, which is never served.")
    return file


@lru_cache(8)
def _read(identity: str, options: bytes, file: Path, nodes: Path | None = None) -> nm.Network:
    return nm.read_network(file, nodes=nodes, **orjson.loads(options) | {"limits": LIMITS})
