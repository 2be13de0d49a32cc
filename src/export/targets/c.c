/* The exact law as one C99 file. */
#include "export/c_dialect.h"

static const ifit_piece pieces[] = {
    {"members", "@name@", ", ", IFIT_EACH_PARAMETER},
    {"parameters", "    .@name@ = @value@, // @meaning@\n", "", IFIT_EACH_PARAMETER},
    {"legend", "//   state[@index@] is @name@, @meaning@\n", "", IFIT_EACH_VARIABLE},
    {"signature", "double @name@", ", ", IFIT_EACH_VARIABLE},
    {"arguments", "@name@", ", ", IFIT_EACH_VARIABLE},
    {"unpack", "@name@ = state[@index@]", ", ", IFIT_EACH_VARIABLE},
    {"next", "next[@index@]", ", ", IFIT_EACH_VARIABLE},
    {"unused", "  (void)@name@;\n", "", IFIT_EACH_UNUSED},
    {"force", "  const double @name@ = @value@;\n", "", IFIT_EACH_FORCE_LINE},
    {"rates", "  const double @name@ = @value@;\n", "", IFIT_EACH_RATE_LINE},
    {"peaks",
     "  // This jump misleads implicit solvers. There, set @name@ = fmax(@name@, x) after each "
     "step.\n"
     "  const double d@name@ = x >= @name@ ? fmax(v, 0) : 0;\n",
     "", IFIT_EACH_PEAK},
    {"constants", "  const double d@name@ = 0;\n", "", IFIT_EACH_SPEED},
    {"speeds", ", [@index@] = speed", "", IFIT_EACH_SPEED},
    {"slight", ", @slight@", "", IFIT_EACH_STATE},
    {"unheld", "  (void)@name@;\n", "", IFIT_EACH_UNUSED_HOLD},
    {"hold", "  const double @name@ = @value@;\n", "", IFIT_EACH_HOLD_LINE},
    {"store", "  rate[@index@] = d@name@;\n", "", IFIT_EACH_STATE},
    {NULL},
};

static const char law[] =
    "// To try it: cc -DCONTACT_MAIN contact.c -lm && ./a.out SPEED...\n"
    "#include <math.h>\n"
    "#include <stdbool.h>\n"
    "\n"
    "// All are 0 at first touch, except the rate, which is positive while the bodies approach.\n"
    "@legend@"
    "enum { CONTACT_STATES = @state_count@ };\n"
    "\n"
    "// Where the bodies stay together, the numbers are NaN.\n"
    "typedef struct {\n"
    "  bool separated;\n"
    "  double cor, duration, max_compression, peak_force;\n"
    "} contact_outcome;\n"
    "\n"
    "// The force that pushes the bodies apart. @pulling@\n"
    "double contact_force(@signature@);\n"
    "\n"
    "// The time derivative of the state, when no other force acts.\n"
    "void contact_rates(const double state[CONTACT_STATES], double rate[CONTACT_STATES]);\n"
    "\n"
    "// One impact, at a speed above 0.\n"
    "contact_outcome contact_impact(double speed);\n"
    "\n"
    "static const double mass = @mass@; // effective mass [kg]\n"
    "\n"
    "static const struct {\n"
    "  double @members@;\n"
    "} law = {\n"
    "@parameters@"
    "};\n"
    "\n"
    "@functions@"
    "double contact_force(@signature@) {\n"
    "@unused@@force@"
    "  return @result@;\n"
    "}\n"
    "\n"
    "void contact_rates(const double state[CONTACT_STATES], double rate[CONTACT_STATES]) {\n"
    "  const double @unpack@;\n"
    "  const double F = contact_force(@arguments@);\n"
    "@rates@@peaks@@constants@"
    "  rate[0] = v;\n"
    "  rate[1] = -F / mass;\n"
    "@store@"
    "}\n"
    "\n";

static const char hold[] = "// The contact lasts until this falls to 0.\n"
                           "double contact_hold(@signature@);\n"
                           "\n"
                           "double contact_hold(@signature@) {\n"
                           "@unheld@@hold@"
                           "  return hold;\n"
                           "}\n"
                           "\n";

