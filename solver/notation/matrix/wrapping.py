"""Taking off what stands around the costs and changes nothing: markup, headings, a declaration and brackets."""

from solver.errors import MatrixError
from solver.notation.matrix import remarks
from solver.notation.matrix.lexicon import SEPARATORS, Kind
from solver.notation.matrix.named import begins_with_a_move
from solver.notation.matrix.rows import BLANKS, take_bracketed
from solver.notation.tokens import Cursor, Token, Tokens, is_any, split, stripped

# In a declaration these are a type or a name, though elsewhere they would say something about the puzzle.
_DECLARING_WORDS = ("double", "weight", "weights", "private")
_BEFORE_A_NAME = ("int", "long", "float", "double", "auto", "let", "var", "val", "const", ">", "]", "&")


def without_markup(tokens: Tokens) -> list[Token]:
    """Leave out the tokens that are wrapping wherever they stand."""
    is_a_list = sum(token.kind is Kind.BULLET for token in tokens) > 1  # a single dash is the diagonal, or a minus
    kept: list[Token] = []
    for token in tokens:
        if token.kind is Kind.COMMENT:
            remarks.check_comment(token)
        elif token.kind is not Kind.WRAPPING and not (token.kind is Kind.BULLET and is_a_list):
            kept.append(token)
    return _without_apostrophes(kept)


def unwrapped(tokens: Tokens) -> Tokens:
    """Take off one layer after another, until only the costs and their labels are left."""
    while True:
        inner = _without_outer_brackets(_without_lead_in(_without_remark_lines(tokens)))
        if len(inner) == len(tokens):
            return inner
        tokens = inner


def _without_apostrophes(tokens: Tokens) -> list[Token]:
    """Leave out each pair of apostrophes. One that follows the costs and opens nothing is MATLAB's transpose."""
    kept: list[Token] = []
    opening: Token | None = None
    for token in tokens:
        if token.text != "'":
            kept.append(token)
        elif opening:
            opening = None
        elif kept and kept[-1].kind is Kind.CLOSING:
            advice = "Write it out so that each row has the moves from one peg."
            raise MatrixError(f"The apostrophe after the bracket transposes the matrix. {advice}")
        elif not (kept and kept[-1].text.endswith("s") and kept[-1].touches(token)):  # as in "students' costs"
            opening = token
    if opening:
        raise remarks.refusal_of(opening)
    return kept


def _without_remark_lines(tokens: Tokens) -> Tokens:
    """Leave out the headings above the costs, and a word of thanks below them."""
    lines = [line for line in split(tokens, Kind.LINE_END) if stripped(line, *SEPARATORS)]
    while lines and _is_heading(lines[0]):
        lines.pop(0)
    while lines and remarks.is_courtesy(lines[-1]):
        lines.pop()
    if not lines:
        return []
    return tokens[tokens.index(lines[0][0]) : tokens.index(lines[-1][-1]) + 1]


def _is_heading(line: Tokens) -> bool:
    """A word over each column is no heading: those are labels, of pegs whose order is not known."""
    cells = [cell for cell in split(line, *SEPARATORS) if cell]
    words = [token.text.lower() for token in line if is_any(token, Kind.WORD, Kind.TITLE)]
    names_columns = words == ["from"] or (len(cells) > 2 and all(len(cell) == 1 for cell in cells))
    texts = [token.text for token in line]
    is_balanced = texts.count("(") == texts.count(")")
    return bool(words) and is_balanced and not names_columns and remarks.is_remark(line)


def _without_lead_in(tokens: Tokens) -> Tokens:
    """Leave out a declaration or a caption that the matrix follows directly."""
    for length in (_length_of_declaration(tokens), _length_of_caption(tokens)):
        if length and _begins_a_matrix(stripped(tokens[length:], *SEPARATORS)):
            return tokens[length:]
    return tokens


def _length_of_declaration(tokens: Tokens) -> int:
    """Count the tokens of `int t[3][3] =`, or give 0. With a second `=`, the first belongs to a row or a move."""
    signs = [index for index, token in enumerate(tokens) if is_any(token, "=", "<-")]
    if not signs:  # C++ needs none: `vector<vector<int>> t{…}`
        brace = next((index for index, token in enumerate(tokens) if token.text == "{"), 0)
        has_a_type = any(token.text == "<" for token in tokens[:brace])
        return brace if has_a_type and _is_type_and_name(tokens[:brace]) else 0
    if not _is_type_and_name(tokens[: signs[0]]):
        return 0
    names_a_row = len(signs) > 1 and tokens[signs[0] - 1].kind is Kind.PEG
    return 0 if names_a_row else signs[0] + 1


def _is_type_and_name(tokens: Tokens) -> bool:
    depth = 0
    for before, token in zip([None, *tokens], tokens, strict=False):
        if is_any(token, "[", "<"):
            depth += 1
        elif is_any(token, "]", ">"):
            depth -= 1
        elif not _can_declare(before, token, is_in_brackets=depth > 0):
            return False
    return depth == 0 and any(token.text[0].isalpha() for token in tokens)


def _can_declare(before: Token | None, token: Token, *, is_in_brackets: bool) -> bool:
    """Say whether a token can be part of a variable's type or name."""
    if token.kind is Kind.WORD:
        is_the_second_name = before is not None and is_any(before, Kind.PEG, "x")
        return not is_the_second_name and (is_any(token, *_DECLARING_WORDS) or not remarks.is_meaningful_word(token))
    if is_any(token, Kind.PEG, Kind.TITLE, "x"):  # a name such as `A` or `matrix1`
        return " " not in token.text and (before is None or is_any(before, *_BEFORE_A_NAME))
    if token.kind is Kind.NUMBER:
        ends_a_name = before is not None and before.touches(token) and before.kind is Kind.WORD and before.text != "x"
        is_a_size = is_in_brackets and is_any(token, *"345678") and before is not None and is_any(before, *"[,;")
        return ends_a_name or is_a_size
    if token.text == ".":
        return before is not None and is_any(before, "self", "this")
    return is_any(token, ":", "&") or (is_in_brackets and is_any(token, ",", ";"))


def _length_of_caption(tokens: Tokens) -> int:
    """Count the tokens of `Week 3 costs:`, or give 0."""
    line = split(tokens, Kind.LINE_END)[0]
    end = remarks.first_meaningful(line)
    caption = line[: line.index(end)] if end else line
    while caption and not is_any(caption[-1], Kind.WORD, Kind.TITLE, ":", "."):
        caption = caption[:-1]
    if not caption or is_any(caption[-1], "to"):
        return 0
    is_a_row_of_headings = len(caption) == len(line) and not _is_heading(line)
    return 0 if is_a_row_of_headings else len(caption)


def _begins_a_matrix(tokens: Tokens) -> bool:
    """A grid begins with its diagonal, so the words before any other number are about that number: `scale: 2`."""
    if not tokens:
        return False
    first = tokens[0]
    is_zero = first.kind is Kind.NUMBER and not first.text.lower().partition("e")[0].strip("0.")
    begins_a_grid = is_zero or is_any(first, Kind.OPENING, Kind.PEG, Kind.FORBIDDEN, *BLANKS)
    return begins_a_grid or begins_with_a_move(tokens)


def _without_outer_brackets(tokens: Tokens) -> Tokens:
    inner = stripped(tokens, *SEPARATORS, ".")
    if not inner or inner[0].kind is not Kind.OPENING:
        return tokens
    cursor = Cursor(inner)
    contents = take_bracketed(cursor)
    return tokens if cursor.next else contents
