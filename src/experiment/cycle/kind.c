/* The residuals of a cycle, and its part of a result.
 *
 * A contact point that the request leaves open is eliminated: each law gets the one that suits it
 * best, by a fixed number of Gauss-Newton steps, which keeps the residuals smooth in the law. */
#include "experiment/clamp.h"
#include "experiment/cycle/describe.h"
#include "experiment/cycle/history.h"
#include "experiment/cycle/machine.h"
#include "experiment/cycle/points.h"
#include "experiment/cycle/survey.h"
#include "experiment/unknowns.h"

#include <math.h>
#include <stdlib.h>

/* For the slope of the forces with the contact point, as a share of the depth. */
static const double touch_step = 2e-3;

/* Forces that change by less than this share of the peak over the depth do not move the contact
 * point. */
static const double least_slope_share = 1e-6;

/* The laws of a request, each at its own contact point. */
typedef struct {
  int count;
  ifit_contact contacts[IFIT_MAX_CONTACTS];
  double touch[IFIT_MAX_CONTACTS];
  bool seeks_touch[IFIT_MAX_CONTACTS];
  ifit_range touch_range;
  ifit_rig_values rigs[IFIT_MAX_CONTACTS];
  double *forces; /* a spare list of points, and then two for each contact */
} trial;

/* Without a request, the rig is the fitted one. */
static trial trial_of(const ifit_experiment *experiment, const ifit_request *request,
                      const ifit_contact *contacts, int count, double *forces) {
  const cycle *data = experiment->data;
  trial t = {count};
  t.forces = forces;
  /* To a law that can pull, a jump to a pull marks the contact point. */
  const bool snaps = contacts->law->pulls && !isnan(data->snap_range.low);
  t.touch_range = snaps ? data->snap_range : data->touch_range;
  for (int c = 0; c < count; c++) {
    t.contacts[c] = ifit_contact_with_mass(&contacts[c], experiment->mass);
    t.touch[c] = snaps ? (t.touch_range.low + t.touch_range.high) / 2 : data->touch;
    t.seeks_touch[c] = !data->touch_given;
    t.rigs[c] = ifit_requested_rig(experiment, request, c);
  }
  return t;
}

static double *forces_of(const trial *t, const cycle_points *points, int c) {
  return t->forces + (1 + 2 * (size_t)c) * points->motion.points;
}

/* One Gauss-Newton step of a contact point. The forces at a point `touch_step` further on follow
 * `forces` and give the slope, along which `forces` is moved too. */
static void improve_touch(const cycle *data, const cycle_points *points, ifit_range range,
                          double *forces, double *touch) {
  const size_t count = points->motion.points;
  const double *beside = forces + count, step = touch_step * data->depth;
  double along = 0, squares = pow(least_slope_share * touch_step * data->peak, 2);
  for (size_t p = 0; p < count; p++) {
    const double slope = points->strength[p] * (beside[p] - forces[p]);
    along += slope * points->strength[p] * (points->force[p] - forces[p]);
    squares += slope * slope;
  }
  const double best = ifit_clamp(*touch + step * along / squares, range.low, range.high);
  for (size_t p = 0; p < count; p++)
    forces[p] += (beside[p] - forces[p]) * ((best - *touch) / step);
  *touch = best;
}

/* Fills in the forces, and improves the contact points that are sought. */
static void drive(const cycle *data, ifit_fidelity fidelity, trial *t) {
  const cycle_points *points = &data->points[fidelity];
  ifit_imposed_job jobs[2 * IFIT_MAX_CONTACTS];
  size_t count = 0;
  for (int c = 0; c < t->count; c++) {
    double *forces = forces_of(t, points, c);
    const double compliance = t->rigs[c].of[IFIT_RIG_COMPLIANCE];
    jobs[count++] = (ifit_imposed_job){&t->contacts[c], t->touch[c], forces, compliance};
    if (t->seeks_touch[c])
      jobs[count++] = (ifit_imposed_job){&t->contacts[c], t->touch[c] + touch_step * data->depth,
                                         forces + points->motion.points, compliance};
  }
  ifit_impose(&points->motion, jobs, count);
  for (int c = 0; c < t->count; c++) {
    double *forces = forces_of(t, points, c);
    ifit_cycle_record_forces(data, points, &t->rigs[c], forces, t->forces);
    if (!t->seeks_touch[c])
      continue;
    ifit_cycle_record_forces(data, points, &t->rigs[c], forces + points->motion.points, t->forces);
    improve_touch(data, points, t->touch_range, forces, &t->touch[c]);
  }
}

