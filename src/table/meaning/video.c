#include "table/meaning/video.h"

#include "table/fields.h"
#include "table/messages.h"
#include "table/pixels.h"

#include <math.h>

/* One axis is chosen if it strays this many times as far from a steady course as any other. */
static const double clear_ratio = 3;

bool ifit_counts_frames(const ifit_field *field) {
  const char *key = field->label.term.key, *unit = field->label.unit;
  return ifit_word_in("frame frames Frame Frames", unit, strlen(unit)) ||
         (!*unit && ifit_word_in("frame frames frameno framenr framenum framenumber frameindex "
                                 "frameidx frameid slice",
                                 key, strlen(key)));
}

bool ifit_pixel_factor(const ifit_table *table, ifit_field *field, const ifit_column_scale *scale,
                       ifit_error *error) {
  const char *name = ifit_column_name((ifit_column)field->meaning);
  field->factor = 1;
  if (!scale->setting)
    return field->meaning == IFIT_COL_POSITION || field->meaning == IFIT_COL_POSITION2 ||
           ifit_table_reject(
               table, table->header_line, field, error,
               "it is in pixels; give the size of one, as in --scale \"%s=0.5 mm/px\"", name);
  const char *per = strchr(scale->unit, '/');
  const size_t length =
      per && ifit_is_pixel_unit(per + 1) ? (size_t)(per - scale->unit) : strlen(scale->unit);
  ifit_unit unit = {.factor = 1};
  if (length > 0 && !(ifit_unit_parse(scale->unit, length, IFIT_LENGTH, &unit) &&
                      ifit_unit_measures(&unit, IFIT_LENGTH)))
    return ifit_table_reject(table, 0, field, error,
                             "%s: \"%.60s\" is not the size of a pixel, such as 0.5 mm/px",
                             scale->setting->origin, scale->setting->value);
  field->factor = scale->factor * unit.factor;
  return true;
}

/* The largest distance of the values from the straight line between the first and the last. */
static double excursion(const ifit_table *table, const ifit_field *field) {
  const double *x = field->values;
  size_t first = 0, last = table->rows - 1;
  while (first < last && isnan(x[first]))
    first++;
  while (last > first && isnan(x[last]))
    last--;
  double furthest = 0;
  for (size_t row = first + 1; row < last; row++) {
    const double share = (double)(row - first) / (double)(last - first);
    furthest = fmax(furthest, fabs(x[row] - x[first] - share * (x[last] - x[first])));
  }
  return furthest;
}

static bool is_axis(const ifit_field *field) {
  return field->meaning == IFIT_COL_POSITION && field->values &&
         ifit_is_pixel_unit(field->label.unit);
}

void ifit_choose_video_axis(ifit_table *table) {
  ifit_field *const end = table->fields + table->field_count;
  const ifit_field *best = NULL;
  double largest = 0, second = 0;
  for (const ifit_field *field = table->fields; field < end && table->runs < 2; field++) {
    const double own = is_axis(field) ? excursion(table, field) : 0;
    second = fmax(second, fmin(own, largest));
    best = own > largest ? field : best;
    largest = fmax(largest, own);
  }
  for (ifit_field *field = table->fields; field < end && largest > clear_ratio * second; field++)
    if (field != best && is_axis(field)) {
      field->meaning = IFIT_ROLE_NONE;
      field->note = "the body bounces along another axis";
    }
}
