"""Replays an export's lines in scenes that it did not write, as a user would."""

from functools import partial
from itertools import product

from common import BOUC_WEN, Case, Check, Impactfit, Json, Misses, Verdict, all_printed, lammps, run

PHASES = 20
RESTITUTIONS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
DURATION, SPEED, GRAVITY = 2e-3, 1.0, 9.81
STEPPED, RESOLVED = {"cor": 0.02}, {"cor": 0.002}

# The integrator is MuJoCo's default, and so is the time step unless an option is put in.
MUJOCO_SCENE = """<mujoco>
  <include file="contact.xml"/>{option}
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
fix weight all gravity {gravity} vector 0 0 -1
timestep {step}
run {steps} post no
{prints}
print "force = $(fz[1])"
"""

WALLS_AND_PAIRS = [
    Case("spring-dashpot", "spring-dashpot k=1e5,c=44"),
    Case("damper", "damper k=1e5,c=60"),
    Case("kuwabara-kono", "kuwabara-kono k=2e6,c=1e3,p=1.5"),
    Case("tsuji", "tsuji k=2e6,c=200,p=1.5"),
    Case("jkr", "jkr k=2e6,f_pull=20,c=300"),
    Case("glass on steel", "tsuji cor=0.7,E1=70GPa,nu1=0.22,E2=200GPa,nu2=0.3"),
    Case("rubber, by its cor", "kuwabara-kono cor=0.6,E1=5MPa,nu1=0.45,E2=rigid"),
    Case("jkr, gel", "jkr E1=1MPa,nu1=0.45,E2=rigid,f_pull=5,c=100"),
    Case("bw-shc", f"bw-shc {BOUC_WEN},c=3e5"),
    Case("foam.yaml", "foam.yaml k=2e4,f_plateau=60,d=0.02,n=3,h=0.4,c=0.1"),
]


def by_outcome(model: str, cor: float, duration: float = DURATION) -> Case:
    hertz = "" if model == "spring-dashpot" else ",p=1.5"
    return Case(model, f"{model} cor={cor},duration={duration}{hertz}")


def drop(ifit: Impactfit, simulator: str, name: str, export: Json, shape: str, gravity: float = 0, step: float = 0) -> str:
    folder, option = ifit.place(simulator, name), f'<option timestep="{step}"/>' if step else ""
    (folder / "contact.xml").write_text(export["text"])
    (folder / "scene.xml").write_text(MUJOCO_SCENE.format(shape=shape, size=Case.radius, mass=Case.mass, option=option))
    return run(ifit.folder / f"{simulator}_scene", "scene.xml", SPEED, 10 * PHASES if step else PHASES, gravity, folder=folder)


def in_mujoco(ifit: Impactfit, simulator: str, shape: str, duration: float, gravity: float) -> Verdict:
    """Beside cor, the costs must be as stated, and a body that is dropped askew must come to rest."""
    name = f"{shape}, contact of {duration * 1e3:g} ms" + (", gravity" if gravity else "")
    flags = ["--time-step", "2ms", "--contact-points", 4 if shape == "box" else 1, "--radius", Case.radius]
    misses, factors = Misses(), []
    for cor in RESTITUTIONS:
        export = ifit.export(by_outcome("spring-dashpot", cor, duration), simulator, *flags, "--gravity", gravity)
        said, costs = drop(ifit, simulator, f"{name} {cor}", export, shape, gravity), export["softening"]
        for replayed in all_printed(said, "cor"):
            misses.add({"cor": replayed}, {"cor": cor}, STEPPED)
        misses.good &= len(all_printed(said, "cor")) == PHASES
        misses.good &= abs(max(all_printed(said, "depth")) / costs["max_compression"] - 1) < 0.04
        if gravity:
            misses.good &= all_printed(said, "energy")[0] < 1.001 and all_printed(said, "last_speed")[0] < 1e-6
        else:
            misses.good &= abs(max(all_printed(said, "duration")) - costs["duration"]) < 2.001e-3
        factors.append(costs["factor"])
    return misses.verdict(simulator, name, f"{min(factors):.1f}-{max(factors):.1f} x")


def named_steps(ifit: Impactfit, simulator: str) -> Verdict:
    """Without --time-step, cor holds at the longest step, and passes 1 at the unstable one, if only at rare phases."""
    misses = Misses()
    for cor in RESTITUTIONS:
        export = ifit.export(by_outcome("spring-dashpot", cor), simulator)
        longest, unstable = (
            all_printed(drop(ifit, simulator, f"{key} {cor}", export, "sphere", step=export[key]), "cor")
            for key in ("longest_step", "unstable_step")
        )
        for replayed in longest:
            misses.add({"cor": replayed}, {"cor": cor}, STEPPED)
        misses.good &= max(unstable) > 1
    return misses.verdict(simulator, "the longest and the unstable step", "exact")


