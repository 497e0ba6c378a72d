"""Seeded random command lines for whole jobs: several puzzles, hooks, generators and tables.

These meet the original's defects, its random numbers and options that it lacks, so the reference
must be an earlier build of this program.
"""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from draws import DIRECTIVES, FOR_SOLVED, FOR_UNIQUE, Draw, draw_expression, draw_puzzle

Pool = list[tuple[str, str]]

CANONICAL = """
    %#xc %#Xc %#x#pc %#Lc %#Bc %#gc %#sc %#Sc %#s#pc %#ac %#dc %#Dc %#D#sc %#cc %#C#tc %#.c %.27#mc
""".split()
FUNCTIONS = """
    superfluous() superfluous(pos) required(min) mutable() mutable(sig) determined() symmetrize()
    exrate(2) minimal symmetric backdoor rating begsteps endsingles
""".split()
FILTERS = ["V", "uniq()", "uniq(%q)", "uniq(%G)", "max(R)", "min(C)", "max(1,F)", "(%#in)&1"]
HOOKS = [
    "-Fi%n",
    "-Ff%n %#an %#in",
    "-Ff%Q",
    "-Fb<%v",
    "-Fa>%#mn",
    "-Fo!%G",
    "-Fpr%rc%c",
    "-Fv%v@%p",
]
LISTINGS = [
    "-E",
    "-h",
    "-h2",
    "-ki2",
    "-ki1-3",
    "-u",
    "-D",
    "-v",
    "-N10",
    "-n2",
    "-H",
    "-zT",
    "-J2",
]
FIELDS = "file line id puzzle status solution clues rating grade techniques error minimal".split()
FIELDS += ["symmetry", "canonical", "steps", "n=%(N)x"]
GENERATORS = ["-g", "-gp30.28", "-gs", "-gg", "-gH", "-gU", "-gb411", "-gb400,407"]
DERIVING = ["-m", "-m1", "-m2", "-mr3", "-gu", "-gD", "-gq", "-gQ", "-gm", "-gP", "-gtp50.1.90.5"]
DERIVING += ["-go{-1+1}", "-go{-1}", "-goc{-1+1}", "-gor{-1+1}", "-go{-2+2}p", "-go{-1+1}x2"]
SYMMETRIES = ["-sp", "-sd", "-shv", "-sf", "-sE", "-s4A", "-s-"]
# Without them, a puzzle with several solutions can take hours.
QUICK = ["-qFN", "-M-"]


def some(rng: Random, choices: list[str], most: int) -> list[str]:
    return rng.sample(choices, rng.randint(0, most))


def collection(rng: Random, pool: Pool, kinds: list[str], count: int) -> str:
    """Few sources, so that some puzzles repeat."""
    sources = rng.sample(pool, 3)
    puzzles = [draw_puzzle(rng, rng.choice(kinds), *rng.choice(sources)) for _ in range(count)]
    return "\n".join(puzzle + rng.choice(["", "", " # note", ",name"]) for puzzle in puzzles)


def listing(rng: Random, pool: Pool) -> Draw:
    options = ["-r1", "-M-", *some(rng, HOOKS, 2), *some(rng, LISTINGS, 2)]
    options += [f"-e{text}" for text in some(rng, [*FILTERS, draw_expression(rng, 2)], 1)]
    options += some(rng, ["--shard=2/3", "-pv(123)r(12)", "-pxc(45)", "-q-", "-qFNB"], 1)
    directives = rng.sample(DIRECTIVES + FOR_SOLVED + FOR_UNIQUE, 3)
    kinds = ["unique", "unique", "unique", "several", "none", "pencilmarks"]
    return Draw(tuple(options), tuple(directives), collection(rng, pool, kinds, 6))


def properties(rng: Random, pool: Pool) -> Draw:
    directives = rng.sample(CANONICAL + [f"%({call})x" for call in FUNCTIONS], 2)
    return Draw(("-r1", "-qFN"), tuple(directives), collection(rng, pool, ["unique"], 1))


def all_solutions(rng: Random, pool: Pool) -> Draw:
    options = ["-a", *QUICK, *some(rng, ["-U", "-t5", "-n3", "-Fa%#mn", "-Ff%n", "-b"], 2)]
    directives = rng.sample(["%v", "%s", "%n", "%#mn", "%G", "%#bh"], 2)
    return Draw(tuple(options), tuple(directives), collection(rng, pool, ["several", "unique"], 2))


def table(rng: Random, pool: Pool) -> Draw:
    options = [rng.choice(["--csv", "--json"]), "-M-"]
    options += some(rng, ["--fields=" + ",".join(rng.sample(FIELDS, 4)), "-eV", "-n2"], 2)
    return Draw(tuple(options), (), collection(rng, pool, ["unique", "several", "none"], 4))


def pairs(rng: Random, pool: Pool) -> Draw:
    option = rng.choice(["-p", "-pl", "-pf", "-C", "-CS"])
    return Draw((option,), (), collection(rng, pool, ["unique"], 2))


def generating(rng: Random, _: Pool) -> Draw:
    options = [f"-r{rng.randint(1, 999)}", *some(rng, SYMMETRIES, 1)]
    if rng.random() < 0.2:
        options += ["--make=2", "--grade=" + rng.choice(["easy", "moderate,hard"])]
    else:
        options += [rng.choice(GENERATORS), "-n3", *QUICK, *some(rng, ["-m1", "-mr2", "-j2"], 1)]
    return Draw(tuple(options), ("%v", rng.choice(["%n", "%#sq", "%G", "%#rX"])), "")


def deriving(rng: Random, pool: Pool) -> Draw:
    options = [rng.choice(DERIVING), "-r1", "-n20", *QUICK, *some(rng, HOOKS + ["-euniq()"], 1)]
    directives = ("%v", rng.choice(["%n", "%#cn", "%#rn", "%G", "%q"]))
    return Draw(tuple(options), directives, collection(rng, pool, ["unique"], 2))


def other_size(rng: Random, _: Pool) -> Draw:
    side = rng.choice([2, 3, 4])
    size, share = side * side, rng.uniform(0.2, 0.7)
    labels = rng.sample(range(1, size + 1), size)
    grid = [
        labels[(row % side * side + row // side + column) % size] if rng.random() < share else 0
        for row in range(size)
        for column in range(size)
    ]
    options = ["--nxn", *some(rng, ["--all"], int(side == 2))]
    return Draw(tuple(options), (), ",".join(map(str, grid)))


JOBS: list[Callable[[Random, Pool], Draw]] = [listing] * 4
JOBS += [properties, all_solutions, table, pairs, generating, deriving, other_size]


def draw_job(seed: int, pool: Pool) -> Draw:
    rng = Random(seed)
    return rng.choice(JOBS)(rng, pool)
