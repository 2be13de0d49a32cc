#include "core/units.h"

#include "core/number.h"
#include "core/unit_names.h"
#include "core/words.h"

#include <math.h>

enum { MOST_DEPTH = 4, LONGEST_UNIT = 64 };

typedef struct {
  const char *at, *end;
  bool g_is_gravity;
} parser;

static const char *const superscripts[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
static const ifit_unit one = {1, {0, 0, 0, 0}, 0};

static bool take(parser *p, const char *token) {
  const size_t length = ifit_begins(p->at, p->end, token);
  p->at += length;
  return length > 0;
}

static void skip_spaces(parser *p) {
  while (take(p, " ") || take(p, "\xc2\xa0") || take(p, "\xe2\x80\xaf"))
    continue;
}

static void multiply(ifit_unit *product, const ifit_unit *term, double power) {
  const double size = pow(term->factor, fabs(power));
  product->factor = power < 0 ? product->factor / size : product->factor * size;
  product->dimension.mass += power * term->dimension.mass;
  product->dimension.length += power * term->dimension.length;
  product->dimension.time += power * term->dimension.time;
  product->dimension.angle += power * term->dimension.angle;
  product->volts += power * term->volts;
}

static bool take_number(parser *p, double *value) {
  const size_t used = ifit_number_scan(p->at, (size_t)(p->end - p->at), value);
  p->at += used;
  return used > 0;
}

/* What follows a caret: 2, -1.5 or (3/2). */
static bool take_exponent(parser *p, double *power) {
  const char *closing = take(p, "(") ? ")" : take(p, "{") ? "}" : NULL;
  double divisor = 1;
  if (!take_number(p, power) || (closing && take(p, "/") && !take_number(p, &divisor)) ||
      divisor == 0)
    return false;
  *power /= divisor;
  return !closing || take(p, closing);
}

/* ^2, **2, ² or, as in m/s2 and s-1, one plain digit. */
static bool take_power(parser *p, double *power) {
  if (take(p, "^") || take(p, "**"))
    return take_exponent(p, power);
  const bool negative = take(p, "⁻") || take(p, "−") ||
                        (p->end - p->at > 1 && ifit_is_digit(p->at[1]) && take(p, "-"));
  for (int digit = 1; digit <= 9; digit++)
    if (take(p, superscripts[digit]) || (digit <= 4 && take(p, (char[]){(char)('0' + digit), 0}))) {
      *power = negative ? -digit : digit;
      return p->at == p->end || !ifit_is_digit(*p->at);
    }
  *power = 1;
  return !negative;
}

static bool take_symbol(parser *p, ifit_unit *unit) {
  const char *start = p->at;
  if (!take(p, "%") && !take(p, "\"") && !take(p, "g0")) {
    (void)(take(p, "µ") || take(p, "μ") || take(p, "°") || take(p, "º"));
    while (p->at < p->end && ifit_is_letter(*p->at))
      p->at++;
    (void)(take(p, "'s") || take(p, "'S") || take(p, "’s") || take(p, "’S"));
  }
  return ifit_unit_lookup(start, (size_t)(p->at - start), p->g_is_gravity, unit);
}

/* Takes the sign between two terms, and returns the power that it gives to the second. A product
 * that follows a solidus with a mere space, as in kg/m s, stays below the line. */
static double take_operator(parser *p, double previous) {
  if (take(p, "/") || take(p, "per "))
    return -1;
  if (take(p, "*") || take(p, "·") || take(p, "⋅") || take(p, ".") || take(p, "-"))
    return 1;
  return previous;
}

/* NOLINTNEXTLINE(misc-no-recursion): brackets nest, at most MOST_DEPTH deep */
static bool take_product(parser *p, int depth, ifit_unit *product) {
  *product = one;
  skip_spaces(p);
  double side = take(p, "1/") || take(p, "1 /") || take(p, "/") ? -1 : 1;
  for (;;) {
    ifit_unit term;
    double power = 1;
    skip_spaces(p);
    const bool found = take(p, "(")
                           ? depth < MOST_DEPTH && take_product(p, depth + 1, &term) && take(p, ")")
                           : take_symbol(p, &term);
    if (!found || !take_power(p, &power))
      return false;
    multiply(product, &term, side * power);
    skip_spaces(p);
    if (p->at == p->end || *p->at == ')')
      return true;
    side = take_operator(p, side);
  }
}

static bool means_no_unit(const char *bytes, size_t length) {
  return ifit_word_in("1 - – —", bytes, length);
}

static bool parse(const char *bytes, size_t length, bool g_is_gravity, ifit_unit *unit) {
  parser p = {bytes, bytes + length, g_is_gravity};
  skip_spaces(&p);
  *unit = one;
  if (p.at == p.end || means_no_unit(p.at, (size_t)(p.end - p.at)))
    return true;
  return length <= LONGEST_UNIT && take_product(&p, 0, unit) && p.at == p.end &&
         isnormal(unit->factor);
}

bool ifit_dimension_equal(ifit_dimension a, ifit_dimension b) {
  return fabs(a.mass - b.mass) + fabs(a.length - b.length) + fabs(a.time - b.time) +
             fabs(a.angle - b.angle) <
         1e-9;
}

bool ifit_unit_measures(const ifit_unit *unit, ifit_dimension dimension) {
  return unit->volts == 0 && ifit_dimension_equal(unit->dimension, dimension);
}

bool ifit_unit_parse(const char *bytes, size_t length, ifit_dimension hint, ifit_unit *unit) {
  if (!parse(bytes, length, false, unit))
    return false;
  ifit_unit other;
  if (memchr(bytes, 'g', length) && parse(bytes, length, true, &other) &&
      ifit_dimension_equal(other.dimension, hint))
    *unit = other;
  return true;
}

void ifit_dimension_describe(ifit_dimension dimension, ifit_text *text) {
  const struct {
    ifit_dimension dimension;
    const char *phrase;
  } named[] = {{IFIT_PURE, "a pure number"},   {IFIT_MASS, "a mass (kg)"},
               {IFIT_LENGTH, "a length (m)"},  {IFIT_TIME, "a time (s)"},
               {IFIT_ANGLE, "an angle (rad)"}, {IFIT_SPEED, "a speed (m/s)"},
               {IFIT_FORCE, "a force (N)"},    {IFIT_ACCELERATION, "an acceleration (m/s^2)"}};
  for (size_t i = 0; i < IFIT_COUNT(named); i++)
    if (ifit_dimension_equal(dimension, named[i].dimension)) {
      ifit_text_add(text, named[i].phrase);
      return;
    }
  const char *const symbols[] = {"kg", "m", "s", "rad"};
  const double powers[] = {dimension.mass, dimension.length, dimension.time, dimension.angle};
  ifit_text_add(text, "a quantity in");
  for (size_t i = 0; i < IFIT_COUNT(powers); i++)
    if (powers[i] == 1)
      ifit_text_printf(text, " %s", symbols[i]);
    else if (fabs(powers[i]) > 1e-9)
      ifit_text_printf(text, " %s^%.6g", symbols[i], powers[i]);
}

/* Instruments write a pound of force as lb. */
static bool is_weight(const char *unit, ifit_dimension wanted) {
  return ifit_dimension_equal(wanted, IFIT_FORCE) && ifit_word_in("lb lbs", unit, strlen(unit));
}

bool ifit_unit_factor(const char *unit, ifit_dimension wanted, double *factor, ifit_error *error) {
  ifit_unit found = {1, wanted, 0};
  const char *spelled = is_weight(unit, wanted) ? "lbf" : unit;
  const bool known =
      !unit[strspn(unit, " ")] || ifit_unit_parse(spelled, strlen(spelled), wanted, &found);
  if (known && ifit_unit_measures(&found, wanted)) {
    *factor = found.factor;
    return true;
  }
  ifit_text message = {0};
  ifit_text_printf(&message, known ? "the unit \"%.80s\" measures " : "unknown unit \"%.80s\"",
                   unit);
  if (known && found.volts != 0)
    ifit_text_add(&message, "a voltage");
  else if (known)
    ifit_dimension_describe(found.dimension, &message);
  ifit_text_add(&message, "; give a unit of ");
  ifit_dimension_describe(wanted, &message);
  (void)ifit_reject(error, "%s", ifit_text_view(&message));
  ifit_text_free(&message);
  return false;
}

bool ifit_quantity_parse(const char *text, ifit_dimension wanted, double *value,
                         ifit_error *error) {
  parser p = {text, text + strlen(text), false};
  double number = 0, factor = 1;
  skip_spaces(&p);
  const bool negative = take(&p, "−");
  if (!take_number(&p, &number))
    return ifit_reject(error, "\"%.80s\" is not a finite number; write one such as 1.5 or 2e6",
                       text);
  if (*p.at == ',' && ifit_is_digit(p.at[1]))
    return ifit_reject(error, "\"%.80s\" has a comma; write a decimal point and no separators",
                       text);
  skip_spaces(&p);
  if (means_no_unit(p.at, strlen(p.at)))
    return ifit_reject(error, "\"%.80s\" is not one number; remove what follows it", text);
  if (!ifit_unit_factor(p.at, wanted, &factor, error))
    return ifit_fail_at(error, "\"%.80s\"", text);
  number = ifit_unit_apply(negative ? -number : number, factor);
  if (!isfinite(number))
    return ifit_reject(error, "\"%.80s\" is too large", text);
  *value = number;
  return true;
}
