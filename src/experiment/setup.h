/* The bodies and what presses them together: their masses and radii, the loading and --friction. */
#ifndef IFIT_EXPERIMENT_SETUP_H
#define IFIT_EXPERIMENT_SETUP_H

#include "core/warnings.h"
#include "sim/flight.h"
#include "sim/impact.h"

#define IFIT_EARTH_GRAVITY 9.81

typedef struct {
  double mass1, mass2; /* 0 where not given */
  double gravity;      /* along the line of impact, on each body; NaN where not given */
  double drag;         /* air drag over the speed squared, in kg/m; 0 without --diameter */
  bool has_diameter, has_drag_coefficient;
  ifit_loading loading;
  /* For two bodies, the sum of the outside forces on them, or NULL. */
  const ifit_push_table *total_push;
  double radius1, radius2; /* 0 where not given; a flat second body's is infinite */
} ifit_setup;

/* The mass in the equation of motion, if the first body's is `mass1`. */
double ifit_effective_mass(const ifit_setup *setup, double mass1);

/* 1/R = 1/R1 + 1/R2, if the first body's is `radius1`; 0 if that is. Unless the setup says
 * otherwise, a fixed surface is flat, and a second free body is as large as the first. */
double ifit_setup_radius(const ifit_setup *setup, double radius1);

/* The flight of a body of this mass, which is 0 if unknown. `name` is the experiment's. */
bool ifit_setup_flight(const ifit_setup *setup, double mass, double gravity, const char *name,
                       ifit_flight *flight, ifit_error *error);

/* Warns if the speeds of a light body come from flights that were not corrected for air drag. */
void ifit_warn_of_drag(const ifit_setup *setup, double mass, const char *name,
                       ifit_warnings *warnings);

/* Rejects an angle that cannot be a slope's, such as degrees that were taken for radians. */
bool ifit_check_incline(double angle, ifit_error *error);

#endif
