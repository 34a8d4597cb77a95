"""Running the judge on a program."""

import json
import sys

from tests.support.terminal import hanoi

CPP = """
#include <algorithm>
#include <iostream>
int main() {
    NUMBER c[3][3], T[41][3][3] = {};
    int n;
    for (auto& row : c) for (auto& cell : row) std::cin >> cell;
    std::cin >> n;
    for (int k = 1; k <= n; k++) for (int a = 0; a < 3; a++) for (int b = 0; b < 3; b++) if (a != b) {
        int r = 3 - a - b;
        auto U = T[k - 1];
        T[k][a][b] = std::min(U[a][r] + c[a][b] + U[r][b], 2 * U[a][b] + c[a][r] + U[b][a] + c[r][b]);
    }
    std::cout << "Minimum cost for " << n << " discs: " << T[n][0][2] << std::endl;
}
"""


def judged(task, source, *flags):
    status, lines, progress = hanoi("judge", task, "--json", *flags, "--", sys.executable, "-S", "-c", source)
    (line,) = lines
    return status, json.loads(line), progress
