"""Lists with an edge on each row."""

from dataclasses import replace

import numpy as np

from ..checks import Floats, Ints
from . import guesses, titles
from .choices import FileError, Reader, counted, listed, menu, shown
from .columns import Column, Pair
from .grid import Grid
from .guesses import Guess, Marks, Spare
from .names import in_order, one_spelling, unprotect
from .numbers import NO_NAME, is_number
from .raw_network import KIND, NODE_COLUMNS, RawNetwork, two_kinds
from .rules import decide
from .table import MOST_COLUMNS, Table


def is_export(grid: Grid) -> bool:
    """Whether every node is listed before the edges, as `write_network` lists them."""
    if len(grid) < 2 or grid.row(0)[:3] != ["source", "target", "weight"]:
        return False
    count = int(np.cumprod(~grid.codes[1:, 1:3].any(axis=1)).sum())
    nodes, edges = grid.codes[1 : count + 1, 0], grid.codes[count + 1 :, :2]
    return bool(count and nodes.all() and np.isin(edges, nodes).all())


def read(table: Table, reader: Reader) -> RawNetwork:
    if not 2 <= table.body.width <= MOST_COLUMNS:
        cause = f"A list of edges has 2 to {MOST_COLUMNS} columns, not {table.body.width:,}."
        raise FileError(cause, "layout")
    ends = _choose_ends(table, reader)
    places = list(map(table.columns.index, ends))
    if is_own := table.declared == "export":
        pairs = table.body.take(columns=places)
        is_node = pairs.codes.min(axis=1) == 0
    else:
        table = table.with_decimal_mark(places, reader)
        ends = Pair(*(table.columns[k] for k in places))
        pairs, is_node = _with_lone_names(table.ids.take(columns=places), reader)
    is_edge = pairs.codes.all(axis=1)
    reader.check("edges", int(is_edge.sum()))
    raw = numbered_nodes(pairs.take(is_edge), pairs.codes[is_node].max(axis=1), reader)

    spare = [column for column in table.columns if column not in ends]
    if is_own:
        _add_node_columns(raw, table.body.take(is_node), table.titles)
        spare = [column for column in spare if column.title.lower() not in NODE_COLUMNS]
    if not is_edge.all():
        a, b = pairs.codes[is_edge].T
        ends = Pair(Column(ends.a.title, a, pairs.texts), Column(ends.b.title, b, pairs.texts))
    if not is_own and is_edge.any():
        raw = _with_kinds(raw, ends, table, reader)
    reader.position("weight", table.titles)
    declared = spare[0] if table.declared and spare and spare[0].numeric else None
    if weight := choose_weight(Spare(spare, ends, declared), reader):
        raw.weights = _weights(table.body.take(is_edge, [table.columns.index(weight)]), reader)
    raw.undirected = table.declared == "sym" or (is_own and bool((raw.i <= raw.j).all()))
    for column in [c for c in spare if titles.plain(c.title) == "type"]:  # as Gephi says it
        words = [code for code in column.names if column.texts[code].lower() == "undirected"]
        raw.undirected = raw.undirected | np.isin(column.codes[is_edge], words)
    return raw


def _add_node_columns(raw: RawNetwork, nodes: Grid, names: list[str]) -> None:
    for title, codes in zip(map(str.lower, names), nodes.codes.T, strict=True):
        if title in NODE_COLUMNS:
            cells = enumerate(nodes.words(codes))
            raw.attributes[title] = {node: unprotect(cell) for node, cell in cells if cell}
    raw.keep_loops = raw.attributes.pop("loops", None) is not None


def _choose_ends(table: Table, reader: Reader) -> Pair:
    guess, doubt = decide("ends", table, guesses.ends)
    given = [reader.position(keyword, table.titles) for keyword in ("from_column", "to_column")]
    doubt = _long_row(table, reader) or doubt if given == [None, None] else ""
    spare = [end.title for end in guess if table.columns.index(end) not in given] or table.titles
    first = reader.choose("from_column", spare[0], doubt, menu(table.titles))
    second = reader.choose("to_column", spare[-1], doubt, menu(table.titles))
    if first == second:
        raise FileError(f"Both ends are {shown(first)}; choose two columns.", "to_column")
    reader.note(f"Read an edge from each row, between {shown(first)} and {shown(second)}.")
    return Pair(*(table.columns[table.titles.index(title)] for title in (first, second)))


def _long_row(table: Table, reader: Reader) -> str:
    """A doubt about any row that is too long, as it is when a name holds the separator."""
    extents = table.body.extents()
    width = max(int(np.bincount(extents).argmax()), len(table.top) - table.top.count(""), 2)
    extra = table.body.take(columns=slice(width, width + 1))
    if reader.chosen("separator") not in (",", " ") or not extra.width or table.top[width]:
        return ""
    if width == 2 and all(map(is_number, extra.sample(0))):
        return ""
    line = table.body.lines[(extents > width).argmax()]
    return f"Row {line:,} has more cells than most. A name that holds the separator needs quotes."


