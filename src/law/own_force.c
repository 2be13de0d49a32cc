/* From the integrator's dimensionless lanes to a user's function in SI, and back. */
#include "law/own_force.h"

#include "core/wide.h"
#include "law/own_law.h"

#include <math.h>

/* A step's trial points can lie past first touch, where a user's powers would be NaN. There the
 * force is mirrored into a pull, which is continuous and shows that the contact has ended. */
static double evaluate_lane(const ifit_law_lanes *lanes, int lane, double *rates) {
  const ifit_law *law = lanes->law;
  const ifit_row *unit = lanes->parameter + law->parameter_count;
  double parameters[IFIT_MAX_PARAMETERS] = {0}, state[IFIT_MAX_STATES] = {0}, sum = 0;
  for (int slot = 0; slot < law->parameter_count; slot++)
    sum += parameters[slot] = lanes->parameter[slot].lane[lane];
  for (int k = 0; k < law->state_count; k++)
    sum += state[k] = lanes->state[k].lane[lane] * unit[k].lane[lane];
  if (!isfinite(sum))
    return NAN;
  const double x = fabs(state[IFIT_X]), length = unit[IFIT_X].lane[lane];
  const ifit_law_point point = {x,
                                state[IFIT_V],
                                lanes->branch->lane[lane],
                                fmax(x, lanes->deepest->lane[lane] * length),
                                parameters,
                                state + IFIT_INTERNAL,
                                rates + IFIT_INTERNAL};
  const ifit_own_law *own = (const ifit_own_law *)law;
  const double force = own->force(own->context, &point) / unit[IFIT_FORCE_UNIT].lane[lane];
  for (int k = IFIT_INTERNAL; k < law->state_count; k++)
    rates[k] *= length / (unit[IFIT_V].lane[lane] * unit[k].lane[lane]);
  if (!isfinite(force))
    return NAN;
  return state[IFIT_X] < 0 ? -fabs(force) : force;
}

void ifit_own_evaluate(const ifit_law_lanes *lanes) {
  const ifit_law *law = lanes->law;
  for (int lane = lanes->first_pack * WIDTH; lane < lanes->end_pack * WIDTH; lane++) {
    const bool used = lanes->parameter[law->parameter_count + IFIT_X].lane[lane] > 0;
    double rates[IFIT_MAX_STATES] = {0};
    lanes->force->lane[lane] = used ? evaluate_lane(lanes, lane, rates) : 0;
    for (int k = IFIT_INTERNAL; k < law->state_count; k++)
      lanes->rate[k].lane[lane] = rates[k];
  }
}
