/* Rounded values lie on a lattice. Its step is a power of ten if they were rounded as they stand,
 * and any number if they count frames or pixels, or were converted from another unit. Zeros that
 * were typed after the last digit are believed, unless too many values have them for chance. */
#include "table/rounding.h"

#include "table/fields.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
  FEWEST_VALUES = 3, /* one or two round numbers are more likely targets than readings */
  MOST_VALUES = 512, /* that are looked at, spread over the column */
  MOST_DIGITS = 7,   /* a number that needs more is as good as exact */
  MOST_PARTS = 12,   /* of the least gap between values, that are tried as a step */
};

/* Relative. It covers single precision, through which columns in memory may have passed. */
static const double representation_error = 1.2e-7;

/* A lattice coarser than the digits is believed if chance would give it less often than this. */
static const double most_chance = 2e-3;

/* Nobody reads a cor more coarsely than this: a column of ones says that the impacts are elastic.
 */
static const double coarsest_cor_step = 0.15;

/* Sizes of values above 0, ascending. */
typedef struct {
  size_t count, distinct;
  double size[MOST_VALUES];
} sample;

double ifit_last_decimal(const char *text, char mark) {
  const char *at = mark ? strchr(text, mark) : NULL;
  if (!at)
    return 0;
  double place = 0;
  while (isdigit((unsigned char)*++at))
    place--;
  return pow(10, *at == 'e' || *at == 'E' ? place + (double)strtol(at + 1, NULL, 10) : place);
}

static int ascending(const void *left, const void *right) {
  const double a = *(const double *)left, b = *(const double *)right;
  return (a > b) - (a < b);
}

static double as_written(const ifit_rounding *rounding, double value) {
  return pow(fabs(value / rounding->factor), rounding->root ? 2 : 1);
}

static void take_sample(const double *values, size_t rows, const ifit_rounding *rounding,
                        sample *s) {
  size_t filled = 0;
  for (size_t row = 0; row < rows; row++)
    filled += fabs(values[row]) > 0;
  const size_t every = 1 + filled / MOST_VALUES;
  for (size_t row = 0, seen = 0; row < rows; row++) {
    const double size =
        fabs(values[row]) > 0 && seen++ % every == 0 ? as_written(rounding, values[row]) : 0;
    if (isnormal(size))
      s->size[s->count++] = size;
  }
  qsort(s->size, s->count, sizeof *s->size, ascending);
  for (size_t i = 0; i < s->count; i++)
    if (i == 0 || s->size[i] > s->size[s->distinct - 1] * (1 + representation_error))
      s->size[s->distinct++] = s->size[i];
}

static double first_place(double size) {
  return floor(log10(size * (1 + representation_error)));
}

static int digits_of(double size) {
  double scaled = size / pow(10, first_place(size));
  int digits = 1;
  for (; digits < MOST_DIGITS && fabs(scaled - round(scaled)) > representation_error * scaled;
       digits++)
    scaled *= 10;
  return digits;
}

static double step_of_digits(double size, int digits) {
  return pow(10, first_place(size) + 1 - digits);
}

/* Sets the coarsest decimal place that holds every value, and their significant digits if several
 * of the values stop short of that place. */
static void find_places(const sample *s, ifit_rounding *rounding) {
  int most = 0;
  rounding->step = INFINITY;
  for (size_t i = 0; i < s->distinct; i++) {
    const int digits = digits_of(s->size[i]);
    most = digits > most ? digits : most;
    rounding->step = fmin(rounding->step, step_of_digits(s->size[i], digits));
  }
  size_t coarser = 0;
  for (size_t i = 0; i < s->distinct; i++)
    coarser += step_of_digits(s->size[i], most) > 2 * rounding->step;
  rounding->digits = coarser >= FEWEST_VALUES ? most : 0;
}

/* Narrows a range of steps to those of which every value is a multiple, to within its last digit.
 * Returns the middle, or 0 if none is left or chance could have left it. */
static double fit_lattice(const sample *s, const ifit_rounding *places, double low, double high) {
  double chance = MOST_PARTS;
  for (size_t i = 0; i < s->distinct; i++) {
    const double size = s->size[i];
    const double digit = places->digits ? step_of_digits(size, places->digits) : 0;
    const double slack = fmax(places->step, digit) / 2 + representation_error * size;
    const double multiple = fmax(1, round(2 * size / (low + high)));
    chance *= fmin(1, (2 * slack + multiple * (high - low)) / low);
    low = fmax(low, (size - slack) / multiple);
    high = fmin(high, (size + slack) / multiple);
    if (low > high)
      return 0;
  }
  /* The gap that suggested the step is no evidence for it. */
  return chance < most_chance * places->step / high ? (low + high) / 2 : 0;
}

/* The step of a lattice that is coarser than the digits, or 0. */
static double find_lattice(const sample *s, const ifit_rounding *places) {
  double gap = s->size[0];
  for (size_t i = 1; i < s->distinct; i++)
    gap = fmin(gap, s->size[i] - s->size[i - 1]);
  const double largest = s->size[s->distinct - 1];
  const double digit = places->digits ? step_of_digits(largest, places->digits) : places->step;
  const double slack = digit + 2 * representation_error * largest;
  for (int parts = 1; parts <= MOST_PARTS && gap > 3 * parts * slack; parts++) {
    const double step = fit_lattice(s, places, (gap - slack) / parts, (gap + slack) / parts);
    if (step > 0)
      return step;
  }
  return 0;
}

/* The largest of 5 and 2 times the last place of which all values are multiples, beyond chance; or
 * that place. A ruler read to 5 mm gives this. */
static double find_multiple(const sample *s, double place) {
  static const double multiples[] = {25, 5, 2};
  for (size_t m = 0; m < IFIT_COUNT(multiples); m++) {
    bool all = pow(multiples[m], -(double)s->distinct) < most_chance;
    for (size_t i = 0; all && i < s->distinct; i++)
      all = fmod(round(s->size[i] / place), multiples[m]) == 0;
    if (all)
      return multiples[m] * place;
  }
  return place;
}

ifit_rounding ifit_table_rounding(const ifit_table *table, ifit_column column) {
  const ifit_field *field = ifit_table_field(table, (int)column);
  if (!field || !field->converted || !field->values)
    return (ifit_rounding){0};
  ifit_rounding rounding = {.factor = fabs(field->factor), .root = field->root};
  sample s = {0};
  take_sample(field->values, table->rows, &rounding, &s);
  if (s.count < FEWEST_VALUES)
    return rounding;
  find_places(&s, &rounding);
  const double typed = field->last_decimal;
  if (typed > 0 && pow(typed / rounding.step, (double)s.distinct) > most_chance) {
    rounding.step = fmin(rounding.step, typed);
  } else if (typed > 0 && s.distinct < FEWEST_VALUES) {
    rounding.step = typed;
    return rounding;
  }
  const double lattice = s.distinct > 1 ? find_lattice(&s, &rounding) : 0;
  rounding.step = fmax(lattice, find_multiple(&s, rounding.step));
  if (column == IFIT_COL_COR && rounding.step * rounding.factor > coarsest_cor_step)
    rounding.step = 0;
  return rounding;
}

double ifit_rounding_step(const ifit_rounding *rounding, double value) {
  if (rounding->step == 0)
    return 0;
  const double size = as_written(rounding, value);
  const double step = rounding->digits && size > 0
                          ? fmax(rounding->step, step_of_digits(size, rounding->digits))
                          : rounding->step;
  if (!rounding->root)
    return rounding->factor * step;
  return rounding->factor * (sqrt(size + step / 2) - sqrt(fmax(0, size - step / 2)));
}
