/* A law's equations as trees, and as code for the lanes.
 *
 * Equations whose units agree hold in any units. So the code is the same equations in those of an
 * impact, where the stiffness, the mass and the gauge are 1. */
#ifndef IFIT_LAW_PROGRAM_H
#define IFIT_LAW_PROGRAM_H

#include "expr/code.h"
#include "law/law.h"

/* What equations are given, beside x and v. */
typedef enum {
  IFIT_GIVEN_DEEPEST,
  IFIT_GIVEN_LOADING,
  IFIT_GIVEN_MASS,
  IFIT_GIVEN_SPEED,
  IFIT_GIVEN_COUNT
} ifit_given_name;

/* The three more are the gauge, `F` and its other spelling `force`. */
enum {
  IFIT_MAX_NAMES = IFIT_MAX_STATES + IFIT_GIVEN_COUNT + IFIT_MAX_PARAMETERS + IFIT_MAX_LETS + 3
};

typedef struct ifit_law_program {
  /* The states, what is given, the parameters, any gauge, and then the lines, each of which names
   * an expression of earlier names. The force is one of them. */
  const char *names[IFIT_MAX_NAMES];
  int first_given, first_parameter, first_line, name_count, force;
  const ifit_expr *lines[IFIT_MAX_NAMES];
  const ifit_equation *origins[IFIT_MAX_NAMES];
  const ifit_expr *rates[IFIT_MAX_INTERNAL], *release;
  ifit_code code;
} ifit_law_program;

/* Whether equations give this name a meaning of their own. */
bool ifit_is_given_name(const char *name);

/* Parses the definition, and fills in `program` and `equations`. Errors begin with the line. */
ifit_law_program *ifit_program_parse(ifit_law *law, ifit_arena *arena, ifit_error *error);

/* Makes the law one that is run from its parsed equations, and finds where it is not smooth. */
bool ifit_program_compile(ifit_law *law, ifit_law_program *program, ifit_arena *arena,
                          ifit_error *error);

/* Adds to `used` all that its lines need, but does not look into the line `stop`, if not -1. */
void ifit_program_close(const ifit_law_program *program, int stop, bool *used);

/* Marks the names that the force, the rates or the release need. */
void ifit_program_needs(const ifit_law *law, bool *used);

/* Fills in the rows that follow one lane's parameters, given the dimensionless v0. It does nothing
 * for a law that is not interpreted. */
void ifit_derive_rows(const ifit_law *law, double impact_speed, double *rows);

/* Puts the place of an equation before an error. It is false. */
bool ifit_fail_in(const ifit_equation *equation, const char *section, ifit_error *error);

#endif
