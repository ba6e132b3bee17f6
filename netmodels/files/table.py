"""A grid with its titles, and what the rules need to know about its rows and columns."""

import string
from collections.abc import Container
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..checks import Ints
from . import titles
from .choices import Reader
from .columns import Column
from .grid import Grid
from .names import distinct, unprotect
from .numbers import MISSING, are_whole, as_whole_numbers, decimal_mark_of_ids, is_number, is_value

MARGIN = 30  # the most rows of titles, or of footnotes
MOST_COLUMNS = 200  # that can be told apart by their titles


@dataclass(frozen=True)
class Table:
    grid: Grid
    header: bool = False  # whether the grid's first row holds titles
    declared: str = ""  # KONECT's "bip", "sym" or "asym", or our own "export"
    nodes: Container[str] = ()  # names that are known to be nodes
    rows: int = 0  # how many rows of data are expected
    decimal: str = ""  # the decimal mark, where ids such as 1,000 need it

    def below(self, rows: int) -> "Table":
        return replace(self, grid=self.grid.below(rows))

    @cached_property
    def body(self) -> Grid:
        return self.grid.below(int(self.header))

    @cached_property
    def top(self) -> list[str]:
        """The title of each column as it was typed, or a blank."""
        return self.grid.row(0) if self.header else [""] * self.grid.width

    @cached_property
    def titles(self) -> list[str]:
        return distinct(map(unprotect, self.top), "column")

    @cached_property
    def ids(self) -> Grid:
        """The body, with one spelling for 1, 1.0 and 1e+00 wherever a column has only such."""
        body = self.body.take(columns=slice(MOST_COLUMNS))
        respelt = {}
        for k in range(body.width):
            if are_whole(body.sample(k)):
                used = body.take(columns=[k]).used()
                typed = body.words(used)
                if (spelt := as_whole_numbers(typed, self.decimal)) != typed:
                    respelt[k] = used, spelt
        if not respelt:
            return body
        index = {text: code for code, text in enumerate(body.texts)}
        codes = body.codes.copy()
        for k, (used, spelt) in respelt.items():
            lookup = np.zeros(len(body.texts), np.int32)
            lookup[used] = [index.setdefault(text, len(index)) for text in spelt]
            codes[:, k] = lookup[codes[:, k]]
        return replace(body, codes=codes, texts=list(index))

    def with_decimal_mark(self, places: list[int], reader: Reader) -> "Table":
        """The table with the decimal mark that the ids in these columns need, if they need one."""
        if not any(are_whole(self.body.sample(k)) for k in places):
            return self
        columns = [self.body.words(self.body.take(columns=[k]).used()) for k in places]
        mark = decimal_mark_of_ids(columns, reader)
        return replace(self, decimal=mark) if mark else self

    @cached_property
    def columns(self) -> list[Column]:
        named = zip(self.titles, self.ids.codes.T, strict=False)
        return [Column(title, codes, self.ids.texts) for title, codes in named]

    @cached_property
    def is_titled(self) -> bool:
        return any(column.is_titled for column in self.columns)

    @property
    def index(self) -> Column | None:
        """The column of the rows' own numbers that pandas and R write."""
        first = self.columns[0]
        return first if self.header and first.is_index and self.body.width > 2 else None

    @cached_property
    def possible_ends(self) -> list[Column]:
        free = [c for c in self.columns if c.could_name_nodes() and c is not self.index]
        # Ids can be as large as Unix times, but they come first and in no order.
        times = [c for k, c in enumerate(free) if c.holds_unix_times() and (k > 1 or c.rises)]
        return [column for column in free if column not in times]

    @cached_property
    def usual_length(self) -> int:
        """How many cells most rows have, or 0 if the rows are ragged."""
        extents = self.grid.take(slice(len(self.grid) // 2, None)).extents()
        counts = np.bincount(extents, minlength=1)
        return int(counts.argmax()) if counts.max() > max(1, 0.6 * len(extents)) else 0

    @cached_property
    def _uses(self) -> Ints:
        return np.bincount(self.grid.codes.ravel())

    def filled(self, row: int) -> list[str]:
        return list(filter(None, self.grid.row(row)))

    def recurs(self, row: int, copies: int = 1) -> list[str]:
        """The words of a row that other rows have too, as they usually have a node's name."""
        codes = self.grid.codes[row, :MARGIN]
        here = (codes[:, None] == codes).sum(axis=1) * copies
        words = self.grid.words(codes[self._uses[codes] > here])
        known = [cell for cell in self.grid.words(codes) if unprotect(cell) in self.nodes]
        return [word for word in words if not is_value(word)] + known

    def continues_a_series(self, row: int) -> bool:
        """Whether a row starts with a name such as n1, above others such as n7."""
        first, *below = self.grid.words(self.grid.codes[row : row + MARGIN, 0])
        stem = first.rstrip(string.digits)
        return first != stem and any(cell.rstrip(string.digits) == stem for cell in below)

    def is_set_apart(self, row: int) -> bool:
        """Whether more empty lines stand above this row than above most."""
        gaps = np.diff(self.grid.lines)
        return bool(gaps[row - 1] > np.median(gaps))

    def heads_numbers(self) -> bool:
        """Whether some column has a word in the first row and only numbers under it."""
        for k, title in enumerate(self.grid.row(0)[:MARGIN]):
            cells = {cell for cell in self.grid.below().sample(k) if cell.lower() not in MISSING}
            # "x" is a tick among ticks, noughts and ones, and a title over other numbers.
            is_title = title in ("x", "X") and any(map(is_number, cells - {"0", "1"}))
            if (is_title or not is_value(title)) and cells and all(map(is_value, cells)):
                return True
        return False

    def is_total(self, row: int) -> bool:
        label, *cells = self.filled(row)
        is_called_so = titles.plain(label) in titles.TOTAL and label not in self.nodes
        return is_called_so and any(cells) and all(map(is_value, cells))

    @cached_property
    def name_column(self) -> int | None:
        """The column whose names are also the first row's, with numbers where the two cross."""
        grid = self.grid
        if not 2 < len(grid) <= grid.width + 5:
            return None
        header, top = grid.codes[0], grid.take(slice(1, 20))
        is_listed = np.isin(top.codes, header[header > 0]).mean(axis=0) > 0.5
        for k in np.flatnonzero(is_listed)[:5].tolist():
            names = grid.codes[1:, k]
            across = np.isin(header, names[names > 0])
            down = np.isin(names, header[header > 0])
            are_names = not all(map(is_number, top.sample(k))) or down.all()
            is_corner = not (across[k] or is_number(grid.row(0)[k]))
            are_same = across.sum() == down.sum() == len({*names[down]}) > 1
            if are_names and is_corner and are_same and top.take(columns=across).holds_values():
                return k
        return None
