#include "table/meaning/convert.h"

#include "table/columns.h"
#include "table/fields.h"
#include "table/label.h"
#include "table/meaning/video.h"
#include "table/messages.h"
#include "table/pixels.h"
#include "table/table.h"

#include <math.h>
#include <string.h>

/* Never one unit alone where the cells may well be in another: that hint would be followed. */
static void advise_on_unit(const ifit_table *table, const ifit_field *field, ifit_text *advice) {
  const char *name = ifit_column_name((ifit_column)field->meaning);
  const char *si = ifit_column_unit((ifit_column)field->meaning);
  const size_t number = ifit_field_number(table, field);
  ifit_unit unit;
  const bool known = ifit_label_parse_unit(field->label.unit, IFIT_PURE, &unit);
  if (known && unit.volts != 0) {
    ifit_text_printf(advice, ", or the sensor's %s per volt with --scale %s=FACTOR",
                     *si ? si : name, name);
    return;
  }
  ifit_text_printf(advice,
                   " with --column \"%s=%zu UNIT\", or convert it to SI with --scale %s=FACTOR",
                   name, number, name);
  if (known && !field->picked)
    ifit_text_printf(advice, "; if it is no %s, give --column %s=none", name, name);
}

static bool reject_unit(const ifit_table *table, const ifit_field *field, ifit_error *error) {
  const size_t above = table->units_line ? table->units_line : table->header_line;
  const size_t line = field->unit_in_cells ? field->unit_in_cells : above;
  if (ifit_counts_frames(field))
    return ifit_table_reject(table, line, field, error,
                             "it counts frames; give their rate, as in --frame-rate 120");
  ifit_error cause = {0};
  double factor = 1;
  ifit_unit_factor(field->label.unit, ifit_role_dimension(field->meaning), &factor, &cause);
  ifit_text advice = {0};
  advise_on_unit(table, field, &advice);
  (void)ifit_table_reject(table, line, field, error, "%s%s", cause.message,
                          ifit_text_view(&advice));
  ifit_text_free(&advice);
  return false;
}

/* The unit of a scale times that of the column must measure the meaning. */
static bool scale_with_unit(const ifit_table *table, ifit_field *field, const ifit_column_scale *s,
                            ifit_error *error) {
  const ifit_dimension wanted = ifit_role_dimension(field->meaning);
  ifit_text product = {0};
  ifit_text_printf(&product, "(%s)", s->unit);
  if (*field->label.unit)
    ifit_text_printf(&product, " (%s)", field->label.unit);
  ifit_unit unit;
  const bool known = ifit_unit_parse(ifit_text_view(&product), product.length, wanted, &unit);
  ifit_text_free(&product);
  if (!known || !ifit_dimension_equal(unit.dimension, wanted) ||
      (unit.volts != 0 && *field->label.unit))
    return ifit_table_reject(table, 0, field, error,
                             "%s: \"%.60s\" does not turn this column into a %s; give a plain "
                             "number, or a unit such as N/V",
                             s->setting->origin, s->setting->value, s->setting->name);
  field->factor = s->factor * unit.factor;
  return true;
}

static bool find_factor(ifit_table *table, ifit_field *field, const ifit_column_scale *s,
                        ifit_error *error) {
  field->scaled = s->setting && (*s->unit || fabs(s->factor) != 1);
  if (ifit_is_pixel_unit(field->label.unit))
    return ifit_pixel_factor(table, field, s, error);
  if (s->setting && *s->unit)
    return scale_with_unit(table, field, s, error);
  const ifit_dimension wanted = ifit_role_dimension(field->meaning);
  ifit_unit unit;
  const bool known = ifit_label_parse_unit(field->label.unit, wanted, &unit);
  const bool fits = ifit_field_unit_fits(field, field->meaning);
  if (!fits && !s->setting)
    return reject_unit(table, field, error);
  const bool volts = known && unit.volts == 1;
  field->factor = (fits || volts ? unit.factor : 1) * (s->setting ? s->factor : 1);
  if (volts && unit.factor != 1)
    ifit_table_warn(table, 0, field,
                    "the scale is taken per volt, not per %s; a unit settles it, "
                    "as in \"2 N/%s\"",
                    field->label.unit, field->label.unit);
  return true;
}

