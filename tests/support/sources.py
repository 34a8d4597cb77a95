"""Generated Hanoi programs in five languages and many styles, faults to plant in them, and really running them."""

import shutil
import subprocess
from dataclasses import dataclass, replace
from itertools import permutations
from pathlib import Path

from tests.support.printing import textbook
from tests.support.programs import output

LANGUAGES = ("py", "c", "cpp", "java", "js")
_NAMES = [
    ("n", "a", "b", "c"),
    ("discos", "origen", "destino", "ayuda"),
    ("高", "甲", "乙", "丙"),
    ("k", "z", "y", "x"),
]
_PRINTS = {
    "py": [
        'print(@0, "->", @1)',
        'print(f"{@0} -> {@1}")',
        'print("%s -> %s" % (@0, @1))',
        'print("{1} -> {0}".format(@1, @0))',
    ],
    "c": ['printf("%d -> %d\\n", @0, @1);'],
    "cpp": ['std::cout << @0 << " -> " << @1 << "\\n";', 'printf("%d -> %d\\n", @0, @1);'],
    "java": ['System.out.println(@0 + " -> " + @1);', 'System.out.printf("%d -> %d%n", @0, @1);'],
    "js": ["console.log(`${@0} -> ${@1}`);", 'console.log(@0 + " -> " + @1);'],
}
SOURCE, TARGET, SPARE = range(3)


@dataclass(frozen=True)
class Source:
    """A program. Its calls and moves are given as roles: for a call, what it passes as source, target and spare."""

    language: str
    name: str
    names: tuple
    order: tuple  # of the parameters: 0 is the size, and 1 to 3 the source, target and spare
    style: str
    printing: str
    indent: str
    helper: bool
    counter: bool
    first: tuple = (SOURCE, SPARE, TARGET)
    second: tuple = (SPARE, TARGET, SOURCE)
    move: tuple = (SOURCE, TARGET)
    base_move: tuple = (SOURCE, TARGET)
    second_size: str = "{} - 1"
    steps: str = "1m2"
    stops_at: int = 0
    returns: bool = True
    has_base: bool = True

    def function(self):
        python, size = self.language == "py", self.names[0]
        end = "" if python else ";"
        steps = {
            "1": [self._call(f"{size} - 1", self.first) + end],
            "m": self._move(self.move),
            "2": [self._call(self.second_size.format(size), self.second) + end],
        }
        steps = [line for step in self.steps for line in steps[step]]
        stop = [f"return{end}"] if self.returns else []
        body = {
            "stops at 0": self._block(f"if ({size} == {self.stops_at})", stop) + steps,
            "moves at 1": self._block(f"if ({size} == 1)", self._move(self.base_move) + stop) + steps,
            "else": self._block(f"if ({size} == 1)", self._move(self.base_move)) + self._block("else", steps),
            "guard": self._block(f"if ({size} > {self.stops_at})", steps),
        }[self.style]
        body = ["global moves"] * (python and self.counter) + (body if self.has_base else steps)
        lines = self._block(self._head(self.name, [self.names[place] for place in self.order]), body)
        if self.helper:
            lines += self._block(self._head(f"show_{self.name}", ["p", "q"]), [_filled(self.printing, "p", "q")])
        return "\n".join(lines) + "\n"

    def first_call(self, discs):
        values = (discs, 1, 3, 2)
        return f"{self.name}({', '.join(str(values[place]) for place in self.order)})"

    def text(self):
        return whole(self.language, [(self, self.function())], [3])

    def _call(self, size, roles):
        values = (size, *(self.names[1 + role] for role in roles))
        return f"{self.name}({', '.join(values[place] for place in self.order)})"

    def _move(self, roles):
        pegs, end = [self.names[1 + role] for role in roles], "" if self.language == "py" else ";"
        line = f"show_{self.name}({', '.join(pegs)}){end}" if self.helper else _filled(self.printing, *pegs)
        return [line] + [f"moves += 1{end}"] * self.counter

    def _head(self, name, parameters):
        start = {"py": "def", "js": "function"}.get(self.language, "static void")
        kind = "int " if start == "static void" else ""
        return f"{start} {name}({', '.join(kind + one for one in parameters)})"

    def _block(self, head, lines):
        inner = [self.indent + line for line in lines]
        return [f"{head}:", *inner] if self.language == "py" else [f"{head} {{", *inner, "}"]


