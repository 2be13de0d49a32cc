/* A contact law: its parameters, described as data, and its force in dimensionless form.
 *
 * At impact speed v0 the units are the mass m, a time T_c and the length X_c = v0 T_c. T_c is the
 * time that makes the stiffness 1. Every other parameter is made dimensionless by its unit, and the
 * base parameters are these numbers at 1 m/s, with T_c itself in the place of the stiffness. */
#ifndef IFIT_LAW_LAW_H
#define IFIT_LAW_LAW_H

#include "core/error.h"
#include "core/isa.h"

enum { IFIT_MAX_PARAMETERS = 8, IFIT_MAX_STATES = 4 };

/* Every law's first two states. Its internal ones follow. */
enum { IFIT_X, IFIT_V, IFIT_INTERNAL };

/* A law `in_si` gets more rows after its parameters: the unit of each state, and that of force. */
enum { IFIT_FORCE_UNIT = IFIT_MAX_STATES, IFIT_UNIT_ROWS };
enum { IFIT_MAX_ROWS = IFIT_MAX_PARAMETERS + IFIT_UNIT_ROWS };

/* A parameter's admissible values. Converting one needs only those of earlier natures. */
typedef enum {
  IFIT_EXPONENT,  /* 1 or more */
  IFIT_SHARE,     /* within its `search` range, which is 0 to 1 in every built-in law */
  IFIT_STIFFNESS, /* above 0; each law has exactly one */
  IFIT_AMOUNT,    /* 0 or more */
  IFIT_BALANCE,   /* between minus and plus the amount listed before it */
  IFIT_NATURE_COUNT
} ifit_nature;

/* N^newtons s^seconds m^metres, divided by m^(parameter `over`) where `has_over` is set. */
typedef struct {
  int newtons, seconds;
  double metres;
  bool has_over;
  int over;
  bool rooted; /* the whole power of metres is then halved */
} ifit_law_unit;

typedef struct {
  double low, high;
} ifit_range;

typedef struct {
  const char *physical, *base, *meaning;
  ifit_nature nature;
  bool inverse;  /* the base parameter is the reciprocal, so neither may be 0 */
  bool optional; /* 0 unless given */
  ifit_law_unit unit;
  /* Dimensionless at the data's reference speed: the default bounds, and where searches begin.
   * An amount with a balance gives them for the sum of the two, and the balance for the difference.
   * A stiffness gives them for T_c, as multiples of the time that the data suggest. */
  ifit_range search, starts;
  const char *admissible; /* in words, if they are not those of its nature */
} ifit_parameter;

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
  unsigned shortcuts; /* that `simplify` gave for every lane that matters; 0 is always right */
} ifit_law_lanes;

typedef struct ifit_law {
  const char *name, *title;
  const char *equations; /* one a line */
  const ifit_parameter *parameters;
  int parameter_count;

  int state_count;
  const char *internal_names[IFIT_MAX_STATES - IFIT_INTERNAL];
  int driver;     /* the state that stretches the spring */
  unsigned rough; /* bit i: the law is not smooth where state i is 0 */
  bool abrupt;    /* the force may rise from first touch with an infinite slope */
  bool pulls;     /* the contact ends at x = 0, not when the force reaches 0 */

  /* A user's law gets its physical parameters, and converts the states itself. */
  bool in_si;
  ifit_law_unit internal_units[IFIT_MAX_STATES - IFIT_INTERNAL]; /* of such a law; else lengths */

  ifit_isa isa;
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
