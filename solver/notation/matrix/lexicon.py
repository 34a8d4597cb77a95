"""The tokens of a cost matrix."""

import re
from enum import Enum, auto

from solver.notation.text import peg_called
from solver.notation.tokens import Lexicon, Token


class Kind(Enum):
    COMMENT = auto()
    BY_COLUMNS = auto()
    DISC_COUNT = auto()
    PEG_COUNT = auto()
    WRAPPING = auto()
    BULLET = auto()
    LINE_END = auto()
    TITLE = auto()
    FORBIDDEN = auto()
    OTHERS = auto()
    MOVE = auto()
    PEG = auto()
    NUMBER = auto()
    ARROW = auto()
    OPENING = auto()
    CLOSING = auto()
    WORD = auto()
    MARK = auto()


_DISCS = r"(?:num(?:ber)?[ _]?(?:of[ _]?)?|n_?)?dis[ck]s"
_WHOLE_NUMBER = r"[1-9][0-9]{0,8}(?![0-9]|[.,][0-9])"
_PEG_NOUN = r"(?:peg|rod|pole|tower|row|column|col)"
_PEG_NAME = r"(?:[a-h]|left|middle|cent(?:re|er)|right)(?![\w&]|'\w)"
_PEG_NUMBER = r"[0-8](?!\w|\.[0-9])"
_IS = r"(?: ?[=:] ?| is | are | )(?:the )?"
_BETWEEN_HEADINGS = r"(?: ?(?:[/\\→,;|\t]|->) ?)"
_CONTAINERS = r"(?:as)?array|matrix|mat|tensor|dataframe|vec!|list|tuple|rbind|\w*(?:list|array)of|list\.of|aslist"
_NUMBER_TYPE = r"(?:u?int[0-9]*|long|double|float[0-9]*|decimal|integer|object)"
_NUMBERED_THINGS = (
    "week|homework|hw|assignment|exercise|problem|puzzle|question|task|example|sample|test|case|lab|lesson|lecture"
    "|chapter|section|part|page|table|figure|sheet|day|version|group|input|matrix|codeforces"
)

