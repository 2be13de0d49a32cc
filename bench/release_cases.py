"""The cases of against_release.py: command lines that together use every part of the command.

A case runs in a folder of its own, which holds fits/, datasets/, tables/ (the reader's fixtures),
v1/ (the compatibility set), data/ (the measured sets) and the small files in FILES. A path
stored/GROUP/NAME/... is what the older binary wrote in the case GROUP/NAME.
"""
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Case:
    name: str
    commands: str  # the arguments of each run, in shell quoting, with " ; " between runs
    resumes: str = ""  # a case whose out/, as the older binary left it, is there at the start


LAWS = ("bw-shc", "bw-maxwell", "damper", "hunt-crossley", "kuwabara-kono", "spring-dashpot", "thornton", "tsuji")
TARGETS = ("lammps", "mujoco", "simbody", "drake", "c", "python", "modelica")
COMMANDS = ("fit", "compare", "report", "suggest", "simulate", "bounce", "shake", "export", "batch", "inspect",
            "models")

DAMPER = "--model damper --set k=2000,c=15"
TABLE = "datasets/damper.csv --mass 1"
CART = "datasets/cart.csv --mass 506g --incline 2deg"
PLATE = "datasets/plate.csv --mass 58g --gravity 9.81"
CRASH = "--mass 1719 --speed '57.09 km/h'"
LOOPS = "datasets/baseball_15.csv datasets/baseball_25.csv --speed 15,25 --mass 146g"
WORKBOOK = "'data/drops/LowWeberDropRebound - Data.xlsx'"
LOT = "batch lot --model hunt-crossley --mass 100g --out out"


def stored(case: str) -> str:
    return f"stored/{case}/out/result.json"


FILES = {
    "lot/a.csv": "speed,cor,duration\n0.5,0.93,0.0112\n1,0.87,0.0098\n2,0.77,0.0087\n3,0.70,0.0081\n4,0.63,0.0078\n",
    "lot/b.csv": "speed,cor,duration\n0.5,0.94,0.0111\n1,0.88,0.0097\n2,0.79,0.0085\n3,0.71,0.0080\n4,0.65,0.0077\n",
    "lot/c, <d>.csv": "speed,cor\n0.5,0.92\n1,0.86\n2,0.76\n3,0.68\n4,0.61\n",
    "lot/e.csv": "speed,cor,duration\n0.5,0.93,0.0115\n1,0.88,0.0099\n2,0.78,0.0088\n3,0.70,0.0083\n4,0.64,0.0079\n",
    "lot/f.csv": "speed,cor,duration\n0.5,0.73,0.0215\n1,0.58,0.0199\n2,0.41,0.0188\n3,0.30,0.0183\n4,0.24,0.0179\n",
    "lot/g.csv": "speed,cor,duration\n0.5,0.93,0.0113\n1,0.86,0.0098\n2,0.78,0.0086\n3,0.69,0.0082\n4,0.64,0.0077\n",
    "lot/=broken.csv": "speed,cor\n1,fast\n",
    "other/a.csv": "speed,cor\n0.5,0.9\n1,0.85\n2,0.75\n3,0.7\n",
    "names.txt": "# specimens\nlot/a.csv\n\nother/a.csv\nmissing.csv\n",
    "template.yaml": "model: tsuji\nmass: 100 g\nexperiments:\n  - file: lot/a.csv\n",
    "times.csv": "time\n0.500\n1.310\n2.041\n2.697\n3.289\n3.820\n4.299\n4.729\n5.117\n5.465\n5.779\n",
    "empty.csv": "",
    "words.csv": "colour,shape\nred,round\nblue,flat\n",
    "negative.csv": "speed,cor\n-1,0.9\n2,-0.8\n3,0.7\n",
    "syntax.yaml": "model: [damper\n",
    "key.yaml": "modle: damper\nexperiments:\n  - file: lot/a.csv\n",
    "unit.yaml": "model: damper\nmass: 3 m\nexperiments:\n  - file: lot/a.csv\n",
    "bare.yaml": "model: damper\n",
    "absent.yaml": "model: damper\nexperiments:\n  - file: nowhere.csv\n",
    "cut.json": '{"format": "impactfit-result", "version": 1, "model": "dam',
    "hollow.json": '{"format": "impactfit-result", "version": 1}',
    "future.json": '{"format": "impactfit-result", "version": 99}',
}

