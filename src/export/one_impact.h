/* What the simulators' models of one impact share. */
#ifndef IFIT_EXPORT_ONE_IMPACT_H
#define IFIT_EXPORT_ONE_IMPACT_H

#include "export/target.h"

/* Puts mass1, mass2, radius1, radius2, speed, timestep and the first body's height. */
void ifit_put_bodies(const ifit_writing *writing, ifit_template_values *values);

/* Rejects an impact so deep that a sphere's centre passes the surface, or the other's centre. */
bool ifit_check_depth(const ifit_writing *writing, ifit_error *error);

#endif
