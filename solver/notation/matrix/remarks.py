"""Telling words that say nothing about the puzzle, such as a heading or a note, from words that might change it."""

import re

from solver.errors import MatrixError
from solver.notation.matrix.lexicon import LEXICON, Kind
from solver.notation.tokens import Token, Tokens, is_any

# Each word that names another part of the puzzle, by the option that takes that part.
_OPTIONS = {
    "start": r"start\w*|begin\w*|initial\w*",
    "goal": r"goals?|finish\w*|end(?:s|ing)?",
    "weights": r"weights?|weighs?|weighing|heav(?:y|ier)",
    "pegs": r"pegs(?= ?[=:])",
    "private": r"private(?= ?:)",
}
_RULES = r"cycl\w+|circ(?:le|ular)|\w*clockwise|adjacen(?:t|cy(?! matrix))|neighbou?r\w*|linear|classic"
_REORDERING = (
    r"transpos\w+|columnwise|flip\w*|revers\w+|inver[st]\w*|backwards?|swap\w*|mirror\w*"
    r"|reflect\w*|rotat\w+|opposite|one[- ]way|two[- ]way|return\w*|back"
)
_ROLES = (
    r"rows?|col(?:umn)?s?|source|src|origin|target|dest\w*|dst|spare|aux\w*|helper|temp|via|first|second|third|last"
)
_BANS = (
    r"forbid\w*|prohibit\w*|block\w*|ban(?:ned|s)?|illegal|impossible|(?:dis)?allow\w*|closed|avoid\w*|skip\w*|ignor\w+"
    r"|no|not|never|only|cannot|\w+n't|except\w*|unless|without|instead|must|direct(?:ly)?|(?:un|bi)direct\w+"
    r"|symmetric\w*|both|versa|uniform\w*|equal\w*|same|random\w*|restrict\w*|broken|unavailable|remov\w+|exclud\w+"
)
_ARITHMETIC = (
    r"times|twice|thrice|doubl\w+|tripl\w+|half|halv\w+|plus|minus|add(?:ed|s)?|subtract\w*|multipl\w+|divi[ds]\w+"
    r"|scal\w+|factor|percent\w*|squared?|cubed?|mod(?:ulo)?|negat\w+|round(?:ed)|increas\w+|decreas\w+|reduc\w+"
    r"|extra|more|less|discount\w*|surcharge|penalty|free|sizes?|larg\w+|small\w*|big\w*|max\w*|longest|worst"
    r"|fewest|shortest|expensive|cents|pence|units"
)
_NUMBERS = r"zero|two|three|four|five|six|seven|eight|nine|nan|(?:ten|dozen|hundred|thousand|[mb]illion)(?:th)?s?"
_MEANINGFUL = "|".join([*_OPTIONS.values(), _RULES, _REORDERING, _ROLES, _BANS, _ARITHMETIC, _NUMBERS])
_COURTESIES = ("thanks", "thank", "you", "thx", "ty", "please", "pls", "help", "cheers", "in", "advance", "copy")
_PUNCTUATION = (*",.:;!?|\t-/&…()", Kind.LINE_END)


def first_meaningful(tokens: Tokens) -> Token | None:
    """Return the first token that might say something about the puzzle, or None if these are only a remark."""
    for index, token in enumerate(tokens):
        before = tokens[index - 1] if index else None
        after = tokens[index + 1] if index + 1 < len(tokens) else None
        if not _says_nothing(before, token, after):
            return token
    return None


def is_remark(tokens: Tokens) -> bool:
    return first_meaningful(tokens) is None


def is_courtesy(line: Tokens) -> bool:
    """Say whether a line only thanks or asks. Any other words below the costs are more likely to amend them."""
    return is_any(line[0], *_COURTESIES) and all(is_any(token, *_COURTESIES, *_PUNCTUATION) for token in line)


def is_meaningful_word(token: Token) -> bool:
    return _begins_with(_MEANINGFUL, token)


def check_comment(comment: Token) -> None:
    """Refuse a comment that speaks of another puzzle than the one its matrix gives.

    A comment may explain the matrix, so unlike a heading it may name pegs, rows and columns, or say what `inf` means.
    """
    tokens = LEXICON.tokens(comment.text.strip("#/*% "))
    changes_the_puzzle = "|".join([*_OPTIONS.values(), _RULES, _REORDERING, _ARITHMETIC, r"rows?\W+(?:are |is )?to"])
    has_a_ban = any(token.kind is Kind.FORBIDDEN or _begins_with(_BANS, token) for token in tokens)
    names_a_move = any(is_any(token, Kind.MOVE, Kind.PEG) for token in tokens)
    has_a_count = any(token.kind is Kind.DISC_COUNT for token in tokens)
    if has_a_count or (has_a_ban and names_a_move) or any(_begins_with(changes_the_puzzle, token) for token in tokens):
        raise MatrixError(f"The comment {comment.quoted_onward()} may change the puzzle. If it does not, remove it.")


def refusal_of(token: Token) -> MatrixError:
    """Word the refusal of a token that has no part in the matrix."""
    quote = token.quoted_onward()
    for option, words in _OPTIONS.items():
        if _begins_with(words, token):
            return MatrixError(f"{quote} is inside the matrix. Give it as the {option} option, or in its own box.")
    if _begins_with(_RULES, token):
        advice = "Give a rule's name alone, or write x in the matrix for each move that it forbids."
        return MatrixError(f"{quote} is a rule, and it comes with costs. {advice}", example="0 4 x; x 0 7; 8 x 0")
    advice = "Remove it, and write each cost as it is to be used, with x for a forbidden move."
    return MatrixError(f"I can't tell what {quote} means for the matrix. {advice}")


def _says_nothing(before: Token | None, token: Token, after: Token | None) -> bool:
    if token.kind is Kind.TITLE:
        return True
    if token.kind is Kind.WORD:
        is_a_lone_letter = len(token.text) == 1 and token.text.isascii() and token.text != "I"
        is_called = after is not None and token.touches(after) and after.kind is Kind.OPENING
        return not (is_a_lone_letter or is_called or is_meaningful_word(token))
    if token.kind is Kind.PEG:  # only the article in "a cost matrix"
        return token.text.split()[-1] == "a" and after is not None and after.kind is Kind.WORD
    if token.text == "." and after is not None and token.touches(after):
        return before is not None and before.kind is Kind.WORD  # the point in a file's name, and not `.T`
    return is_any(token, *_PUNCTUATION)


def _begins_with(words: str, token: Token) -> bool:
    return bool(re.compile(rf"(?:{words})(?![^\W\d])", re.IGNORECASE).match(token.source, token.start))
