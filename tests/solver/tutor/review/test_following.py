"""The follower's verdicts: Recursion is right, Wrong and Not followed."""

from random import Random

import pytest

from solver.engine.verdict import check
from solver.notation.puzzles import read_puzzle
from solver.tutor.output.moves import read_list
from solver.tutor.output.source import is_source_code
from tests.support.programs import CALLS, COST, FAULTY_MOVES, MOVES, body, changed, moving, output
from tests.support.reviews import CASES, review
from tests.support.sources import LANGUAGES, right_source


@pytest.mark.parametrize("named", [True, False], ids=["named", "unnamed"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_each_example_gets_its_verdict(case, named):
    found = review(case["code"], case["ext"] if named else None)
    assert found.verdict == case["verdict"]
    assert found.mistakes == ([case["mistake"]] if "mistake" in case else [])
    assert case.get("line") in (None, *found.lines)
    assert is_source_code(case["code"])


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_right_program_is_right_and_its_pegs_are_named(language):
    dice = Random(language)
    for _ in range(25):
        source = right_source(dice, language)
        found = review(source.text())
        size, start, end, spare = source.names
        assert found.verdict == "Recursion is right", source.text()
        assert f"`{start}` is the source, `{end}` is the target, and `{spare}` is the spare" in found.notes[1]
        assert found.notes[1].startswith(f"`{size}` is the number of discs")
        assert found.notes[-1].endswith("sends the tower from `1` to `3`.")


# The others are outside the function, or number the discs from the largest by way of a global.
IN_THE_FUNCTION = [one for one in FAULTY_MOVES if one[0] != "outer-call" and "discs" not in "".join(one[1].values())]


@pytest.mark.parametrize(("names", "fault"), IN_THE_FUNCTION)
def test_no_program_that_prints_a_wrong_list_is_right(names, fault):
    found = review(changed(MOVES, fault))
    unsure = "from A to C" in fault.values()
    assert found.verdict == "Wrong" or (unsure and found.verdict == "Not followed"), names
    if found.mended:
        assert output(found.mended, "4") == output(MOVES, "4")


@pytest.mark.parametrize(
    "source",
    [
        pytest.param(moving("b.append(a.pop())", "print(a, b, c)"), id="stacks-and-a-display"),
        pytest.param(moving("d = pegs[a].pop()", "print('from', a, 'to', b)", "pegs[b].append(d)"), id="told-twice"),
        pytest.param(moving("print(a, end='')", "print(' to ', end='')", "print(b)"), id="in-pieces"),
        pytest.param(moving("print('from', a, 'to', b, 'using', c)"), id="names-the-spare"),
        pytest.param(moving("print(b, '<-', a)"), id="back-arrow"),
        pytest.param(moving("if loud: print(a, b)", head="def h(n, a, b, c, loud=True):"), id="switch"),
        pytest.param(moving("print(chr(65 + a), b + 1)", "for peg in pegs: print(peg)"), id="loop-beside"),
        pytest.param(
            body(f"x = {CALLS[0]}", f"y = {CALLS[1]}", "return x + [(a, b)] + y", base="if n == 0: return []"),
            id="joined-afterwards",
        ),
        pytest.param(body(f"for m in {CALLS[0]}: yield m", "yield a, b", f"yield from {CALLS[1]}"), id="generator"),
        pytest.param(
            "class T { void top(T t) { t.push(discs.pop()); }\n"
            "void go(int n, T to, T by) { if (n > 0) { go(n - 1, by, to); top(to); by.go(n - 1, to, this); } } }",
            id="the-object-is-a-peg",
        ),
        pytest.param(
            "void h(int n, int a, int b) { if (n) { h(n-1, a, 3^a^b); cout << a << b; h(n-1, 3^a^b, b); } ",
            id="no-last-brace",
        ),
        pytest.param(f"Why isn't it (mine) working?\n```python{MOVES}```\nThanks!", id="prose-and-a-fence"),
        pytest.param(f"Here's mine, it's odd (help\n{MOVES}", id="prose-alone"),
        pytest.param(moving("if N <= 20: print(a, b)"), id="printed-for-small-towers"),
        pytest.param(moving("print(“from”, a, ‘to’, b)").replace("-", "–"), id="typed-on-a-phone"),
        pytest.param("\ufeff" + MOVES.replace(" ", "\u00a0").replace("\n", "\r\n"), id="from-a-web-page"),
    ],
)
def test_other_ways_to_write_it_are_right(source):
    assert review(source).verdict == "Recursion is right"


@pytest.mark.parametrize(
    ("source", "line", "reason"),
    [
        (COST, None, "loop|table"),
        (body(f"return {CALLS[0]} + cost[a][b] + {CALLS[1]}", base="if n == 0: return 0"), 1, "no move"),
        (body("h(n-1,a,b,c)", "print(a, c)", "h(n-1,b,a,c)", "print(c, b)", "h(n-1,a,b,c)"), 1, "another task"),
        (
            body("print('a tower from', a, 'to', b)", CALLS[0], "print(a, '->', b)", CALLS[1]),
            3,
            "whether this is a move",
        ),
        (moving("for _ in range(n): print(a, b)"), 4, "a loop"),
        (moving("print(n)"), 1, "no move"),
        ("void h(int n, int a, int b, int c) { if (n) { h(n-1,a,c,b); cout << n; h(n-1,c,b,a); } }", 1, "no move"),
        (moving("said = '{a} to {b}'", "print(said.format(**locals()))"), 1, "no move"),
        (moving("global done", "done += 1", "if done == wanted: print(a, b)"), 6, "cannot know"),
        ("def two(n): return 1 if n == 0 else 2 * two(n - 1)", 1, "another task"),
        (
            "void h(int n, int a, int b, int c) {\n  if (n) { h(n-1,a,c,b)\n move(a, b); h(n-1,c,b,a); } }",
            2,
            "syntax|missing",
        ),
        ("fn h(n: u32, a: char, b: char) { if n > 0 { h(n - 1, a, b); } }", 1, "Python, C"),
    ],
)
def test_what_cannot_be_followed_gets_its_line_and_reason(source, line, reason):
    found = review(source)
    assert found.verdict == "Not followed"
    assert found.findings[0].line == line
    assert any(words in found.findings[0].why for words in reason.split("|"))


INDENTED = """\
def h(n, a, b, c):
    if n == 1:
        print(a, '->', c)
    else:
        h(n - 1, a, c, b)
        print(a, '->', c)
        h(n - 1, b, a, c)
"""


@pytest.mark.parametrize(
    ("source", "line"),
    [
        pytest.param(INDENTED.replace("    ", ""), 1, id="every-indent-is-lost"),
        pytest.param(INDENTED.replace("else:\n        ", "else:\n    "), 4, id="under-else"),
        pytest.param(INDENTED.replace("print(a, '->', c)", "# to do", 1), 2, id="only-a-comment"),
    ],
)
def test_python_that_lacks_an_indent_is_neither_right_nor_mended(source, line):
    with pytest.raises(IndentationError, match=f"on line {line}") as refusal:
        compile(source, "student.py", "exec")
    found = review(source)
    assert found.verdict == "Not followed"
    assert found.lines == [refusal.value.lineno]
    assert "IndentationError" in found.findings[0].why


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (moving(), "never makes a move"),
        (body("h(n, a, c, b)", "print('from', a)", "h(n, c, b, a)"), "With 1 disc, the calls never end."),
    ],
)
def test_a_function_with_no_move_is_wrong_where_that_is_certain(source, reason):
    found = review(source)
    assert (found.verdict, found.mended) == ("Wrong", None)
    assert reason in found.findings[0].why