def _filled(printing, source, target):
    return printing.replace("@0", source).replace("@1", target)


def whole(language, functions, sizes):
    """One file that runs each function for each size. `functions` are pairs of a `Source` and its text."""
    end = "" if language == "py" else ";"
    calls = "".join(f"{source.first_call(discs)}{end}\n" for source, _ in functions for discs in sizes)
    texts = "".join(text for _, text in functions)
    if language in ("c", "cpp"):
        declared = "".join(f"static void show_{source.name}(int, int);\n" for source, _ in functions if source.helper)
        stream = "#include <iostream>\n" if language == "cpp" else ""
        return f"#include <stdio.h>\n{stream}int moves;\n{declared}{texts}int main() {{\n{calls}}}\n"
    if language == "java":
        main = f"public static void main(String[] args) {{\n{calls}}}\n"
        return f"public class Main {{\nstatic int moves;\n{texts}{main}}}\n"
    return f"{'moves = 0' if language == 'py' else 'let moves = 0;'}\n{texts}{calls}"


def right_source(dice, language, name="hanoi"):
    return Source(
        language,
        name,
        dice.choice(_NAMES),
        dice.choice(list(permutations(range(4)))),
        dice.choice(["stops at 0", "moves at 1", "else", "guard"]),
        dice.choice(_PRINTS[language]),
        dice.choice(["\t", "  ", "    "]),
        dice.random() < 0.3,
        dice.random() < 0.3,
    )


def swapped(dice, roles):
    one, two = dice.sample(range(len(roles)), 2)
    return tuple(roles[two if at == one else one if at == two else at] for at in range(len(roles)))


def faults(dice, source):
    """Each mistake that this program could have, and the change that puts it in."""
    found = {
        "first-call": {"first": swapped(dice, source.first)},
        "second-call": {"second": swapped(dice, source.second)},
        "printed-pegs": {"move": dice.choice([(SOURCE, SPARE), (SPARE, TARGET)])},
        "same-size": {"second_size": "{}"},
        "order": {"steps": dice.choice(["m12", "12m"])},
    }
    if source.style in ("stops at 0", "guard"):
        return found | {"silent-base": {"stops_at": 1}, "no-base": {"has_base": False}}
    found["base-pegs"] = {"base_move": dice.choice([(SOURCE, SPARE), (SPARE, TARGET)])}
    return found | ({"no-return": {"returns": False}} if source.style == "moves at 1" else {})


def with_faults(dice, source, count):
    planted = dict(dice.sample(sorted(faults(dice, source).items()), count))
    return replace(source, **{key: value for change in planted.values() for key, value in change.items()}), set(planted)


def can_run(language):
    tool = {"c": "gcc", "cpp": "g++", "java": "java", "js": "node"}.get(language)
    return tool is None or shutil.which(tool) is not None


def really_printed(language, text, folder: Path):
    if language == "py":
        return output(text, "")
    file = folder / f"Main.{language}"
    file.write_text(text, encoding="utf-8")
    commands = {
        "c": [["gcc", file, "-o", folder / "a"], [folder / "a"]],
        "cpp": [["g++", file, "-o", folder / "a"], [folder / "a"]],
        "java": [["java", "-Dfile.encoding=UTF-8", file]],
        "js": [["node", file]],
    }
    return [subprocess.run(one, capture_output=True, text=True, check=True, timeout=120) for one in commands[language]][
        -1
    ].stdout


def solution(discs, source=1, target=3):
    return "".join(f"{a} -> {b}\n" for _, a, b in textbook(discs, source, target, 6 - source - target))
