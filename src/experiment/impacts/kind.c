/* The residuals of a table of impacts. */
#include "core/algebra.h"
#include "core/pool.h"
#include "experiment/impacts/conditions.h"
#include "experiment/impacts/describe.h"
#include "experiment/impacts/guessed_noise.h"
#include "experiment/impacts/lone_rows.h"
#include "experiment/impacts/predict.h"
#include "experiment/impacts/rounded.h"
#include "experiment/impacts/rows.h"
#include "experiment/impacts/sets.h"
#include "experiment/impacts/surface.h"
#include "experiment/impacts/unused.h"

#include <math.h>

/* The step of the differences in the speed, as a share of it. */
static const double speed_step_share = 1e-3;

/* In deviations. A group's floor adds in quadrature, while residuals already hold their rounding,
 * so a whole deviation would count it twice. Intervals use the whole, as `least_noise`. */
static const double rounding_floor = 0.5;

/* A surface serves if the sum of its squared errors, over all the values of an output, is estimated
 * at less than this many squares of a typical residual. */
static const double harmless_squares = 0.1;

/* Tighter tolerances than this are for derivatives that must tell a slight effect from none. */
static const double tightest_for_surface = 5e-9;

/* Small tables need several contacts at once to fill the lanes; large ones should save memory. */
static int contacts_at_once(const impact_set *set) {
  return set->node_count <= IMPACTS_BATCH / 2 ? IFIT_MAX_CONTACTS : 1;
}

typedef struct {
  double *values, *errors;
  ifit_outcome *outcomes, *on_surface;
} workspace;

static workspace workspace_in(ifit_pool *pool, const impact_set *set) {
  const size_t interpolated = set->surface.count > 0 ? set->count : 0;
  /* A stencil reads up to three values past its own node. */
  workspace w = {IFIT_TAKE(pool, double, (interpolated > 0 ? interpolated : set->node_count) + 3)};
  w.errors = IFIT_TAKE(pool, double, interpolated);
  w.outcomes = IFIT_TAKE(pool, ifit_outcome, set->node_count * (size_t)contacts_at_once(set));
  w.on_surface = IFIT_TAKE(pool, ifit_outcome, set->surface.count * IFIT_MAX_CONTACTS);
  return w;
}

IFIT_HAS_MEMORY static workspace workspace_at(void *scratch, const impact_set *set) {
  return workspace_in(&(ifit_pool){scratch}, set);
}

static double *write_residuals(const impact_series *series, const impact_stencil *stencils,
                               const double *values, double *residuals) {
  for (size_t i = 0; i < series->count; i++) {
    const size_t place = series->place[i];
    const impact_stencil *s = stencils ? &stencils[place] : NULL;
    const double *near = values + (s ? s->first : place);
    double predicted = s ? s->weight[0] * near[0] + s->weight[1] * near[1] +
                               s->weight[2] * near[2] + s->weight[3] * near[3]
                         : *near;
    /* A cor of 0 was a body that stayed, and any law that keeps it there is right. */
    if (predicted < 0 && series->measured[i] == 0)
      predicted = 0;
    residuals[i] = (series->measured[i] - predicted) * series->weight[i];
  }
  return residuals + series->count;
}

/* The rows of the request's contacts from `first` to before `end`, from all the set's nodes. */
static void from_nodes(const ifit_experiment *experiment, const ifit_request *request,
                       const impact_set *set, const workspace *w, int first, int end) {
  for (int count = 0; first < end; first += count) {
    count = end - first < contacts_at_once(set) ? end - first : contacts_at_once(set);
    ifit_impacts_predict_request(experiment, request, first, count, set->nodes, set->node_count,
                                 w->outcomes);
    ifit_zero(w->values + set->node_count, 3);
    for (int c = 0; c < count; c++) {
      double *row = request->rows + (size_t)(first + c) * request->stride;
      for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
        for (size_t i = 0; i < set->node_count && set->series[output].count > 0; i++)
          w->values[i] = ifit_output_value(&w->outcomes[i * (size_t)count + (size_t)c], output);
        row = write_residuals(&set->series[output], set->stencils, w->values, row);
      }
    }
  }
}

