/* What `suggest` prints. */
#include "command/suggest/suggestion.h"
#include "core/escape.h"
#include "io/json.h"

#include <impactfit/suggest.h>

#include <math.h>

enum { COLUMN = 21 };

static double number_in(const json_t *object, const char *key) {
  return ifit_json_value(json_object_get(object, key));
}

static void write_aim(ifit_text *text, const json_t *suggestion) {
  const json_t *laws = json_object_get(suggestion, "laws");
  const json_t *quantities = json_object_get(suggestion, "quantities");
  ifit_text_add(text, json_array_size(laws) > 1 ? "To separate " : "To narrow the parameters of ");
  for (size_t i = 0; i < json_array_size(laws); i++) {
    ifit_text_add(text, i > 0 ? " from " : "");
    ifit_text_plain(text, json_string_value(json_array_get(laws, i)));
  }
  ifit_text_add(text, ", measure ");
  for (size_t i = 0, count = json_array_size(quantities); i < count; i++) {
    const json_t *quantity = json_array_get(quantities, i);
    const bool relative = json_is_true(json_object_get(quantity, "relative"));
    const char *unit = relative ? "%" : ifit_json_text(quantity, "unit");
    ifit_text_printf(text, "%s%s (noise %.2g%s%s)",
                     i == 0          ? ""
                     : i + 1 < count ? ", "
                                     : " and ",
                     ifit_json_text(quantity, "name"),
                     number_in(quantity, "noise") * (relative ? 100 : 1),
                     *unit && !relative ? " " : "", unit);
  }
  ifit_text_add(text, " at:\n");
}

/* One value a law. */
static void write_prediction(ifit_text *text, const json_t *values) {
  for (size_t i = 0; i < json_array_size(values); i++) {
    const double value = ifit_json_value(json_array_get(values, i));
    ifit_text_add(text, i > 0 ? " / " : "");
    if (isnan(value))
      ifit_text_add(text, "unknown");
    else
      ifit_text_printf(text, "%.4g", value);
  }
}

/* Moves on to the column after the one that began at `start`. Returns where that begins. */
static size_t next_column(ifit_text *text, size_t start) {
  ifit_text_printf(text, " %*s", (int)fmax(0, (double)start + COLUMN - (double)text->length), "");
  return text->length;
}

static void write_row(ifit_text *text, const json_t *choice, bool heading) {
  if (heading)
    ifit_text_printf(text, "\n%-12s %-8s ", "speed (m/s)", "impacts");
  else
    ifit_text_printf(text, "%-12.6g %-8.0f ", number_in(choice, "speed"),
                     number_in(choice, "repeats"));
  const json_t *names = json_object_get(choice, "quantities");
  for (size_t i = 0, start = text->length; i < json_array_size(names); i++) {
    const char *name = json_string_value(json_array_get(names, i));
    start = i > 0 ? next_column(text, start) : start;
    if (heading)
      ifit_text_add(text, name);
    else
      write_prediction(text, json_object_get(json_object_get(choice, "predicted"), name));
  }
  ifit_text_add(text, "\n");
}

static void write_widths(ifit_text *text, const json_t *suggestion) {
  json_t *widths = json_object_get(json_object_get(suggestion, "expected"), "widths"),
         *width = NULL;
  const json_t *even = json_object_get(json_object_get(suggestion, "evenly_spread"), "widths");
  const char *name = NULL;
  if (widths)
    ifit_text_printf(text, "\n%-12s %10s %14s\n", "parameter", "width left", "if spread out");
  json_object_foreach(widths, name, width) {
    ifit_text_printf(text, "%-12s %9.3g%% %13.3g%%\n", name, 100 * ifit_json_value(width),
                     100 * number_in(even, name));
  }
}

static void write_suggestion(ifit_text *text, const json_t *suggestion) {
  const json_t *choices = json_object_get(suggestion, "suggestions");
  const json_t *advice = json_object_get(suggestion, "advice");
  write_aim(text, suggestion);
  write_row(text, json_array_get(choices, 0), true);
  for (size_t i = 0; i < json_array_size(choices); i++)
    write_row(text, json_array_get(choices, i), false);
  write_widths(text, suggestion);
  ifit_text_add(text, "\n");
  for (size_t i = 0; i < json_array_size(advice); i++) {
    ifit_text_plain(text, json_string_value(json_array_get(advice, i)));
    ifit_text_add(text, "\n");
  }
}

char *ifit_suggest(const ifit_result *result, const ifit_options *options, ifit_format format,
                   ifit_error *error) {
  if (!result) {
    (void)ifit_reject(error, "ifit_suggest needs a result");
    return NULL;
  }
  json_t *suggestion = ifit_suggestion(result, options, error);
  if (!suggestion)
    return NULL;
  ifit_text text = {0};
  if (format == IFIT_JSON)
    ifit_text_json(&text, suggestion);
  else
    write_suggestion(&text, suggestion);
  json_decref(suggestion);
  return ifit_text_finish(&text, error);
}
