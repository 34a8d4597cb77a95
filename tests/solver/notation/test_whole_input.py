"""All of a typed matrix, position or list of weights is read, or it is refused."""

import os
import re
from itertools import product
from random import Random

import pytest

from solver import Costs, HanoiError, solve
from solver.notation.costs import read_costs
from solver.notation.puzzles import read_puzzle
from tests.support.cases import cases

MISREAD = cases("misread-input")
SAMPLES = cases("matrices")
MATRIX = "0 4 6; 5 0 7; 9 8 0"
LINES = "0 4 6\n5 0 7\n9 8 0"
LISTS = "[[0,4,6],[5,0,7],[9,8,0]]"
BRACES = "{{0,4,6},{5,0,7},{9,8,0}}"

MATRICES = [
    f"let t: [[i64; 3]; 3] = {LISTS};",
    f"costs: list[list[int]] = {LISTS}",
    f"t := [3][3]int{BRACES}",
    f"double t[3][3] = {BRACES};",
    f"vector<vector<int>> t{BRACES};",
    f"self.costs = {LISTS}",
    f"import numpy as np\nm2 = np.array({LISTS})",
    f"Out[3]: array({LISTS})",
    "let t = vec![vec![0,4,6], vec![5,0,7], vec![9,8,0]];",
    "t[0] = [0,4,6]\nt[1] = [5,0,7]\nt[2] = [9,8,0]",
    "matrix(c(0,4,6,5,0,7,9,8,0), nrow=3, byrow=TRUE)",
    f"Example 1:\n\nInput: n = 3, cost = {LISTS}\nOutput: 12",
    f"Input\nCopy\n{LINES}\n3\nOutput\nCopy\n7",
    f"Sample Input 1:\n{LINES}\n3\nSample Output 1:\n12",
    f"Cost matrix (3x3):\n{LINES}",
    f"Cost of moving a disc from one peg to another:\n{LINES}\nThank you!",
    f"Матрица стоимости\n{LINES}",
    f"rows = from, columns = to\n{LINES}",
    "A move goes from the peg of its row to the peg of its column.\n  A B C\nA 0 4 6\nB 5 0 7\nC 9 8 0",
    "  | A B C\n--+------\nA | 0 4 6\nB | 5 0 7\nC | 9 8 0",
    "From \\ To | A | B | C\n:-:|:-:|:-:|:-:\n**A** | 0 | 4 | 6\n**B** | 5 | 0 | 7\n**C** | 9 | 8 | 0",
    "from\\to A B C\nA 0 4 6\nB 5 0 7\nC 9 8 0",
    "Peg,A,B,C,Note\nA,0,4,6,cheap\nB,5,0,7,\nC,9,8,0,long way round",
    "1->2=4,1->3=6,2->1=5,2->3=7,3->1=9,3->2=8",
    "1 to 2 costs 4, 1 to 3 costs 6, 2 to 1 costs 5, 2 to 3 costs 7, 3 to 1 costs 9, 3 to 2 costs 8",
    "B<-A=4 C<-A=6 A<-B=5 C<-B=7 A<-C=9 B<-C=8",
    "{0: {1: 4, 2: 6}, 1: {0: 5, 2: 7}, 2: {0: 9, 1: 8}}",
    "{(0,1): 4, (0,2): 6, (1,0): 5, (1,2): 7, (2,0): 9, (2,1): 8}",
    "Costs: AB=4, AC=6, BA=5, BC=7, CA=9, and the rest 8.",
    "| From | To | Cost |\n|--|--|--|\n|A|B|4|\n|A|C|6|\n| B | A | 5 |\n| B | C | 7 |\n| C | A | 9 |\n|C|B|8|",
]
POSITIONS = [
    "A: 3 2, B: 1",
    "A 3 2 B 1",
    "A -> 3 2. B -> 1.",
    "A:\n3 2\nB:\n1",
    "3 2 | 1 |",
    "3 2, 1, -",
    "[[3, 2], [1], []]",
    "[3,2]\n[1]\n(empty)",
    "{'A': [3, 2], 'B': [1], 'C': []}",
    "disc 2 on A, disc 1 on B, and 3 on peg 1",
    "left peg: 3 2; middle peg: 1",
]
WEIGHTS = ["size", "1 2 3", "1,2,3", "weights = [1, 2, 3]", "1;2;3", "1\n2\n3", "1,0 2,0 3,0"]

