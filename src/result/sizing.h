/* A fitted law for other bodies: the size that it was fitted at, and what became of it. */
#ifndef IFIT_RESULT_SIZING_H
#define IFIT_RESULT_SIZING_H

#include "result/fit.h"

/* Starts as {0}. */
typedef struct {
  bool resized;        /* the material's constants were kept, and not the contact's parameters */
  double assumed_mass; /* of the first body, where it was taken to keep its density; else 0 */
  double new_radius;   /* that has this mass */
  bool lacks_mass;     /* a material was typed, and the body of 1 kg stands in for its own */
  bool restiffened;    /* the stiffness is not the fit's, whatever the size */
  bool keeps_size;     /* no radius was given, so the fit's own stands */
  bool idle_radius;    /* a radius was given that no value depends on */
} ifit_sizing;

/* The fit's effective radius, or 0 if it has none. */
double ifit_fit_radius(const ifit_fit_result *fit);

/* What its `material` says of each body. */
void ifit_fit_bodies(const ifit_fit_result *fit, const ifit_law *law, ifit_body *bodies);

/* The mass that the fit's base parameters are for, if its law is resized to `target`. A fit without
 * a mass holds for any, and so for that of the same density. */
double ifit_mass_before_resizing(const ifit_fit_result *fit, const ifit_contact *target);

/* One of the fit's own laws, such as of a band, carried to the bodies of `target` as the fitted
 * law was. */
ifit_contact ifit_carry_law(ifit_contact law, const ifit_fit_result *fit, const ifit_sizing *sizing,
                            const ifit_contact *target);

/* Says so if only the mass differs from the fit's, if a mass was assumed, or if a radius changed
 * nothing. `fit` is NULL for a typed law, and `mass` is the effective one that is used. */
void ifit_warn_of_size(ifit_warnings *warnings, const ifit_fit_result *fit,
                       const ifit_sizing *sizing, double mass);

#endif
