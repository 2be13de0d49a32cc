#include "support/random_impact.h"

#include <math.h>

const char *const family_names[FAMILY_COUNT] = {"ordinary", "pressed", "shaken", "extreme"};

double random_between(gsl_rng *rng, double low, double high) {
  return low + (high - low) * gsl_rng_uniform(rng);
}

double random_scale(gsl_rng *rng, double low, double high) {
  return exp(random_between(rng, log(low), log(high)));
}

/* One draw in five is `low` or `high`. */
static double with_edges(gsl_rng *rng, double low, double high) {
  const double pick = gsl_rng_uniform(rng);
  return pick < 0.1 ? low : pick < 0.2 ? high : random_between(rng, low, high);
}

static double draw_dimensionless(gsl_rng *rng, const ifit_parameter *parameter, bool extreme,
                                 double previous) {
  const bool damping = parameter->unit.seconds != 0;
  switch (parameter->nature) {
  case IFIT_EXPONENT:
    return with_edges(rng, 1, extreme ? 5 : 3);
  case IFIT_SHARE:
    return with_edges(rng, 0, 1);
  case IFIT_STIFFNESS:
    return random_scale(rng, 1e-5, 0.1);
  case IFIT_BALANCE:
    return previous * with_edges(rng, -1, 1);
  default:
    if (parameter->above_stiffness)
      return random_scale(rng, 1, extreme ? 1e3 : 10);
    if (!parameter->inverse && !parameter->positive && gsl_rng_uniform(rng) < 0.1)
      return 0;
    /* A yield point, from beyond reach to very early. */
    if (parameter->inverse && !damping)
      return random_scale(rng, 0.5, extreme ? 1e6 : 1e3);
    return random_scale(rng, 0.003, extreme ? (damping ? 300 : 1e4) : (damping ? 1.5 : 10));
  }
}

void draw_impact(gsl_rng *rng, const ifit_law *law, impact_family family, random_impact *impact) {
  *impact = (random_impact){.contact = {law, random_scale(rng, 1e-4, 30), 1}};
  const double speed = random_scale(rng, 0.05, 30);
  impact->job = (ifit_job){&impact->contact, &impact->loading, speed};
  double drawn[IFIT_MAX_PARAMETERS] = {0};
  for (int slot = 0; slot < law->parameter_count; slot++)
    drawn[slot] = draw_dimensionless(rng, &law->parameters[slot], family == EXTREME,
                                     slot > 0 ? drawn[slot - 1] : 0);
  for (int slot = 0; slot < law->parameter_count; slot++)
    impact->contact.base[slot] = drawn[slot] / pow(speed, ifit_speed_power(law, drawn, slot));

  const double time_scale = drawn[ifit_stiffness_slot(law)], acceleration = speed / time_scale;
  if (family == ORDINARY || (family == EXTREME && gsl_rng_uniform(rng) < 0.7))
    return;
  if (gsl_rng_uniform(rng) < 0.3)
    impact->loading.friction = random_scale(rng, 0.003, 0.7) * acceleration;
  if (family != SHAKEN) {
    const double sign = gsl_rng_uniform(rng) < 0.15 ? -1 : 1;
    impact->loading.acceleration = sign * random_scale(rng, 0.001, 5) * acceleration;
    return;
  }
  impact->table = (ifit_push_table){IFIT_COUNT(impact->time), impact->time, impact->force};
  impact->loading.table = &impact->table;
  for (size_t i = 0; i < impact->table.count; i++) {
    impact->time[i] = i > 0 ? impact->time[i - 1] + random_scale(rng, 0.1, 4) * time_scale : 0;
    impact->force[i] = random_between(rng, -0.5, 1.5) * acceleration * impact->contact.mass;
  }
}
