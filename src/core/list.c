#include "core/list.h"

#include "core/number.h"

#include <math.h>
#include <string.h>

static size_t count_items(const char *text, char separator) {
  size_t count = 1;
  for (; *text; text++)
    count += *text == separator;
  return count;
}

/* The first `with_units` items are quantities, and any others plain numbers. */
static bool parse_items(const char *text, char separator, ifit_dimension dimension,
                        size_t with_units, ifit_list *list, ifit_error *error) {
  ifit_arena arena = {0};
  size_t bare = 0;
  bool parsed = true, scaled = false;
  for (size_t i = 0; i < list->count && parsed; i++) {
    const size_t length = (size_t)(strchrnul(text, separator) - text);
    const char *item = ifit_arena_trimmed(&arena, text, length);
    double *value = &list->values[i], number = 0;
    parsed = item ? ifit_quantity_parse(item, i < with_units ? dimension : IFIT_PURE, value, error)
                  : ifit_no_memory(error);
    if (parsed && i < with_units) {
      bare += ifit_number_scan(item, strlen(item), &number) == strlen(item) && number != 0;
      scaled |= number != *value;
    }
    text += length + 1;
  }
  ifit_arena_free(&arena);
  /* In "10,20 km/h" the first would silently be m/s. */
  return parsed && (!scaled || bare == 0 ||
                    ifit_reject(error, "only some items have a unit; give each its own"));
}

static bool parse_span(const char *text, ifit_dimension dimension, ifit_arena *arena,
                       ifit_list *list, ifit_error *error) {
  double parts[3] = {0};
  if (count_items(text, ':') != 3)
    return ifit_reject(error, "\"%.80s\" is not of the form FROM:TO:COUNT", text);
  if (!parse_items(text, ':', dimension, 2, &(ifit_list){3, parts}, error))
    return false;
  const double from = parts[0], to = parts[1], count = parts[2];
  if (count != floor(count) || count < (from == to ? 1 : 2) || count > IFIT_LONGEST_LIST)
    return ifit_reject(error, "the count in \"%.80s\" must be a whole number from 2 to %d", text,
                       IFIT_LONGEST_LIST);
  *list = (ifit_list){(size_t)count, IFIT_NEW(arena, double, (size_t)count)};
  if (!list->values)
    return ifit_no_memory(error);
  for (size_t i = 0; i + 1 < list->count; i++)
    list->values[i] = from + (to - from) * (double)i / (count - 1);
  list->values[list->count - 1] = to;
  return true;
}

bool ifit_list_parse(const char *text, ifit_dimension dimension, ifit_arena *arena, ifit_list *list,
                     ifit_error *error) {
  if (strchr(text, ':'))
    return parse_span(text, dimension, arena, list, error);
  list->count = count_items(text, ',');
  list->values = IFIT_NEW(arena, double, list->count);
  return list->values ? parse_items(text, ',', dimension, list->count, list, error)
                      : ifit_no_memory(error);
}
