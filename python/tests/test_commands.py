"""Each function gives exactly the numbers of the command."""

from __future__ import annotations

import json
import os
import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from support import BALL, DAMPER, ROOT, ball, command, impacts, values, write_csv

import impactfit

LAW = {
    "name": "mine",
    "parameters": {"k": "N/m^p", "c": "N s/m^(p+1)", "p": {"range": (1, np.float64(3))}},
    "force": "k * x^p + c * x^p * v",
}
DAMPED = "--model damper --set k=2000,k3=0"


def assert_same(found: Any, printed: Any) -> None:
    """All that the command printed is there, with NaN or an infinite end for null."""
    if isinstance(printed, dict):
        for key in printed.keys() - {"command"}:
            assert_same(found[key], printed[key])
    elif isinstance(printed, list):
        assert len(found) == len(printed)
        for one, other in zip(found, printed):
            assert_same(one, other)
    else:
        assert found == printed or (printed is None and not np.isfinite(found))


def test_a_fit_is_the_commands_and_writes_only_when_asked() -> None:
    result = impactfit.fit(DAMPER, model="damper", mass=1, bound={"k": (100, None)}, level=0.9)
    assert os.listdir() == []
    printed = command(f"fit '{DAMPER}' --model damper --mass 1 --bound k=100: --level 0.9 --out a")
    assert json.loads(result.to_json()) == printed
    assert_same(result, printed)
    result.save("b")
    assert Path("b/report.html").read_text() == Path("a/report.html").read_text()
    assert values(impactfit.load("a")) == values(result)


def test_arrays_fit_as_their_file_does() -> None:
    write_csv("ball.csv", impacts())
    printed = command("fit ball.csv --model hunt-crossley --mass 58g")
    assert_same(ball().parameters, printed["parameters"])
    assert_same(ball().covariance, printed["inference"]["covariance"]["matrix"])
    assert ball().covariance_names == ["k", "c", "p"]
    duration = printed["experiments"][0]["quantities"][1]
    assert_same(ball().curves["duration"], {**duration, "line": list(range(1, 13))})
    assert_same(ball().bands["duration"], duration["curve"])
    assert_same(ball().curves[1].residual[:1], [duration["measured"][0] - duration["fitted"][0]])


def test_each_law_of_a_comparison_is_a_result_of_its_own() -> None:
    write_csv("ball.csv", impacts())
    names = ["hunt-crossley", "hunt-crossley:p=1.5", "tsuji"]
    laws = impactfit.compare("ball.csv", models=names, mass="58g", out="a")
    printed = command(f"compare ball.csv --models {' --models '.join(names)} --mass 58g")
    assert json.loads(laws.to_json()) == printed
    assert laws.ranking.model == ["hunt-crossley", "hunt-crossley", "tsuji"]
    assert impactfit.simulate(laws, model="tsuji", speed=2).model == "tsuji"
    with pytest.raises(impactfit.InputError, match="twice"):
        impactfit.simulate(laws, from_="a", speed=2)
    for fit in impactfit.load("a").ranking:
        assert fit.predict(2).parameters["p"] == fit.parameters["p"].value


@pytest.mark.parametrize("how", ["fresh", "pickled", "path"])
def test_a_result_predicts_suggests_and_exports(how: str) -> None:
    ball().save("a")
    result = {"fresh": ball(), "pickled": pickle.loads(pickle.dumps(ball())), "path": Path("a")}[
        how
    ]
    found = impactfit.simulate(result, speed=[1, 2.5])
    for i, row in enumerate(command("simulate --from a --speed 1,2.5")["impacts"]):
        for name, ends in row["band"].items():
            assert [found[name + end][i] for end in ("", "_low", "_high")] == [row[name], *ends]
    assert_same(impactfit.suggest(result, count=3), command("suggest a --count 3"))
    assert_same(impactfit.bounce(result, height=1), command("bounce --from a --height 1"))
    exported, printed = impactfit.export(result, to="c"), command("export a --to c")
    assert_same(exported.expected, printed["expected"])
    assert exported.splitlines()[-20:] == printed["text"].splitlines()[-20:]


def test_simulate_keeps_the_shape_and_marks_what_sticks() -> None:
    speeds = np.array([[0.01, 2.0], [3.0, 4.0]]).T
    found = impactfit.simulate("damper", "k=2000,k3=0,c=15", speed=speeds, gravity=9.81)
    rows = command(f"simulate {DAMPED},c=15 --gravity 9.81 --speed 0.01,3,2,4")["impacts"]
    assert found.separated.tolist() == [[False, True], [True, True]]
    assert_same(found.duration.ravel(), [row["duration"] for row in rows])
    typed = impactfit.simulate("damper", "k=2000,k3=0,c=15", speed=["3.6 km/h", "2 m/s"])
    assert typed.speed.tolist() == [1, 2]


