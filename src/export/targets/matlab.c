/* The exact law as one function file, for MATLAB and Octave. */
#include "core/files.h"
#include "export/identifiers.h"
#include "export/source.h"
#include "law/names.h"

#include <string.h>

static const ifit_function functions[] = {
    {IFIT_SIGNED_POWERS,
     "function y = contact_power(x, p)\n  y = (1 - 2 * (x < 0)) * abs(x)^p;\nend\n\n"},
    {IFIT_OPERATION(IFIT_OP_IF), "function y = contact_if(condition, a, b)\n  y = b;\n  if "
                                 "condition\n    y = a;\n  end\nend\n\n"},
    {0},
};

static const ifit_piece pieces[] = {
    {"parameters", "  @name@ = @value@; % @meaning@\n", "", IFIT_EACH_PARAMETER},
    {"legend", "%   @name@  @meaning@\n", "", IFIT_EACH_VARIABLE},
    {"signature", "@name@", ", ", IFIT_EACH_VARIABLE},
    {"column", "@name@", "; ", IFIT_EACH_VARIABLE},
    {"unpack", "  @name@ = state(@place@);\n", "", IFIT_EACH_VARIABLE},
    {"slight", "; @slight@", "", IFIT_EACH_STATE},
    {"zeros", "; @start@", "", IFIT_EACH_STATE},
    {"force", "  @name@ = @value@;\n", "", IFIT_EACH_FORCE_LINE},
    {"rates", "  @name@ = @value@;\n", "", IFIT_EACH_RATE_LINE},
    {"hold", "  @name@ = @value@;\n", "", IFIT_EACH_HOLD_LINE},
    {"peaks",
     "  % This jump misleads implicit solvers. There, set @name@ = max(@name@, x) after each "
     "step.\n"
     "  d@name@ = (x >= @name@) * max(v, 0);\n",
     "", IFIT_EACH_PEAK},
    {"constants", "  d@name@ = 0;\n", "", IFIT_EACH_SPEED},
    {"returned", "; d@name@", "", IFIT_EACH_STATE},
    {NULL},
};

static const char taken[] =
    "catch classdef otherwise parfor persistent spmd until arguments enumeration events methods "
    "properties endif endfor endwhile endswitch endfunction endparfor endspmd endclassdef "
    "endarguments endenumeration endevents endmethods endproperties end_try_catch unwind_protect "
    "unwind_protect_cleanup end_unwind_protect nargin nargout varargin varargout power isfinite "
    "NaN contact_power contact_if contact_step";

/* A file cannot have the name of a keyword, or hide a function that it calls. */
static const char no_file[] =
    "break case continue else elseif end for function global if return switch try while do "
    "contact_rates contact_impact abs acos assert cos double exp false log max min sign sin struct "
    "sum tanh true";

static const ifit_language language = {
    "",
    "max(x, X)",
    "double(v >= 0)",
    {{IFIT_SIGNED_POWER_PATTERNS("contact_power"), [IFIT_OP_WHOLE_POWER] = "power($0, $1)",
      [IFIT_OP_UNEQUAL] = "(($0) ~= ($1))", [IFIT_OP_LOG] = "log(abs($0))",
      [IFIT_OP_ACOS] = "acos(max(-1, min(1, $0)))", [IFIT_OP_IF] = "contact_if($0, $1, $2)"},
     "double($0)",
     "$0 ~= 0"},
    functions,
    pieces,
    taken};

static const char law[] =
    "function [F, rate, hold] = @function@(@signature@)\n"
    "% [F, rate, hold] = @function@(@signature@) gives, for one state,\n"
    "%   F     the force that pushes the bodies apart. @pulling@\n"
    "%   rate  the time derivative of the state, as a column, when no other force acts\n"
    "%   hold  a value that falls to 0 where the bodies, as they part, let go\n"
    "% The state is 0 at first touch, except the rate, which is positive while the bodies "
    "approach:\n"
    "@legend@%\n"
    "% outcome = @function@(speed) runs one impact. Its fields are separated, cor, duration,\n"
    "% max_compression and peak_force. Where the bodies stay together, the numbers are NaN.\n"
    "  if nargin == 1\n"
    "    F = contact_impact(x);\n"
    "  else\n"
    "    [F, rate, hold] = contact_rates([@column@]);\n"
    "  end\n"
    "end\n"
    "\n"
    "function [F, rate, hold] = contact_rates(state)\n"
    "  mass = @mass@; % effective mass [kg]\n"
    "@parameters@@unpack@@hold@@force@@clamp@@rates@@peaks@@constants@  rate = [v; -F / "
    "mass@returned@];\n"
    "end\n"
    "\n"
    "@functions@";

