/* A contact law: its equations, its parameters and states with their units, and its release rule.
 *
 * At impact speed v0 the units are the mass m, a time T_c and the length X_c = v0 T_c. T_c is the
 * time that makes the stiffness 1. Every other parameter is made dimensionless by its unit, and the
 * base parameters are these numbers at 1 m/s, with T_c itself in the place of the stiffness. */
#ifndef IFIT_LAW_LAW_H
#define IFIT_LAW_LAW_H

#include "core/error.h"
#include "core/isa.h"

/* Every law's first two states. Its internal ones follow. */
enum { IFIT_X, IFIT_V, IFIT_INTERNAL };

enum { IFIT_MAX_PARAMETERS = 24, IFIT_MAX_INTERNAL = 8, IFIT_MAX_LETS = 64 };
enum { IFIT_MAX_STATES = IFIT_INTERNAL + IFIT_MAX_INTERNAL };

/* A law `in_si` gets more rows after its parameters: the unit of each state, and that of force. */
enum { IFIT_FORCE_UNIT = IFIT_MAX_STATES, IFIT_UNIT_ROWS };

/* One that is `interpreted` gets v0 there, and the parts of its equations that do not vary. */
enum { IFIT_MAX_EXTRA_ROWS = 16, IFIT_MAX_ROWS = IFIT_MAX_PARAMETERS + IFIT_MAX_EXTRA_ROWS };

/* What such a law gives an integrator to watch: its release expression, and then a value for each
 * kink, which changes sign there. */
enum { IFIT_WATCH_RELEASE, IFIT_WATCH_KINKS, IFIT_WATCH_ROWS = IFIT_WATCH_KINKS + 16 };

/* A parameter's admissible values. Converting one needs only those of earlier natures. */
typedef enum {
  IFIT_EXPONENT,    /* 1 or more */
  IFIT_SHARE,       /* within its `search` range, which is 0 to 1 in every built-in law */
  IFIT_COEFFICIENT, /* of a link: any number, in one form */
  IFIT_STIFFNESS,   /* above 0; each law has exactly one */
  IFIT_AMOUNT,      /* 0 or more */
  IFIT_BALANCE,     /* between minus and plus the amount listed before it */
  IFIT_NATURE_COUNT
} ifit_nature;

/* What a unit's powers gain for each 1 by which a parameter exceeds 1. */
typedef struct {
  int slot;
  double newtons, seconds, metres;
} ifit_unit_term;

/* N^newtons s^seconds m^metres, divided by m^(parameter `over`) where `has_over` is set. Any other
 * dependence on parameters is in `terms`. */
typedef struct {
  double newtons, seconds, metres;
  bool has_over;
  int over;
  bool rooted; /* the whole power of metres is then halved */
  int term_count;
  const ifit_unit_term *terms;
  const char *text; /* with exponents by name; needed where there are terms */
} ifit_law_unit;

typedef struct {
  double low, high;
} ifit_range;

typedef struct {
  const char *physical, *base, *meaning;
  ifit_nature nature;
  bool inverse;         /* the base parameter is the reciprocal, so neither may be 0 */
  bool optional;        /* 0 unless given */
  bool positive;        /* an amount that may not be 0 */
  bool above_stiffness; /* an amount in the stiffness's unit, and at least as large */
  ifit_law_unit unit;
  /* Dimensionless at the data's reference speed: the default bounds, and where searches begin.
   * An amount with a balance gives them for the sum of the two, and the balance for the difference.
   * A stiffness gives them for T_c, as multiples of the time that the data suggest. */
  ifit_range search, starts;
  const char *admissible; /* in words, if they are not those of its nature */
  ifit_range bound;       /* a user's default bound on an amount or the stiffness in SI, or zeros */
} ifit_parameter;

/* In the language of expr/. `line` is its place in a user's file. */
typedef struct {
  const char *name, *text;
  size_t line;
} ifit_equation;

/* A material constant as it is declared; see law/material.h. */
typedef struct {
  const char *name, *text, *meaning;
  size_t line;
} ifit_material_equation;

#define IFIT_CONSTANTS(...)                                                                        \
  .material = (const ifit_material_equation[]) {                                                   \
    __VA_ARGS__, {                                                                                 \
      NULL                                                                                         \
    }                                                                                              \
  }

/* The effective modulus, by Hertz's k = (4/3) E R^(2-p). This takes what follows 3 k / 4. */
#define IFIT_MODULUS(size)                                                                         \
  { "E", "3 / 4 * k " size, "effective modulus" }

/* A law declares up to so many. Each body's modulus comes on top. */
enum { IFIT_MAX_DECLARED = 14, IFIT_MAX_CONSTANTS = IFIT_MAX_DECLARED + 2 };

/* What its expression is given: R, m, and then the physical parameters by slot. */
enum { IFIT_INPUT_RADIUS, IFIT_INPUT_MASS, IFIT_INPUT_SLOTS };
enum { IFIT_CONSTANT_INPUTS = IFIT_INPUT_SLOTS + IFIT_MAX_PARAMETERS };

typedef struct {
  const char *name, *meaning;
  const struct ifit_expr *tree;
  bool uses[IFIT_CONSTANT_INPUTS];
  ifit_law_unit unit;
  int slot;          /* of the parameter that it stands for */
  bool is_parameter; /* it is that one itself, under the same name */
  bool falls;        /* as that parameter rises */
  int body;          /* whose modulus it is, where the tree gives the effective one; else -1 */
} ifit_constant;