static const char impact[] =
    "static void runge_kutta(const double *from, double step, double *to) {\n"
    "  double slope[4][CONTACT_STATES], trial[CONTACT_STATES];\n"
    "  contact_rates(from, slope[0]);\n"
    "  for (int stage = 1; stage < 4; stage++) {\n"
    "    for (int i = 0; i < CONTACT_STATES; i++)\n"
    "      trial[i] = from[i] + (stage < 3 ? step / 2 : step) * slope[stage - 1][i];\n"
    "    contact_rates(trial, slope[stage]);\n"
    "  }\n"
    "  for (int i = 0; i < CONTACT_STATES; i++)\n"
    "    to[i] = from[i] + step / 6 * (slope[0][i] + 2 * (slope[1][i] + slope[2][i]) + "
    "slope[3][i]);\n"
    "}\n"
    "\n"
    "// A step is halved while it disagrees with its two halves, or passes the end of the "
    "contact.\n"
    "contact_outcome contact_impact(double speed) {\n"
    "  const double scale = @time@ * pow(speed, @time_power@); // of time\n"
    "  double state[CONTACT_STATES] = {0, speed@speeds@}, size[CONTACT_STATES] = {0, "
    "speed@slight@};\n"
    "  double time = 0, step = 1e-9 * scale, peak = 0;\n"
    "  while (speed > 0 && time < 400 * scale && isfinite(state[1])) {\n"
    "    double whole[CONTACT_STATES], next[CONTACT_STATES], error = 0;\n"
    "    runge_kutta(state, step, whole);\n"
    "    runge_kutta(state, step / 2, next);\n"
    "    runge_kutta(next, step / 2, next);\n"
    "    for (int i = 0; i < CONTACT_STATES; i++)\n"
    "      error += fabs(next[i] - whole[i]) / (size[i] + fabs(next[i]) + 1e-300);\n"
    "    const double force = contact_force(@next@);\n"
    "    const bool ended = next[1] <= 0 && @ending@ <= 0;\n"
    "    if ((ended || !(error < 1e-10)) && step > 1e-12 * scale) {\n"
    "      step /= 2;\n"
    "      continue;\n"
    "    }\n"
    "    time += step;\n"
    "    peak = fmax(peak, force);\n"
    "    for (int i = 0; i < CONTACT_STATES; i++) {\n"
    "      state[i] = next[i];\n"
    "      size[i] = fmax(size[i], fabs(next[i]));\n"
    "    }\n"
    "    if (ended)\n"
    "      return (contact_outcome){true, -state[1] / speed, time, size[0], peak};\n"
    "    step = fmin(1.25 * step, (scale + time) / 600);\n"
    "  }\n"
    "  return (contact_outcome){false, NAN, NAN, NAN, NAN};\n"
    "}\n"
    "\n"
    "#ifdef CONTACT_MAIN\n"
    "#include <stdio.h>\n"
    "#include <stdlib.h>\n"
    "\n"
    "int main(int argc, char **argv) {\n"
    "  puts(\"speed,cor,duration,max_compression,peak_force\");\n"
    "  for (int i = 1; i < argc; i++) {\n"
    "    const double speed = strtod(argv[i], NULL);\n"
    "    const contact_outcome o = contact_impact(speed);\n"
    "    printf(\"%.9g,%.9g,%.9g,%.9g,%.9g\\n\", speed, o.cor, o.duration, o.max_compression, "
    "o.peak_force);\n"
    "  }\n"
    "  return 0;\n"
    "}\n"
    "#endif\n";

static bool write_c(const ifit_writing *writing, ifit_error *error) {
  (void)error;
  const bool pulls = writing->subject->contact.law->pulls;
  const ifit_language language = ifit_c_language(pieces, NULL);
  ifit_template_values values = ifit_source_pieces(writing, &language);
  ifit_put_text(&values, "result", pulls ? "F" : "x < 0 || F < 0 ? 0 : F");
  const bool outlasts = writing->subject->contact.law->outlasts;
  ifit_text ending = {0};
  ifit_fill(&ending, outlasts ? "contact_hold(@next@)" : pulls ? "next[0]" : "force", &values);
  ifit_put_piece(&values, "ending", &ending);
  ifit_fill(writing->text, law, &values);
  ifit_fill(writing->text, outlasts ? hold : "", &values);
  ifit_fill(writing->text, impact, &values);
  return true;
}

const ifit_target ifit_target_c = {
    .name = "c",
    .title = "C",
    .comment = {"", "//", ""},
    .write = write_c,
};