# These write to out/.
FITS = {
    **{f"law/{law}": f"{CART} --model {law} --uncertainty linear" for law in LAWS},
    **{f"solver/{name}": f"{TABLE} --model damper --solver {name}" for name in ("auto", "bobyqa", "cobyla")},
    **{f"loss/{name}": f"{CART} --model hunt-crossley --loss {name}" for name in ("squares", "huber", "cauchy")},
    **{f"uncertainty/{name}": f"{TABLE} --model damper --uncertainty {name}"
       for name in ("auto", "linear", "profile", "none")},
    "uncertainty/bootstrap": f"{TABLE} --model damper --uncertainty bootstrap --replicates 40",
    "uncertainty/bootstrap-loops": f"{LOOPS} --model hunt-crossley --uncertainty bootstrap --replicates 40",
    "fit/limits": f"{TABLE} --model damper --fix k3=5e4 --bound c=1:14 --start k=1500 --seed 3 --title 'A <b> & c'",
    "fit/constraint": f"{TABLE} --model damper --constraint 'cor(3) >= 0.65' --constraint 'k <= 1900'",
    "fit/two-bodies": "datasets/cart.csv --model tsuji --mass 1 --mass2 2 --json",
    "fit/no-mass": "datasets/sphere.csv --model kuwabara-kono",
    "fit/ball": "lot/a.csv --model tsuji --mass 58g --diameter 66mm",
    "fit/v1": "v1/study.yaml",
    "kind/loop": f"{LOOPS} --model hunt-crossley",
    "kind/pulse": f"{PLATE} --model kuwabara-kono",
    "kind/pulse-speed": f"{PLATE} --model hunt-crossley --speed 2.43 --filter 180",
    "kind/cycle": "v1/cycles.csv --run 2 --model hunt-crossley",
    "kind/track": "stored/bounce/trial/out/trajectory.csv --model damper --mass 1",
    "kind/bounce-times": "times.csv --model hunt-crossley --mass 2.7g --diameter 40mm",
    "measured/drops": "data/drops/cor_and_duration.csv",
    "measured/drops-maxwell": "data/drops/cor_and_duration.csv --model bw-maxwell",
    "measured/viscosities": "data/drops/all_viscosities.csv --model hunt-crossley",
    "measured/crash-loop": f"data/crash/loop.csv {CRASH}",
    "measured/crash-loop-maxwell": f"data/crash/loop.csv {CRASH} --model bw-maxwell",
    "measured/crash-pulse": f"data/crash/v10146.093 --onset 0 {CRASH} --column 'acceleration=2 g' --model bw-maxwell",
    "measured/pingpong": "data/pingpong/cor_vs_speed.csv",
    "measured/pingpong-cauchy": "data/pingpong/cor_vs_speed_all.csv --loss cauchy",
    "measured/pingpong-times1": "data/pingpong/Lancio1,30cm.xlsx --sheet All --diameter 40mm --mass 2.7g",
    "measured/pingpong-times2": "data/pingpong/Lancio2,18cm.xlsx --sheet All --diameter 40mm --mass 2.7g",
    "measured/pingpong-xls": "data/pingpong/blue_ball_35cm.xls",
    "measured/cart-spring": "data/cart/spring_run08.csv data/cart/spring_run10.csv --model damper --mass 254.65g",
    "measured/cart-magnet": "data/cart/magnet_run02.csv --model damper --mass 270.33g",
    "measured/cart-phone": "data/cart/phyphox_push_and_collision.csv --column acceleration=3 --speed 1 --model tsuji",
    "measured/compression": "data/cycles/Specimen_RawData_1.csv --uncertainty linear",
    "measured/steel-maxwell": "data/cycles/RobinSteel0000LC.txt --model bw-maxwell --uncertainty linear",
    "measured/croquet": "data/croquet/cor.csv data/croquet/duration.csv --mass 454g --model kuwabara-kono",
    "measured/sound": "data/sound/30_bounces.csv --column 'time=1 ms' --model hunt-crossley",
    "measured/indent": "data/indents/test042.csv --model thornton",
    "measured/indents": " ".join(f"data/indents/test0{n}.csv" for n in (42, 44, 46, 47, 49)) + " --model thornton",
    "measured/tissue": "data/afm/tissue.csv --model kuwabara-kono",
    "measured/column": "data/column/experimental_data.mat",
}

