import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import Costs, HanoiError, solve
from tests.support.cases import cases
from tests.support.strategies import costs, pasted

CASES = cases("matrices")
READABLE = [pytest.param(case, id=case["name"]) for case in CASES if "means" in case]
CAUSES = {
    "eight numbers": "row 3 has 2 cells",
    "ragged rows": "row 1 has 4 cells and row 2 has 2",
    "negative": "A → B .* negative.* x to forbid",
    "unicode minus": "A → B .* negative",
    "diagonal": "B → B .* must be 0",
    "a word in a cell": "row 1, cell 2.*'four' is not a number",
    "nan": "'nan' is not a number",
    "other disc count": "5, but the command says 11",
    "huge exponent": "over the limit",
    "no way to the goal": "no allowed move reaches C",
    "thousands comma": "10000 or 10.000",
    "r fills by column": "column by column",
}


def read(text):
    return str(Costs.parse(text, discs=11))


@pytest.mark.parametrize("case", [pytest.param(case, id=case["name"]) for case in CASES])
def test_the_sample_pastes(case):
    if case["name"] in CAUSES:
        assert "refuse" in case or case["may_refuse"]
        with pytest.raises(HanoiError, match=CAUSES[case["name"]]):
            solve(11, case["text"])
    else:
        assert read(case["text"]) == case["means"]


@pytest.mark.parametrize("case", READABLE)
def test_lost_line_breaks_never_change_the_meaning(case):
    with suppress(HanoiError):
        assert read(case["text"].replace("\r", "").replace("\n", " ")) == case["means"]


@pytest.mark.parametrize(
    "text",
    [
        "11\n0 4 6\n5 0 7\n9 8 0",
        "11 0 4 6 5 0 7 9 8 0",
        "0 4 6 5 0 7 9 8 0 11",
        "0 4 6, 5 0 7, 9 8 0",
        "0,4,6 5,0,7 9,8,0",
        "0 4 6 | 5 0 7 | 9 8 0",
        "0 4 6/5 0 7/9 8 0",
        "0 4 6;\n5 0 7;\n9 8 0;",
        "0\t4\t6 5\t0\t7 9\t8\t0",
        "(0, 4, 6), (5, 0, 7), (9, 8, 0)",
        '"0 4 6; 5 0 7; 9 8 0"',
        "\ufeff0\u00a04\u00a06\r5 0 7\r9 8 0",
        "np.array([[0, 4, 6], [5, 0, 7], [9, 8, 0]], dtype=np.int64)",
        "int[][] c = new int[][]{{0,4,6},{5,0,7},{9,8,0}};",
        "vector<vector<int>> cost = {{0,4,6},{5,0,7},{9,8,0}};",
        "const m = [\n  [0, 4, 6], // from 1\n  [5, 0, 7], // from 2\n  [9, 8, 0],\n];",
        "m = [  # 3 by 3\n\t[0, 4, 6],\n\t[5, 0, 7],\n\t[9, 8, 0],\n]",
        "A = [0 4 6; 5 0 7; 9 8 0]",
        "A = [[0,4,6],[5,0,7],[9,8,0]]",
        json.dumps([[0, 4, 6], [5, 0, 7], [9, 8, 0]], indent=2),
        json.dumps({"n": 11, "costs": [[0, 4, 6], [5, 0, 7], [9, 8, 0]]}),
        json.dumps({"A": [0, 4, 6], "B": [5, 0, 7], "C": [9, 8, 0]}),
        json.dumps({"AB": 4, "AC": 6, "BA": 5, "BC": 7, "CA": 9, "CB": 8}),
        "A->B: 4, A->C: 6, B->A: 5, B->C: 7, C->A: 9, C->B: 8",
        "a to b 4\na to c 6\nb to a 5\nb to c 7\nc to a 9\nc to b 8",
        "from,to,cost\nA,B,4\nA,C,6\nB,A,5\nB,C,7\nC,A,9\nC,B,8",
        "A: 0 4 6\nB: 5 0 7\nC: 9 8 0",
        "Peg C: 9 8 0\nPeg A: 0 4 6\nPeg B: 5 0 7",
        "Row 1: 0 4 6\nRow 2: 5 0 7\nRow 3: 9 8 0",
        "1. 0 4 6\n2. 5 0 7\n3. 9 8 0",
        "- [0, 4, 6]\n- [5, 0, 7]\n- [9, 8, 0]",
        "> ⎡0 4 6⎤\n> ⎢5 0 7⎥\n> ⎣9 8 0⎦",
        "0\n4\n6\n5\n0\n7\n9\n8\n0\n11",
        json.dumps({"A": {"B": 4, "C": 6}, "B": {"A": 5, "C": 7}, "C": {"A": 9, "B": 8, "C": 0}}, indent=1),
        "A: 0 4 6 B: 5 0 7 C: 9 8 0",
        "from\\to,A,B,C\nA,0,4,6\nB,5,0,7\nC,9,8,0",
        ",A,B,C\nA,,4,6\nB,5,,7\nC,9,8,",
        "0,4,,6\n5,0,,7\n9,8,,0",
        "\t4\t6\n5\t\t7\n9\t8\t",
        "  C A B\nB 7 5 0\nC 0 9 8\nA 6 0 4",
        "        to A  to B  to C\nfrom A  0  4  6\nfrom B  5  0  7\nfrom C  9  8  0",
        "| | A | B | C | |---|---|---|---| | A | 0 | 4 | 6 | | B | 5 | 0 | 7 | | C | 9 | 8 | 0 |",
        "+---+---+---+\n| 0 | 4 | 6 |\n+---+---+---+\n| 5 | 0 | 7 |\n| 9 | 8 | 0 |",
        "     [,1] [,2] [,3]\n[1,]    0    4    6\n[2,]    5    0    7\n[3,]    9    8    0",
        "Homework 2,,\n,,\n0,4,6\n5,0,7\n9,8,0\n,,\nThanks!",
        "Week 3 costs: 0 4 6 5 0 7 9 8 0",
        "11 discs, costs 0 4 6; 5 0 7; 9 8 0",
        "```py [[0,4,6],[5,0,7],[9,8,0]] ```",
        "0.000000e+00 4.000000e+00 6.0\n5 0 7\n9 8 0",
    ],
)
def test_other_ways_to_write_the_same_matrix(text):
    assert read(text) == "0 4 6; 5 0 7; 9 8 0"


