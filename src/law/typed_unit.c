#include "law/typed_unit.h"

#include "expr/measure.h"
#include "expr/parse.h"

#include <math.h>
#include <string.h>

static const struct {
  const char *name;
  double power[IFIT_BASE_UNITS];
} symbols[] = {{"N", {1, 0, 0}},   {"s", {0, 1, 0}}, {"m", {0, 0, 1}},  {"kg", {1, 2, -1}},
               {"Pa", {1, 0, -2}}, {"J", {1, 0, 1}}, {"W", {1, -1, 1}}, {"Hz", {0, -1, 0}}};

enum { SYMBOLS = IFIT_COUNT(symbols), NAMES = SYMBOLS + IFIT_MAX_PARAMETERS };

/* No physical parameter has a higher power. */
static const double highest_power = 64;

bool ifit_is_pure_unit(const char *text) {
  return !text || !*text || strcmp(text, "1") == 0 || strcmp(text, "-") == 0;
}

static bool read_linear(const char *text, const char *const *exponents, ifit_linear_unit *linear,
                        ifit_arena *arena, ifit_error *error) {
  const char *names[NAMES];
  ifit_measure measures[NAMES], measure;
  double ones[NAMES];
  int count = 0;
  for (; count < SYMBOLS; count++) {
    ifit_linear_unit symbol = {0};
    memcpy(symbol.power, symbols[count].power, sizeof symbol.power);
    names[count] = symbols[count].name;
    measures[count] = ifit_measure_of_unit(&symbol);
    ones[count] = 1;
  }
  for (int slot = 0; slot < IFIT_MAX_PARAMETERS; slot++)
    if (exponents[slot]) {
      names[count] = exponents[slot];
      ones[count] = M_PI + slot;
      measures[count++] = ifit_measure_of_exponent(slot);
    }
  const ifit_expr *tree = ifit_expr_parse_unit(text, (ifit_scope){names, count}, arena, error);
  if (!tree || !ifit_expr_measure(tree, &(ifit_measuring){measures, exponents, error}, &measure))
    return false;
  if (ifit_expr_value(tree, ones) != 1)
    return ifit_reject(error, "it has a factor");
  bool moderate = ifit_measure_as_linear(&measure, linear);
  for (int b = 0; b < IFIT_BASE_UNITS; b++)
    moderate &= fabs(measure.at->power[b]) <= highest_power;
  return moderate ||
         ifit_reject(error, "its powers must be moderate, and linear in the parameters");
}

bool ifit_typed_unit(const char *text, const char *const *exponents, ifit_law_unit *unit,
                     ifit_arena *arena, ifit_error *error) {
  *unit = (ifit_law_unit){.text = ""};
  if (ifit_is_pure_unit(text))
    return true;
  ifit_linear_unit linear;
  if (!read_linear(text, exponents, &linear, arena, error))
    return ifit_fail_at(error,
                        "the unit \"%.80s\" must be SI without prefixes, like N s/m or N/m^p, "
                        "where p is a parameter without a unit",
                        text);
  ifit_unit_term *terms = IFIT_NEW(arena, ifit_unit_term, IFIT_MAX_PARAMETERS);
  if (!terms)
    return ifit_no_memory(error);
  *unit = (ifit_law_unit){linear.power[IFIT_NEWTONS], linear.power[IFIT_SECONDS],
                          linear.power[IFIT_METRES], .terms = terms, .text = text};
  for (int slot = 0; slot < IFIT_MAX_PARAMETERS; slot++) {
    const double *slope = linear.slope[slot];
    if (slope[IFIT_NEWTONS] != 0 || slope[IFIT_SECONDS] != 0 || slope[IFIT_METRES] != 0)
      terms[unit->term_count++] =
          (ifit_unit_term){slot, slope[IFIT_NEWTONS], slope[IFIT_SECONDS], slope[IFIT_METRES]};
  }
  unit->over = terms->slot;
  return true;
}
