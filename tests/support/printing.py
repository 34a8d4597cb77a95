"""Printing a route as programs do. It shares no code with the reader."""


def textbook(n, a=0, b=2, spare=1):
    return [*textbook(n - 1, a, spare, b), (n, a, b), *textbook(n - 1, spare, b, a)] if n else []


def printed(route, pattern, names="ABC", between="\n"):
    """`pattern` may use n (the move's number), d (its disc), z (the disc from 0), a, b and s (the spare peg)."""
    fields = (
        {"n": n, "d": d, "z": d - 1, "a": names[a], "b": names[b], "s": names[(-a - b) % 3]}
        for n, (d, a, b) in enumerate(route, 1)
    )
    return between.join(pattern.format(**one) for one in fields)


def stacks_after(route, discs):
    stacks = [list(range(discs, 0, -1)), [], []]
    yield [list(stack) for stack in stacks]
    for _, a, b in route:
        stacks[b].append(stacks[a].pop())
        yield [list(stack) for stack in stacks]


FORMATS = [
    "Move disk {d} from rod {a} to rod {b}",
    "Move a disk from {a} to {b}",
    "Move 1 disk from {a} to {b}",
    "Move top disk from tower {a} to tower {b}.",
    "Moving disc {z} from {a} to {b}",
    "Move {d} disks from {a} to {b}",
    "Move disk {d} from {a} to {b} using {s}",
    "moved {d} from src {a} to dest {b}",
    "{d} Disk move from {a} to {b}",
    "Disk {d} : {a} -> {b}",
    "[{n}] Move the disk {d} from {a} to {b}",
    "step{n}: disk{d} {a} --> {b}",
    "Step {n:3}: {a} ==> {b}",
    "move {a} --> {b}",
    "{a}->{b}",
    "{a} {b}",
    "{d} {a} {b}",
    "{d}: {a} -> {b}",
    "{a} --{d}--> {b}",
    "({a}): {d} => {b};",
    "('{a}', '{b}')",
    '({d},"{a}","{b}")',
    "{{ from: '{a}', to: '{b}' }}",
    "to={b} from={a} disk={d}",
    "move({a},{b}).",
    "{b} <= {a}",
    "12:30:45 INFO hanoi: ring {d} goes {a} => {b}",
    "\x1b[32mMove\x1b[0m disk {d} from \x1b[1m{a}\x1b[0m to \x1b[1m{b}\x1b[0m",
    "<li>Move disc {d} from {a} to {b}</li>",
    "Mover disco {d} de la torre {a} a la torre {b}",
    "Mueve el disco {d} hacia {b} desde {a}",
    "Mover disco {d} de {a} para {b} usando {s}",
    "将盘子{d}从 {a} 借助 {s} 移动到 {b}",
    "('Move disk', {d}, 'from', '{a}', 'to', '{b}')",
    "Mova o disco {d} de {a} para {b}",
    "Déplacer le disque {d} du piquet {a} vers le piquet {b}",
    "Sposta il disco {d} da {a} su {b}",
    "Bewege Scheibe {d} von {a} nach {b}",
    "Przenieś krążek {d} z {a} na {b}",
    "Pindahkan cakram {d} dari {a} ke {b}",
    "Chuyển đĩa {d} từ cọc {a} sang cọc {b}",
    "{d}. diski {a} çubuğundan {b} çubuğuna taşı",
    "Переложить диск {d} со стержня {a} на стержень {b}",
    "Μετακίνησε τον δίσκο {d} από {a} προς {b}",
    "انقل القرص {d} من {a} إلى {b}",
    "डिस्क {d} को {a} से {b} पर रखें",
    "第{d}号盘子移动:{a}--->{b}",
    "第 {n} 步：将 {d} 号盘从 {a} 移到 {b}",
    "円盤{d}を {a} から {b} へ移動",
    "{d}번 원판을 {a} 에서 {b} 로 옮긴다",
]
NAMES = ["ABC", "abc", "123", "012", "XYZ", "LMR", "SAD", ("left", "middle", "right"), ("Source", "Helper", "Goal")]
NAMES += [("origen", "auxiliar", "destino"), ("T1", "T2", "T3"), ("pegA", "pegB", "pegC"), "甲乙丙", "АБВ"]
NAMES += [("first pole", "spare", "last pole")]
BEFORE = [
    "",
    "Enter the number of disks: 3\n",
    "$ python3 hanoi.py 4\n",
    "Tower of Hanoi\n==============\n\n",
    "Working out the puzzle from {a} to {b}\n",
    "Solving for 3 disks, from {a} to {b} using {s}:\n",
    "C:\\Users\\me> hanoi.exe\nThe sequence of moves involved in the Tower of Hanoi are :\n",
    "请输入盘子的数量：\n3\n",
]
AFTER = [
    "",
    "\n",
    "\nTotal moves: 7",
    "\nNone\n",
    "\nThe whole stack went from {a} to {b} in 15 steps.",
    "\n\nProcess finished with exit code 0",
    "\n--------\nProcess exited after 1.23 seconds with return value 0\nPress any key to continue . . .",
]
