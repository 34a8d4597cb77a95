"""Building a submission by the ending of its name, with the tools on the path."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from solver.errors import HanoiError
from solver.notation.encoding import decode
from solver.tutor.judge.copying import files_to_copy
from solver.tutor.judge.tools import tool_called
from solver.tutor.judge.workspace import Workspace

_BUILD_SECONDS = 60
_ERROR = re.compile(r"(?:\berror|Error): |undefined reference|multiple definition")
# A program runs for a moment, so Java's quick start matters more than its top speed.
_JAVA_OPTIONS = ("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8")
_JAVA_COMMENT_OR_TEXT = re.compile(r'//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*+"|\'\\?.\'', re.DOTALL)
_JAVA_BRACE_OR_PUBLIC_TYPE = re.compile(
    r"[{}]|\bpublic\s+(?:(?:final|abstract)\s+)*(?:class|interface|enum|record)\s+(?P<name>[\w$]{1,200})"
)
_NAME_MAIN_IN_A_CLASS_FILE = b"\x01\x00\x04main"


class BuildError(HanoiError):
    """A submission does not build. The message is the first error, and `output` all that the compiler said."""

    def __init__(self, message: str, output: str = "") -> None:
        super().__init__(message)
        self.output = output


class Language(NamedTuple):
    """How one language is built.

    `tools` has the names that each tool it needs may have. `builder` is given a workspace, those tools and the copies
    of the sources, and gives the command that runs the program.
    """

    name: str
    endings: tuple[str, ...]
    tools: tuple[tuple[str, ...], ...]
    builder: Callable[[Workspace, Sequence[str], Sequence[Path]], list[str]]
    version_flag: str = "--version"

    def build(self, workspace: Workspace, sources: Sequence[Path]) -> list[str]:
        tools = [_first_found(names, workspace) for names in self.tools]
        return self.builder(workspace, tools, [workspace.copy_of(source) for source in sources])

    def why_unusable(self, workspace: Workspace) -> str:
        """Say which tool is missing or broken, so that no student is blamed for it."""
        for names in self.tools:
            try:
                ran = workspace.build([_first_found(names, workspace), self.version_flag], _BUILD_SECONDS)
            except HanoiError as error:
                return str(error)
            if ran.fault:
                where = " in the sandbox, which --no-sandbox turns off" if workspace.is_sandboxed else ""
                return f"{names[0]} does not work{where}. It said: {' '.join(ran.output.split())[:200]}"
        return ""


def sources_of(submission: Path) -> list[Path]:
    """Give a submission's source files: itself, or those in it if it is a folder."""
    files = sorted(files_to_copy(submission, ())) if submission.is_dir() else [submission]
    return [file for file in files if _language_of_file(file)]


def language_of(sources: Sequence[Path]) -> Language:
    """Give the one language of a submission's sources."""
    languages = {language for source in sources if (language := _language_of_file(source))}
    if not languages:
        raise HanoiError("It is not Python, C, C++, Java or JavaScript, by its ending. Give a command that runs it.")
    if len(languages) > 1:
        names = " and ".join(sorted(language.name for language in languages))
        raise HanoiError(f"It holds {names}, so I can't tell which program to run. Name the file in --each.")
    return languages.pop()


def _language_of_file(file: Path) -> Language | None:
    return next((language for language in _LANGUAGES if file.suffix.lower() in language.endings), None)


def _first_found(names: Sequence[str], workspace: Workspace) -> str:
    for name in names:
        if tool := tool_called(name):
            return workspace.add_tool(tool)
    raise HanoiError(f"There is no {' or '.join(names)} on the path.")


def _compile(workspace: Workspace, command: Sequence[str | Path]) -> None:
    ran = workspace.build([str(word) for word in command], _BUILD_SECONDS)
    if ran.stopped:
        raise BuildError(f"The compiler was stopped: it may take {_BUILD_SECONDS} s, and print 16 MB.", ran.output)
    if ran.fault:
        first_error = next(filter(_ERROR.search, ran.output.splitlines()), "The compiler failed.")
        message = first_error.strip()[:300]
        if refusal := workspace.refusal_in(ran):
            message = f"{message}. {refusal}"
        raise BuildError(message, ran.output)


