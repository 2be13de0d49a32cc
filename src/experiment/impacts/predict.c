#include "experiment/impacts/predict.h"

#include "experiment/impacts/conditions.h"
#include "experiment/impacts/heights.h"
#include "experiment/impacts/order.h"

/* Impacts waiting to be integrated together. */
typedef struct {
  const ifit_experiment *experiment;
  const ifit_accuracy *accuracy;
  ifit_outcome *outcomes; /* where the next ones go */
  size_t count;
  ifit_job jobs[IMPACTS_BATCH];
  ifit_contact contacts[IMPACTS_BATCH];
  ifit_loading loadings[IMPACTS_BATCH];
  bool by_height[IMPACTS_BATCH];
} batch;

static void flush(batch *b) {
  if (b->count == 0)
    return;
  ifit_integrate_to_apex(&b->experiment->setup, b->jobs, b->by_height, b->count, b->accuracy,
                         b->outcomes);
  b->outcomes += b->count;
  b->count = 0;
}

static ifit_contact contact_of(const ifit_experiment *experiment, const ifit_contact *shared,
                               const impact_conditions *row, const impact_factors *by) {
  const ifit_contact own =
      ifit_contact_for(shared, row->own ? row->own : &experiment->conditions.typical, row->mass);
  return row->mass > 0 ? ifit_contact_with_mass(&own, by->mass * row->mass) : own;
}

static void submit(batch *b, const ifit_contact *contact, const impact_conditions *conditions,
                   const impact_factors *by) {
  const size_t i = b->count++;
  b->loadings[i] = b->experiment->setup.loading;
  b->loadings[i].acceleration = by->acceleration * conditions->acceleration;
  b->by_height[i] = conditions->by_height;
  b->contacts[i] = *contact;
  b->jobs[i] = (ifit_job){&b->contacts[i], &b->loadings[i], by->speed * conditions->speed};
  if (b->count == IMPACTS_BATCH)
    flush(b);
}

void ifit_impacts_predict(const ifit_experiment *experiment, const ifit_accuracy *accuracy,
                          const ifit_contact *contacts, int contact_count,
                          const impact_conditions *conditions, size_t count,
                          ifit_outcome *outcomes) {
  const ifit_request request = {.accuracy = *accuracy, .contacts = contacts};
  ifit_impacts_predict_request(experiment, &request, 0, contact_count, conditions, count, outcomes);
}

void ifit_impacts_predict_request(const ifit_experiment *experiment, const ifit_request *request,
                                  int first, int contact_count, const impact_conditions *conditions,
                                  size_t count, ifit_outcome *outcomes) {
  impact_factors factors[IFIT_MAX_CONTACTS];
  for (int c = 0; c < contact_count; c++)
    factors[c] = ifit_impacts_factors(experiment, request, first + c);
  batch b;
  b.experiment = experiment;
  b.accuracy = &request->accuracy;
  b.outcomes = outcomes;
  b.count = 0;
  ifit_contact own[IFIT_MAX_CONTACTS];
  for (size_t i = 0; i < count; i++) {
    const bool as_before =
        i > 0 && ifit_impacts_by_contact(&conditions[i - 1], &conditions[i]) == 0;
    for (int c = 0; c < contact_count; c++) {
      if (!as_before)
        own[c] = contact_of(experiment, &request->contacts[first + c], &conditions[i], &factors[c]);
      submit(&b, &own[c], &conditions[i], &factors[c]);
    }
  }
  flush(&b);
  for (int c = 0; c < contact_count; c++)
    for (size_t i = 0; i < count && factors[c].force != 1; i++)
      outcomes[i * (size_t)contact_count + (size_t)c].peak_force *= factors[c].force;
}