typedef struct {
  const ifit_equation *lets; /* up to one without a name; or NULL */
  ifit_equation force, rates[IFIT_MAX_INTERNAL];
  ifit_equation release; /* only of a law that `outlasts` */
  const char *meanings[IFIT_MAX_INTERNAL];
  const ifit_material_equation *material; /* up to one without a name; or NULL */
} ifit_law_equations;

#define IFIT_LETS(...)                                                                             \
  .lets = (const ifit_equation[]) {                                                                \
    __VA_ARGS__, {                                                                                 \
      NULL                                                                                         \
    }                                                                                              \
  }

/* A law is the law `inner` when it has the same base parameters by name, and these values. */
typedef struct {
  const char *inner;
  struct {
    const char *name;
    double value;
  } pins[2];
} ifit_nesting;

#define IFIT_CONTAINS(...)                                                                         \
  .contains = (const ifit_nesting[]) {                                                             \
    __VA_ARGS__, {                                                                                 \
      NULL                                                                                         \
    }                                                                                              \
  }

/* What data must show for a law to be worth comparing unasked; any one of its bits will do. */
enum {
  IFIT_SUITS_PULL = 1,
  IFIT_SUITS_STICKING = 2,
  IFIT_SUITS_PLASTIC = 4,
  IFIT_SUITS_RELAXATION = 8,
  IFIT_SUITS_IMPACTS = 16,
};

/* When a law is the one to take, if an outcome is set and no law is named. */
typedef enum { IFIT_NEVER_USUAL, IFIT_USUAL_FOR_OUTCOME, IFIT_USUAL_FOR_MODULUS } ifit_usual;

/* One number for each lane; see core/wide.h. */
union ifit_row;

/* Lanes of dimensionless states at which to evaluate a law. Arrays have one row an item. */
typedef struct {
  const struct ifit_law *law;
  const union ifit_row *parameter, *state;
  /* The sign of the driving state's rate. It is held through a step, which keeps the law smooth
   * across a turning point; the integrator finds that point and switches there. */
  const union ifit_row *branch;
  /* The largest compression at any earlier turning point, or 0. It too is held through a step. */
  const union ifit_row *deepest;
  union ifit_row *force, *rate; /* out; the law fills the rates of its internal states */
  int first_pack, end_pack;
  unsigned shortcuts;    /* that `simplify` gave for every lane that matters; 0 is always right */
  union ifit_row *watch; /* out, if not NULL and the law is `interpreted`: IFIT_WATCH_ROWS rows */
} ifit_law_lanes;

typedef struct ifit_law {
  const char *name, *title;
  ifit_law_equations definition;
  const ifit_parameter *parameters;
  int parameter_count;

  int state_count;
  const char *internal_names[IFIT_MAX_INTERNAL];
  ifit_law_unit internal_units[IFIT_MAX_INTERNAL];
  int driver;     /* the state that stretches the spring */
  unsigned rough; /* bit i: the law is not smooth where state i is 0 */
  bool abrupt;    /* the force may rise from first touch with an infinite slope */
  bool pulls;     /* the contact ends at x = 0, not when the force reaches 0 */
  bool outlasts;  /* it pulls, and ends when its release expression falls to 0, whatever x is */

  bool released; /* it is among the laws that are always compared */
  unsigned suits;
  ifit_usual usual;
  const ifit_nesting *contains; /* up to one without a law; or NULL */

  /* What follows from the equations; see law/program.h. */
  const struct ifit_law_program *program; /* NULL for a law that has none */
  const char *equations;                  /* for a reader, one a line */
  bool interpreted;                       /* `evaluate` runs them, and is no tuned kernel */
  bool relaxes;                           /* a state changes while the compression is held */
  int extra_rows, kink_count;
  const ifit_constant *constants;
  int constant_count;

  const struct ifit_links *links; /* of a law with coefficients after its parameters */

  bool typed;         /* it comes from a user's equations */
  const char *source; /* of such a law: its whole definition, as one line of JSON */

  /* A user's law gets its physical parameters, and converts the states itself. */
  bool in_si;

  ifit_isa isa;
  /* A built-in law may leave this out, with `rough` and `abrupt`, to be run from its equations. */
  void (*evaluate)(const ifit_law_lanes *lanes);
  /* Optional. Adjusts the sizes, which start at 1, against which each state's errors are measured:
   * about the largest value that it will reach, or more if it hardly matters. */
  void (*set_sizes)(const double *dimensionless, double *size);
  /* Optional. The compression at which the law is next not smooth, after first touch or a turn. */
  double (*next_kink)(const union ifit_row *parameter, int lane, double deepest, double branch);
  /* Optional. Zeroes parameters that cannot affect the force, unless the internal states are wanted
   * too, and returns the law's own flags for work that `evaluate` may skip with the same result. */
  unsigned (*simplify)(double *dimensionless, bool states_wanted);

  /* A law may have a redundant parameter that only rescales the others, and its first internal
   * state. `gauge_factor` is a physical parameter (for a share, its odds) over that at gauge 1. */
  const char *gauge;
  double (*gauge_factor)(int slot, const double *base, double gauge);
} ifit_law;

#endif
