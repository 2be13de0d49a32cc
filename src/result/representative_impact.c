#include "result/representative_impact.h"

#include "result/model.h"

#include <math.h>
#include <string.h>

/* The speed whose kinetic energy is the work of an imposed cycle, taken as for Hertz's law:
 * m v^2 / 2 = 0.4 F x, with F the peak force and x the depth. NaN if there is no cycle. */
static double speed_for_cycle(const ifit_description *description, double mass) {
  const ifit_cycle_details *cycle = description->cycle;
  if (!cycle || description->series_count == 0)
    return NAN;
  double deepest = -INFINITY;
  for (size_t i = 0; i < description->series->count; i++)
    deepest = fmax(deepest, description->series->at[i]);
  const double depth = deepest - cycle->displacement_sign * cycle->contact_point;
  return sqrt(0.8 * cycle->peak_force * depth / mass);
}

static double zero_if_absent(double value) {
  return isfinite(value) ? value : 0;
}

static void take_loading(ifit_representative_impact *impact,
                         const ifit_experiment_result *experiment) {
  const ifit_description *description = &experiment->description;
  const ifit_push_table *table = description->push_table;
  impact->loading = (ifit_loading){
      zero_if_absent(description->gravity), zero_if_absent(description->push),
      table && table->count > 0 ? table : NULL, zero_if_absent(description->friction)};
  if (experiment->mass > 0)
    impact->contact = ifit_contact_with_mass(&impact->contact, experiment->mass);
}

static bool measures_only_restitution(const ifit_fit_result *fit) {
  for (size_t e = 0; e < fit->experiment_count; e++) {
    const ifit_experiment_result *experiment = &fit->experiments[e];
    for (size_t i = 0; i < experiment->description.rmse_count; i++)
      if (!experiment->validates && strcmp(experiment->description.rmse[i].name, "cor") != 0)
        return false;
  }
  return true;
}

static bool is_scale_free(const ifit_fit_result *fit, const ifit_law *law) {
  const ifit_parameter_result *time_scale =
      ifit_fit_parameter(fit, law->parameters[ifit_stiffness_slot(law)].base);
  return time_scale && time_scale->estimate.standing == IFIT_IS_UNDETERMINED &&
         measures_only_restitution(fit);
}

static void take_conditions(ifit_representative_impact *impact, const ifit_fit_result *fit) {
  double cycle_speed = NAN;
  for (size_t e = 0; e < fit->experiment_count; e++) {
    const ifit_experiment_result *experiment = &fit->experiments[e];
    if (experiment->validates)
      continue;
    if (ifit_description_speeds(&experiment->description).high > 0) {
      take_loading(impact, experiment);
      impact->speeds = ifit_fit_speeds(fit);
      return;
    }
    cycle_speed =
        fmax(cycle_speed, speed_for_cycle(&experiment->description, impact->contact.mass));
  }
  impact->predicted = true;
  impact->speeds = (ifit_range){cycle_speed, cycle_speed};
}

static double to_two_digits(double value) {
  const double step = pow(10, floor(log10(value)) - 1);
  return round(value / step) * step;
}

bool ifit_find_representative_impact(const ifit_fit_result *fit,
                                     ifit_representative_impact *impact) {
  /* Within this ratio the impacts are repeats of one speed, which rounding might leave. */
  const double repeated = 1.2;
  const ifit_law *law = ifit_fit_law(fit);
  *impact = (ifit_representative_impact){0};
  if (!law || !ifit_fit_contact(fit, law, "the result", &impact->contact, NULL))
    return false;
  impact->scale_free = is_scale_free(fit, law);
  take_conditions(impact, fit);
  impact->speed = sqrt(impact->speeds.low * impact->speeds.high);
  if (impact->predicted || impact->speeds.high > repeated * impact->speeds.low)
    impact->speed = to_two_digits(impact->speed);
  return impact->speed > 0 && isfinite(impact->speed);
}
