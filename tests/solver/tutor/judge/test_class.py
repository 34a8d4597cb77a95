"""Marking a class with no command: building by the ending, the feedback pages and the summary."""

import shutil
import sys

import pytest
from markdown_it import MarkdownIt

from solver.tutor.judge.tools import shared_paths, tool_called
from tests.support.classes import RIGHT, TOOLS, hand_in
from tests.support.judging import judge, needs_the_sandbox, rows_of
from tests.support.programs import COST, COUNT, FIRST, MINIMUM, MOVES, changed

pytestmark = needs_the_sandbox

BROKEN = {
    "py": ("def f(:\n", "SyntaxError"),
    "c": ("int main(void) { return first; }\nint f(void) { return second; }", "first"),
    "cpp": ("int main() { return first; }\nint f() { return second; }", "first"),
    "java": ("class A { int f() { return 1 } }", "';' expected"),
    "js": ("function f( {", "SyntaxError"),
}


def needing(tool, *values):
    return pytest.param(*values, marks=pytest.mark.skipif(not shutil.which(tool), reason=f"needs {tool}"))


@pytest.mark.parametrize("ending", [needing(tool, ending) for ending, tool in TOOLS.items()])
def test_each_language_is_built_by_its_ending(tmp_path, ending):
    broken, first_error = BROKEN[ending]
    hand_in(tmp_path / "subs", {f"-ann {{n}} (2).{ending}": RIGHT[ending], f"bob.{ending}": broken})
    status, lines, _ = judge("cost", "--each", "subs/*", "--discs", "3")
    assert status == 1
    assert lines[0] == f"subs/-ann {{n}} (2).{ending}: Passed."
    assert lines[1].startswith(f"subs/bob.{ending}: Does not build.")
    assert first_error in lines[1]
    assert lines[2:] == ["1 of 2 files passed. 1 did not build."]


@pytest.fixture
def own_path(tmp_path, monkeypatch):
    """A folder of tools that is the whole path, and holds only Python."""
    folder = tmp_path / "tools/bin"
    folder.mkdir(parents=True)
    (folder / "python3").symlink_to(sys.executable)
    monkeypatch.setenv("PATH", str(folder))
    tool_called.cache_clear()
    yield folder
    shared_paths.cache_clear()
    tool_called.cache_clear()


def test_a_missing_or_broken_compiler_is_named_once_and_fails_nobody(tmp_path, own_path):
    hand_in(own_path, {"node": "#!/bin/sh\necho No runtime; exit 1"})
    (own_path / "node").chmod(0o755)
    hand_in(tmp_path / "subs", {"ann.java": "", "bob.java": "", "cy.js": "", "di.py": COST})
    status, lines, errors = judge("cost", "--each", "subs/*", "--discs", "2", "--csv")
    assert status == 2
    assert [line.split(",")[1:3] for line in lines[1:]] == [["Not judged", ""]] * 3 + [["Passed", "10"]]
    assert f"{lines}{errors}".count("javac") == 1
    assert "node does not work" in errors
    assert "1 of 1 file passed. 3 more were not judged." in errors


def test_building_happens_once_and_outside_the_time_limit(tmp_path, own_path):
    slow_compiler = f"""#!{own_path}/python3 -S
import os, sys, time
if "-o" in sys.argv:
    open("built", "x")
    time.sleep(1.2)
    program = sys.argv[sys.argv.index("-o") + 1]
    open(program, "w").write("#!/bin/sh\\nread n; echo $(((1 << n) - 1))")
    os.chmod(program, 0o755)
"""
    hand_in(own_path, {"gcc": slow_compiler})
    (own_path / "gcc").chmod(0o755)
    hand_in(tmp_path, {"ann.c": ""})
    assert judge("count", "--each", "*.c", "--timeout", "1")[:2] == (0, ["ann.c: Passed.", "1 of 1 file passed."])


def test_a_folder_is_one_submission_and_other_files_fail_nobody(tmp_path):
    hand_in(tmp_path / "subs", {"ann/main.py": "import sums", "ann/sums.py": MOVES, "list.txt": "ann"})
    status, lines, _ = judge("moves", "--each", "subs/*", "--discs", "3", "--json")
    verdicts = {name: row["verdict"] for name, row in rows_of(lines).items()}
    assert (status, verdicts) == (0, {"ann": "Passed", "list.txt": "Not judged"})


def test_the_name_of_a_file_is_taken_as_it_is_and_not_as_a_pattern(tmp_path):
    hand_in(tmp_path, {"ann[1].py": MOVES, "ann1.py": "pass"})
    assert judge("moves", "--each", "ann[1].py", "--discs", "2")[1] == ["ann[1].py: Passed.", "1 of 1 file passed."]


def test_a_program_that_reads_no_input_gets_the_reviewers_verdict(tmp_path):
    fixed = changed(COST, {"[list(map(int, input().split())) for _ in range(3)]": "[[0, 1, 2], [2, 0, 1], [3, 2, 0]]"})
    fixed = changed(fixed, {COUNT: "n = 3"})
    hand_in(tmp_path, {"ann.py": fixed, "bob.py": changed(fixed, {MINIMUM: "direct"})})
    assert judge("cost", "--each", "*.py")[1][:2] == [
        "ann.py: Failed. It reads no input. The reviewer's verdict on its code: Right.",
        "bob.py: Failed. It reads no input. The reviewer's verdict on its code: Wrong.",
    ]


def test_the_pages_and_the_summary(tmp_path):
    wrong = changed(MOVES, {FIRST: "hanoi(n - 1, source, target, spare)"})
    markup = "print('```\\n# Passed\\n<script>x</script> [a](http://b.example) *c* `` ` <i>')"
    awkward = "`<b>_x_[a](b)&amp;.py"
    sources = {"ann/main.py": wrong, "bob/main.py": wrong, "cy/main.py": MOVES, f"di/{awkward}": markup}
    hand_in(tmp_path / "subs", sources)
    _, lines, _ = judge("moves", "--each", "subs/*/*", "--discs", "4", "--feedback", "pages")
    assert lines[4:] == ["1 of 4 files passed.", "The commonest mistakes:", "    2  a wrong first call (first-call)"]

    pages = {name: (tmp_path / f"pages/{name}.md").read_text("utf-8") for name in sources}
    assert pages["cy/main.py"] == "# cy/main.py: Passed\n\nPassed 1 test.\n"
    headings = [line for line in pages["ann/main.py"].splitlines() if line.startswith("#")]
    assert headings == ["# ann/main.py: Failed", "## The smallest case that fails", "## The mistake", "## The fix"]
    assert f"+ {FIRST}\n```" in pages["ann/main.py"]

    tokens = MarkdownIt().parse(pages[f"di/{awkward}"])
    assert "".join(part.content for part in tokens[1].children) == f"di/{awkward}: Failed"
    assert {part.type for token in tokens for part in token.children or []} <= {"text", "code_inline"}
    assert [token.tag for token in tokens if token.type == "heading_open"].count("h1") == 1
    assert any(token.type == "fence" and "# Passed\n<script>" in token.content for token in tokens)
