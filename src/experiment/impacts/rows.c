#include "experiment/impacts/rows.h"

#include "table/rounding.h"

#include <math.h>
#include <string.h>

/* Noise can take a cor a little above 1, but hardly above the first. A table that is mostly above
 * the second holds percentages. */
static const double implausible_cor = 1.1, percentage_cor = 2;

typedef struct {
  const ifit_experiment *experiment;
  const ifit_table *table;
  const double *columns[IFIT_COL_COUNT];
  ifit_rounding rounding[IFIT_COL_COUNT];
  double speed; /* from --speed, for a table without speeds */
  size_t row;
} reading;

static const ifit_column output_columns[IFIT_OUTPUT_COUNT] = {
    IFIT_COL_COR, IFIT_COL_DURATION, IFIT_COL_MAX_COMPRESSION, IFIT_COL_PEAK_FORCE};

static double cell(const reading *r, ifit_column column) {
  return r->columns[column] ? r->columns[column][r->row] : NAN;
}

static double sd_of(const reading *r, ifit_column column) {
  return cell(r, column + 1);
}

static impact_reading reading_of(const reading *r, ifit_column column) {
  const double value = cell(r, column);
  const double step = isnan(value) ? 0 : ifit_rounding_step(&r->rounding[column], value);
  return (impact_reading){step, step > 0 ? value / step : NAN};
}

static bool may_be_zero(ifit_column column) {
  return column == IFIT_COL_COR || column == IFIT_COL_REBOUND_SPEED ||
         column == IFIT_COL_REBOUND_HEIGHT || column == IFIT_COL_SPEED_SD ||
         column == IFIT_COL_DROP_HEIGHT_SD;
}

static bool check_cell(const reading *r, ifit_column column, ifit_error *error) {
  const double value = cell(r, column);
  const bool is_condition = column >= IFIT_COL_MASS;
  if (isnan(value) && is_condition && r->columns[column])
    return ifit_reject(error, "the cell is empty, and this impact needs its %s",
                       ifit_column_name(column));
  if (isnan(value) || column == IFIT_COL_GRAVITY)
    return true;
  if (column == IFIT_COL_INCLINE)
    return ifit_check_incline(value, error);
  if (value < 0 || (value == 0 && !may_be_zero(column)))
    return ifit_reject(error, "%s is %.9g in SI, but must be %s; give its size, without a sign",
                       ifit_column_name(column), value,
                       may_be_zero(column) ? "0 or more" : "above 0");
  return true;
}

static bool check_cells(const reading *r, ifit_error *error) {
  for (ifit_column column = IFIT_COL_SPEED; column <= IFIT_COL_INCLINE; column++)
    if (!check_cell(r, column, error))
      return ifit_table_blame(r->table, r->row, column, error);
  return true;
}

/* Gravity along the line of impact. NaN if nothing gives or implies it. */
static double gravity_of(const reading *r) {
  const double gravity = cell(r, IFIT_COL_GRAVITY), incline = cell(r, IFIT_COL_INCLINE);
  if (!isnan(incline))
    return (isnan(gravity) ? IFIT_EARTH_GRAVITY : gravity) * sin(incline);
  if (!isnan(gravity))
    return gravity;
  const bool has_heights = r->columns[IFIT_COL_DROP_HEIGHT] || r->columns[IFIT_COL_REBOUND_HEIGHT];
  const double given = r->experiment->setup.gravity;
  return isnan(given) && has_heights ? IFIT_EARTH_GRAVITY : given;
}

static double mass_of(const reading *r) {
  return r->columns[IFIT_COL_MASS] ? cell(r, IFIT_COL_MASS) : r->experiment->setup.mass1;
}

/* The speed at the foot of a flight, with its standard deviation and the step of its rounding. */
static bool speed_from_height(const reading *r, ifit_column column, double *speed, double *sd,
                              double *step, ifit_error *error) {
  const ifit_experiment *experiment = r->experiment;
  ifit_flight flight;
  if (!ifit_setup_flight(&experiment->setup, mass_of(r), gravity_of(r), experiment->name, &flight,
                         error))
    return false;
  const bool falls = column == IFIT_COL_DROP_HEIGHT;
  const double against = falls ? -1 : 1, acceleration = flight.gravity + against * flight.friction;
  if (!(acceleration > 0))
    return ifit_reject(error,
                       "a height needs gravity that is above 0 and stronger than friction") ||
           ifit_table_blame(r->table, r->row, column, error);
  double (*const speed_at)(const ifit_flight *, double) =
      falls ? ifit_landing_speed : ifit_launch_speed;
  const double height = cell(r, column);
  const double typical = speed_at(&flight, fmax(height, sd_of(r, column) / 2));
  *speed = speed_at(&flight, height);
  *sd = (acceleration + against * flight.drag * typical * typical) * sd_of(r, column) / typical;
  const double half = reading_of(r, column).step / 2;
  if (step)
    *step = speed_at(&flight, height + half) - speed_at(&flight, fmax(0, height - half));
  return isfinite(*speed) ||
         ifit_reject(error, "no speed reaches this height against the air drag; check the units") ||
         ifit_table_blame(r->table, r->row, column, error);
}

