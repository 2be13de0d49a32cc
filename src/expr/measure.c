#include "expr/measure.h"

#include <math.h>
#include <string.h>

/* Powers that differ by less are the same but for rounding. */
static const double same_power = 1e-9;

enum { LONGEST_TERM = 80 };

/* Irrational, so that no two different formulas agree by chance. */
static double exponent_at(int index, int sample) {
  const double ordinary = 1 + 1 / sqrt(M_PI + index);
  return sample == IFIT_SAMPLES - 1 ? ordinary * M_E : ordinary + (sample == index + 1);
}

ifit_measure ifit_measure_of_unit(const ifit_linear_unit *unit) {
  ifit_measure measure = {0};
  for (int s = 0; s < IFIT_SAMPLES; s++) {
    measure.at[s].value = NAN;
    for (int b = 0; b < IFIT_BASE_UNITS; b++) {
      measure.at[s].power[b] = unit->power[b];
      for (int i = 0; i < IFIT_MOST_EXPONENTS; i++)
        if (unit->slope[i][b] != 0)
          measure.at[s].power[b] += unit->slope[i][b] * (exponent_at(i, s) - 1);
    }
  }
  return measure;
}

ifit_measure ifit_measure_of_exponent(int index) {
  ifit_measure measure = {0};
  for (int s = 0; s < IFIT_SAMPLES; s++)
    measure.at[s].value = exponent_at(index, s);
  return measure;
}

/* Takes rounding off a power that is a simple fraction. */
static double tidy(double power) {
  const double parts = 5040, near = round(power * parts) / parts;
  return (fabs(near - power) < same_power ? near : power) + 0.0;
}

bool ifit_measure_as_linear(const ifit_measure *measure, ifit_linear_unit *unit) {
  for (int b = 0; b < IFIT_BASE_UNITS; b++) {
    double at_one = measure->at[0].power[b];
    for (int i = 0; i < IFIT_MOST_EXPONENTS; i++) {
      unit->slope[i][b] = tidy(measure->at[i + 1].power[b] - measure->at[0].power[b]);
      at_one -= unit->slope[i][b] * (exponent_at(i, 0) - 1);
    }
    unit->power[b] = tidy(at_one);
  }
  const ifit_measure linear = ifit_measure_of_unit(unit);
  return ifit_measures_agree(measure, &linear);
}

bool ifit_measures_agree(const ifit_measure *a, const ifit_measure *b) {
  for (int s = 0; s < IFIT_SAMPLES && !a->any && !b->any; s++)
    for (int u = 0; u < IFIT_BASE_UNITS; u++)
      if (!(fabs(a->at[s].power[u] - b->at[s].power[u]) < same_power))
        return false;
  return true;
}

/* `sign` times a base unit's power, such as "p+1". */
static void add_exponent(ifit_text *text, const ifit_linear_unit *unit, int base, double sign,
                         const char *const *exponents) {
  double constant = sign * unit->power[base];
  for (int i = 0; i < IFIT_MOST_EXPONENTS; i++) {
    const double slope = sign * unit->slope[i][base];
    if (slope == 0)
      continue;
    ifit_text_add(text, slope < 0 ? "-" : text->length > 0 ? "+" : "");
    if (fabs(slope) != 1)
      ifit_text_printf(text, "%.12g*", fabs(slope));
    ifit_text_add(text, exponents[i]);
    constant -= slope;
  }
  if (tidy(constant) != 0)
    ifit_text_printf(text, text->length > 0 ? "%+.12g" : "%.12g", tidy(constant));
}

void ifit_measure_describe(const ifit_measure *measure, const char *const *exponents,
                           ifit_text *text) {
  static const char *const symbols[] = {"N", "s", "m"};
  ifit_linear_unit unit;
  if (!ifit_measure_as_linear(measure, &unit)) {
    ifit_text_add(text, "a unit whose powers are not linear in the parameters");
    return;
  }
  ifit_text sides[2] = {{0}};
  for (int b = 0; b < IFIT_BASE_UNITS; b++) {
    const bool below = measure->at[0].power[b] < 0;
    ifit_text power = {0};
    add_exponent(&power, &unit, b, below ? -1 : 1, exponents);
    if (power.length > 0)
      ifit_text_join(&sides[below], " ", symbols[b]);
    if (power.length > 0 && strcmp(power.data, "1") != 0)
      ifit_text_printf(&sides[below], strpbrk(power.data, "+-*") ? "^(%s)" : "^%s", power.data);
    ifit_text_free(&power);
  }
  const char *above = ifit_text_view(&sides[0]), *below = ifit_text_view(&sides[1]);
  ifit_text_add(text, *below && !*above ? "1" : above);
  if (*below)
    ifit_text_printf(text, strchr(below, ' ') ? "/(%s)" : "/%s", below);
  ifit_text_free(&sides[0]);
  ifit_text_free(&sides[1]);
}

static void add_unit(ifit_text *text, const ifit_measuring *with, const ifit_measure *measure) {
  const bool pure = ifit_measures_agree(measure, &(ifit_measure){0});
  ifit_text_add(text, pure ? "a pure number" : "in ");
  ifit_measure_describe(measure, with->exponents, text);
}

