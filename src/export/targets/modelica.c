/* The exact law as a Modelica package that needs no library. The standard ElastoGap limits its
 * damper on both sides, so it holds none of our laws. */
#include "export/source.h"

#define FUNCTION_OF_TWO(name, meaning, type, value)                                                \
  "  function " name " \"" meaning "\"\n"                                                          \
  "    input Real x, p;\n"                                                                         \
  "    output " type " y;\n"                                                                       \
  "  algorithm\n"                                                                                  \
  "    y := " value ";\n"                                                                          \
  "  end " name ";\n\n"

static const ifit_function functions[] = {
    {IFIT_SIGNED_POWERS,
     FUNCTION_OF_TWO("s", "sign(x) |x|^p", "Real",
                     "(if x < 0 then -1 else 1) * (if p == 0 then 1 else abs(x) ^ p)")},
    {IFIT_OPERATION(IFIT_OP_EQUAL) | IFIT_OPERATION(IFIT_OP_UNEQUAL),
     FUNCTION_OF_TWO("same", "only a function may test this", "Boolean", "x == p")},
    {0},
};

static const ifit_piece pieces[] = {
    {"parameters", "    parameter Real @name@ = @value@ \"@meaning@\";\n", "", IFIT_EACH_PARAMETER},
    {"states",
     "    Real @name@(start = 0, fixed = true, nominal = @nominal@) \"@meaning@ [@unit@]\";\n", "",
     IFIT_EACH_EVOLVING},
    {"peaks", "    discrete Real @name@(start = 0, fixed = true) \"@meaning@, at a turn [m]\";\n",
     "", IFIT_EACH_PEAK},
    {"latch",
     "    when {v < 0, not touching} then\n"
     "      @name@ = if touching then max(pre(@name@), x) else 0;\n"
     "    end when;\n",
     "", IFIT_EACH_PEAK},
    {"speeds",
     "    discrete Real @name@(start = 1, fixed = true) \"the speed at first touch [m/s]\";\n", "",
     IFIT_EACH_SPEED},
    {"catch", "    when touching then\n      @name@ = v;\n    end when;\n", "", IFIT_EACH_SPEED},
    {"lines", "    Real @name@ = @value@;\n", "", IFIT_EACH_LINE},
    {"evolve",
     "    der(@name@) = if touching then d@name@ else 0;\n"
     "    when not touching then\n"
     "      reinit(@name@, 0);\n"
     "    end when;\n",
     "", IFIT_EACH_EVOLVING},
    {NULL},
};

static const ifit_language language = {
    "",
    "max(x, X)",
    "(if v >= 0 then 1.0 else 0.0)",
    {{IFIT_SIGNED_POWER_PATTERNS("s"), [IFIT_OP_NEGATE] = "(-($0))",
      [IFIT_OP_WHOLE_POWER] = "(($0) ^ $1)", [IFIT_OP_EQUAL] = "same($0, $1)",
      [IFIT_OP_UNEQUAL] = "(not same($0, $1))", [IFIT_OP_LOG] = "log(abs($0))",
      [IFIT_OP_ACOS] = "acos(max(-1.0, min(1.0, $0)))", [IFIT_OP_IF] = "(if $0 then $1 else $2)"},
     "(if $0 then 1.0 else 0.0)",
     "abs($0) > 0"},
    functions,
    pieces};

/* A contact that outlasts x = 0 has to remember that it began. */
static const char latch_touching[] = "    when x > 0 then\n"
                                     "      touching = true;\n"
                                     "    elsewhen v < 0 and hold < 0 then\n"
                                     "      touching = false;\n"
                                     "    end when;\n";

