#include "experiment/setup.h"

#include <math.h>

/* A tennis ball is just below this mass, and loses 2% of its speed in a fall of a metre. */
static const double light_mass = 0.06;

/* In 1/m. With more drag than this, a body reaches its terminal speed within a centimetre. */
static const double floating_drag = 100;

/* A right angle may be typed in radians and rounded up by this share. */
static const double angle_tolerance = 1e-4;

double ifit_effective_mass(const ifit_setup *setup, double mass1) {
  return setup->mass2 > 0 ? mass1 * setup->mass2 / (mass1 + setup->mass2) : mass1;
}

double ifit_setup_radius(const ifit_setup *setup, double radius1) {
  if (setup->radius2 == 0)
    return setup->mass2 > 0 ? radius1 / 2 : radius1;
  return radius1 / (1 + radius1 / setup->radius2);
}

bool ifit_setup_flight(const ifit_setup *setup, double mass, double gravity, const char *name,
                       ifit_flight *flight, ifit_error *error) {
  if (setup->drag > 0 && mass == 0)
    return ifit_reject(
        error, "%s: the air drag that --diameter asks for needs the mass; add --mass", name);
  *flight = (ifit_flight){gravity, setup->loading.friction, mass > 0 ? setup->drag / mass : 0};

  return flight->drag < floating_drag ||
         ifit_reject(error,
                     "%s: a body of this --diameter and %.3g kg would float, not fall; a bare "
                     "number is in metres, so add a unit as in --diameter 40mm",
                     name, mass);
}

void ifit_warn_of_drag(const ifit_setup *setup, double mass, const char *name,
                       ifit_warnings *warnings) {
  if (!setup->has_diameter && setup->has_drag_coefficient)
    ifit_warn(warnings, "air-drag",
              "%s: --drag-coefficient has no effect without --diameter, so air drag is ignored.",
              name);
  else if (!setup->has_diameter && mass > 0 && mass < light_mass)
    ifit_warn(warnings, "air-drag",
              "%s: air drag may slow a body of %.3g g, and would be taken for loss in the contact. "
              "Add --diameter to correct for it.",
              name, 1000 * mass);
}

bool ifit_check_incline(double angle, ifit_error *error) {
  return fabs(angle) <= M_PI / 2 * (1 + angle_tolerance) ||
         ifit_reject(error,
                     "%.6g rad is steeper than vertical; if you mean degrees, add the unit "
                     "deg",
                     angle);
}