# Each of these says something about a puzzle, wherever it stands.
MEANINGFUL = [
    *["* 2", "/10", "x2", "+ 1", "^2", ".T", "transposed", "doubled", "in thousands", "17000", "0.5", "peg B"],
    *["t[0][2] = 3", "A->C forbidden", "AC=1", "no direct moves", "goal: B", "start=B", "cyclic", "adjacent only"],
    *["weights: 1 2 3", "5 pegs", "n = 5", "rows = to, columns = from", "scale: 10", "not", "disc 1 on C"],
]


def read(field, text, discs=3):
    if field == "matrix":
        return read_costs(text)
    return getattr(read_puzzle(discs, **{field: text}), field)


def read_or_none(field, text, discs=3):
    try:
        return read(field, text, discs)
    except HanoiError:
        return None


@pytest.mark.parametrize("case", MISREAD, ids=lambda case: case["text"])
def test_a_text_means_what_was_meant_or_is_refused(case):
    reading = read_or_none(case["field"], case["text"], case.get("discs", 3))
    if case.get("must_read") or case["text"] in ("C<-A=9 others=1", "1,000,000"):
        assert str(reading[0] if case["field"] == "matrix" else reading) == case["means"]
    else:
        assert reading is None


@pytest.mark.parametrize("text", MATRICES)
def test_ordinary_matrices_are_read(text):
    assert str(Costs.parse(text)) == MATRIX


@pytest.mark.parametrize("text", POSITIONS)
def test_ordinary_positions_are_read(text):
    assert str(read("start", text)) == "A: 3 2, B: 1"


@pytest.mark.parametrize("text", WEIGHTS)
def test_ordinary_weights_are_read(text):
    assert str(read("weights", text)) == "size"


ACCEPTED = [
    *(("matrix", case["text"]) for case in SAMPLES if "means" in case and not case.get("may_refuse")),
    *(("matrix", text) for text in MATRICES),
    *(("start", text) for text in [*POSITIONS, "B", "all on peg 2"]),
    *(("weights", text) for text in [*WEIGHTS, "2"]),
]