/* Cheaper points bring the contact point so near that the last step is as good as linear. */
static void predict(const cycle *data, ifit_fidelity fidelity, trial *t) {
  bool seeks = false;
  for (int c = 0; c < t->count; c++)
    seeks |= t->seeks_touch[c];
  for (ifit_fidelity cheaper = IFIT_ROUGH; cheaper < fidelity && seeks; cheaper++)
    drive(data, cheaper, t);
  drive(data, fidelity, t);
}

static void residuals(const ifit_experiment *experiment, const ifit_request *request) {
  const cycle *data = experiment->data;
  const cycle_points *points = &data->points[request->fidelity];
  trial t = trial_of(experiment, request, request->contacts, request->count, request->scratch);
  for (int c = 0; c < request->count && !data->touch_given; c++) {
    const double requested = ifit_requested_unknown(experiment, request, c, 0);
    t.seeks_touch[c] = isnan(requested);
    if (!t.seeks_touch[c])
      t.touch[c] = data->position_sign * requested;
  }
  predict(data, request->fidelity, &t);
  const double stands_for = sqrt((double)experiment->points);
  for (int c = 0; c < request->count; c++) {
    const double *forces = forces_of(&t, points, c);
    double *row = request->rows + (size_t)c * request->stride;
    for (size_t p = 0; p < points->motion.points; p++)
      row[p] = stands_for * points->strength[p] * (points->force[p] - forces[p]);
    if (!data->touch_given)
      ifit_report_unknown(experiment, request, c, 0, data->position_sign * t.touch[c]);
  }
}

/* The mean speed of the machine while it moves in contact. */
static double machine_speed(const cycle_record *record, const cycle *data) {
  double travel = 0, sum = 0;
  for (size_t i = 1; i < record->count; i++)
    if (data->attached || record->position[i] > data->touch) {
      const double moved = fabs(record->position[i] - record->position[i - 1]);
      travel += moved;
      sum += moved * fabs(record->speed[i]);
    }
  return travel > 0 ? sum / travel : 0;
}

/* The search takes its scales from the impact that would go as deep with as much force. */
static void set_scales(ifit_experiment *experiment, const cycle_record *record, cycle *data) {
  const double speed = sqrt(data->peak * data->depth / experiment->mass);
  ifit_hints *hints = &experiment->hints;
  ifit_hint_impact(hints, speed, experiment->mass, &(ifit_loading){0});
  ifit_hint_output(hints, IFIT_MAX_COMPRESSION, data->depth, speed, experiment->mass);
  data->machine_speed = data->timed ? machine_speed(record, data) : NAN;
  hints->pace = data->timed ? data->machine_speed / speed : 0;

  experiment->points = data->points[IFIT_EXACT].motion.points;
  const double samples = (double)record->count * (double)data->contact_rows / (double)data->rows;
  const double points_per_sample = (double)experiment->points / samples;
  const double noise = ifit_sample_noise(record->force, record->count, 1) * sqrt(points_per_sample);
  size_t most = 0;
  for (ifit_fidelity fidelity = 0; fidelity < IFIT_FIDELITY_COUNT; fidelity++) {
    ifit_motion *motion = &data->points[fidelity].motion;
    motion->reference_speed = speed;
    most = motion->points > most ? motion->points : most;
    experiment->layout[fidelity] =
        ifit_averaged_layout(motion->points, experiment->points, data->peak, noise,
                             sizeof(double) * (1 + 2 * IFIT_MAX_CONTACTS) * most);
    experiment->layout[fidelity].groups->baseline_points =
        data->baseline.samples * points_per_sample;
  }
}

static void declare_unknowns(ifit_experiment *experiment, cycle *data) {
  if (data->touch_given)
    return;
  const double sign = data->position_sign;
  const double one_end = sign * fmin(data->touch_range.low, data->snap_range.low);
  const double other_end = sign * fmax(data->touch_range.high, data->snap_range.high);
  data->unknown = (ifit_unknown){.name = "contact_point",
                                 .unit = "m",
                                 .start = sign * data->touch,
                                 .range = {fmin(one_end, other_end), fmax(one_end, other_end)},
                                 .scale = data->depth / 10,
                                 .eliminable = true};
  experiment->unknowns = &data->unknown;
  experiment->unknown_count = 1;
}

