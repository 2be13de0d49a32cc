#include "experiment/impacts/conditions.h"

#include "experiment/rig/impact.h"

#include <math.h>

/* A column overrides a flag, whose tolerance then says nothing of this table. The budget still
 * lists it. */
static void override(ifit_record_rig *rig, ifit_rig_quantity quantity) {
  rig->terms[quantity] = (ifit_rig_term){IFIT_RIG_OPEN};
  rig->offers[quantity].has_no_flag = true;
}

/* The incline scales every speed that comes from a height alike, but only without friction.
 * A cor from one height and one speed would itself depend on it. */
static bool can_vary_incline(const ifit_setup *setup, const ifit_table *table, bool from_heights) {
  const bool rebounds = ifit_table_has(table, IFIT_COL_REBOUND_HEIGHT);
  if (ifit_table_has(table, IFIT_COL_GRAVITY) || ifit_table_has(table, IFIT_COL_INCLINE) ||
      setup->loading.acceleration == 0)
    return false;
  if (!from_heights)
    return !rebounds;
  return !ifit_table_has(table, IFIT_COL_REBOUND_SPEED) && setup->loading.friction == 0;
}

void ifit_impacts_offer_rig(ifit_experiment *experiment, const ifit_source *source, impacts *data) {
  ifit_record_rig *rig = &experiment->rig;
  const ifit_table *table = source->table;
  const bool has_speeds = ifit_table_has(table, IFIT_COL_SPEED),
             has_drops = ifit_table_has(table, IFIT_COL_DROP_HEIGHT);
  data->speeds_from_heights = has_drops && !has_speeds;
  ifit_offer_setup(rig, &experiment->setup);
  if (!can_vary_incline(&experiment->setup, table, data->speeds_from_heights))
    rig->offers[IFIT_RIG_INCLINE].scale = 0;
  if (ifit_table_has(table, IFIT_COL_MASS))
    override(rig, IFIT_RIG_MASS);
  if (has_speeds || has_drops) {
    override(rig, IFIT_RIG_SPEED);
    override(rig, IFIT_RIG_HEIGHT);
  }
  ifit_offer_speed(rig, data->rows->conditions.speed);
  rig->offers[IFIT_RIG_SPEED].has_no_flag = has_speeds || has_drops;
  if (data->sets[IFIT_EXACT].series[IFIT_PEAK_FORCE].count > 0)
    ifit_offer_gain(rig, false);
}

impact_factors ifit_impacts_factors(const ifit_experiment *experiment, const ifit_request *request,
                                    int contact) {
  const ifit_record_rig *rig = &experiment->rig;
  const ifit_rig_values values = ifit_requested_rig(experiment, request, contact);
  const ifit_setup *stated = &experiment->setup, setup = ifit_setup_under(stated, &values);
  const double speed = rig->offers[IFIT_RIG_SPEED].start;
  impact_factors factors = {1, 1, speed > 0 ? ifit_speed_under(speed, rig, &values) / speed : 1,
                            values.of[IFIT_RIG_GAIN]};
  if (ifit_rig_has(rig, IFIT_RIG_MASS))
    factors.mass =
        ifit_effective_mass(&setup, setup.mass1) / ifit_effective_mass(stated, stated->mass1);
  if (!ifit_rig_has(rig, IFIT_RIG_INCLINE))
    return factors;
  factors.acceleration = setup.loading.acceleration / stated->loading.acceleration;
  if (((const impacts *)experiment->data)->speeds_from_heights)
    factors.speed *= sqrt(factors.acceleration);
  return factors;
}
