#include "law/own_unit.h"

#include "core/number.h"
#include "core/units.h"

#include <math.h>
#include <string.h>

static bool skip(const char **text, const char *prefix) {
  const bool found = strncmp(*text, prefix, strlen(prefix)) == 0;
  *text += found ? strlen(prefix) : 0;
  return found;
}

/* NAME, or (NAME+NUMBER), or (NAME-NUMBER), and then exactly `rest`. */
static bool is_sum(const char *text, const char *name, const char *rest, double *added) {
  const bool bracketed = skip(&text, "(");
  *added = 0;
  if (!skip(&text, name))
    return false;
  if (bracketed && (*text == '+' || *text == '-'))
    text += ifit_number_scan(text, strlen(text), added);
  return (!bracketed || skip(&text, ")")) && strcmp(text, rest) == 0;
}

/* Such a sum, or (SUM/2), as a power of metres that divides the unit. */
static bool read_named_power(const ifit_law *law, const char *text, ifit_law_unit *unit) {
  for (int slot = 0; slot < law->parameter_count; slot++) {
    const char *name = law->parameters[slot].physical;
    if (law->parameters[slot].nature != IFIT_SHARE)
      continue;
    double added = 0;
    const bool rooted = *text == '(' && is_sum(text + 1, name, "/2)", &added);
    if (rooted || is_sum(text, name, "", &added)) {
      *unit = (ifit_law_unit){.metres = -added, .has_over = true, .over = slot, .rooted = rooted};
      return true;
    }
  }
  return false;
}

/* No physical parameter has a higher power of kilograms or seconds. */
enum { HIGHEST_POWER = 9 };

static bool is_small_whole(double power) {
  return power == round(power) && fabs(power) <= HIGHEST_POWER;
}

bool ifit_own_unit(const ifit_law *law, const char *text, ifit_law_unit *unit, ifit_error *error) {
  *unit = (ifit_law_unit){0};
  const char *tail = strstr(text, "/m^");
  const size_t length =
      tail && read_named_power(law, tail + 3, unit) ? (size_t)(tail - text) : strlen(text);
  if (length == 0 || (length == 1 && *text == '1'))
    return true;
  ifit_unit parsed;
  if (!ifit_unit_parse(text, length, IFIT_PURE, &parsed))
    return ifit_reject(error,
                       "cannot read the unit \"%.80s\"; write it like N s/m, or like "
                       "N/m^p or N s/m^(p+1), where p is a parameter with a range",
                       text);
  const ifit_dimension d = parsed.dimension;
  if (fabs(parsed.factor - 1) > 1e-12 || parsed.volts != 0 || d.angle != 0 ||
      !is_small_whole(d.mass) || !is_small_whole(d.time))
    return ifit_reject(error,
                       "the unit \"%.80s\" must be SI without prefixes: whole powers of N, "
                       "kg and s, and any power of m",
                       text);
  unit->newtons = d.mass;
  unit->seconds = d.time + 2 * d.mass;
  unit->metres += (d.length - d.mass) * (unit->rooted ? 2 : 1);
  return true;
}
