#include "law/traits.h"

#include "law/program.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

static_assert((int)IFIT_MOST_EXPONENTS >= (int)IFIT_MAX_PARAMETERS, "any slot may be an exponent");

static ifit_measure measure_of(const ifit_law_unit *unit) {
  const double share = unit->rooted ? 0.5 : 1;
  ifit_linear_unit linear = {
      {unit->newtons, unit->seconds, (unit->metres - unit->has_over) * share}};
  if (unit->has_over)
    linear.slope[unit->over][IFIT_METRES] = -share;
  for (int i = 0; i < unit->term_count; i++) {
    double *slope = linear.slope[unit->terms[i].slot];
    slope[IFIT_NEWTONS] = unit->terms[i].newtons;
    slope[IFIT_SECONDS] = unit->terms[i].seconds;
    slope[IFIT_METRES] = unit->terms[i].metres;
  }
  return ifit_measure_of_unit(&linear);
}

ifit_measure ifit_parameter_measure(const ifit_law *law, int slot) {
  const ifit_parameter *parameter = &law->parameters[slot];
  return parameter->nature < IFIT_STIFFNESS ? ifit_measure_of_exponent(slot)
                                            : measure_of(&parameter->unit);
}

static void measure_variables(const ifit_law *law, ifit_measure *names, const char **exponents) {
  static const ifit_law_unit length = {0, 0, 1}, speed = {0, -1, 1};
  static const ifit_law_unit given[IFIT_GIVEN_COUNT] = {[IFIT_GIVEN_DEEPEST] = {0, 0, 1},
                                                        [IFIT_GIVEN_MASS] = {1, 2, -1},
                                                        [IFIT_GIVEN_SPEED] = {0, -1, 1}};
  const ifit_law_program *p = law->program;
  names[IFIT_X] = measure_of(&length);
  names[IFIT_V] = measure_of(&speed);
  for (int k = IFIT_INTERNAL; k < law->state_count; k++)
    names[k] = measure_of(&law->internal_units[k - IFIT_INTERNAL]);
  for (int i = 0; i < IFIT_GIVEN_COUNT; i++)
    names[p->first_given + i] = measure_of(&given[i]);
  for (int slot = 0; slot < law->parameter_count; slot++) {
    exponents[slot] = law->parameters[slot].physical;
    names[p->first_parameter + slot] = ifit_parameter_measure(law, slot);
  }
}

static bool check_equations(const ifit_law *law, ifit_measure *names, const ifit_measuring *with) {
  const ifit_law_program *p = law->program;
  const ifit_law_equations *d = &law->definition;
  const ifit_measure force = measure_of(&(ifit_law_unit){.newtons = 1});
  for (int i = p->first_line; i < p->name_count; i++)
    if (!ifit_expr_measure(p->lines[i], with, &names[i]) ||
        (i == p->force && !ifit_expr_check_unit(p->lines[i], with, &force)))
      return ifit_fail_in(p->origins[i], p->origins[i] == &d->force ? "force" : "let", with->error);
  for (int k = 0; k < law->state_count - IFIT_INTERNAL; k++) {
    ifit_law_unit unit = law->internal_units[k];
    unit.seconds -= 1;
    const ifit_measure rate = measure_of(&unit);
    if (!ifit_expr_check_unit(p->rates[k], with, &rate))
      return ifit_fail_in(&d->rates[k], "rates", with->error);
  }
  ifit_measure any;
  return !p->release || ifit_expr_measure(p->release, with, &any) ||
         ifit_fail_in(&d->release, "release", with->error);
}

bool ifit_check_law_units(const ifit_law *law, ifit_error *error) {
  ifit_measure *names = calloc(IFIT_MAX_NAMES, sizeof *names);
  if (!names)
    return ifit_no_memory(error);
  const char *exponents[IFIT_MOST_EXPONENTS] = {0};
  measure_variables(law, names, exponents);
  const bool agree = check_equations(law, names, &(ifit_measuring){names, exponents, error});
  free(names);
  return agree;
}

/* An ordinary moment of loading, with no two values alike. Each pure parameter lies `share` of the
 * way through its range. */
static void ordinary_values(const ifit_law *law, double share, double *values) {
  const ifit_law_program *p = law->program;
  for (int i = 0; i < p->first_line; i++)
    values[i] = 1 / sqrt(M_PI + i);
  values[p->first_given + IFIT_GIVEN_DEEPEST] = values[IFIT_X];
  values[p->first_given + IFIT_GIVEN_LOADING] = 1;
  for (int slot = 0; slot < law->parameter_count; slot++) {
    const ifit_range range = law->parameters[slot].search;
    if (law->parameters[slot].nature < IFIT_STIFFNESS)
      values[p->first_parameter + slot] = range.low + share * (range.high - range.low);
  }
}

static void work_out_lines(const ifit_law_program *p, double *values) {
  for (int i = p->first_line; i < p->name_count; i++)
    values[i] = ifit_expr_value(p->lines[i], values);
}

static double sum_of_rates(const ifit_law *law, const double *values) {
  double sum = 0;
  for (int k = 0; k < law->state_count - IFIT_INTERNAL; k++)
    sum += fabs(ifit_expr_value(law->program->rates[k], values));
  return sum;
}

static bool gives_numbers(const ifit_law *law, double *values) {
  const ifit_law_program *p = law->program;
  work_out_lines(p, values);
  return isfinite(values[p->force] + sum_of_rates(law, values) +
                  (p->release ? ifit_expr_value(p->release, values) : 0));
}

bool ifit_law_divides_by(const ifit_law *law, int slot) {
  double values[IFIT_MAX_NAMES] = {0};
  ordinary_values(law, 1 / M_E, values);
  if (!gives_numbers(law, values))
    return false;
  values[law->program->first_parameter + slot] = 0;
  return !gives_numbers(law, values);
}

/* NOLINTNEXTLINE(misc-no-recursion): the parser limits the depth of a tree. */
static bool has_root(const ifit_expr *e, const double *values) {
  bool found = e->op == IFIT_OP_SQRT || e->op == IFIT_OP_CBRT ||
               (ifit_op_is_power(e->op) && ifit_expr_value(e->operand[1], values) < 1);
  for (int i = 0; i < ifit_op_forms[e->op].arity && !found; i++)
    found = has_root(e->operand[i], values);
  return found;
}

/* Whether some power is below 1 with the pure parameters at that end of their ranges. */
static bool may_be_steep(const ifit_law *law, double end) {
  const ifit_law_program *p = law->program;
  double values[IFIT_MAX_NAMES] = {0};
  ordinary_values(law, end, values);
  work_out_lines(p, values);
  bool found = false;
  for (int i = p->first_line; i < p->name_count; i++)
    found |= has_root(p->lines[i], values);
  for (int k = 0; k < law->state_count - IFIT_INTERNAL; k++)
    found |= has_root(p->rates[k], values);
  return found;
}

void ifit_note_traits(ifit_law *law) {
  /* A kink may be a jump, which needs as much caution. */
  law->abrupt = law->kink_count > 0 || may_be_steep(law, 0) || may_be_steep(law, 1);
  double values[IFIT_MAX_NAMES] = {0};
  ordinary_values(law, 1 / M_E, values);
  values[IFIT_V] = 0;
  work_out_lines(law->program, values);
  law->relaxes = law->driver == IFIT_X && sum_of_rates(law, values) > 0;
}
