"""Replays an export's lines in scenes that it did not write, as a user would."""

from functools import partial

from common import BOUC_WEN, Case, Check, Impactfit, Misses, Verdict, all_printed, lammps, run

PHASES = 20
RESTITUTIONS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
DURATION, SPEED = 2e-3, 1.0
STEPPED, RESOLVED = {"cor": 0.02}, {"cor": 0.002}

# The time step and the integrator are MuJoCo's defaults.
MUJOCO_SCENE = """<mujoco>
  <include file="contact.xml"/>
  <worldbody>
    <geom name="surface" type="plane" size="1 1 1"/>
    <body pos="0 0 {size}">
      <freejoint/><geom name="body" type="{shape}" size="{size} {size} {size}" mass="{mass}"/>
    </body>
  </worldbody>
</mujoco>
"""

LAMMPS_SCENE = """units si
atom_style sphere
atom_modify map array
boundary f f f
newton off
comm_modify vel yes
region box block -1 {width} -1 1 -1 10
create_box 1 box
neighbor 0.1 nsq
{atoms}
set group all diameter {diameter}
set group all mass {mass}
include contact.lammps
fix motion all nve/sphere
timestep {step}
run {steps} post no
{prints}
"""

WALLS_AND_PAIRS = [
    Case("spring-dashpot", "spring-dashpot k=1e5,c=44"),
    Case("damper", "damper k=1e5,c=60"),
    Case("kuwabara-kono", "kuwabara-kono k=2e6,c=1e3,p=1.5"),
    Case("tsuji", "tsuji k=2e6,c=200,p=1.5"),
    Case("jkr", "jkr k=2e6,f_pull=20,c=300"),
    Case("bw-shc", f"bw-shc {BOUC_WEN},c=3e5"),
    Case("foam.yaml", "foam.yaml k=2e4,f_plateau=60,d=0.02,n=3,h=0.4,c=0.1"),
]


def by_outcome(model: str, cor: float) -> Case:
    hertz = "" if model == "spring-dashpot" else ",p=1.5"
    return Case(model, f"{model} cor={cor},duration={DURATION}{hertz}")


def in_mujoco(ifit: Impactfit, simulator: str, shape: str, gravity: float) -> Verdict:
    """Without gravity, cor must be as set. With it, it may be lower by what the export states."""
    name = f"{shape} at 2 ms" + (", under gravity" if gravity else "")
    folder, misses, factors = ifit.place(simulator, name), Misses(), []
    for cor in RESTITUTIONS:
        case = by_outcome("spring-dashpot", cor)
        points = 4 if shape == "box" else 1
        export = ifit.export(case, simulator, "--time-step", "2ms", "--contact-points", points, "--radius", case.radius)
        (folder / "contact.xml").write_text(export["text"])
        (folder / "scene.xml").write_text(MUJOCO_SCENE.format(shape=shape, size=case.radius, mass=case.mass))
        said = run(ifit.folder / f"{simulator}_scene", "scene.xml", SPEED, PHASES, gravity, folder=folder)
        cors, costs = all_printed(said, "cor"), export["softening"]
        misses.good &= len(cors) == PHASES
        for replayed in cors:
            # The loss is stated for the lowest touch, so the others may lie above it.
            lowest = cor - (costs["gravity_loss"] if gravity else 0)
            misses.add({"cor": replayed}, {"cor": min(max(replayed, lowest), cor)}, STEPPED)
        if not gravity:
            misses.good &= abs(max(all_printed(said, "depth")) / costs["max_compression"] - 1) < 0.02
        factors.append(costs["factor"])
    return misses.verdict(simulator, name, f"{min(factors):.0f}-{max(factors):.0f} x")


def particles(ifit: Impactfit, simulator: str, name: str, case: Case, phases: int, *more: object) -> tuple[dict, str]:
    """Each phase has a particle that meets the wall, and above it two that meet each other."""
    export = ifit.export(case, simulator, "--radius", case.radius, *more)
    folder, step = ifit.place(simulator, name), export["time_step"]
    (folder / "contact.lammps").write_text(export["text"])
    atoms, prints = [], []
    for i in range(phases):
        gap, first = (i + 0.5) / phases * SPEED * step, 3 * i + 1
        heights = (case.radius + gap, 5 + 2 * case.radius + gap, 5)
        atoms += [f"create_atoms 1 single {i} 0 {z!r}" for z in heights]
        atoms += [f"set atom {first + j} vz {-SPEED}" for j in (0, 1)]
        prints += [f'print "wall = $(vz[{first}])"', f'print "pair = $(vz[{first + 1}]-vz[{first + 2}])"']
    steps = round(3 * export["other_contact"]["expected"]["duration"] / step) + 10
    script = LAMMPS_SCENE.format(
        width=phases, atoms="\n".join(atoms), diameter=2 * case.radius, mass=case.mass, step=step, steps=steps,
        prints="\n".join(prints),
    )  # fmt: skip
    return export, lammps(simulator, folder, script)


def older_form(case: Case, simulator: str) -> Case:
    needs_it = simulator.endswith("older") and case.name == "tsuji"
    return Case(case.name, case.law, form="tsuji") if needs_it else case


def in_lammps_stepped(ifit: Impactfit, simulator: str, model: str) -> Verdict:
    misses, factors = Misses(), []
    for cor in RESTITUTIONS:
        case = older_form(by_outcome(model, cor), simulator)
        export, said = particles(ifit, simulator, f"{model} {cor}", case, PHASES, "--time-step", DURATION / 20)
        for replayed in all_printed(said, "wall") + all_printed(said, "pair"):
            misses.add({"cor": replayed / SPEED}, {"cor": cor}, STEPPED)
        misses.good &= len(all_printed(said, "pair")) == PHASES
        factors.append(export["softening"]["factor"])
    return misses.verdict(simulator, f"{model} at 20 steps", f"{min(factors):.1f}-{max(factors):.1f} x")


def wall_and_pair(ifit: Impactfit, simulator: str, case: Case) -> Verdict:
    """The restitutions are read from the export's own comments."""
    name, misses = f"{case.name}, wall and pair", Misses()
    export, said = particles(ifit, simulator, name, older_form(case, simulator), 1, "--speed-range", "0.5:2")
    for bodies, words in (("wall", "the wall give cor "), ("pair", "two particles give cor ")):
        stated = float(export["text"].split(words)[1].split(",")[0])
        misses.add({"cor": all_printed(said, bodies)[0] / SPEED}, {"cor": stated}, RESOLVED)
    return misses.verdict(simulator, name, "stated")


def checks(ifit: Impactfit, simulator: str) -> list[Check]:
    if simulator.startswith("mujoco"):
        return [partial(in_mujoco, ifit, simulator, shape, g) for g in (0, 9.80665) for shape in ("sphere", "box")]
    if simulator.startswith("lammps"):
        stepped = [partial(in_lammps_stepped, ifit, simulator, model) for model in ("spring-dashpot", "tsuji")]
        return [*stepped, *(partial(wall_and_pair, ifit, simulator, case) for case in WALLS_AND_PAIRS)]
    return []
