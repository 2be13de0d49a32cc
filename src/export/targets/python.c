/* The exact law as one typed Python module, on the standard library alone. */
#include "export/source.h"

static const ifit_function functions[] = {
    {IFIT_SIGNED_POWERS,
     "def _s(x: float, p: float) -> float:\n    return math.copysign(abs(x) ** p, x)\n\n\n"},
    {IFIT_OPERATION(IFIT_OP_SIGN),
     "def _sign(x: float) -> float:\n    return float((x > 0) - (x < 0))\n\n\n"},
    {0},
};

static const ifit_piece pieces[] = {
    {"parameters", "@name@: float = @value@  # @meaning@\n", "", IFIT_EACH_PARAMETER},
    {"legend", "    @name@  @meaning@\n", "", IFIT_EACH_VARIABLE},
    {"signature", "@name@: float", ", ", IFIT_EACH_VARIABLE},
    {"arguments", "@name@", ", ", IFIT_EACH_VARIABLE},
    {"slight", ", @slight@", "", IFIT_EACH_STATE},
    {"zeros", ", @start@", "", IFIT_EACH_STATE},
    {"force", "    @name@ = @value@\n", "", IFIT_EACH_FORCE_LINE},
    {"rates", "    @name@ = @value@\n", "", IFIT_EACH_RATE_LINE},
    {"peaks",
     "    # This jump misleads implicit solvers. There, set @name@ = max(@name@, x) after each "
     "step.\n"
     "    d@name@ = max(v, 0.0) if x >= @name@ else 0.0\n",
     "", IFIT_EACH_PEAK},
    {"constants", "    d@name@ = 0.0\n", "", IFIT_EACH_SPEED},
    {"hold", "    @name@ = @value@\n", "", IFIT_EACH_HOLD_LINE},
    {"returned", ", d@name@", "", IFIT_EACH_STATE},
    {NULL},
};

static const ifit_language language = {
    "",
    "max(x, X)",
    "float(v >= 0)",
    {{IFIT_SIGNED_POWER_PATTERNS("_s"), [IFIT_OP_WHOLE_POWER] = "math.pow($0, $1)",
      [IFIT_OP_SIGN] = "_sign($0)", [IFIT_OP_EXP] = "math.exp($0)",
      [IFIT_OP_LOG] = "math.log(abs($0))", [IFIT_OP_TANH] = "math.tanh($0)",
      [IFIT_OP_SIN] = "math.sin($0)", [IFIT_OP_COS] = "math.cos($0)",
      [IFIT_OP_ACOS] = "math.acos(max(-1.0, min(1.0, $0)))", [IFIT_OP_IF] = "($1 if $0 else $2)"},
     "float($0)",
     "$0 != 0"},
    functions,
    pieces};

static const char law[] =
    "\"\"\"A contact law. To try it: python3 contact.py SPEED...\n"
    "\n"
    "Its state is 0 at first touch, except the rate, which is positive while the bodies approach:\n"
    "\n"
    "@legend@"
    "\"\"\"\n"
    "\n"
    "from __future__ import annotations\n"
    "\n"
    "import math\n"
    "import sys\n"
    "from typing import NamedTuple\n"
    "\n"
    "mass: float = @mass@  # effective mass [kg]\n"
    "@parameters@\n"
    "\n"
    "class Outcome(NamedTuple):\n"
    "    \"\"\"Where the bodies stay together, the numbers are NaN.\"\"\"\n"
    "\n"
    "    separated: bool\n"
    "    cor: float\n"
    "    duration: float\n"
    "    max_compression: float\n"
    "    peak_force: float\n"
    "\n"
    "\n"
    "@functions@"
    "def force(@signature@) -> float:\n"
    "    \"\"\"The force that pushes the bodies apart. @pulling@\"\"\"\n"
    "@force@"
    "    return @result@\n"
    "\n"
    "\n"
    "def rates(@signature@) -> tuple[float, ...]:\n"
    "    \"\"\"The time derivative of the state, when no other force acts.\"\"\"\n"
    "    F = force(@arguments@)\n"
    "@rates@@peaks@@constants@"
    "    return v, -F / mass@returned@\n"
    "\n"
    "\n";