/* A law that cannot be integrated at a node has failed in any case. */
static bool is_harmless(const impact_series *series, const double *errors,
                        const double *residuals) {
  double squares = 0, typical = 0;
  for (size_t i = 0; i < series->count; i++) {
    const double error = errors[series->place[i]] * series->weight[i];
    squares += error * error;
    typical += fabs(residuals[i]);
  }
  typical /= (double)series->count;
  return isnan(typical) || (isfinite(typical) && squares <= harmless_squares * typical * typical);
}

/* The row of one contact, whose outcomes are in `on_surface`. False if it is not good enough. */
static bool from_surface(const ifit_request *request, const impact_set *set, const workspace *w,
                         size_t contact) {
  double *row = request->rows + contact * request->stride, at_nodes[SURFACE_MOST_NODES];
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    const impact_series *series = &set->series[output];
    if (series->count == 0)
      continue;
    for (size_t i = 0; i < set->surface.count; i++)
      at_nodes[i] = ifit_output_value(&w->on_surface[i * (size_t)request->count + contact], output);
    ifit_surface_interpolate(set, output, at_nodes, w->values, w->errors);
    write_residuals(series, NULL, w->values, row);
    if (set->node_count > 0 && !is_harmless(series, w->errors, row))
      return false;
    row += series->count;
  }
  return true;
}

static void residuals(const ifit_experiment *experiment, const ifit_request *request) {
  const impact_set *set = &((const impacts *)experiment->data)->sets[request->fidelity];
  const workspace w = workspace_at(request->scratch, set);
  ifit_request asked = *request;
  asked.accuracy.find_peak = set->series[IFIT_PEAK_FORCE].count > 0;
  if (set->surface.count == 0 ||
      (set->node_count > 0 && asked.accuracy.tolerance < tightest_for_surface)) {
    from_nodes(experiment, &asked, set, &w, 0, asked.count);
    return;
  }
  ifit_impacts_predict_request(experiment, &asked, 0, asked.count, set->surface.nodes,
                               set->surface.count, w.on_surface);
  for (int c = 0; c < asked.count; c++)
    if (!from_surface(&asked, set, &w, (size_t)c))
      from_nodes(experiment, &asked, set, &w, c, c + 1);
}

/* An impact that stuck is an inequality, and shows nothing of the noise. */
static size_t noisy_points(const impact_series *series, ifit_output output) {
  size_t count = series->count;
  for (size_t i = 0; i < series->count && output == IFIT_COR; i++)
    count -= series->measured[i] == 0;
  return count > 0 ? count : series->count;
}

static ifit_layout layout_of(const impacts *data, const impact_set *set) {
  ifit_pool measured = {0};
  workspace_in(&measured, set);
  ifit_layout layout = {.scratch_size = measured.used};
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    const impact_series *series = &set->series[output],
                        *all = &data->sets[IFIT_EXACT].series[output];
    if (series->count == 0)
      continue;
    double squares = 0;
    for (size_t i = 0; i < all->count; i++)
      squares += pow((output == IFIT_COR ? 1 : all->measured[i]) * all->weight[i], 2);
    /* Equal readings can be matched exactly. That must neither earn a law endless weight, nor make
     * a robust loss reject the rest. */
    const bool floored = data->coarse_step[output] > 0 && (data->robust || !data->has_sd[output]);
    const double floor =
        floored ? hypot(data->robust ? 1 : rounding_floor, series->scatter) : series->scatter;
    layout.groups[layout.group_count++] = (ifit_group){.count = series->count,
                                                       .points = (double)noisy_points(all, output),
                                                       .scale = sqrt(squares / (double)all->count),
                                                       .floor = floor,
                                                       .noise_known = data->has_sd[output],
                                                       .least_noise = data->least_noise[output],
                                                       .quantity = (int)output + 1};
    layout.residual_count += series->count;
  }
  return layout;
}

