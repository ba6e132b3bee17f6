"""Every row is used or listed, one id is one node, and a missing value is none."""

import numpy as np
import pytest

from netmodels.files import AmbiguousFile, named_bytes, read_file

TRIANGLE = {"1-2": 1, "2-3": 1, "1-3": 1}


def test_each_row_that_is_left_out_is_listed_with_its_reason():
    text = "# note\nOur class\n\nfrom,to,n\n---,---,---\na,b,1\n,,5\nfrom,to,n\nb,c,2\nTotal,,8"
    reading = read_file(named_bytes(text))
    assert reading.skipped == {
        1: "as a comment",
        2: "above the table",
        5: "as a comment",
        7: "for naming no node",
        8: "as a repeat of the header",
        10: "below the table",
    }
    assert "Skipped row 10 below the table." in reading.network.notes


def test_a_last_row_of_totals_that_does_not_add_up_may_be_a_node(settle):
    assert settle("from,to,n\na,b,1\nb,c,2\nTotal,,9")[1] == "skip_footer"


def test_rows_with_empty_middle_cells_are_no_margin(settle):
    rows = "".join(f"{k},{k + 1},,,{2 + k % 3}\n" for k in range(40))
    assert settle(rows + "0,40,red,wide,2")[0].n_edges == 41


@pytest.mark.parametrize("rest", ["Bay,Cole\nCole,Dun", "Bay,Cole,Dun\nCole,Bay\nDun,Bay"])
def test_an_isolated_first_node_is_no_title(settle, rest):
    assert settle("Ash\n" + rest)[0].names == ("Ash", "Bay", "Cole", "Dun")


@pytest.mark.parametrize("sizes", ["6 7", "6 8", "6 9", "5 8", "8 6", "60 8", "6 6 8"])
def test_a_line_of_sizes_is_no_edge_even_if_it_is_off(settle, sizes):
    pairs = [(1, 2), (1, 3), (2, 3), (3, 4), (4, 5), (4, 6), (5, 6), (2, 5)]
    G, asked = settle(sizes + "\n" + "".join(f"{100 + i} {100 + j}\n" for i, j in pairs))
    assert (G.n, G.n_edges, asked) == (6, 8, "header")


@pytest.mark.parametrize("mark", ["NA", ".", "NaN", "#N/A", "NULL"])
def test_a_missing_end_is_no_hub(read, settle, ties, mark):
    G = read(f"ego,alter\n1,2\n2,3\n3,1\n4,{mark}\n5,{mark}")
    assert (ties(G), G.n) == (TRIANGLE, 5)
    G, asked = settle(f"ego,alter\nAda,Ben\nCy,{mark}\nDi,{mark}")
    assert (G.names, asked) == (("Ada", "Ben", "Cy", "Di"), "missing_names")


def test_a_mistyped_first_edge_is_no_header(settle):
    G, asked = settle("about 1,2\n2,3\n3,1\n2,1")
    assert (G.n_edges, asked) == (4, "header")


def test_nan_and_na_are_names(read):
    assert read("from,to\nNan,Na\nNa,Li").n == 3


@pytest.mark.parametrize(("thousand", "decimal"), [("1,000", "."), ("1.000", ",")])
def test_a_thousand_with_its_mark_is_not_node_1(read, thousand, decimal):
    edges = f"from\tto\n1\t2\n2\t{thousand}\n{thousand}\t1"
    G = read(edges, f"id\tgroup\n{thousand}\tb\n1\ta\n2\ta", decimal=decimal)
    assert G.n_edges == 3
    assert dict(zip(G.names, G.groups, strict=True)) == {"1": "a", "2": "a", thousand: "b"}