OTHERS = {
    "compare/all": f"compare {TABLE} --out out",
    "compare/variants": f"compare {CART} --models hunt-crossley,bw-shc:n=1,bw-shc:n=1:p=1.5 --json --out out",
    "compare/pulse": f"compare {PLATE} --models kuwabara-kono,hunt-crossley,spring-dashpot --out out",
    "compare/validated": "compare fits/baseball.yaml --models bw-shc,bw-maxwell --uncertainty linear --out out",
    "compare/cor-only": "compare datasets/sphere.csv --models tsuji,thornton,kuwabara-kono --out out",
    "compare/measured": "compare data/drops/cor_and_duration.csv --models damper,tsuji,bw-shc --out out",
    "simulate/list": f"simulate {DAMPER} --mass 1 --gravity 9.81 --speed 0.1:5:20",
    "simulate/json": f"simulate {DAMPER} --mass 1 --mass2 3 --push 4 --speed 1,2 --tolerance 1e-9 --json",
    "simulate/trace": f"simulate {DAMPER} --speed 2 --trace ; simulate {DAMPER} --speed 2 --trace --json",
    "simulate/push-table": f"simulate {DAMPER} --speed 1,2 --push-table v1/push.csv",
    "simulate/base": "simulate --model bw-shc --speed 0.1:6:9 "
                     "--set T_b=0.01,sigma_b=0.1,kappa=0.5,B_b=1.2,Gamma_b=-0.6,n=1.4,p=1.5",
    "simulate/bands": f"simulate --from {stored('study/cart')} --incline 2deg --speed 0.05:2:7",
    "simulate/bands-trace": f"simulate --from {stored('study/damper')} --speed 1 --trace --json",
    "simulate/bootstrap": f"simulate --from {stored('uncertainty/bootstrap')} --speed 1,9 --json",
    "simulate/cor-only": f"simulate --from {stored('study/sphere')} --speed 1,2 ; "
                         f"simulate --from {stored('study/sphere')} --speed 1,2 --set k=5e9 --mass 1g",
    "simulate/comparison": f"simulate --from {stored('compare/all')} --speed 1,2 --bands no ; "
                           f"simulate --from {stored('compare/all')} --speed 1,2 --model tsuji",
    "simulate/v1": "simulate --from v1/result.json --speed 1,2 ; simulate --from v1/comparison.json --speed 1",
    "bounce/contacts": f"bounce {DAMPER} --mass 1 --height 20 --until 25",
    "bounce/json": f"bounce {DAMPER} --height 1 --speed 1 --mass 1 --diameter 40mm --contacts 5 --json",
    "bounce/trace": f"bounce {DAMPER} --height 1 --until 2 --trace --time-step 50Hz",
    "bounce/trial": f"bounce {DAMPER} --height 20 --time-step 240Hz --out out",
    "bounce/grid": "bounce --model damper --set k=2000 --sweep c=5:50:3 --sweep height=50cm,1m --out out",
    "bounce/sweep": f"bounce {DAMPER} --height 2 --until 5 --sweep k3=0,2e4,2e5 --out out --json",
    "bounce/stored": f"bounce --from {stored('study/cart')} --incline 2deg --friction 0.02 --height 30cm --out out",
    "bounce/cor-only": f"bounce --from {stored('study/sphere')} --height 10cm --contacts 5",
    "shake/one": "shake --cor 0.8 --lambda 0.55 --tau-corr 2 --flights 5000 --out out",
    "shake/grid": "shake --cor 0.5,0.8 --tau-corr 2,10 --control 2,4,10 --flights 1000 --out out",
    "shake/csv": "shake --cor 0.8,0.95 --tau-corr 2 --control 1.42 --until 1e4 --seed 5 --csv",
    "shake/stored": f"shake --from {stored('study/sphere')} --frequency 40Hz --bandwidth 20Hz --rms-height 0.5mm "
                    "--flights 2000 --out out",
    "shake/law": f"shake {DAMPER} --mass 1g --frequency 40Hz --bandwidth 20Hz --rms-height 0.5mm --flights 2000",
    "suggest/default": f"suggest {stored('study/sphere')}",
    "suggest/rig": f"suggest {stored('study/sphere')} --speed 0.05:10:40 --measure cor,duration "
                   "--noise 'duration=0.5 us' --count 8 --json",
    "suggest/loading": f"suggest {stored('study/cart')} --mass 1 --gravity 2 --noise cor=0.005,duration=2%",
    "suggest/comparison": f"suggest {stored('compare/all')} ; suggest {stored('compare/all')} --goal narrow --json",
    "suggest/loop": f"suggest {stored('kind/loop')}",
    "suggest/pulse": f"suggest {stored('compare/pulse')} --speed 0.5:6:12 --measure cor,duration",
    **{f"export/{target}-typed": f"export {DAMPER} --mass 1 --to {target} --speed-range 1:3 --radius 3cm"
       for target in TARGETS},
    **{f"export/{target}-stored": f"export {stored('study/baseball')} --to {target} --radius 37mm --speed 20 --out law"
       for target in TARGETS},
    **{f"export/{target}-laws": " ; ".join(f"export {stored('law/' + law)} --to {target} --radius 2cm" for law in LAWS)
       for target in TARGETS},
    "export/cor-only": f"export {stored('study/sphere')} --to c ; export {stored('study/sphere')} --to c --set k=5e9",
    "export/picked": f"export {stored('compare/all')} --model tsuji --to lammps --radius 1cm --form hertz --json",
    "export/diameter": f"export {stored('fit/ball')} --to lammps",
    **{f"report/{case.replace('/', '-')}": f"report {stored(case)} --out out"
       for case in ("study/cart", "study/sphere", "study/baseball", "uncertainty/bootstrap", "uncertainty/none",
                    "compare/all", "kind/pulse", "kind/cycle", "kind/track", "kind/bounce-times")},
    "report/v1": "report v1/result.json --out out/a ; report v1/comparison.json --out out/b",
    "chain/own-result": f"fit {TABLE} --model damper --out out ; report out/result.json --out again ; "
                        "simulate --from out/result.json --speed 1,2 ; suggest out/result.json ; "
                        "export out/result.json --to python",
    "inspect/workbook": "inspect v1/book.xlsx ; inspect v1/book.xlsx --sheet 2 --json",
    "inspect/sheet": f"inspect {WORKBOOK} --sheet 'Figure 5(a)' --column 'speed=sqrt(B)' --rows Oh=0.026:0.036 --csv",
    "inspect/run": "inspect data/exports/capstone_multirun_quoted.csv --run 2 --csv",
    "inspect/flags": "inspect datasets/plate.csv --lines 5:30 --delimiter semicolon --decimal comma "
                     "--scale force=2 --csv",
    "batch/lot": LOT,
    "batch/json": f"{LOT} --json ; {LOT} --csv ; {LOT} --uncertainty none",
    "batch/template": "batch lot --study template.yaml --out out",
    "batch/list": "batch --list names.txt --model tsuji --out out",
    "batch/studies": "batch fits/damper.yaml template.yaml key.yaml --out out --json",
    "batch/compare": "batch lot --models tsuji,hunt-crossley --mass 100g --out out",
    "batch/validated": "batch fits/baseball.yaml --model hunt-crossley --fix p=1.5 --csv",
    "batch/one": "batch lot/a.csv --model tsuji --title Lot",
    "models/list": "models ; models --json",
    "models/each": " ; ".join(f"models {law}" for law in LAWS),
    "help/all": "--help ; --version ; " + " ; ".join(f"{command} --help" for command in COMMANDS),
}