static const char package[] =
    "package FittedContact \"Save this as FittedContact.mo\"\n"
    "  connector Flange \"Connects to the flanges of Modelica.Mechanics.Translational\"\n"
    "    Real s(unit = \"m\");\n"
    "    flow Real f(unit = \"N\");\n"
    "  end Flange;\n"
    "\n"
    "@functions@"
    "  model Contact \"Pushes the flanges apart while flange_a is beyond flange_b\"\n"
    "@parameters@@own_mass@"
    "    parameter Real depth = @depth@ \"a typical compression, for the solver's scaling [m]\";\n"
    "    Flange flange_a, flange_b;\n"
    "    Real x(nominal = depth) = flange_a.s - flange_b.s \"the compression [m]\";\n"
    "    Real v = der(x) \"its rate [m/s]\";\n"
    "@states@@peaks@@speeds@"
    "    Boolean touching@touching@;\n"
    "    Boolean released = v < 0 and @ending@;\n"
    "    Real force = if touching then @result@ else 0 \"on the bodies [N]\";\n"
    "  protected\n"
    "@lines@"
    "  equation\n"
    "    flange_a.f = force;\n"
    "    flange_b.f = -force;\n"
    "@touch@@evolve@@latch@@catch@"
    "  end Contact;\n"
    "\n"
    "  model Impact \"One impact\"\n"
    "    model Body\n"
    "      parameter Real mass, speed;\n"
    "      Flange flange(s(start = 0, fixed = true));\n"
    "      Real v(start = speed, fixed = true) = der(flange.s);\n"
    "    equation\n"
    "      mass * der(v) = flange.f;\n"
    "    end Body;\n"
    "\n"
    "    model Wall\n"
    "      Flange flange;\n"
    "    equation\n"
    "      flange.s = 0;\n"
    "    end Wall;\n"
    "\n"
    "    parameter Real speed = @speed@ \"[m/s]\";\n"
    "    parameter Real mass = @mass@ \"effective mass [kg]\";\n"
    "    Contact contact;\n"
    "    Body body(mass = mass, speed = speed);\n"
    "    Wall wall;\n"
    "    discrete Real cor(start = 0, fixed = true);\n"
    "    discrete Real duration(start = 0, fixed = true) \"[s]\";\n"
    "  equation\n"
    "    connect(body.flange, contact.flange_a);\n"
    "    connect(contact.flange_b, wall.flange);\n"
    "    when contact.released then\n"
    "      cor = -contact.v / speed;\n"
    "      duration = time;\n"
    "    end when;\n"
    "    annotation(experiment(StopTime = @stop@, Interval = @interval@, Tolerance = 1e-8));\n"
    "  end Impact;\n"
    "end FittedContact;\n";

static bool write_modelica(const ifit_writing *writing, ifit_error *error) {
  const ifit_contact *contact = &writing->subject->contact;
  const double speed = writing->mapping->speed;
  const ifit_outcome example = writing->mapping->theirs;
  if (example.ending == IFIT_GAVE_UP)
    return ifit_model_gave_up(speed, error);
  ifit_template_values values = ifit_source_pieces(writing, &language);
  ifit_put_text(&values, "result", contact->law->pulls ? "F" : "max(F, 0)");
  ifit_put_text(&values, "ending",
                contact->law->pulls ? "not touching" : "(F < 0 or not touching)");
  const bool outlasts = contact->law->outlasts;
  ifit_put_text(&values, "touching", outlasts ? "(start = false, fixed = true)" : " = x > 0");
  ifit_put_text(&values, "touch", outlasts ? latch_touching : "");
  ifit_text own_mass = {0};
  if (ifit_source_needs_mass(contact->law))
    ifit_fill(&own_mass, "    parameter Real mass = @mass@ \"effective mass [kg]\";\n", &values);
  ifit_put_piece(&values, "own_mass", &own_mass);
  ifit_put_number(&values, "speed", speed);
  ifit_put_number(&values, "depth", example.max_compression);
  ifit_put_number(&values, "stop", 2 * example.duration);
  ifit_put_number(&values, "interval", example.duration / 1000);
  ifit_fill(writing->text, package, &values);
  return true;
}

const ifit_target ifit_target_modelica = {
    .name = "modelica",
    .title = "Modelica",
    .comment = {"", "//", ""},
    .write = write_modelica,
};