def test_the_order_of_two_pegs_is_no_mistake_unless_a_word_settles_it():
    assert "line 4 as naming the target first" in " ".join(review(moving("print(b, a)")).notes)
    assert review(moving("print(b, 'to', a)")).mended == moving("print(a, 'to', b)")


def test_the_first_call_is_followed_too():
    assert review(changed(MOVES, {'"A", "C", "B"': '"A", "B", "C"'})).notes[-1].endswith('from `"A"` to `"B"`.')
    assert 'gives `"C"` twice' in review(changed(MOVES, {'"C", "B"': '"C", "C"'})).findings[0].why


@pytest.mark.parametrize("discs", [4, 5, 6])
def test_right_means_every_size_up_to_six(discs):
    assert review(moving(f"if n != {discs}: print(a, '->', b)")).verdict == "Wrong"


def test_a_doubt_never_gives_wrong():
    faulty = CALLS[1], "print(a, '->', b)", CALLS[1]
    assert review(body(*faulty)).verdict == "Wrong"
    assert review(body(*faulty, "for _ in shown: log(a)")).verdict == "Not followed"


@pytest.mark.parametrize("words", ["de {} à {}", "van {} naar {}", "od {} do {}", "{} auf {}", "从{}到{}"])
def test_a_program_and_its_output_are_read_in_the_same_direction(words):
    assert review(moving(f"print('{words}'.format(a, b))")).verdict == "Recursion is right"
    assert review(moving(f"print('{words}'.format(b, a))")).verdict == "Wrong"
    backwards = "\n".join(words.format(*pegs) for pegs in ("CA", "BA", "BC", "CA", "AB", "CB", "CA"))
    assert check(read_puzzle(3), read_list(backwards, read_puzzle(3)).steps).grade == "illegal"