def particles(ifit: Impactfit, simulator: str, name: str, case: Case, phases: int, *more: object) -> tuple[Json, str]:
    """Each phase has a particle that meets the wall, and above it two that meet each other."""
    export = ifit.export(case, simulator, "--radius", case.radius, *more)
    folder, step = ifit.place(simulator, name), export["time_step"]
    (folder / "contact.lammps").write_text(export["text"])
    atoms, prints, speed, g = [], [], export["other_contact"]["expected"]["speed"], export["gravity"] or 0
    for i in range(phases):
        gap, first = (i + 0.5) / phases * speed * step, 3 * i + 1
        heights = (case.radius + gap, 5 + 2 * case.radius + gap, 5)
        atoms += [f"create_atoms 1 single {i} 0 {z!r}" for z in heights]
        atoms += [f"set atom {first + j} vz {-speed}" for j in (0, 1)]
        prints += [f'print "wall = $(vz[{first}])"', f'print "pair = $(vz[{first + 1}]-vz[{first + 2}])"']
        after, before = f"vz[{first}]^2+{2 * g}*(z[{first}]-{case.radius})", speed**2 + 2 * g * gap
        prints.append(f'print "height_cor = $(sqrt(({after})/{before}))"')
    # Under gravity the run must end before the second bounce.
    steps = round((1.6 if g else 4) * export["other_contact"]["expected"]["duration"] / step) + 10
    script = LAMMPS_SCENE.format(
        width=phases, atoms="\n".join(atoms), diameter=2 * case.radius, mass=case.mass, step=step, steps=steps,
        prints="\n".join(prints), gravity=g,
    )  # fmt: skip
    return export, lammps(simulator, folder, script)


def older_form(case: Case, simulator: str) -> Case:
    needs_it = simulator.endswith("older") and case.law.startswith("tsuji")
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
        if bodies == "wall" and case.law.startswith("jkr") and simulator.endswith("older"):
            misses.good &= "a JKR wall fails in this version" in said
            continue
        stated = float(export["text"].split(words)[1].split(",")[0])
        misses.add({"cor": all_printed(said, bodies)[0] / SPEED}, {"cor": stated}, RESOLVED)
    return misses.verdict(simulator, name, "stated")


def any_law(ifit: Impactfit, simulator: str, case: Case) -> Verdict:
    """At a step of half its contact, a law must stay within the error that its export states."""
    name, misses, ours = f"{case.name}, at a long step", Misses(), ifit.ours(case, SPEED)
    flags = ["--time-step", f"{ours['duration'] / 2:.2g}", "--speed-range", "0.8:1.25"]
    if simulator == "mujoco":
        export = ifit.export(case, simulator, *flags)
        cors = all_printed(drop(ifit, simulator, name, export, "sphere", step=export["time_step"]), "cor")
    else:
        export, said = particles(ifit, simulator, name, case, PHASES, *flags)
        cors = all_printed(said, "wall")
    for cor in cors:
        misses.add({"cor": cor}, ours, {"cor": export["errors"]["cor"]})
    misses.good &= len(cors) >= PHASES
    return misses.verdict(simulator, name, f"{export['softening']['factor']:.1f} x")


def in_lammps_falling(ifit: Impactfit, simulator: str) -> Verdict:
    """Gravity acts on every particle, and cor on the wall follows from the energy in flight."""
    misses, step = Misses(), DURATION / 2
    for cor in RESTITUTIONS:
        flags = ["--time-step", step, "--gravity", GRAVITY]
        said = particles(ifit, simulator, f"falling {cor}", by_outcome("tsuji", cor), PHASES, *flags)[1]
        for replayed in all_printed(said, "height_cor") + all_printed(said, "pair"):
            misses.add({"cor": replayed}, {"cor": cor}, STEPPED)
    return misses.verdict(simulator, "tsuji at 2 steps, gravity", "stated")


def sticking(ifit: Impactfit, simulator: str) -> Verdict:
    """An undamped JKR contact must stick just below the stated share of our speed, and bounce above it."""
    case, misses = Case("jkr", "jkr k=2e6,f_pull=20,c=0"), Misses()
    ours = SPEED * (1 - ifit.ours(case, SPEED)["cor"] ** 2) ** 0.5
    for share in (0.69, 0.72):
        speed = share * ours
        said = particles(ifit, simulator, f"sticking {share}", case, 1, "--speed-range", speed)[1]
        stays = all_printed(said, "force")[0] != 0
        misses.good &= stays == (share < 0.703)
        if not stays:
            misses.add({"cor": all_printed(said, "wall")[0] / speed}, {"cor": (1 - (0.703 / share) ** 2) ** 0.5}, {"cor": 0.005})
    return misses.verdict(simulator, "jkr, near its sticking speed", "stated")


def checks(ifit: Impactfit, simulator: str) -> list[Check]:
    found: list[Check] = []
    if simulator.startswith("mujoco"):
        # The shorter contact is turned round in one step, and the longer one is stretched.
        scenes = product(("sphere", "box"), (DURATION, 0.01), (0, GRAVITY))
        found += [*(partial(in_mujoco, ifit, simulator, *scene) for scene in scenes), partial(named_steps, ifit, simulator)]
    if simulator.startswith("lammps"):
        found += [partial(in_lammps_stepped, ifit, simulator, model) for model in ("spring-dashpot", "tsuji")]
        found += [partial(wall_and_pair, ifit, simulator, case) for case in WALLS_AND_PAIRS]
    if simulator == "lammps":
        found += [partial(sticking, ifit, simulator), partial(in_lammps_falling, ifit, simulator)]
    if simulator in ("mujoco", "lammps"):
        found += [partial(any_law, ifit, simulator, case) for case in WALLS_AND_PAIRS if "E1" not in case.law]
    return found