def _script_among(sources: Sequence[Path]) -> Path:
    scripts = sources if len(sources) == 1 else [source for source in sources if source.stem in ("main", "index")]
    if len(scripts) != 1:
        raise HanoiError("It holds several scripts, and I can't tell which to run. Name the file in --each.")
    return scripts[0]


def _build_python(workspace: Workspace, tools: Sequence[str], sources: Sequence[Path]) -> list[str]:
    (python,) = tools
    script = _script_among(sources)
    _compile(workspace, [python, "-I", "-m", "py_compile", script])
    return [python, str(script)]


def _build_javascript(workspace: Workspace, tools: Sequence[str], sources: Sequence[Path]) -> list[str]:
    (node,) = tools
    script = _script_among(sources)
    _compile(workspace, [node, "--check", script])
    return [node, str(script)]


def _build_c(workspace: Workspace, tools: Sequence[str], sources: Sequence[Path]) -> list[str]:
    return _build_natively(workspace, [*tools, "-xc"], sources)


def _build_cpp(workspace: Workspace, tools: Sequence[str], sources: Sequence[Path]) -> list[str]:
    return _build_natively(workspace, [*tools, "-xc++", "-std=gnu++20"], sources)


def _build_natively(workspace: Workspace, compiler: Sequence[str], sources: Sequence[Path]) -> list[str]:
    """Build with no optimising, and with integers that wrap, so that an overflow gives a total that can be named."""
    program = workspace.scratch / "program.exe"
    _compile(workspace, [*compiler, "-w", "-fwrapv", "-o", program, *sources, "-lm"])
    return [str(program)]


def _build_java(workspace: Workspace, tools: Sequence[str], sources: Sequence[Path]) -> list[str]:
    javac, java = tools
    classes = workspace.scratch / "classes"
    classes.mkdir()
    renamed = [_named_for_its_class(source) for source in sources]
    options = [f"-J{option}" for option in _JAVA_OPTIONS]
    _compile(workspace, [javac, *options, "-nowarn", "-proc:none", "-encoding", "UTF-8", "-d", classes, *renamed])

    with_main = [file for file in sorted(classes.rglob("*.class")) if _NAME_MAIN_IN_A_CLASS_FILE in file.read_bytes()]
    if not with_main:
        raise BuildError("No class has a `main` method.")
    public_names = {source.stem for source in renamed}
    chosen = next((file for file in with_main if file.stem in public_names), with_main[0])
    class_name = ".".join(chosen.relative_to(classes).with_suffix("").parts)
    return [java, *_JAVA_OPTIONS, "-Dstdout.encoding=UTF-8", "-cp", str(classes), class_name]


def _named_for_its_class(source: Path) -> Path:
    """Write a Java file again as javac wants it: in UTF-8, under the name of its public class."""
    text = decode(source.read_bytes())
    renamed = source.with_name(f"{_public_class_in(text) or source.stem}.java")
    renamed.unlink(missing_ok=True)  # the copy may be read-only
    renamed.write_text(text, encoding="utf-8", newline="")
    return renamed


def _public_class_in(text: str) -> str | None:
    """Name the public class that is inside no other.

    >>> _public_class_in("/* public class Old */ class A { public class Inner {} } public final class Towers {}")
    'Towers'
    """
    depth = 0
    for found in _JAVA_BRACE_OR_PUBLIC_TYPE.finditer(_JAVA_COMMENT_OR_TEXT.sub(" ", text)):
        if found["name"] is None:
            depth += 1 if found[0] == "{" else -1
        elif depth == 0:
            return found["name"]
    return None


_LANGUAGES = (
    Language("Python", (".py",), (("python3", "python"),), _build_python),
    Language("C", (".c",), (("gcc", "clang"),), _build_c),
    Language("C++", (".cpp", ".cc", ".cxx", ".c++"), (("g++", "clang++"),), _build_cpp),
    Language("Java", (".java",), (("javac",), ("java",)), _build_java, version_flag="-version"),
    Language("JavaScript", (".js", ".mjs", ".cjs"), (("node", "nodejs"),), _build_javascript),
)