def test_a_linear_spring_has_its_exact_duration_at_random_values() -> None:
    for k, mass in 10 ** np.random.default_rng(5).uniform(-2, 6, (20, 2)):
        found = impactfit.simulate("damper", {"k": k, "k3": 0, "c": 0}, speed=1.5, mass=mass)
        assert found.duration[0] == pytest.approx(np.pi * np.sqrt(mass / k), rel=1e-6)


def test_traces_sweeps_and_plates() -> None:
    damped = {"k": 2000, "k3": 0}
    trace = impactfit.simulate("damper", {**damped, "c": 15}, speed=2, trace=True)
    assert_same(trace, command(f"simulate {DAMPED},c=15 --speed 2 --trace")["trace"])
    settings: dict[str, Any] = {"height": 1, "sweep": {"c": np.array([9, 15])}, "time_step": 0.1}
    drops = impactfit.bounce("damper", damped, trace=True, out="drops", **settings)
    line = f"bounce {DAMPED} --height 1 --sweep c=9,15 --time-step 0.1"
    assert_same(drops, command(line))
    assert_same(drops, command(line + " --trace"))
    assert drops.bounces.tolist() == [len(run.contacts.apex) - 1 for run in drops.runs]
    assert Path("drops/report.html").exists()
    plate = impactfit.shake(cor=[0.5, 0.8], lambda_=1, tau_corr=2, flights=5e2)
    assert_same(plate, command("shake --cor 0.5,0.8 --lambda 1 --tau-corr 2 --flights 500"))


def test_inspect_takes_files_and_arrays() -> None:
    assert_same(impactfit.inspect(DAMPER), command(f"inspect '{DAMPER}'"))
    seen = impactfit.inspect(impacts())
    assert seen.kind == "impacts" and "duration (ms)" in str(seen)
    assert seen.table.duration == pytest.approx(impacts()["duration (ms)"] / 1e3, rel=1e-14)


def test_a_law_typed_as_a_dict_is_the_built_in_one() -> None:
    result = impactfit.fit(impacts(), model=LAW, mass="58 g", uncertainty="linear")
    for name, parameter in ball().parameters.items():
        assert result.parameters[name].value == pytest.approx(parameter.value, rel=1e-3)
    again = impactfit.simulate(result.law, result.parameters, speed=[2.0], mass=0.058)
    assert again.cor == pytest.approx(result.predict([2.0]).cor, rel=1e-12)
    assert "mine" in impactfit.models(law=LAW).name


def test_draws_and_the_material_are_attributes() -> None:
    result = impactfit.fit(
        impacts(), **BALL, radius="2 cm", uncertainty="bootstrap", replicates=40, out="a"
    )
    written: Any = np.genfromtxt("a/draws.csv", delimiter=",", names=True)
    assert result.draws is not None
    assert result.draws.k == pytest.approx(written["k"], rel=1e-8)  # the file has 9 digits
    assert result.material["E"].unit == "Pa"
    assert ball().draws is None and not ball().material and not ball().groups


def test_specimens_are_named_by_a_column_of_text() -> None:
    lots = [impacts(seed) for seed in (1, 2)]
    data = {name: np.concatenate([lot[name] for lot in lots]) for name in lots[0]}
    data["specimen"] = np.repeat(["1.1", "1.10"], 12)
    write_csv("lots.csv", data)
    result = impactfit.fit(data, **BALL, separate=["k"], uncertainty="linear")
    line = "fit lots.csv --model hunt-crossley --mass 58g --separate k --uncertainty linear"
    assert_same(result.groups, command(line)["groups"])
    assert result.groups.name == result.curves.specimen[::2] == ["1.1", "1.10"]


def test_every_output_can_be_pickled() -> None:
    outputs = [
        ball().predict([1, 2]),
        impactfit.suggest(ball()),
        impactfit.export(ball(), to="python"),
        impactfit.bounce(ball(), height=0.1, contacts=3),
        impactfit.inspect(DAMPER),
        impactfit.load(ROOT / "tests/fixtures/result_v1.json"),
    ]
    for output in outputs:
        copy = pickle.loads(pickle.dumps(output))
        assert (type(copy), repr(copy), dir(copy)) == (type(output), repr(output), dir(output))