@pytest.mark.parametrize(
    ("text", "nodes", "edges"),
    [
        ("from\tto\n1\t1,000\n2\t1,000\n3\t1,000", 4, 3),
        ("from\tto\n1\t1,000\n2\t2,000\n3\t3,000\n1\t2,000", 6, 4),
        ("from,to\n1,2.000\n2,3.000\n3,1.000", 3, 3),
        ("from,to\n1,2\n2,3.000\n3,1.0", 3, 3),
        ("name\tfriend 1\tfriend 2\n1\t1,000\t2,000\n2\t1,000\t2,000", 4, 4),
    ],
)
def test_an_id_that_has_three_decimals_or_is_a_thousand_gets_a_question(settle, text, nodes, edges):
    G, asked = settle(text)
    assert "decimal" in asked
    assert (G.n, G.n_edges) == (nodes, edges)


def test_ids_with_three_decimals_throughout_hold_no_thousands(read, ties):
    assert ties(read("from,to\n1.000,2.000\n2.000,3.000\n3.000,1.000")) == TRIANGLE


def test_weights_with_three_decimals_raise_no_doubt_about_the_ids(read, ties):
    assert ties(read("from,to,weight\n1,2,1.000\n2,3,1.000\n3,1,1.000")) == TRIANGLE


@pytest.mark.parametrize("one", ["1", "1.0", "１", "1e0", "1.000000000000000000e+00"])
def test_a_number_is_one_node_however_it_is_written(read, ties, one):
    assert ties(read(f"from,to\n1,2\n2,3\n3,{one}")) == TRIANGLE
    G = read("from,to\n1,2\n2,3", f"id,group\n3.0,b\n{one},a\n2.0,b")
    assert G.groups == ["a", "b", "b"]


def test_numbers_that_are_names_stay_apart(read):
    assert read("from,to\n7,007\n007,1e+05\n100000,7").names == ("007", "7", "100000")
    assert read("from,to\n1.1,1.10\n1.10,1.2").n == 3


def test_a_node_table_with_ids_is_never_matched_by_order_unasked(read):
    with pytest.raises(AmbiguousFile, match="Nothing under 'id'") as caught:
        read("0 1\n1 2", "id,group\n30,a\n10,b\n20,b")
    assert caught.value.guess == {"node_column": False}


@pytest.mark.parametrize(
    "table",
    [
        "id,dept\n11,N\n14,S\n17,N\n20,S",
        "0 1\n1 1\n2 0\n3 2\n4 0\n5 1",
        "Id,Label\nAda,Ada\nBen,Ben\nCy,Cy",
        '"","school","town"\n"1","a","p"\n"2","a","q"\n"3","b","p"',
        "id,sex,weight\n1,m,60\n2,f,61\n3,m,70",
        '"","age","rank"\n"Ada",30,1\n"Ben",41,2\n"Cy",25,3',
    ],
)
def test_a_node_table_is_not_taken_for_the_network(read, table):
    with pytest.raises(AmbiguousFile, match="table of nodes"):
        read(table)


@pytest.mark.parametrize("seed", range(10))
def test_small_times_are_not_taken_for_weights_nor_two_kinds_for_one(settle, seed):
    random = np.random.default_rng(seed)
    pairs = np.argwhere(random.random((20, 20)) < 0.25) + 1
    assert "two_mode" in settle("".join(f"{i} {j}\n" for i, j in pairs))[1]
    rows = (f"n{i} n{j} {random.integers(1, 9)}\n" for i, j in pairs)
    assert "weight" in settle("".join(rows))[1]


def test_graphml_values_are_read_by_their_type(read):
    G = read(
        '<graphml><key id="g" for="node" attr.name="group" attr.type="boolean"/>'
        '<key id="w" for="edge" attr.name="weight" attr.type="float"/><graph>'
        '<node id="a"><data key="g">\n true </data></node>'
        '<node id="b"><data key="g">true</data></node>'
        '<edge source="a" target="b"><data key="w">0x1.8p+0</data></edge></graph></graphml>'
    )
    assert (G.groups, G.degrees.tolist()) == (["true", "true"], [1.5, 1.5])