static void warn_of_limits(const ifit_experiment *experiment, const cycle *data,
                           ifit_warnings *warnings) {
  if (!data->timed)
    ifit_warn(warnings, "no-time",
              "%s: without a time column the rate terms have no effect here, so this record "
              "leaves the damping undetermined. --time-step gives the rows a time.",
              experiment->name);
  if (experiment->setup.mass1 == 0)
    ifit_warn(warnings, "nominal-mass",
              "%s: a cycle needs no mass, and the physical parameters are true forces. The mass "
              "of 1 kg is nominal: give the real one with --mass for the base parameters, or to "
              "simulate an impact.",
              experiment->name);
  if (experiment->points < data->contact_rows)
    ifit_warn(warnings, "averaged", "%s: its %zu rows%s are averaged into %zu points.",
              experiment->name, data->contact_rows,
              data->contact_rows < data->rows ? " in contact" : "", experiment->points);
}

static bool load(ifit_experiment *experiment, const ifit_source *source, ifit_error *error) {
  cycle *data = experiment->data = IFIT_NEW(&experiment->arena, cycle, 1);
  if (!data)
    return ifit_no_memory(error);
  /* The forces are true ones, so they must not be taken for those of a kilogram of something. */
  experiment->mass = experiment->mass > 0 ? experiment->mass : 1;
  ifit_arena arena = {0};
  ifit_samples samples;
  cycle_record record = {0};
  bool done = ifit_cycle_read(source, &arena, &samples, &record, data, error);
  for (ifit_fidelity fidelity = 0; fidelity < IFIT_FIDELITY_COUNT && done; fidelity++)
    done =
        ifit_cycle_points(&record, &samples, source->robust, fidelity, data, &experiment->arena) ||
        ifit_no_memory(error);
  if (done) {
    ifit_cycle_survey(&samples, &record, data, source->survey);
    set_scales(experiment, &record, data);
    declare_unknowns(experiment, data);
    ifit_cycle_offer_rig(&record, data, &experiment->rig);
    warn_of_limits(experiment, data, source->warnings);
  }
  ifit_arena_free(&arena);
  return done;
}

static bool describe(const ifit_experiment *experiment, const ifit_contact *contact,
                     ifit_description *description, ifit_arena *arena, ifit_warnings *warnings,
                     ifit_error *error) {
  const cycle *data = experiment->data;
  double *forces = calloc(1, experiment->layout[IFIT_EXACT].scratch_size);
  if (!forces)
    return ifit_no_memory(error);
  trial t = trial_of(experiment, NULL, contact, 1, forces);
  predict(data, IFIT_EXACT, &t);
  /* What is shown is the law at the contact point that is stated, with nothing linearised. */
  t.seeks_touch[0] = false;
  drive(data, IFIT_EXACT, &t);
  const cycle_points *points = &data->points[IFIT_EXACT];
  cycle_prediction prediction = {t.touch[0], t.rigs[0], forces_of(&t, points, 0)};
  /* The series is free of its baseline, so a slope leaves nothing to show. */
  const ifit_record_rig *rig = &experiment->rig;
  if (ifit_rig_has(rig, IFIT_RIG_COMPLIANCE) || ifit_rig_has(rig, IFIT_RIG_GAIN) ||
      ifit_rig_has(rig, IFIT_RIG_LAG)) {
    const double compliance = t.rigs[0].of[IFIT_RIG_COMPLIANCE];
    ifit_impose(&points->motion, &(ifit_imposed_job){t.contacts, t.touch[0], forces, compliance},
                1);
    prediction.true_forces = forces;
  }
  ifit_cycle_describe(experiment, &prediction, description, arena, warnings);
  free(forces);
  return true;
}

const ifit_kind ifit_cycle_kind = {
    .name = "cycle",
    .title = "Motion imposed by a machine",
    .needs = "displacement and force",
    .recognition = {.columns = {IFIT_COLUMN_BIT(IFIT_COL_DISPLACEMENT),
                                IFIT_COLUMN_BIT(IFIT_COL_FORCE)},
                    .precedence = 40,
                    .barred_by_cues = IFIT_CUE_ONSET | IFIT_CUE_FILTER},
    .expects = {.length = IFIT_LENGTH_IS_DISPLACEMENT},
    .load = load,
    .residuals = residuals,
    .describe = describe,
};