# Wrong inputs, and a few that only look wrong.
WRONG = {
    "command": "fitt ; fit ; compare ; report ; suggest ; inspect ; batch ; models dampr ; models a b",
    "flag": f"fit {TABLE} --modle damper ; fit {TABLE} --model ; fit {TABLE} --height 1",
    "law": f"fit {TABLE} --model dampr",
    "file": "fit nowhere.csv ; fit empty.csv ; fit words.csv ; fit negative.csv ; fit lot/=broken.csv ; fit lot",
    "mass": "fit lot/a.csv --mass -1 ; fit lot/a.csv --mass 3m ; fit lot/a.csv --mass heavy",
    "choice": " ; ".join(f"fit {TABLE} --{key} other" for key in ("solver", "loss", "uncertainty", "role", "kind")),
    "count": " ; ".join(f"fit {TABLE} --{key} -2" for key in ("threads", "seed", "replicates", "weight")),
    "limits": " ; ".join(f"fit {TABLE} --model damper {flag}" for flag in (
        "--fix q=1", "--fix k=-1", "--fix k", "--bound k=5:1", "--start c=x", "--constraint 'k +'",
        "--constraint 'cor(1) >= 2'", "--fix k=1 --bound k=2:3")),
    "loading": f"fit {TABLE} --gravity 9.81 --incline 2deg ; fit {TABLE} --push-table nowhere.csv ; "
               f"fit {TABLE} --role validate",
    "kind": f"fit {TABLE} --kind pulse ; fit datasets/baseball_15.csv ; fit {PLATE} --filter 70 ; "
            f"fit {LOOPS} --speed 1,2,3 ; fit {TABLE} --onset 0 ; fit {TABLE} --contact-point 1mm",
    "table": " ; ".join(f"inspect datasets/cart.csv {flag}" for flag in (
        "--column cor=9", "--column colour=1", "--rows cor=2:3", "--sheet 2", "--run 4", "--lines 9:2",
        "--delimiter dash", "--decimal dot", "--encoding none", "--header 900", "--scale cor=x", "--time-step 0")),
    "study": " ; ".join(f"fit {name}.yaml" for name in ("syntax", "key", "unit", "bare", "absent")),
    "out": f"fit {TABLE} --model tsuji --out empty.csv/below",
    "compare": f"compare {TABLE} --models tsuji ; compare {TABLE} --models tsuji,x ; "
               f"compare {TABLE} --models tsuji,tsuji ; compare {TABLE} --models tsuji:q=1,damper",
    "result": " ; ".join(f"report {name} --out out ; simulate --speed 1 --from {name}"
                         for name in ("nowhere.json", "cut.json", "hollow.json", "future.json", "empty.csv")),
    "simulate": f"simulate {DAMPER} ; simulate --speed 1 ; simulate {DAMPER} --speed -1 ; "
                f"simulate {DAMPER} --speed 1,2 --trace ; simulate --model damper --set c=1 --speed 1 ; "
                f"simulate {DAMPER} --speed 1 --bands yes ; simulate {DAMPER} --speed 1 --tolerance 5",
    "bounce": f"bounce {DAMPER} ; bounce {DAMPER} --height -1 ; bounce {DAMPER} --height 1 --sweep q=1,2 ; "
              f"bounce {DAMPER} --height 1 --contacts 0 ; bounce {DAMPER} --height 1 --friction 20",
    "shake": "shake ; shake --cor 1 --lambda 1 --tau-corr 2 ; shake --cor 0.5 --lambda 1 --control 2 --tau-corr 2 ; "
             f"shake --cor 0.5 --frequency 40Hz ; shake {DAMPER} --lambda 1 --tau-corr 2",
    "suggest": " ; ".join(f"suggest {stored('study/damper')} {flag}" for flag in (
        "--measure colour", "--count 0", "--goal separate", "--noise cor=-1", "--measure peak_force"))
               + f" ; suggest {stored('uncertainty/none')}",
    "export": f"export {DAMPER} ; export {DAMPER} --to abaqus ; export --to c ; export {DAMPER} --to lammps ; "
              f"export {DAMPER} --to mujoco --speed-range 3:1 ; export {stored('compare/pulse')} --model tsuji --to c",
    "batch": "batch --list nowhere.txt ; batch lot --study key.yaml ; batch lot --study fits/baseball.yaml ; "
             "batch lot --model dampr ; batch lot --json --csv ; batch lot --threads 0 ; batch lot --out lot ; "
             "batch lot/a.csv lot/a.csv --model tsuji ; batch nowhere ; batch lot --out empty.csv",
}