static const char impact[] =
    "function next = contact_step(state, step)\n"
    "  [~, a] = contact_rates(state);\n"
    "  [~, b] = contact_rates(state + step / 2 * a);\n"
    "  [~, c] = contact_rates(state + step / 2 * b);\n"
    "  [~, d] = contact_rates(state + step * c);\n"
    "  next = state + step / 6 * (a + 2 * (b + c) + d);\n"
    "end\n"
    "\n"
    "% A step is halved while it disagrees with its two halves, or passes the end of the contact.\n"
    "function outcome = contact_impact(speed)\n"
    "  assert(speed > 0, 'the speed must be above 0');\n"
    "  outcome = struct('separated', false, 'cor', NaN, 'duration', NaN, ...\n"
    "                   'max_compression', NaN, 'peak_force', NaN);\n"
    "  scale = @time@ * speed^(@time_power@); % of time\n"
    "  state = [0; speed@zeros@];\n"
    "  largest = [0; speed@slight@];\n"
    "  time = 0;\n"
    "  step = 1e-9 * scale;\n"
    "  peak = 0;\n"
    "  while time < 400 * scale && isfinite(state(2))\n"
    "    whole = contact_step(state, step);\n"
    "    next = contact_step(contact_step(state, step / 2), step / 2);\n"
    "    miss = sum(abs(next - whole) ./ (largest + abs(next) + 1e-300));\n"
    "    [F, ~, hold] = contact_rates(next);\n"
    "    ended = next(2) <= 0 && hold <= 0;\n"
    "    if (ended || ~(miss < 1e-10)) && step > 1e-12 * scale\n"
    "      step = step / 2;\n"
    "      continue\n"
    "    end\n"
    "    state = next;\n"
    "    time = time + step;\n"
    "    peak = max(peak, F);\n"
    "    largest = max(largest, abs(state));\n"
    "    if ended\n"
    "      outcome = struct('separated', true, 'cor', -state(2) / speed, 'duration', time, ...\n"
    "                       'max_compression', largest(1), 'peak_force', peak);\n"
    "      return\n"
    "    end\n"
    "    step = min(1.25 * step, (scale + time) / 600);\n"
    "  end\n"
    "end\n";

/* A function is called by the name of its file. */
static bool name_function(const ifit_writing *writing, ifit_template_values *values,
                          ifit_error *error) {
  const char *file = writing->subject->path ? ifit_base_name(writing->subject->path) : "contact.m";
  const char *name = ifit_arena_printf(writing->arena, "%.*s", (int)strcspn(file, "."), file);
  if (!name)
    return ifit_no_memory(error);
  ifit_put_text(values, "function", name);
  return (ifit_check_symbol(name, NULL) && !ifit_is_among(no_file, name) &&
          !ifit_is_among(taken, name)) ||
         ifit_reject(error,
                     "--out: MATLAB calls a function by the name of its file, and \"%.80s\" cannot "
                     "be one; use letters, digits and _, as in contact.m",
                     name);
}

static bool write_matlab(const ifit_writing *writing, ifit_error *error) {
  const ifit_law *own = writing->subject->contact.law;
  ifit_template_values values = ifit_source_pieces(writing, &language);
  if (!name_function(writing, &values, error))
    return false;
  const char *clamp =
      own->pulls ? "  hold = x;\n" : "  if x < 0 || F < 0\n    F = 0;\n  end\n  hold = F;\n";
  ifit_put_text(&values, "clamp", own->outlasts ? "" : clamp);
  ifit_fill(writing->text, law, &values);
  ifit_fill(writing->text, impact, &values);
  return true;
}

const ifit_target ifit_target_matlab = {
    .name = "matlab",
    .title = "MATLAB",
    .comment = {"", "%", ""},
    .write = write_matlab,
};
