/* The exact law as one typed Python module, on the standard library alone. */
#include "export/source.h"

static const ifit_function functions[] = {
    {"sqrt", "math.sqrt"},
    {"power", "_power",
     "def _power(x: float, p: float) -> float:\n    return math.pow(abs(x), p)\n\n\n"},
    {"s", "_s",
     "def _s(x: float, p: float) -> float:\n    return math.copysign(abs(x) ** p, x)\n\n\n"},
    {NULL},
};

static const ifit_piece pieces[] = {
    {"parameters", "@name@: float = @value@  # @meaning@\n", "", IFIT_EACH_PARAMETER},
    {"legend", "    @name@  @meaning@\n", "", IFIT_EACH_VARIABLE},
    {"signature", "@name@: float", ", ", IFIT_EACH_VARIABLE},
    {"arguments", "@name@", ", ", IFIT_EACH_VARIABLE},
    {"zeros", ", 0.0", "", IFIT_EACH_STATE},
    {"force", "    @name@ = @value@\n", "", IFIT_EACH_FORCE_LINE},
    {"rates", "    @name@ = @value@\n", "", IFIT_EACH_RATE_LINE},
    {"peaks",
     "    # This jump misleads implicit solvers. There, set @name@ = max(@name@, x) after each "
     "step.\n"
     "    d@name@ = max(v, 0.0) if x >= @name@ else 0.0\n",
     "", IFIT_EACH_PEAK},
    {"returned", ", d@name@", "", IFIT_EACH_STATE},
    {NULL},
};

static const ifit_language language = {"", functions, pieces};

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
    "@rates@@peaks@"
    "    return v, -F / mass@returned@\n"
    "\n"
    "\n";

static const char impact[] =
    "def _runge_kutta(state: list[float], step: float) -> list[float]:\n"
    "    try:\n"
    "        slopes = [rates(*state)]\n"
    "        for reach in (step / 2, step / 2, step):\n"
    "            slopes.append(rates(*(at + reach * rate for at, rate in zip(state, "
    "slopes[-1]))))\n"
    "    except OverflowError:\n"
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
    "    state = size = [0.0, speed@zeros@]\n"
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
  ifit_put_text(&values, "ending", pulls ? "new[0]" : "pushing");
  ifit_fill(writing->text, law, &values);
  ifit_fill(writing->text, impact, &values);
  return true;
}

const ifit_target ifit_target_python = {
    .name = "python",
    .title = "Python",
    .comment = {"", "#", ""},
    .write = write_python,
};