static const char hold[] = "def hold(@signature@) -> float:\n"
                           "    \"\"\"The contact lasts until this falls to 0.\"\"\"\n"
                           "@hold@"
                           "    return hold\n"
                           "\n"
                           "\n";

static const char impact[] =
    "def _runge_kutta(state: list[float], step: float) -> list[float]:\n"
    "    try:\n"
    "        slopes = [rates(*state)]\n"
    "        for reach in (step / 2, step / 2, step):\n"
    "            slopes.append(rates(*(at + reach * rate for at, rate in zip(state, "
    "slopes[-1]))))\n"
    "    except (ArithmeticError, ValueError):\n"
    "        return [math.nan] * len(state)\n"
    "    return [at + step / 6 * (r[0] + 2 * (r[1] + r[2]) + r[3]) for at, *r in zip(state, "
    "*slopes)]\n"
    "\n"
    "\n"
    "def impact(speed: float) -> Outcome:\n"
    "    \"\"\"One impact, at a speed above 0.\"\"\"\n"
    "    if not speed > 0:\n"
    "        raise ValueError(\"the speed must be above 0\")\n"
    "    scale = @time@ * speed**@time_power@  # of time\n"
    "    state, size = [0.0, speed@zeros@], [0.0, speed@slight@]\n"
    "    time, step, peak = 0.0, 1e-9 * scale, 0.0\n"
    "    while time < 400 * scale and math.isfinite(state[1]):\n"
    "        # A step is halved while it disagrees with its two halves, or passes the end of the "
    "contact.\n"
    "        whole = _runge_kutta(state, step)\n"
    "        new = _runge_kutta(_runge_kutta(state, step / 2), step / 2)\n"
    "        error = sum(abs(a - b) / (most + abs(a) + 1e-300) for a, b, most in zip(new, whole, "
    "size))\n"
    "        pushing = force(*new) if error < 1e-3 else math.nan  # a wild step could overflow\n"
    "        ended = new[1] <= 0 and @ending@ <= 0\n"
    "        if (ended or not error < 1e-10) and step > 1e-12 * scale:\n"
    "            step /= 2\n"
    "            continue\n"
    "        state, time, peak = new, time + step, max(peak, pushing)\n"
    "        size = [max(most, abs(at)) for most, at in zip(size, state)]\n"
    "        if ended:\n"
    "            return Outcome(True, -state[1] / speed, time, size[0], peak)\n"
    "        step = min(1.25 * step, (scale + time) / 600)\n"
    "    return Outcome(False, math.nan, math.nan, math.nan, math.nan)\n"
    "\n"
    "\n"
    "if __name__ == \"__main__\":\n"
    "    print(\"speed,cor,duration,max_compression,peak_force\")\n"
    "    for given in map(float, sys.argv[1:]):\n"
    "        print(\",\".join(f\"{number:.9g}\" for number in (given, *impact(given)[1:])))\n";

static bool write_python(const ifit_writing *writing, ifit_error *error) {
  (void)error;
  const bool pulls = writing->subject->contact.law->pulls;
  ifit_template_values values = ifit_source_pieces(writing, &language);
  ifit_put_text(&values, "result", pulls ? "F" : "0.0 if x < 0 or F < 0 else F");
  const bool outlasts = writing->subject->contact.law->outlasts;
  ifit_put_text(&values, "ending",
                outlasts ? "error < 1e-3 and hold(*new)"
                : pulls  ? "new[0]"
                         : "pushing");
  ifit_fill(writing->text, law, &values);
  ifit_fill(writing->text, outlasts ? hold : "", &values);
  ifit_fill(writing->text, impact, &values);
  return true;
}

const ifit_target ifit_target_python = {
    .name = "python",
    .title = "Python",
    .comment = {"", "#", ""},
    .write = write_python,
};