@pytest.mark.parametrize(("field", "text"), ACCEPTED)
def test_anything_meaningful_added_anywhere_is_refused_or_changes_the_puzzle(field, text):
    """`make test` tries a seeded sample of the additions, and `make fuzz` all of them."""
    before = read(field, text)
    places = {0, len(text), *(gap.start() for gap in re.finditer(r"[\s,;|\[\]{}()]", text))}
    texts = [
        f"{text[:place]}{gap}{addition}{gap}{text[place:]}"
        for place, addition, gap in product(sorted(places), MEANINGFUL, " \n")
    ]
    tried = texts if os.environ.get("HANOI_FUZZ_CASES") else Random(text).sample(texts, 100)
    assert [changed for changed in tried if read_or_none(field, changed) == before] == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0 1/2 3/4\n1 0 1\n1 1 0", "A → B .* '1/2' is a fraction"),
        (f"scale = 2\n{LINES}", "what 'scale = 2' means"),
        (f"{LINES}\nx 10", "what 'x 10' means"),
        (f"{LINES}\nuniform", "what 'uniform' means"),
        (f"{LINES}\nTotal 14 12 13", "what 'Total 14 12 13' means"),
        (f"{LINES}\n14 12 13", "Remove any row that is not a peg's, such as one of totals"),
        (",A,B,C\nA,0,4,6\nB,5,0,7\nC,9,8,0\nSum,14,12,13", "'Sum 14 12 13' is not the row of one peg"),
        (",A,B,C,Total\nA,0,4,6,10\nB,5,0,7,12\nC,9,8,0,17", "Remove any column that is not a peg's"),
        (f"{LINES}\ngoal: B", "'goal: B' is inside the matrix. Give it as the goal option"),
        (f"cyclic {MATRIX}", "is a rule, and it comes with costs"),
        (f"np.array({LISTS}).T", r"what '\.T' means"),
        (f"[{MATRIX}]'", "transposes the matrix"),
        (f"{LISTS}[::-1]", r"what '\[::-1\]' means"),
        (f"np.triu({LISTS})", r"what 'np\.triu"),
        (LISTS[:-1], "is never closed"),
        (f"{MATRIX} # goal is B", "The comment '# goal is B' may change the puzzle"),
        ("to A: 0 4 6\nto B: 5 0 7\nto C: 8 9 0", "Each row must have the moves from one peg"),
        ("Quelle,Ziel,Hilf\n0,4,6\n5,0,7\n9,8,0", "what 'Quelle,Ziel,Hilf' means"),
        ("B 0 4 6\nA 5 0 7\nC 9 8 0", "the columns need labels too"),
        (f"4 pegs\n{LINES}", "says '4 pegs', but its costs are for 3"),
        (f"AC=1\n{LINES}", "'0 4 6' belongs to no move"),
        ("AC=9 others=1 BC", "No cost follows the first move in 'BC'"),
        ("A-C=9 others=1", "A dash does not say whether C → A costs the same"),
        ("between A and C 9 others=1", "what 'A and C 9 others=1' means"),
        (f"# A->C forbidden\n{LINES}", "may change the puzzle"),
        (f"// 5 discs\n{LINES}", "may change the puzzle"),
        ("0 4 6 # doubled\n5 0 7\n9 8 0", "may change the puzzle"),
        ("np.array([[0,4.5,6],[5,0,7],[8,9,0]], dtype=int)", "cut the decimals off '4.5'"),
        ("AC=9 others=1 rest=2", "other moves is given twice"),
    ],
)
def test_a_refused_matrix_names_the_real_cause(text, cause):
    with pytest.raises(HanoiError, match=cause):
        Costs.parse(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A: 3 2 and 1 on B", "what 'on B' means"),
        ("A: 3 2 | 1", "what '1' means"),
        ("A: 3 2, 1 B", "No discs follow the peg in 'B'"),
        ("3,2,1", "does not say which peg"),
        ("disc 2", "does not say which peg"),
        ("not B", "'not' is not a disc or a peg"),
    ],
)
def test_a_refused_position_names_the_real_cause(text, cause):
    with pytest.raises(HanoiError, match=cause):
        read("start", text)


@pytest.mark.parametrize(
    ("text", "discs", "cause"),
    [
        ("1,5", 2, "the one weight 1.5, or the list '1 5'"),
        ("1,500,250", 3, "the one weight 1500250, or the list '1 500 250'"),
        ("1,000", 2, "could mean 1000 or 1.000"),
        ("2 1 000", 3, "'000' looks like part of a longer number"),
        ("1,,2,3", 3, "A weight is missing"),
        ("size * 2", 3, r"what '\* 2' means"),
    ],
)
def test_refused_weights_name_the_real_cause_and_show_some_that_fit(text, discs, cause):
    with pytest.raises(HanoiError, match=cause) as raised:
        read("weights", text, discs)
    assert read_or_none("weights", raised.value.example, discs) is not None


@pytest.mark.parametrize("text", ["1,000,000", "1 000 000", "1_000_000", "1e6", "10^6"])
def test_one_long_weight_is_not_a_list(text):
    assert solve(3, weights=text).cost == 7_000_000


@pytest.mark.parametrize(
    ("matrix", "pegs"), [("0 1 3 3; 1 0 1 1; 3 1 0 3; 3 1 3 0", 3), ("0 1 1; 1 0 1; 1 1 0", 4), ("AD=9 others=1", 3)]
)
def test_a_number_of_pegs_must_agree_with_the_matrix(matrix, pegs):
    with pytest.raises(HanoiError, match=f"but you asked for {pegs}"):
        solve(3, matrix, pegs=pegs)
