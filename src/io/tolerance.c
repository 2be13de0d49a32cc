#include "io/tolerance.h"

#include <math.h>
#include <string.h>

/* Where the sign begins, or NULL. `after` is set to what follows it. */
static const char *find_sign(const char *text, const char **after) {
  static const char *const signs[] = {"+/-", "+-", "\xC2\xB1"};
  for (size_t i = 0; i < IFIT_COUNT(signs); i++) {
    const char *sign = strstr(text, signs[i]);
    if (sign) {
      *after = sign + strlen(signs[i]);
      return sign;
    }
  }
  return NULL;
}

bool ifit_has_tolerance(const char *text) {
  const char *after = NULL;
  return find_sign(text, &after) != NULL;
}

/* What follows the number that a text begins with. */
static const char *unit_in(const char *text) {
  text += strspn(text, " +-0123456789.");
  const bool has_exponent = (*text == 'e' || *text == 'E') && strspn(text + 1, "+-0123456789") > 0;
  return has_exponent ? text + 1 + strspn(text + 1, " +-0123456789") : text;
}

static bool parse_parts(ifit_text *value, const char *deviation, ifit_dimension dimension,
                        ifit_toleranced *read, ifit_error *error) {
  const bool is_share = *unit_in(deviation) == '%';
  const bool value_is_bare = !*unit_in(ifit_text_view(value));
  if (!value_is_bare && !*unit_in(deviation))
    return ifit_reject(
        error, "the tolerance \"%.80s\" needs a unit or %%, since the value has a unit", deviation);
  if (value_is_bare && !is_share)
    ifit_text_add(value, unit_in(deviation));
  if (value->failed)
    return ifit_no_memory(error);
  if (!ifit_quantity_parse(ifit_text_view(value), dimension, &read->value, error) ||
      !ifit_quantity_parse(deviation, is_share ? IFIT_PURE : dimension, &read->sd, error))
    return false;
  if (read->sd < 0)
    return ifit_reject(error, "the tolerance \"%.80s\" must be 0 or more", deviation);
  if (is_share && read->value == 0 && read->sd > 0)
    return ifit_reject(error, "the tolerance \"%.80s\" is a share of 0; give it with a unit",
                       deviation);
  read->sd *= is_share ? fabs(read->value) : 1;
  return true;
}

bool ifit_toleranced_parse(const char *text, ifit_dimension dimension, ifit_toleranced *read,
                           ifit_error *error) {
  const char *deviation = NULL, *sign = find_sign(text, &deviation);
  *read = (ifit_toleranced){0};
  if (!sign)
    return ifit_quantity_parse(text, dimension, &read->value, error);
  deviation += strspn(deviation, " ");
  while (sign > text && sign[-1] == ' ')
    sign--;
  if (sign == text || !*deviation || ifit_has_tolerance(deviation))
    return ifit_reject(error, "\"%.80s\" is not a value and its tolerance, as in 4+-0.1 or 4+-2%%",
                       text);
  ifit_text value = {0};
  ifit_text_append(&value, text, (size_t)(sign - text));
  const bool done = parse_parts(&value, deviation, dimension, read, error);
  ifit_text_free(&value);
  return done;
}
