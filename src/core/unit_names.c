#include "core/unit_names.h"

#include "core/words.h"

#include <math.h>
#include <string.h>

#define POUND 0.45359237
#define POUND_FORCE (POUND * IFIT_STANDARD_GRAVITY)

/* Symbols keep their case, since mN is not MN. Names take any case and a plural. */
static const struct {
  const char *symbols, *names;
  bool prefixed;
  ifit_unit unit;
} units[] = {
    {"m", "meter metre", true, {1, {0, 1, 0, 0}, 0}},
    {"s", "sec second sek sekunde", true, {1, {0, 0, 1, 0}, 0}},
    {"g", "gram gramme", true, {1e-3, {1, 0, 0, 0}, 0}},
    {"N", "newton", true, {1, {1, 1, -2, 0}, 0}},
    {"rad", "radian", true, {1, {0, 0, 0, 1}, 0}},
    {"Hz", "hertz hz", true, {1, {0, 0, -1, 0}, 0}},
    {"Pa", "pascal", true, {1, {1, -1, -2, 0}, 0}},
    {"J", "joule", true, {1, {1, 2, -2, 0}, 0}},
    {"V", "volt", true, {1, {0, 0, 0, 0}, 1}},
    {"gf", "", true, {1e-3 * IFIT_STANDARD_GRAVITY, {1, 1, -2, 0}, 0}},
    {"kp", "", false, {IFIT_STANDARD_GRAVITY, {1, 1, -2, 0}, 0}},
    {"KN kn", "", false, {1e3, {1, 1, -2, 0}, 0}},
    {"Kg KG", "", false, {1, {1, 0, 0, 0}, 0}},
    {"MM", "", false, {1e-3, {0, 1, 0, 0}, 0}},
    {"CM", "", false, {1e-2, {0, 1, 0, 0}, 0}},
    {"Km KM", "", false, {1e3, {0, 1, 0, 0}, 0}},
    {"Ns", "", true, {1, {1, 1, -1, 0}, 0}},
    {"Nm", "", true, {1, {1, 2, -2, 0}, 0}},
    {"G gn g0 Gs GS gs G's G'S g's G’s G’S g’s",
     "gee",
     false,
     {IFIT_STANDARD_GRAVITY, {0, 1, -2, 0}, 0}},
    {"", "micron", false, {1e-6, {0, 1, 0, 0}, 0}},
    {"\"", "in inch inches", false, {0.0254, {0, 1, 0, 0}, 0}},
    {"", "mil thou", false, {2.54e-5, {0, 1, 0, 0}, 0}},
    {"", "ft foot feet", false, {0.3048, {0, 1, 0, 0}, 0}},
    {"", "yd yard", false, {0.9144, {0, 1, 0, 0}, 0}},
    {"", "mi mile", false, {1609.344, {0, 1, 0, 0}, 0}},
    {"", "min minute", false, {60, {0, 0, 1, 0}, 0}},
    {"h", "hr hour", false, {3600, {0, 0, 1, 0}, 0}},
    {"", "mph", false, {0.44704, {0, 1, -1, 0}, 0}},
    {"", "kph kmh kmph", false, {1 / 3.6, {0, 1, -1, 0}, 0}},
    {"", "mps", false, {1, {0, 1, -1, 0}, 0}},
    {"", "fps", false, {0.3048, {0, 1, -1, 0}, 0}},
    {"", "ips", false, {0.0254, {0, 1, -1, 0}, 0}},
    {"", "lb lbm pound", false, {POUND, {1, 0, 0, 0}, 0}},
    {"", "oz ounce", false, {POUND / 16, {1, 0, 0, 0}, 0}},
    {"", "tonne", false, {1e3, {1, 0, 0, 0}, 0}},
    {"", "lbf", false, {POUND_FORCE, {1, 1, -2, 0}, 0}},
    {"", "ozf", false, {POUND_FORCE / 16, {1, 1, -2, 0}, 0}},
    {"", "kip", false, {1e3 * POUND_FORCE, {1, 1, -2, 0}, 0}},
    {"", "psi", false, {POUND_FORCE / (0.0254 * 0.0254), {1, -1, -2, 0}, 0}},
    {"° º", "deg degree", false, {M_PI / 180, {0, 0, 0, 1}, 0}},
    {"%", "percent pct", false, {1e-2, {0, 0, 0, 0}, 0}},
    {"", "dimensionless unitless", false, {1, {0, 0, 0, 0}, 0}},
};

static const struct {
  const char *spelling;
  double factor;
} prefixes[] = {
    {"", 1},         {"G", 1e9},      {"M", 1e6},      {"k", 1e3},     {"da", 10},
    {"d", 0.1},      {"c", 1e-2},     {"m", 1e-3},     {"µ", 1e-6},    {"μ", 1e-6},
    {"u", 1e-6},     {"n", 1e-9},     {"p", 1e-12},    {"mega", 1e6},  {"kilo", 1e3},
    {"centi", 1e-2}, {"milli", 1e-3}, {"micro", 1e-6}, {"nano", 1e-9},
};

static bool is_name(const char *names, const char *word, size_t length) {
  char lower[16];
  if (length > sizeof lower)
    return false;
  for (size_t i = 0; i < length; i++)
    lower[i] = ifit_lower(word[i]);
  return ifit_word_in(names, lower, length) ||
         (length > 2 && lower[length - 1] == 's' && ifit_word_in(names, lower, length - 1));
}

static bool find_stem(const char *stem, size_t length, bool prefixed, ifit_unit *unit) {
  for (size_t i = 0; i < IFIT_COUNT(units); i++)
    if ((units[i].prefixed || !prefixed) &&
        (ifit_word_in(units[i].symbols, stem, length) || is_name(units[i].names, stem, length))) {
      *unit = units[i].unit;
      return true;
    }
  return false;
}

bool ifit_unit_lookup(const char *word, size_t length, bool g_is_gravity, ifit_unit *unit) {
  for (size_t i = 0; i < IFIT_COUNT(prefixes); i++) {
    const size_t skip = strlen(prefixes[i].spelling);
    if (skip >= length || (skip > 0 && *word != *prefixes[i].spelling) ||
        memcmp(word, prefixes[i].spelling, skip) != 0 ||
        !find_stem(word + skip, length - skip, skip > 0, unit))
      continue;
    /* Nobody measures in megaseconds: Ms and Mm are ms and mm in a capitalised header. */
    if (prefixes[i].factor >= 1e6 && ifit_word_in("m s g", word + skip, length - skip))
      return false;
    /* A kg is never a thousand gravities. */
    if (g_is_gravity && length == skip + 1 && word[skip] == 'g' && prefixes[i].factor <= 1)
      *unit = (ifit_unit){IFIT_STANDARD_GRAVITY, IFIT_ACCELERATION, 0};
    unit->factor = ifit_unit_apply(unit->factor, prefixes[i].factor);
    return true;
  }
  return false;
}