static int quoted_length(const ifit_expr *term) {
  return term->length < LONGEST_TERM ? term->length : LONGEST_TERM;
}

/* That `term` has the unit of `other`, which is a term too or, if NULL, a requirement. */
static bool check_same(const ifit_measuring *with, const ifit_expr *term, const ifit_measure *has,
                       const ifit_expr *other, const ifit_measure *wanted) {
  if (ifit_measures_agree(has, wanted))
    return true;
  ifit_text text = {0};
  ifit_text_printf(&text, "\"%.*s\" is ", quoted_length(term), term->text);
  add_unit(&text, with, has);
  if (other)
    ifit_text_printf(&text, ", but \"%.*s\" is ", quoted_length(other), other->text);
  else
    ifit_text_add(&text, ", but must be ");
  add_unit(&text, with, wanted);
  (void)ifit_reject(with->error, "the units do not match: %s", ifit_text_view(&text));
  ifit_text_free(&text);
  return false;
}

/* The first of two operands that must have one unit, or -1. */
static int first_alike(ifit_op op) {
  if (op == IFIT_OP_IF)
    return 1;
  const bool alike = op == IFIT_OP_ADD || op == IFIT_OP_SUBTRACT || op == IFIT_OP_MIN ||
                     op == IFIT_OP_MAX || ifit_op_compares(op);
  return alike ? 0 : -1;
}

static bool check_operands(const ifit_expr *e, const ifit_measuring *with, const ifit_measure *of) {
  static const ifit_measure pure = {0};
  const int first = first_alike(e->op);
  if (first >= 0)
    return check_same(with, e->operand[first + 1], &of[first + 1], e->operand[first], &of[first]);
  if (e->op >= IFIT_OP_EXP && e->op <= IFIT_OP_ACOS)
    return check_same(with, e->operand[0], of, NULL, &pure);
  if (!ifit_op_is_power(e->op))
    return true;
  if (!check_same(with, e->operand[1], &of[1], NULL, &pure))
    return false;
  return isfinite(of[1].at->value) || ifit_measures_agree(of, &pure) ||
         ifit_reject(with->error,
                     "in \"%.*s\" the base has a unit, so the exponent may hold only numbers and "
                     "parameters without a unit",
                     quoted_length(e), e->text);
}

static double power_after(ifit_op op, double first, double second, double exponent) {
  if (ifit_op_is_power(op))
    return fabs(first) < same_power ? 0 : first * exponent;
  if (ifit_op_compares(op) || op == IFIT_OP_SIGN)
    return 0;
  switch (op) {
  case IFIT_OP_MULTIPLY:
    return first + second;
  case IFIT_OP_DIVIDE:
    return first - second;
  case IFIT_OP_SQRT:
    return first / 2;
  case IFIT_OP_CBRT:
    return first / 3;
  default:
    return first;
  }
}

static void combine(const ifit_expr *e, const ifit_measure *of, ifit_measure *measure) {
  const int first = first_alike(e->op);
  const ifit_measure *lead = first < 0 ? of : &of[first + of[first].any];
  measure->any = e->op == IFIT_OP_NUMBER
                     ? e->number == 0
                     : (lead->any || (e->op == IFIT_OP_MULTIPLY && of[1].any)) &&
                           power_after(e->op, 1, 0, 0) == 1 &&
                           (e->op < IFIT_OP_EXP || e->op > IFIT_OP_ACOS);
  for (int s = 0; s < IFIT_SAMPLES; s++) {
    const double a = of[0].at[s].value, b = of[1].at[s].value, c = of[2].at[s].value;
    measure->at[s].value = e->op == IFIT_OP_NUMBER ? e->number
                           : isnan(a + b + c)      ? NAN
                                                   : ifit_op_apply(e->op, a, b, c);
    for (int u = 0; u < IFIT_BASE_UNITS; u++)
      measure->at[s].power[u] = power_after(e->op, lead->at[s].power[u], of[1].at[s].power[u], b);
  }
}

/* NOLINTNEXTLINE(misc-no-recursion): the parser limits the depth of a tree. */
bool ifit_expr_measure(const ifit_expr *expr, const ifit_measuring *with, ifit_measure *measure) {
  if (expr->op == IFIT_OP_NAME) {
    *measure = with->names[expr->name];
    return true;
  }
  ifit_measure of[IFIT_MOST_OPERANDS] = {0};
  for (int i = 0; i < ifit_op_forms[expr->op].arity; i++)
    if (!ifit_expr_measure(expr->operand[i], with, &of[i]))
      return false;
  if (!check_operands(expr, with, of))
    return false;
  combine(expr, of, measure);
  return true;
}

bool ifit_expr_check_unit(const ifit_expr *expr, const ifit_measuring *with,
                          const ifit_measure *wanted) {
  ifit_measure has;
  return ifit_expr_measure(expr, with, &has) && check_same(with, expr, &has, NULL, wanted);
}