static bool load(ifit_experiment *experiment, const ifit_source *source, ifit_error *error) {
  impacts *data = experiment->data = IFIT_NEW(&experiment->arena, impacts, 1);
  if (!data)
    return ifit_no_memory(error);
  if (!ifit_impacts_read(experiment, source, data, error))
    return false;
  data->robust = source->robust;
  ifit_impacts_allow_for_rounding(experiment, data);
  ifit_impacts_guess_noise(data);
  ifit_impacts_keep_unused(experiment, source->table, data);
  if (source->robust)
    ifit_impacts_discount_lone_rows(experiment, data, source->warnings);
  ifit_impacts_arrange(data, source->robust, &experiment->arena);
  if (experiment->arena.failed)
    return ifit_no_memory(error);
  experiment->points = data->row_count;
  ifit_impacts_offer_rig(experiment, source, data);
  for (ifit_fidelity fidelity = 0; fidelity < IFIT_FIDELITY_COUNT; fidelity++)
    experiment->layout[fidelity] = layout_of(data, &data->sets[fidelity]);
  for (const impact_row *row = data->rows; row < data->rows + data->row_count; row++) {
    const impact_conditions *c = &row->conditions;
    ifit_loading loading = experiment->setup.loading;
    loading.acceleration = c->acceleration;
    ifit_hint_impact(&experiment->hints, c->speed, c->mass, &loading);
    for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++)
      if (!isnan(row->value[output]))
        ifit_hint_output(&experiment->hints, output, row->value[output], c->speed, c->mass);
  }
  return true;
}

/* An error in the speed acts as an error in each output, through the slope of the fitted curve. */
static bool reweigh(ifit_experiment *experiment, const ifit_contact *contact, const double *noise) {
  impacts *data = experiment->data;
  size_t next[IFIT_OUTPUT_COUNT] = {0};
  bool changed = ifit_impacts_learn_noise(experiment, contact, data);
  for (const impact_row *row = data->rows; row < data->rows + data->row_count; row++) {
    impact_conditions either_side[2] = {row->conditions, row->conditions};
    either_side[0].speed *= 1 - speed_step_share;
    either_side[1].speed *= 1 + speed_step_share;
    ifit_outcome outcomes[2] = {{0}};
    if (row->speed_sd > 0)
      ifit_impacts_predict(experiment, &ifit_reporting_accuracy, contact, 1, either_side, 2,
                           outcomes);
    const double *level = noise;
    for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
      const impact_series *series = &data->sets[IFIT_EXACT].series[output];
      const double noise_level = series->count > 0 ? *level++ : 0;
      if (isnan(row->value[output]))
        continue;
      double *weight = &series->weight[next[output]++];
      *weight = 1 / ifit_impact_deviation(row, output);
      if (!(row->speed_sd > 0) || outcomes[0].ending != IFIT_ENDED_APART ||
          outcomes[1].ending != IFIT_ENDED_APART)
        continue;
      const double change =
          ifit_output_value(&outcomes[1], output) - ifit_output_value(&outcomes[0], output);
      const double slope = change / (2 * speed_step_share * row->conditions.speed);
      *weight = 1 / hypot(ifit_impact_deviation(row, output), slope * row->speed_sd / noise_level);
      changed = true;
    }
  }
  return changed;
}

static void list_speeds(const ifit_experiment *experiment, ifit_fidelity fidelity, double *speeds) {
  const impact_set *set = &((const impacts *)experiment->data)->sets[fidelity];
  for (const impact_series *series = set->series; series < set->series + IFIT_OUTPUT_COUNT;
       series++)
    for (size_t i = 0; i < series->count; i++)
      *speeds++ = set->conditions[series->place[i]].speed;
}

const ifit_kind ifit_impacts_kind = {
    .name = "impacts",
    .title = "A table of impacts",
    .needs = "speed or drop_height, and any of cor, rebound_speed, rebound_height, duration, "
             "peak_force and max_compression",
    .recognition = {.columns = {IFIT_COLUMN_BIT(IFIT_COL_COR) |
                                IFIT_COLUMN_BIT(IFIT_COL_REBOUND_SPEED) |
                                IFIT_COLUMN_BIT(IFIT_COL_REBOUND_HEIGHT) |
                                IFIT_COLUMN_BIT(IFIT_COL_DURATION) |
                                IFIT_COLUMN_BIT(IFIT_COL_PEAK_FORCE) |
                                IFIT_COLUMN_BIT(IFIT_COL_MAX_COMPRESSION)},
                    .precedence = 60},
    .expects = {.row_per_impact = true},
    .conditions_by_row = true,
    .load = load,
    .residuals = residuals,
    .reweigh = reweigh,
    .speeds = list_speeds,
    .describe = ifit_impacts_describe,
    .curves = ifit_impacts_curves,
};