static bool read_speed(const reading *r, impact_row *row, ifit_error *error) {
  double *speed = &row->conditions.speed;
  *speed = r->columns[IFIT_COL_SPEED] || r->columns[IFIT_COL_DROP_HEIGHT] ? cell(r, IFIT_COL_SPEED)
                                                                          : r->speed;
  row->speed_sd = sd_of(r, IFIT_COL_SPEED);
  if (!isnan(*speed))
    return true;
  if (!isnan(cell(r, IFIT_COL_DROP_HEIGHT)))
    return speed_from_height(r, IFIT_COL_DROP_HEIGHT, speed, &row->speed_sd, NULL, error);
  return ifit_reject(error, "the cell is empty, and a measured impact needs its speed") ||
         ifit_table_blame(r->table, r->row,
                          r->columns[IFIT_COL_SPEED] ? IFIT_COL_SPEED : IFIT_COL_DROP_HEIGHT,
                          error);
}

/* cor, the rebound speed and the rebound height say the same thing, so only the first is used. */
static bool read_cor(const reading *r, impact_row *row, ifit_error *error) {
  if (!isnan(row->value[IFIT_COR]))
    return true;
  double rebound = cell(r, IFIT_COL_REBOUND_SPEED), sd = sd_of(r, IFIT_COL_REBOUND_SPEED);
  const bool by_height = isnan(rebound) && !isnan(cell(r, IFIT_COL_REBOUND_HEIGHT));
  impact_reading *read = &row->reading[IFIT_COR];
  *read = reading_of(r, by_height ? IFIT_COL_REBOUND_HEIGHT : IFIT_COL_REBOUND_SPEED);
  if (by_height &&
      !speed_from_height(r, IFIT_COL_REBOUND_HEIGHT, &rebound, &sd, &read->step, error))
    return false;
  /* Between two bodies, gravity does not act along the compression. */
  row->conditions.by_height = by_height && row->conditions.acceleration > 0;
  read->step /= row->conditions.speed;
  row->value[IFIT_COR] = rebound / row->conditions.speed;
  /* The speed's error enters this ratio directly. */
  const double from_speed = row->value[IFIT_COR] * (isnan(row->speed_sd) ? 0 : row->speed_sd);
  row->sd[IFIT_COR] = hypot(sd, from_speed) / row->conditions.speed;
  return true;
}

static bool has_measurement(const reading *r) {
  for (ifit_column column = IFIT_COL_COR; column <= IFIT_COL_MAX_COMPRESSION; column += 2)
    if (!isnan(cell(r, column)))
      return true;
  return false;
}

static bool read_row(const reading *r, impact_row *row, ifit_error *error) {
  const ifit_setup *setup = &r->experiment->setup;
  const double gravity = gravity_of(r);
  row->conditions.mass = ifit_effective_mass(setup, mass_of(r));
  row->conditions.acceleration = isnan(gravity) || setup->mass2 > 0 ? 0 : gravity;
  row->table_row = r->row;
  row->line = ifit_table_line(r->table, r->row);
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    row->value[output] = cell(r, output_columns[output]);
    row->sd[output] = sd_of(r, output_columns[output]);
    row->reading[output] = reading_of(r, output_columns[output]);
  }
  return check_cells(r, error) && read_speed(r, row, error) && read_cor(r, row, error);
}

/* A value without a standard deviation, among others with one, gets the largest. */
static void complete_sd(impacts *data, ifit_output output, const char *name,
                        ifit_warnings *warnings) {
  double largest = 0;
  size_t missing = 0;
  for (size_t i = 0; i < data->row_count; i++)
    if (!isnan(data->rows[i].value[output]))
      largest = fmax(largest, data->rows[i].sd[output]);
  data->has_sd[output] = largest > 0;
  for (size_t i = 0; i < data->row_count; i++) {
    impact_row *row = &data->rows[i];
    if (!isnan(row->value[output]) && isnan(row->sd[output])) {
      row->sd[output] = largest > 0 ? largest : 1;
      missing++;
    }
  }
  if (missing > 0 && largest > 0)
    ifit_warn(warnings, "missing-sd",
              "%s: %zu values of %s have no standard deviation, and were "
              "given the largest of the others.",
              name, missing, ifit_output_name(output));
}