static bool multiply(const ifit_table *table, ifit_field *field, ifit_error *error) {
  field->converted = true;
  for (size_t row = 0; row < table->rows && (field->factor != 1 || field->root); row++) {
    const double cell = field->values[row];
    const double value = ifit_unit_apply(field->root ? sqrt(cell) : cell, field->factor);
    if (!isfinite(value) && !isnan(cell))
      return ifit_table_reject(table, ifit_table_line(table, row), field, error,
                               "%.9g %s; correct it", cell,
                               isnan(value) ? "has no square root" : "is too large in SI");
    field->values[row] = value;
  }
  return true;
}

/* An uncertainty in percent of a quantity with a dimension can only be relative. */
static void make_absolute(const ifit_table *table, ifit_field *sd, const ifit_field *parent) {
  for (size_t row = 0; row < table->rows; row++)
    sd->values[row] *= fabs(parent->values[row]);
  sd->note = "relative to its column";
}

/* For y = f sqrt(x), to first order sd(y) = f sd(x) / (2 sqrt(x)) = [f sd(x)] |f / y| / 2. The
 * field holds the bracket, and its parent y. */
static void follow_root(const ifit_table *table, ifit_field *sd, const ifit_field *parent) {
  for (size_t row = 0; row < table->rows; row++) {
    const double value = sd->values[row] * fabs(parent->factor / parent->values[row]) / 2;
    sd->values[row] = isfinite(value) ? value : NAN;
  }
  sd->note = "follows the square root";
}

/* An uncertainty without a unit of its own is written like the column that it belongs to. */
static bool convert_sd(ifit_table *table, ifit_field *sd, const ifit_field *parent,
                       const ifit_column_scale *scales, ifit_error *error) {
  const ifit_column_scale *parents = &scales[parent->meaning];
  if (strcmp(sd->label.unit, "%") == 0 && parent->meaning != IFIT_COL_COR) {
    sd->factor = 0.01;
    const bool done = multiply(table, sd, error);
    make_absolute(table, sd, parent);
    return done;
  }
  const bool inherits = !*sd->label.unit;
  if (inherits && *parent->label.unit && parent->factor != 1)
    ifit_table_warn(table, 0, sd,
                    "it has no unit and is taken to be in %s, like the %s; if it is not, add its "
                    "unit to the header",
                    parent->label.unit, ifit_column_name((ifit_column)parent->meaning));
  if (inherits)
    memcpy(sd->label.unit, parent->label.unit, sizeof sd->label.unit);
  if (!find_factor(table, sd, parents, error))
    return false;
  sd->factor = fabs(sd->factor);
  if (!multiply(table, sd, error))
    return false;
  if (parent->root && !sd->root)
    follow_root(table, sd, parent);
  return true;
}

static bool convert(ifit_table *table, int meaning, const ifit_column_scale *scales,
                    ifit_error *error) {
  ifit_field *field = ifit_table_field(table, meaning);
  if (ifit_table_candidates(table, meaning) != 1 || meaning == IFIT_COL_SPECIMEN)
    return true;
  if (!ifit_field_check(table, field, error))
    return false;
  const ifit_field *parent =
      ifit_column_is_sd(meaning) ? ifit_table_field(table, meaning - 1) : NULL;
  if (parent && parent->converted && !scales[meaning].setting)
    return convert_sd(table, field, parent, scales, error);
  return find_factor(table, field, &scales[meaning], error) && multiply(table, field, error);
}

bool ifit_convert_to_si(ifit_table *table, const ifit_table_settings *settings, ifit_error *error) {
  ifit_column_scale scales[IFIT_COL_COUNT] = {
      {0}}; /* by meaning; without a `setting` if none is given */
  for (size_t i = 0; i < settings->scale_count; i++) {
    const ifit_column_scale *scale = &settings->scales[i];
    if (scale->meaning == IFIT_ROLE_NONE || !ifit_table_field(table, scale->meaning))
      return ifit_table_reject(
          table, 0, NULL, error,
          "%s: no column has the meaning \"%.60s\"; use a standard name such as "
          "force, and pick its column with --column",
          scale->setting->origin, scale->setting->name);
    scales[scale->meaning] = *scale;
  }
  for (int meaning = 0; meaning < IFIT_COL_COUNT; meaning++)
    if (!convert(table, meaning, scales, error))
      return false;
  return true;
}