@pytest.mark.parametrize(
    ("cell", "means"),
    [
        ("4,5", "4.5"),
        ("0,125", "0.125"),
        ("1,000,000", "1000000"),
        ("1.234,5", "1234.5"),
        ("1_000", "1000"),
        ("10^18", "1" + "0" * 18),
        ("1e-18", "0." + "0" * 17 + "1"),
        ("float('inf')", "x"),
        ("math.inf", "x"),
        ("None", "x"),
    ],
)
def test_ways_to_write_a_cell(cell, means):
    assert read(f"0 {cell} 6; 5 0 7; 9 8 0") == f"0 {means} 6; 5 0 7; 9 8 0"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no numbers"),
        ("0 4 6 5 0 7 9 8", "this has 8"),
        ("0 1 1 1 1 0 1 1 1 1 0 1 1 1", "16 for four"),
        ("0 1 2\n0 4 6\n5 0 7\n9 8 0", "this has 4"),
        ("0,4,\n,0,7\n9,,0", "A → C .* blank"),
        ("0 4 -; 5 0 7; 9 8 0", "A → C .* blank"),
        ("0 1/2 6; 5 0 7; 9 8 0", "'1/2' is a fraction"),
        ("0 1½ 6; 5 0 7; 9 8 0", "not a number"),
        ("0 1e-19 6; 5 0 7; 9 8 0", "18 decimal places"),
        ("0 1000000000000000001 6; 5 0 7; 9 8 0", "over the limit"),
        ("0 9^9^9 6; 5 0 7; 9 8 0", "not a number"),
        ("0 9^999999999 6; 5 0 7; 9 8 0", "over the limit"),
        ("0;1.000;4,5\n5;0;7\n9;8;0", "could also mean 1000"),
        ("0,#REF!,6\n5,0,7\n9,8,0", "'#REF!' is not a number"),
        ("AB=4 AC=6 BA=5", "No cost is given for B → C"),
        ("AB=4 AB=6 BA=5", "twice"),
        ("to\\from A B C\nA 0 5 9\nB 4 0 8\nC 6 7 0", "Each row must have the moves from"),
        ("n=11\n0 4 6\n5 0 7\n9 8 0\n5", "different disc counts"),
        ("0 " * 1001, "2,000 characters"),
    ],
)
def test_doubtful_text_is_refused_with_its_cause(text, reason):
    with pytest.raises(HanoiError, match=reason):
        read(text)


@given(costs)
def test_a_written_matrix_reads_back(matrix):
    assert Costs.parse(str(matrix)) == matrix


@given(
    st.lists(
        st.sampled_from(["0", "1", "2", "3", "11", "100", "250", "1000", "1.5", "0.125", "x"]), min_size=6, max_size=6
    ),
    st.sampled_from([" ", ",", ", ", "\t", ";", " | ", " & "]),
    st.sampled_from(["\n", "; ", ";", " / ", " ", ", ", "], ["]),
)
@settings(max_examples=2000)
def test_no_layout_is_ever_misread(values, between_cells, between_rows):
    a, b, c, d, e, f = values
    rows = [["0", a, b], [c, "0", d], [e, f, "0"]]
    text = between_rows.join(between_cells.join(row) for row in rows)
    if between_rows == "], [":
        text = f"[[{text}]]"
    try:
        assert read(text) == "; ".join(map(" ".join, rows))
    except HanoiError:
        assert between_rows not in ("\n", "], [")
        assert between_cells not in (" ", ",", ", ")


@given(pasted(*'0 0 1 23 4.5 , ; | / \t & x - A B C = : [ ] { } ( ) e ^ ² " n to ``` \\\\ ٣'.split(" "), " ", "\n"))
def test_any_text_gives_costs_or_a_hanoi_error(text):
    with suppress(HanoiError):
        assert Costs.parse(str(Costs.parse(text))) == Costs.parse(text)


def test_a_semicolon_may_end_each_row_of_comma_cells():
    assert str(Costs.parse("0,100,200;\n100,0,300;\n200,300,0;")) == "0 100 200; 100 0 300; 200 300 0"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("0 1 2; 2 0 1; 3 2 0 start:B", "'start:B' is inside the matrix"),
        ("0 1 2; 2 0 1; 3 2 0 note:B", "what 'note:B' means"),
        ("0 1 2; 2 0 1; 3 2 0 " + "…" * 100 + " " * 1800, "over the limit of 2,000"),
        ("\ufdfa" * 2000, "over the limit"),
    ],
)
def test_what_is_wrong_beside_a_matrix_is_named(text, reason):
    with pytest.raises(HanoiError, match=reason):
        Costs.parse(text)
