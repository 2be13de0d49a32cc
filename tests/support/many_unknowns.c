#include "support/many_unknowns.h"
#include "law/catalogue.h"

#include "experiment/unknowns.h"
#include "io/limit_settings.h"
#include "support/check.h"

#include <gsl/gsl_randist.h>

const double true_damping = 20, reading_noise = 0.5;

static void residuals(const ifit_experiment *experiment, const ifit_request *request) {
  const specimen_readings *data = experiment->data;
  const double unit = experiment->layout->groups->noise_known ? reading_noise : 1;
  for (int p = 0; p < request->count; p++) {
    const double k = ifit_contact_value(&request->contacts[p], 0, IFIT_PHYSICAL);
    const double c = ifit_contact_value(&request->contacts[p], 1, IFIT_PHYSICAL);
    const double offset = ifit_requested_unknown(experiment, request, p, 0);
    double *row = request->rows + (size_t)p * request->stride;
    for (int i = 0; i < READINGS; i++)
      row[i] = (data->force[i] - k * data->x[i] - c * data->v[i] - offset) / unit;
    *data->computed += READINGS;
  }
}

static const ifit_kind kind = {.name = "readings", .residuals = residuals};

static void measure(specimen_readings *data, gsl_rng *random) {
  data->stiffness = 1e4 * exp(gsl_ran_flat(random, -0.7, 0.7));
  data->offset = gsl_ran_flat(random, -8, 8);
  data->unknown = (ifit_unknown){"offset", "N", 0, {-50, 50}, .scale = 10};
  for (int i = 0; i < READINGS; i++) {
    /* Most of the way is loading, so that the three unknowns are correlated. */
    const double phase = 0.2 * (i + 1);
    data->x[i] = 0.01 * sin(phase);
    data->v[i] = cos(phase);
    data->force[i] = data->stiffness * data->x[i] + true_damping * data->v[i] + data->offset +
                     gsl_ran_gaussian(random, reading_noise);
  }
}

void many_unknowns_init(many_unknowns *study, size_t experiments, bool noise_known) {
  *study = (many_unknowns){0};
  study->experiments = IFIT_NEW(&study->arena, ifit_experiment, experiments);
  study->readings = IFIT_NEW(&study->arena, specimen_readings, experiments);
  const ifit_experiment **list = IFIT_NEW(&study->arena, const ifit_experiment *, experiments);
  require(study->experiments && study->readings && list, "out of memory");
  gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
  const ifit_layout layout = {
      1, {{READINGS, READINGS, 1, 100, .noise_known = noise_known}}, READINGS};
  for (size_t i = 0; i < experiments; i++) {
    measure(&study->readings[i], random);
    study->readings[i].computed = &study->computed;
    study->experiments[i] = (ifit_experiment){.kind = &kind,
                                              .mass = 1,
                                              .weight = 1,
                                              .hints = {1, 0, 1, log(0.01), INFINITY, 1},
                                              .unknown_count = 1,
                                              .unknowns = &study->readings[i].unknown,
                                              .layout = {layout, layout, layout},
                                              .data = &study->readings[i]};
    list[i] = &study->experiments[i];
  }
  gsl_rng_free(random);
  assert_true(ifit_limits_read(&study->limits, ifit_law_find("spring-dashpot"), 1, NULL, NULL));
  study->source = (ifit_map_source){list, experiments, &study->limits, &study->constraints,
                                    .per_experiment = {true}};
}

void many_unknowns_map(many_unknowns *study) {
  assert_true(ifit_map_init(&study->map, &study->source, &study->arena, NULL));
  const ifit_objective_settings settings = {IFIT_EXACT, 1e-9, IFIT_SQUARES, study->map.shared};
  assert_true(ifit_objective_init(&study->objective, &study->map, settings, &study->arena));
}

ifit_found many_unknowns_fit(many_unknowns *study, ifit_solver solver) {
  ifit_progress unheard = {0};
  const ifit_search search = {.rough = &study->objective.problem,
                              .fine = &study->objective.problem,
                              .solver = solver,
                              .place = ifit_map_place,
                              .place_context = &study->map,
                              .sampled = study->map.whole_law.dimension,
                              .seed = 1,
                              .threads = 1,
                              .progress = &unheard,
                              .arena = &study->arena};
  ifit_found found;
  assert_true(ifit_search_run(&search, &found, NULL));
  return found;
}