static bool check_cor(const ifit_experiment *experiment, const impacts *data,
                      ifit_warnings *warnings, ifit_error *error) {
  size_t measured = 0, above_one = 0, above_two = 0, line = 0;
  for (size_t i = data->row_count; i-- > 0;) {
    const double cor = data->rows[i].value[IFIT_COR];
    measured += isnan(cor) ? 0 : 1;
    above_one += cor > implausible_cor;
    above_two += cor > percentage_cor;
    line = cor > implausible_cor ? data->rows[i].line : line;
  }
  if (experiment->setup.loading.table || above_one == 0)
    return true;
  if (2 * above_two > measured)
    return ifit_reject(error,
                       "%s, line %zu: most values of cor are above 2; if they are "
                       "percentages, write the header as \"cor (%%)\"",
                       experiment->name, line);
  ifit_warn(warnings, "cor-above-one",
            "%s: %zu values of cor are well above 1, the first on line "
            "%zu. No contact law gives that; --loss cauchy keeps them from pulling the fit.",
            experiment->name, above_one, line);
  return true;
}

static bool fetch_columns(reading *r, const ifit_source *source, ifit_error *error) {
  for (ifit_column column = IFIT_COL_SPEED; column <= IFIT_COL_INCLINE; column++)
    if (!ifit_table_get(r->table, column, &r->columns[column], error))
      return false;
  /* Speeds and drop heights are round because they were chosen so. */
  for (ifit_column column = IFIT_COL_COR; column <= IFIT_COL_MAX_COMPRESSION; column += 2)
    r->rounding[column] = ifit_table_rounding(r->table, column);
  if (r->columns[IFIT_COL_SPEED] || r->columns[IFIT_COL_DROP_HEIGHT])
    return true;
  if (!ifit_use_setting(&source->settings->speed, &r->speed, error))
    return false;
  return r->speed > 0 ||
         ifit_reject(error,
                     "%s: no usable column gives the speed or drop_height; name one in the "
                     "header, pick it as in --column speed=1, or give --speed",
                     r->experiment->name);
}

/* Gives each row its own conditions, where any is a column. */
static bool read_conditions(ifit_experiment *experiment, const ifit_table *table, impacts *data,
                            ifit_error *error) {
  ifit_experiment_conditions *conditions = &experiment->conditions;
  const bool by_row = ifit_conditions_by_row(conditions);
  ifit_conditions *own =
      IFIT_NEW(&experiment->arena, ifit_conditions, by_row ? data->row_count : 1);
  if (!own)
    return ifit_no_memory(error);
  for (size_t i = 0; i < data->row_count; i++) {
    if (!ifit_conditions_take(conditions, table, data->rows[i].table_row, &own[by_row ? i : 0],
                              error))
      return false;
    data->rows[i].conditions.own = by_row ? &own[i] : NULL;
  }
  for (int place = 0; place < IFIT_CONDITION_PLACES; place++)
    conditions->typical.of[place] = ifit_typical_condition(&conditions->tally[place]);
  memcpy(data->tallies, conditions->tally, sizeof data->tallies);
  experiment->radius = own->of[IFIT_AT_RADIUS];
  return true;
}

bool ifit_impacts_read(ifit_experiment *experiment, const ifit_source *source, impacts *data,
                       ifit_error *error) {
  reading r = {experiment, source->table};
  if (!fetch_columns(&r, source, error))
    return false;
  const size_t rows = ifit_table_rows(r.table);
  data->rows = IFIT_NEW(&experiment->arena, impact_row, rows);
  if (!data->rows)
    return ifit_no_memory(error);
  size_t first_unmeasured = 0;
  for (r.row = 0; r.row < rows; r.row++) {
    if (!has_measurement(&r))
      first_unmeasured = first_unmeasured ? first_unmeasured : ifit_table_line(r.table, r.row);
    else if (!read_row(&r, &data->rows[data->row_count++], error))
      return false;
  }
  if (data->row_count == 0)
    return ifit_reject(error, "%s: no row holds a measurement", experiment->name);
  if (data->row_count < rows)
    ifit_warn(source->warnings, "unmeasured-rows",
              "%s: %zu rows hold no measurement and were left "
              "out, the first on line %zu.",
              experiment->name, rows - data->row_count, first_unmeasured);
  experiment->mass = data->rows[0].conditions.mass;
  if (r.columns[IFIT_COL_PEAK_FORCE] && experiment->mass == 0)
    return ifit_reject(error, "%s: a peak force depends on the mass; add --mass", experiment->name);
  if ((r.columns[IFIT_COL_DROP_HEIGHT] && !r.columns[IFIT_COL_SPEED]) ||
      (r.columns[IFIT_COL_REBOUND_HEIGHT] && !r.columns[IFIT_COL_COR]))
    ifit_warn_of_drag(&experiment->setup, experiment->mass, experiment->name, source->warnings);
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++)
    complete_sd(data, output, experiment->name, source->warnings);
  return check_cor(experiment, data, source->warnings, error) &&
         read_conditions(experiment, r.table, data, error);
}
