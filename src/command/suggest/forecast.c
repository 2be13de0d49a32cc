#include "command/suggest/forecast.h"

#include <math.h>

/* Differences over steps of about 1e-3 need this many digits. */
static const ifit_accuracy accuracy = {1e-10, .find_peak = true, .searching = true};

/* One impact on the rig for each of a law's neighbours, and last for the law itself. */
typedef struct {
  ifit_job *jobs;
  ifit_outcome *outcomes;
} stencil;

/* Without a mass, a fit's base parameters hold for whatever mass the rig has. */
static ifit_contact on_rig(const ifit_rig *rig, const ifit_local_law *law, ifit_contact contact) {
  if (law->fit->per_kilogram)
    contact.mass = rig->mass;
  return ifit_contact_with_mass(&contact, rig->mass);
}

static stencil new_stencil(const ifit_rig *rig, const ifit_local_law *law, ifit_arena *arena) {
  const size_t n = law->posterior.dimension;
  ifit_contact *contacts = IFIT_NEW(arena, ifit_contact, n + 1);
  const stencil s = {IFIT_NEW(arena, ifit_job, n + 1), IFIT_NEW(arena, ifit_outcome, n + 1)};
  for (size_t j = 0; j <= n && !arena->failed; j++) {
    contacts[j] = on_rig(rig, law, j < n ? law->moved[j] : law->contact);
    s.jobs[j] = (ifit_job){&contacts[j], &rig->loading};
  }
  return s;
}

/* By forward differences. False unless the bodies separate, under the law and its neighbours. */
static bool predict(const ifit_plan *plan, int index, stencil s, ifit_forecast *forecast,
                    ifit_arena *arena) {
  const ifit_local_law *law = &plan->laws[index];
  const size_t n = law->posterior.dimension;
  for (size_t j = 0; j <= n; j++)
    s.jobs[j].speed = forecast->speed;
  ifit_integrate(s.jobs, n + 1, &accuracy, s.outcomes);
  for (size_t j = 0; j <= n; j++)
    if (s.outcomes[j].ending != IFIT_ENDED_APART)
      return false;
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    const double value = forecast->value[index][output] = ifit_output_value(&s.outcomes[n], output);
    double *gradient = forecast->gradient[index][output] = IFIT_NEW(arena, double, n);
    for (size_t j = 0; gradient && j < n; j++) {
      const double moved = ifit_output_value(&s.outcomes[j], output);
      const double change = output == IFIT_COR ? moved - value : log(moved / value);
      if (!isfinite(change))
        return false;
      gradient[j] = change / law->steps[j];
    }
  }
  return true;
}

bool ifit_plan_forecast(ifit_plan *plan, ifit_arena *arena, ifit_error *error) {
  const ifit_list *speeds = &plan->rig.speeds;
  stencil stencils[2] = {{0}};
  for (int law = 0; law < plan->law_count; law++)
    stencils[law] = new_stencil(&plan->rig, &plan->laws[law], arena);
  plan->forecasts = IFIT_NEW(arena, ifit_forecast, speeds->count);
  plan->forecast_count = 0;
  for (size_t i = 0; i < speeds->count && !arena->failed; i++) {
    ifit_forecast *forecast = &plan->forecasts[plan->forecast_count];
    forecast->speed = speeds->values[i];
    bool rebounds = true;
    for (int law = 0; law < plan->law_count && rebounds; law++)
      rebounds = predict(plan, law, stencils[law], forecast, arena);
    plan->forecast_count += rebounds;
  }
  if (arena->failed)
    return ifit_no_memory(error);
  if (plan->forecast_count == 0)
    return ifit_reject(error,
                       "--speed: the fitted law gives no rebound to measure from %.4g to %.4g m/s; "
                       "name other speeds, or another loading",
                       speeds->values[0], speeds->values[speeds->count - 1]);
  return true;
}
