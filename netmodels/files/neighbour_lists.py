"""Lists of each node's neighbours: adjacency lists, SIF files and surveys."""

from dataclasses import replace

import numpy as np

from . import surveys
from .choices import FileError, Reader, listed, menu, shown
from .edge_lists import numbered_nodes, without_missing
from .grid import Grid
from .numbers import NO_NAME
from .raw_network import RawNetwork, known_cells
from .table import Table


def read(table: Table, reader: Reader, is_sif: bool) -> RawNetwork:
    if all(name.endswith(":") for name in table.body.sample(0)):
        texts = [text.removesuffix(":") for text in table.grid.texts]
        table = replace(table, grid=replace(table.grid, texts=texts))
    is_wide = table.body.width > len(table.columns) or table.body.overflow.size
    rows, separator, attributes = table.body, "", []
    if is_sif or is_wide:
        reader.note(f"Read each row as a node{', a relation' * is_sif} and its neighbours.")
    else:
        respondents, nominations, separator = survey = _choose_survey(table, reader)
        chosen = [respondents, *nominations]
        rows = rows.take(columns=list(map(table.columns.index, chosen)))
        attributes = [k for k, column in enumerate(table.columns) if column not in chosen]
        _describe(survey, table, reader)
    if (is_nameless := (rows.codes[:, 0] == 0) & rows.codes.any(axis=1)).any():
        raise FileError(f"Row {rows.lines[is_nameless.argmax()]:,} starts with no name.")
    is_named = rows.codes[:, 0] > 0
    reader.skip(rows.lines[~is_named], "for naming no node")
    rows = rows.take(is_named)

    pairs = rows.neighbours(1 + is_sif)
    pairs = surveys.split_cells(pairs, separator) if separator else pairs
    pairs = _without_fillers(pairs, rows, table.header, reader)
    # A row with no neighbour stands for its node, so that a missing mark there is found too.
    alone = Grid(np.c_[rows.codes[:, 0], np.zeros(len(rows), int)], pairs.texts, rows.lines)
    both = Grid(np.r_[alone.codes, pairs.codes], pairs.texts, np.r_[alone.lines, pairs.lines])
    ids = without_missing(Table(both).with_decimal_mark([0, 1], reader).ids, reader)
    nodes = ids.codes[:, 0][: len(rows)]
    reader.skip(rows.lines[nodes == 0], "for naming no node")
    raw = numbered_nodes(ids.take(ids.codes.all(axis=1)), nodes[nodes > 0], reader)

    silent = len(raw.ids) - len(set(raw.declared.tolist()))
    reader.note("Added {} that only others name.", silent if table.header else 0, "node")
    described = table.body.take(is_named).take(nodes > 0)
    for k in attributes:
        cells = described.words(described.codes[:, k])
        raw.attributes[table.titles[k]] = known_cells(table.titles[k], raw.declared.tolist(), cells)
    reader.note(
        f"Kept {listed(table.titles[k] for k in attributes)} as node data.", len(attributes)
    )
    return raw


def _choose_survey(table: Table, reader: Reader) -> surveys.Survey:
    by_title = {column.title: column for column in table.columns}
    reader.position("from_column", table.titles)
    likely = surveys.likely_survey(table).respondents
    respondents = by_title[reader.choose("from_column", likely.title, among=menu(by_title))]
    _, nominations, separator = surveys.likely_survey(table, respondents)
    others = [title for title in by_title if title != respondents.title]
    guess = tuple(column.title for column in nominations)
    doubt = "It is not clear which columns name neighbours." if len(guess) < len(others) else ""
    chosen = reader.choose_several("neighbour_columns", guess, doubt, table.titles, others)
    doubt = f"A cell could hold several names, divided by {shown(separator)}." if separator else ""
    among = surveys.NAME_SEPARATORS | {False: "One name in a cell"}
    given = reader.given("name_separator")
    among = menu([given]) | among if given and isinstance(given, str) else among
    separator = reader.choose("name_separator", separator or False, doubt, among)
    return surveys.Survey(respondents, [by_title[title] for title in chosen], separator or "")


def _describe(survey: surveys.Survey, table: Table, reader: Reader) -> None:
    if not table.header and len(survey.nominations) == len(table.columns) - 1:
        reader.note("Read each row as a node and its neighbours.")
        return
    others = listed(column.title for column in survey.nominations)
    reader.note(f"Read edges from {shown(survey.respondents.title)} to the names under {others}.")
    again = np.count_nonzero(survey.respondents.codes) - len(survey.respondents.names)
    reader.note(
        "Found {} whose node has an earlier row, and kept its last attributes.", again, "row"
    )


def _without_fillers(pairs: Grid, rows: Grid, is_titled: bool, reader: Reader) -> Grid:
    """Leave out what fills up the shorter rows, such as NA, 0 or 99.

    A filler has no row of its own, and is a missing mark under titles or stands twice in one row.
    """
    strays = pairs.take(~np.isin(pairs.codes[:, 1], rows.codes[:, 0]))
    entries, counts = np.unique(np.c_[strays.lines, strays.codes[:, 1]], axis=0, return_counts=True)
    marks = [c for c in set(entries[:, 1].tolist()) if is_titled and pairs.texts[c] in NO_NAME]
    codes = [c for c in set(entries[counts > 1, 1].tolist()) if pairs.texts[c] not in NO_NAME]
    if codes and rows.codes[:, -1].all():
        doubt = f"{shown(pairs.texts[codes[0]])} could be a node's name, or fill up a row."
        marks += codes if reader.choose("missing_names", True, doubt) else []
    reader.note(f"Took {listed(pairs.texts[code] for code in marks)} to mean no node.", len(marks))
    return pairs.take(~np.isin(pairs.codes[:, 1], marks))
