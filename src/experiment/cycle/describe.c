#include "experiment/cycle/describe.h"

#include "experiment/cycle/machine.h"
#include "experiment/series.h"
#include "experiment/signal/pull.h"

#include <math.h>

/* The rms error in contact. The margin in which the contact point was sought does not count, unless
 * the record or the law has a force there. */
static double error_in_contact(const cycle *data, double touch, const ifit_data_series *series) {
  const cycle_points *points = &data->points[IFIT_EXACT];
  const double edge = data->attached ? -INFINITY : fmin(data->touch, touch);
  double squares = 0, weight = 0;
  for (size_t p = 0; p < series->count; p++) {
    if (series->at[p] < edge &&
        fmax(fabs(points->force[p]), fabs(series->fitted[p])) <= data->quiet)
      continue;
    squares += pow(points->strength[p] * (series->measured[p] - series->fitted[p]), 2);
    weight += pow(points->strength[p], 2);
  }
  return sqrt(squares / weight);
}

static void warn_of_touch(const ifit_experiment *experiment, double touch,
                          ifit_warnings *warnings) {
  const cycle *data = experiment->data;
  if (data->touch_given || (touch != data->touch_range.low && touch != data->touch_range.high))
    return;
  ifit_warn(warnings, "contact-point-limit",
            "%s: the contact point stopped at %.4g m, as far as it may go from where the force "
            "begins to rise. The law may not suit this record; --contact-point sets it.",
            experiment->name, data->position_sign * touch);
}

/* The contact's own force against the specimen's own displacement. */
static ifit_law_curve *true_curve(const cycle *data, const cycle_prediction *prediction,
                                  ifit_arena *arena) {
  const cycle_points *points = &data->points[IFIT_EXACT];
  ifit_law_curve *curve = IFIT_NEW(arena, ifit_law_curve, 1);
  if (!curve || !ifit_reserve_curve(curve, points->motion.points, arena))
    return NULL;
  for (size_t p = 0; p < curve->count; p++) {
    curve->value[p] = prediction->true_forces[p];
    curve->at[p] = points->position[p] - prediction->rig.of[IFIT_RIG_COMPLIANCE] * curve->value[p];
  }
  return curve;
}

void ifit_cycle_describe(const ifit_experiment *experiment, const cycle_prediction *prediction,
                         ifit_description *description, ifit_arena *arena,
                         ifit_warnings *warnings) {
  const cycle *data = experiment->data;
  const cycle_points *points = &data->points[IFIT_EXACT];
  const size_t count = points->motion.points;
  description->cycle = IFIT_NEW(arena, ifit_cycle_details, 1);
  ifit_reserve_series(description, 1, arena);
  ifit_data_series *series = ifit_add_series(
      description, (ifit_data_series){"force", "N", "displacement", "m", count}, arena);
  if (!series)
    return;
  for (size_t p = 0; p < count; p++) {
    const double baseline = ifit_cycle_baseline_left(data, points, &prediction->rig, p);
    series->line[p] = points->lines[p];
    series->at[p] = points->position[p];
    series->measured[p] = points->force[p] - baseline;
    series->fitted[p] = prediction->forces[p] - baseline;
  }
  series->curve = (ifit_law_curve){count, series->at, series->fitted};
  if (prediction->true_forces)
    series->true_curve = true_curve(data, prediction, arena);
  ifit_add_rmse(description, series->name, error_in_contact(data, prediction->touch, series));
  warn_of_touch(experiment, prediction->touch, warnings);
  /* Adding 0 turns -0 into 0. */
  *description->cycle =
      (ifit_cycle_details){.peak_force = data->peak,
                           .contact_point = data->position_sign * prediction->touch + 0.0,
                           .baseline = data->force_sign * data->baseline.level + 0.0,
                           .displacement_sign = data->position_sign,
                           .force_sign = data->force_sign,
                           .machine_speed = data->machine_speed,
                           .strokes = data->strokes,
                           .rows = data->rows,
                           .free_rows = data->rows - data->contact_rows,
                           .attached = data->attached};
  ifit_warn_of_missed_pull(description, experiment->name, warnings);
}
