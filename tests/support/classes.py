"""Cost programs in five languages, and a class's folder of them."""

from tests.support.judging import CPP
from tests.support.programs import COST, MINIMUM, changed

C = """
#include <stdio.h>
long long c[3][3], T[41][3][3];
int main(void) {
    int n;
    for (int a = 0; a < 3; a++) for (int b = 0; b < 3; b++) scanf("%lld", &c[a][b]);
    scanf("%d", &n);
    for (int k = 1; k <= n; k++) for (int a = 0; a < 3; a++) for (int b = 0; b < 3; b++) if (a != b) {
        int r = 3 - a - b;
        long long direct = T[k - 1][a][r] + c[a][b] + T[k - 1][r][b];
        long long detour = 2 * T[k - 1][a][b] + c[a][r] + T[k - 1][b][a] + c[r][b];
        T[k][a][b] = direct < detour ? direct : detour;
    }
    printf("%lld\\n", T[n][0][2]);
    return 0;
}
"""
JAVA = """
package week3;
import java.util.Scanner;
// This was once a public class Draft.
public class Towers {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        long[][] c = new long[3][3];
        for (long[] row : c) for (int b = 0; b < 3; b++) row[b] = in.nextLong();
        int n = in.nextInt();
        long[][][] T = new long[n + 1][3][3];
        for (int k = 1; k <= n; k++) for (int a = 0; a < 3; a++) for (int b = 0; b < 3; b++) if (a != b) {
            int r = 3 - a - b;
            long[][] U = T[k - 1];
            T[k][a][b] = Math.min(U[a][r] + c[a][b] + U[r][b], 2 * U[a][b] + c[a][r] + U[b][a] + c[r][b]);
        }
        System.out.println(T[n][0][2]);
    }
}
"""
JAVASCRIPT = """
const numbers = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\\s+/).map(BigInt);
const c = (a, b) => numbers[3 * a + b];
const min = (x, y) => (x < y ? x : y);
let T = [[0n, 0n, 0n], [0n, 0n, 0n], [0n, 0n, 0n]];
for (let k = 0; k < numbers[9]; k++) {
    T = T.map((row, a) => row.map((_, b) => {
        if (a === b) return 0n;
        const r = 3 - a - b;
        return min(T[a][r] + c(a, b) + T[r][b], 2n * T[a][b] + c(a, r) + T[b][a] + c(r, b));
    }));
}
console.log(String(T[0][2]));
"""
RIGHT = {"py": COST, "c": C, "cpp": CPP.replace("NUMBER", "long long"), "java": JAVA, "js": JAVASCRIPT}
WRONG = {
    "py": changed(COST, {MINIMUM: "direct"}),
    "c": changed(C, {"direct < detour ? direct : detour": "direct"}),
    "cpp": CPP.replace("NUMBER", "int"),
    "java": changed(JAVA, {"2 * U[a][b]": "U[a][b]"}),
    "js": changed(JAVASCRIPT, {".map(BigInt)": ".map(Number)"}).replace("0n", "0").replace("2n", "2"),
}
TOOLS = {"py": "python3", "c": "gcc", "cpp": "g++", "java": "javac", "js": "node"}


def hand_in(folder, sources):
    """Write each source under its name in a folder."""
    for name, source in sources.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(source, encoding="utf-8")
