"""Seeded random command lines and puzzles.

Draws keep clear of the original's known defects (docs/compatibility.md), so that a difference
is news. Each comment below names the defect that a rule avoids.
"""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

DIRECTIVES = """
    %v %#0v %s %r %5r %#rr %#.r %#nr %#sr %q %-9q %#cq %#c#/q %#C#,q %(FNI)q %#oq %#qq %#Qq %#iq
    %#Iq %#mq %#Mq %#sq %#tq %#Sq %Q %S %d %#sQ %#qQ %G %#CG %#cG %#cX %#fX %#vX %#FX %#EX %#c#,P
    %#g#,P %-#o#,P %+#R#,P %#C#,P %02#BP %#r#,P %g %#pg %#fg %#sg %#gg %#mg %#vg %h %#ph %#fh
    %#bh %#sh %#p#2h %#p#0h %#p#ch %27h %#eh %1#eh %n %#an %#in %#mn %#ln %#mc %#oc %#Oc %9@ %,
""".split()
FOR_SOLVED = "%#As %M %#aM %#uM %#bM %#gM %m %#Am %#u#,m %#dq %#Dq %#hq %#Hq %#pq %#Pq".split()
FOR_UNIQUE = ["%C", "%#aC", "%c", "%#pc", "%#bc", "%#Gc", "%#uX", "%#Pg", "%(implicit())x"]
COUNTERS = (
    "F F1 N N1 B B1 B2 B3 T T2 T3 H H2 W W2 X X1 Y Y1 K O G G1 G2 I I1 I2 I3 C C1 C2 C3".split()
)
COUNTERS += ["D", "D1", "D2", "D3", "D4", "D5", "S", "S1", "steps", "clues", "h0", "b0", "i0"]
OPERATORS = "+ - * & | ^ < <= > >= == != && ||".split()
TECHNIQUES = "B B2 B3 T T2 T3 H H2 H3 W W2 W3 X Y K O".split()


@dataclass(frozen=True)
class Draw:
    """The options are arguments; the directives make up -f; the puzzle is the standard input."""

    options: tuple[str, ...]
    directives: tuple[str, ...]
    puzzle: str

    def arguments(self) -> list[str]:
        listing = ["-f" + "|".join(self.directives)] if self.directives else []
        return [*self.options, *listing]


def peers(cell: int) -> list[int]:
    def units(at: int) -> tuple[int, int, int]:
        return at // 9, 9 + at % 9, 18 + at // 27 * 3 + at % 9 // 3

    return [other for other in range(81) if other != cell and set(units(cell)) & set(units(other))]


PEERS = [peers(cell) for cell in range(81)]


def draw_puzzle(rng: Random, kind: str, clues: str, solution: str) -> str:
    cells = list(clues)
    blanks = [cell for cell in range(81) if cells[cell] == "."]
    for cell in rng.sample(blanks, rng.choice([0, 0, 0, 1, 3, 10]) if kind != "several" else 0):
        cells[cell] = solution[cell]
    blanks = [cell for cell in range(81) if cells[cell] == "."]
    if kind == "several":
        cells[rng.choice([cell for cell in range(81) if cells[cell] != "."])] = "."
    elif kind == "none":
        cell, digit = rng.choice(
            [
                (cell, digit)
                for cell in blanks
                for digit in "123456789"
                if digit != solution[cell] and all(cells[peer] != digit for peer in PEERS[cell])
            ]
        )
        cells[cell] = digit
    elif kind == "pencilmarks":
        for cell in rng.sample(blanks, rng.randint(1, len(blanks))):
            others = rng.sample([d for d in "123456789" if d != solution[cell]], rng.randint(1, 7))
            cells[cell] = "{" + "".join(sorted([solution[cell], *others])) + "}"
        return " ".join(cells)
    return "".join(cells)


def draw_expression(rng: Random, depth: int) -> str:
    if depth == 0 or rng.random() < 0.2:
        return rng.choice(COUNTERS) if rng.random() < 0.7 else str(rng.randint(0, 40))
    a, b = draw_expression(rng, depth - 1), draw_expression(rng, depth - 1)
    plain = f"{a}{rng.choice(OPERATORS)}{b}"
    # The original divides by zero in branches not taken, and groups ?: to the left.
    return rng.choice(
        [plain, plain, f"({plain})", f"{a}/(({b})|1)", f"({a}?{b}:3)", f"({a})**2", f"(!{a})"]
    )


def draw_order(rng: Random) -> str:
    """Singles come first: without them B3 is unsound and a stalled grid can count as solved."""
    techniques = rng.sample(TECHNIQUES, rng.randint(0, 5))
    if rng.random() < 0.25 and len(techniques) > 1:
        first = rng.randrange(len(techniques) - 1)
        techniques[first] = "{" + rng.choice(["", "", "[S]", "[A]"]) + techniques[first]
        techniques[rng.randrange(first + 1, len(techniques))] += "}"
    return rng.choice(["FN", "FN", "FN", "NF", "{FN}"]) + "".join(techniques)


def draw_solving(rng: Random, kind: str) -> tuple[list[str], bool]:
    """The options that shape the search, and whether it may guess."""
    if kind == "unique" and rng.random() < 0.1:
        named = ["1", "2", "ss", "FNBTHWZ3-G", "FNt-G", "FNP(FN)-G", "{FN}BP2.3-G"]
        return ["-q" + rng.choice(named)], False
    guesses = rng.random() < 0.65
    order = rng.choice([draw_order(rng), draw_order(rng), "-" + rng.choice("BTHWXYKO"), "+X"])
    options = ["-q" + order + ("" if guesses else "-G")]
    options += [flag for flag in ["-A", "-S", "-G", "-O", "-OA"] if rng.random() < 0.1]
    # On a wrong path, -B can pass a grid with a digit twice in a unit; -i reuses a stale table.
    if not guesses:
        flags = [flag for flag in ["-B", "-i"] if rng.random() < 0.3]
        options += [flag for flag in flags if flag != "-B" or kind != "none"]
    # Under -b the original stops looking for a second solution.
    options += rng.choice([[], [], [], ["-u"], ["-b"]])
    if kind == "several" or rng.random() < 0.3:
        options.append("-M-")
    # Under -B -i, the original's trace shows the line before in place of a repeated move.
    if rng.random() < 0.1 and not {"-B", "-i"} <= set(options):
        options.append(rng.choice(["-v", "-v2", "-v3"]))
    return options, guesses


def draw(seed: int, pool: list[tuple[str, str]]) -> Draw:
    """`pool` holds minimal puzzles with their solutions."""
    rng = Random(seed)
    kind = rng.choice(["unique", "unique", "unique", "several", "none", "pencilmarks"])
    options, guesses = draw_solving(rng, kind)
    # For a puzzle that it has not solved, the original shows what an earlier one left.
    known = DIRECTIVES + (FOR_SOLVED if guesses and kind != "none" else [])
    known += FOR_UNIQUE if guesses and kind == "unique" else []
    directives = rng.sample(known, rng.randint(1, 4)) + ["%#C#/q"]
    directives += [f"%({draw_expression(rng, 3)})x" for _ in range(rng.randint(0, 2))]
    if rng.random() < 0.1:
        options.append("-e" + draw_expression(rng, 2))
    if rng.random() < 0.1:
        options.append("-R" + draw_expression(rng, 3) + "+0")
    return Draw(tuple(options), tuple(directives), draw_puzzle(rng, kind, *rng.choice(pool)))
