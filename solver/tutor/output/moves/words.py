"""The few words that carry a hint. A list needs none of them; they only settle what its shape leaves open."""

import re
from collections.abc import Iterable


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TO = _words("→ to onto into on target destination dest dst vers nach auf naar till para hacia hasta verso на 到 至 向")
ENGLISH_FROM = _words("← from source src")
FROM = ENGLISH_FROM | _words("off de du da desde depuis von van från fra od с со из от dari từ 从 從 由")
FROM_AFTER = _words("か 서 से")  # languages that mark the source behind its name: から, 에서, से
LINKS = TO | ENGLISH_FROM
VIA = _words("via using usando utilisant über через through with spare aux auxiliary helper temp 助 过")
DISC = _words("d disc disk ring plate disco disque scheibe schijf диск кольцо krążek cakram đĩa 盘 盤 판")
TRACE = _words("discs disks rings plates discos disques scheiben call calling called entering returning recursing")
WHOLE_TASK = _words("tower towers hanoi stack puzzle all whole solve solving solved solution answer goal task size")
COUNTER = _words("step turn paso passo schritt étape шаг ход depth level cost total time left height + =")
PEG_NOUNS = _words("peg rod pole tower pillar stack post needle the")
IDLE = _words("no number n nº id")
PROMPT = TRACE | IDLE | _words("enter input size height")
# All that a list typed by hand says.
TYPED = LINKS | DISC | PEG_NOUNS | IDLE | _words("move moves moved step top a then and next first finally last now")

SIDES = (
    _words("left links gauche 左"),
    _words("middle mid centre center mitte milieu 中"),
    _words("right rechts droite 右"),
)
ROLES = (_words("source src"), _words("auxiliary aux spare helper temp"), _words("destination dest dst target"))

_SHORT_WORDS = _words("am an as at be by ah da la na")


def direction(label: str, between: Iterable[str], after: Iterable[str] = ()) -> int | None:
    """Give 1 if the first of two pegs is the source, -1 if the second is, and None if no word says.

    `label` is the word before the first peg, and the others stand between the pegs and after the second.

    >>> direction("de", ["à"]), direction("à", ["de"]), direction("", ["from"]), direction("", ["und"])
    (1, -1, -1, None)
    """
    link = set(between)
    says_from = bool(link & ENGLISH_FROM) or (bool(link & FROM) and label in TO | {"à"})
    if says_from and not link & TO:
        return -1
    if FROM_AFTER.intersection(after) and not link & FROM_AFTER:
        return -1
    return 1 if link & (LINKS | FROM_AFTER) or label in FROM else None


def is_mistyped_pair(word: str) -> bool:
    """Say whether a word is what a slip of the finger makes of AB, such as AD or ABB."""
    return word not in _SHORT_WORDS and re.fullmatch("[a-c][d-z]|[d-z][a-c]|[a-c]{3,}", word) is not None