def without_missing(pairs: Grid, reader: Reader) -> Grid:
    """The two columns of ends, with a blank wherever a mark such as NA means no node."""
    codes = [code for code in pairs.used().tolist() if pairs.texts[code] in NO_NAME]
    if not codes:
        return pairs
    marks = Marks(pairs, np.isin(pairs.codes, codes), reader.quotes_words)
    if not reader.choose("missing_names", *decide("missing_names", marks, guesses.missing_names)):
        return pairs
    reader.note(f"Took {listed(pairs.texts[code] for code in codes)} to mean no node.")
    return replace(pairs, codes=np.where(marks.found, 0, pairs.codes))


def _with_lone_names(typed: Grid, reader: Reader) -> tuple[Grid, np.ndarray]:
    """The two ends of each row, and which rows only declare a node."""
    pairs = without_missing(typed, reader)
    named = (pairs.codes > 0).sum(axis=1)
    reader.skip(pairs.lines[named == 0], "for naming no node")
    if not (is_lone := named == 1).any():
        return pairs, is_lone
    is_blank = is_lone & ~typed.codes.all(axis=1)
    at = is_blank.argmax()
    name = shown(pairs.texts[pairs.codes[at].max()])
    cause = f"Row {pairs.lines[at]:,} names only one node, {name}"
    guess = Guess("nodes", f"{cause}." if is_blank.any() else "")
    if is_blank[at] and at == len(pairs) - 1:
        guess = Guess("nodes", f"{cause}, so the file may be cut short.")
    elif is_blank.sum() > 1 and typed.codes[0].all() and typed.codes[:, 1].all():
        guess = Guess("above", f"{cause}, as under a merged cell.")
    rule = reader.choose("lone_names", *guess)
    if rule == "skip":
        reader.skip(pairs.lines[is_lone], "for naming only one node")
        return pairs, np.zeros_like(is_lone)
    if rule == "above":
        reader.note("Filled {} with the name above.", is_blank.sum(), "blank")
        above = np.maximum.accumulate((typed.codes > 0) * np.arange(len(pairs))[:, None])
        filled = np.take_along_axis(pairs.codes, above, axis=0) * (named > 0)[:, None]
        pairs, is_lone = replace(pairs, codes=filled), (filled > 0).sum(axis=1) == 1
    reader.note("Read {} with one name as nodes.", is_lone.sum(), "row")
    return pairs, is_lone


def numbered_nodes(pairs: Grid, declared: Ints, reader: Reader) -> RawNetwork:
    """Number the nodes: as declared if all of them are, and otherwise by name."""
    used = np.flatnonzero(np.bincount(np.r_[pairs.codes.ravel(), declared]))
    reader.check("nodes", len(used))
    name = {code: unprotect(pairs.texts[code]) for code in used.tolist()}
    ids = list(dict.fromkeys(name[code] for code in declared.tolist()))
    if len(ids) < len(set(name.values())):
        if not all(map(str.isdecimal, name.values())):
            spelt = one_spelling(list(name.values()), "node", reader)
            name = {code: spelt[text] for code, text in name.items()}
        ids = in_order(set(name.values()))
    node = {id_: position for position, id_ in enumerate(ids)}
    lookup = np.zeros(len(pairs.texts), dtype=np.int32)
    lookup[used] = [node[text] for text in name.values()]
    i, j = lookup[pairs.codes.T]
    return RawNetwork(ids, i, j, declared=lookup[declared])


def _with_kinds(raw: RawNetwork, ends: Pair, table: Table, reader: Reader) -> RawNetwork:
    if table.declared in ("bip", "sym"):
        guess = Guess(table.declared == "bip")
    else:
        guess = decide("two_mode", ends, guesses.two_mode)
    if not reader.choose("two_mode", *guess):
        return raw
    (rows, i), (sides, j) = (np.unique(end, return_inverse=True) for end in (raw.i, raw.j))
    ids = two_kinds([raw.ids[k] for k in rows], [raw.ids[k] for k in sides])
    if ends.shared:
        alone = np.setdiff1d(raw.declared, np.r_[rows, sides])
        raw = RawNetwork(ids + [raw.ids[k] for k in alone], i, j + len(rows))
        rows, sides = np.split(np.arange(len(ids)), [len(rows)])
    kinds = [end.title for end in ends] if table.is_titled else ["row", "column"]
    raw.attributes[KIND] = dict.fromkeys(rows.tolist(), kinds[0])
    raw.attributes[KIND] |= dict.fromkeys(sides.tolist(), kinds[1])
    return raw


def choose_weight(spare: Spare, reader: Reader) -> Column | None:
    if not spare.columns and not reader.given("weight"):
        return None
    guess, doubt = decide("weight", spare, guesses.weight)
    by_title = {column.title: column for column in spare.columns}
    title = reader.choose("weight", guess and guess.title, doubt, menu(by_title, "No weights"))
    reader.note(f"Took the weights from {shown(title)}.", bool(title))
    unused = [column.title for column in spare.columns if column.title != title and column.sample]
    reader.note(f"Did not use {listed(unused)}.", len(unused))
    return by_title.get(title)


def _weights(cells: Grid, reader: Reader) -> Floats:
    values = cells.values(reader)[:, 0]
    if (missing := np.isnan(values)).any():
        doubt = f"Row {cells.lines[missing.argmax()]:,} has no weight, though others have."
        values[missing] = filled = reader.choose("missing_weight", 1, doubt)
        reader.note(f"Read {counted(missing.sum(), 'missing weight')} as {filled}.")
    return values