LEXICON = Lexicon(
    {
        Kind.COMMENT: [
            r"/\*.*?\*/",
            # It must hold a letter, as `// 2` and `% 7` are arithmetic. `#REF!` is a spreadsheet's broken cell.
            r"(?<![^\s,;\[\]{}()])(?:#(?!N/A|\S+[!?](?![^\s,;]))|//|% )(?=.*[^\W\d]).*",
        ],
        # Signs that each column, and not each row, has the moves from one peg.
        Kind.BY_COLUMNS: [
            rf"\bto{_BETWEEN_HEADINGS}from\b",
            r"\bmatrix\( ?c\((?![\s\S]*byrow ?= ?T)",
        ],
        Kind.DISC_COUNT: [
            rf"[\"']?\b(?:(?:const|int|long|let|var) ){{0,3}}(?:n|{_DISCS})[\"']? ?[=:] ?{_WHOLE_NUMBER}[,;]?",
            rf"\b{_DISCS}[ \t,;]{_WHOLE_NUMBER}",
            rf"(?<![\w.]){_WHOLE_NUMBER} dis[ck]s?\b(?! ?[=:] ?[1-9])[,;:]?",
        ],
        Kind.PEG_COUNT: [
            r"(?<![\w.])[3-8] (?:pegs|rods)\b(?! ?[=:] ?[1-9])[,;:]?",
            r"(?<![\w.])(?P<side>[3-8])(?:[x×]| by )(?P=side)\b:?",
        ],
        Kind.WRAPPING: [
            # Chat, consoles and Markdown: a quotation, a prompt, bold type, and the lines that frame a table.
            r"^>>> \w+$|^>+ |^Out\[[0-9]+\]:",
            r"\*\*(?=[^*\s][^*\n]*\*\*)|(?<=\S)\*\*(?![0-9])",
            r"(?<![\w-]):?[-=+─┼┌┐└┘├┤┬┴]{3,}+[-=+:]*(?!>)|[⎡-⎦⎛-⎠]",
            r"^[|:+ ]*-[-|:+ ]*-[|:+ ]*$",
            # Spreadsheets: Excel's hint, pandas's corner, quotation marks but for those of "4,5", and a currency.
            r"^sep=.$|\bUnnamed: 0\b",
            r"\"(?![0-9.]+(?:,[0-9]+|(?:,[0-9]{3})+(?:\.[0-9]+)?)\")",
            r"[$€£]",
            # LaTeX.
            r"\\(?:left|right|hline|toprule|midrule|bottomrule)\b|\\[\[\]]",
            # Code that makes a container and leaves its contents as they are.
            rf"\b(?:\w+\.)?(?:{_CONTAINERS})(?=[(\[{{](?:\s*[-0-9(\[{{]|\s*[\w.!]+[(\[]))",
            r"(?:(?<=[(,])|(?<=, ))(?-i:c)(?=\()",
            rf"\bnew {_NUMBER_TYPE} ?(?:\[,?\])+|(?:\[[3-8]?\]){{2}}{_NUMBER_TYPE}(?=\{{)",
            r",\s*(?:byrow ?= ?T(?:RUE)?|n(?:row|col) ?= ?[3-8])\b",
            rf",\s*dtype ?= ?(?:\w+\.)?{_NUMBER_TYPE}\b",
            # The parts of a sample that are not its input.
            r"\binput ?:",
            r"\b(?:(?:sample|expected) )?(?:output|answer)(?: ?[1-9](?=:))?(?:\s*copy)?\s*[:=\n]\s*[0-9]+(?:\.[0-9]+)?",
            # Words that only confirm how a matrix is read.
            rf"\b(?:from|source|src){_BETWEEN_HEADINGS}(?:to|target|destination|dest|dst)\b",
            rf"\brows?{_IS}(?:from|source)(?: peg)?(?:[,;] ?| and | )columns?{_IS}(?:to|target|destination)\b",
            r"\b(?:a move goes )?from (?:the )?(?:peg of its )?row to (?:the )?(?:peg of its )?column\b\.?",
        ],
        Kind.BULLET: [r"(?:^|(?<=^ ))[-*•](?= )"],
        Kind.LINE_END: [r"\n|\\\\"],
        # A number that is part of a name or a date, and so no cost.
        Kind.TITLE: [
            rf"\b(?:{_NUMBERED_THINGS}) ?#?[1-9][0-9]{{0,3}}(?:\.[0-9]+)?[a-z]?\b(?! dis[ck]| pegs)",
            r"\b(?:[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}[./][0-9]{1,2}[./]20[0-9]{2})\b(?:[ T][0-9]{2}:[0-9:]{2,5})?",
            r"\b(?:spring|summer|autumn|fall|winter|term|year|for) 20[0-9]{2}\b",
        ],
        Kind.FORBIDDEN: [
            r"float\(.inf\w*.\)|\\infty|[✗❌∞]|×(?![0-9])",
            r"\b\w+(?:\.|::)(?:inf|infinity|positive_infinity|max|max_value|maxsize)\b",
            r"\b(?:x|inf|infinity|none|null|forbidden|int_max|llong_max)\b",
        ],
        Kind.OTHERS: [r"\b(?:(?:all|the|every|everything) ){0,2}(?:others?|rest|else|default)(?: moves?)?\b"],
        Kind.MOVE: [r"\b(?!(?-i:[BbHh]e|[Dd]e|ad) [^\W\dx])[a-h]{2}\b"],
        Kind.PEG: [
            rf"\b(?:(?:from|to)[ _]?)?{_PEG_NOUN}[ _]?(?:{_PEG_NAME}|{_PEG_NUMBER})",
            rf"\b(?:from|to)[ _](?:{_PEG_NAME}|{_PEG_NUMBER})",
            rf"\b{_PEG_NAME}",
            rf"(?<![\w.]){_PEG_NUMBER}(?=[\"']? ?:)|^{_PEG_NUMBER}\)|\b[pv]{_PEG_NUMBER}",
            r"\[[1-8],\]|\[,[1-8]\]",  # as R prints them
            r"^\w+\[[0-7]\](?= ?= ?[\[{] ?[0-9])",  # a row that is assigned: t[0] = [0, 4, 6]
        ],
        Kind.NUMBER: [
            r"\"[0-9.,]+\"",
            r"(?:(?<![\w.)\]}])[-+])?(?:[0-9]+(?:[_'.][0-9]+)*\.?|\.[0-9]+)(?:e[-+]?[0-9]+)?"
            r"(?:(?:\^|\*\*)[0-9]+|\^\{[0-9]+\})?",
        ],
        Kind.ARROW: [r"<[-=]+>|<[-=]+|[-=]+>|[→←↔⟶⟵⟷⇒⇐⇔⇄⇆⟹➔➜➝➞➡⬅⮕↦»]|\\(?:to|rightarrow)\b"],
        Kind.OPENING: [r"[(\[{]", r"\\begin\{(?:[pbv]?matrix|smallmatrix|array|tabular)\}(?:\{[lcr| ]+\})?"],
        Kind.CLOSING: [r"[)\]}]", r"\\end\{\w+\}"],
        Kind.WORD: [r"[^\W\d]+(?:'[^\W\d]+)?"],
        Kind.MARK: ["."],
    }
)

SEPARATORS = (Kind.LINE_END, ",", ";", "|", "\t")


def number_in(token: Token) -> int:
    """Give the number that a count of discs or of pegs states."""
    return int(re.findall("[0-9]+", token.text)[0])


def peg_number(token: Token) -> int | None:
    """Give the digit of a peg that is named by one. Whether pegs count from 0 or from 1 depends on the others."""
    digits = re.findall("[0-9]", token.text)
    return int(digits[-1]) if digits else None


def peg_of(token: Token, first_number: int) -> int:
    """Give the peg that a token names, where numbered pegs count from `first_number`."""
    number = peg_number(token)
    if number is not None:
        return number - first_number
    name = re.findall(r"left|middle|cent(?:re|er)|right|[a-h]$", token.text.lower())[0]
    return peg_called(name) or 0


def names_a_source(peg: Token) -> bool:
    return peg.text.lower().startswith("from")


def names_a_target(peg: Token) -> bool:
    return bool(re.match("to(?!wer)", peg.text.lower()))
