#include "model/scales.h"

#include <math.h>

/* Stands in where nothing gives a time: the stiffness is then undetermined, but has a value. */
static const double nominal_time = 1e-3;

static bool has_dimension(const ifit_law *law, ifit_parameter_id id) {
  const ifit_nature nature = law->parameters[id.slot].nature;
  return nature == IFIT_STIFFNESS || (nature > IFIT_STIFFNESS && id.form == IFIT_PHYSICAL);
}

/* A limit on any quantity with a unit ties the time scale to the other parameters. */
static bool limits_involve_time(const ifit_limits *limits, const ifit_constraints *constraints) {
  const ifit_law *law = limits->blank.law;
  for (int slot = 0; slot < law->parameter_count; slot++) {
    const ifit_range range = ifit_leading_range(limits, slot);
    const bool only_zero =
        (isinf(range.low) || range.low == 0) && (isinf(range.high) || range.high == 0);
    if (!only_zero &&
        has_dimension(law, (ifit_parameter_id){slot, ifit_leading_form(limits, slot)}))
      return true;
  }
  for (int c = 0; c < constraints->count; c++)
    for (int t = 0; t < constraints->items[c].term_count; t++) {
      const ifit_term *term = &constraints->items[c].terms[t];
      if (term->speed > 0 ? term->output != IFIT_COR : has_dimension(law, term->parameter))
        return true;
    }
  return limits->start[ifit_stiffness_slot(law)].setting != NULL;
}

static ifit_range times(ifit_range range, double factor) {
  return (ifit_range){range.low * factor, range.high * factor};
}

ifit_scales ifit_scales_of(const ifit_experiment *const *experiments, size_t count,
                           const ifit_limits *limits, const ifit_constraints *constraints) {
  /* Each experiment has one vote, however many rows it has. */
  double votes = 0, log_speed = 0, timed = 0, log_time = 0, pressing_time = INFINITY;
  double pace = 0;
  for (size_t i = 0; i < count; i++) {
    const ifit_experiment *experiment = experiments[i];
    const ifit_hints *hints = &experiment->hints;
    if (experiment->validates)
      continue;
    votes++;
    log_speed += hints->log_speed / hints->speeds;
    timed += hints->times > 0;
    log_time += hints->times > 0 ? hints->log_time / hints->times : 0;
    pressing_time = fmin(pressing_time, hints->pressing_time);
    pace = fmax(pace, hints->pace);
  }
  const double speed = exp(log_speed / votes);
  const ifit_law *law = limits->blank.law;
  const ifit_parameter *stiffness = &law->parameters[ifit_stiffness_slot(law)];
  const ifit_range any_time = {1e-9, 1e3};
  if (timed > 0) {
    const double time = exp(log_time / timed);
    return (ifit_scales){speed, times(stiffness->search, time), times(stiffness->starts, time),
                         pace};
  }
  if (limits_involve_time(limits, constraints))
    return (ifit_scales){
        speed, any_time, {fmin(1e-6, pressing_time / 100), fmin(10, pressing_time)}};
  /* A push shows in cor once a contact lasts a fair share of that time. */
  if (isfinite(pressing_time))
    return (ifit_scales){speed, times((ifit_range){1e-5, 100}, pressing_time),
                         times((ifit_range){0.003, 0.7}, pressing_time)};
  return (ifit_scales){speed, any_time, {nominal_time, nominal_time}};
}