def inspection(path: str) -> Case:
    return Case(f"inspect/{path}", " ; ".join(f"inspect '{path}' {flag}" for flag in ("", "--json", "--csv")))


def all_cases(root: Path, data: Path) -> list[Case]:
    """Every case, with one for each study in root/fits and each table among the fixtures and in data."""
    tables = [f"datasets/{path.name}" for path in sorted(root.glob("datasets/*.csv"))]
    tables += [f"tables/{path.name}" for path in sorted(root.glob("tests/fixtures/tables/*")) if path.suffix != ".md"]
    tables += [f"data/{path.relative_to(data)}" for path in sorted(data.glob("*/*"))
               if not path.name.startswith("LICENSE") and path.parent.name != "nist"]
    return [
        *(Case(f"study/{path.stem}", f"fit fits/{path.name} --out out") for path in sorted(root.glob("fits/*.yaml"))),
        *(Case(name, f"fit {arguments} --out out") for name, arguments in FITS.items()),
        *(Case(name, commands) for name, commands in OTHERS.items()),
        *(Case(f"batch/resume-{name}", OTHERS[f"batch/{name}"], resumes=f"batch/{name}")
          for name in ("lot", "template", "compare")),
        *(inspection(path) for path in tables),
        *(Case(f"wrong/{name}", commands) for name, commands in WRONG.items()),
    ]
