/* The simulators' laws, F = k x^p + c x^q v.
 *
 * With an f_pull it is the JKR contact, F = k y^1.5 - 2 sqrt(k f_pull) y^0.75 + c sqrt(y) v, where
 * x = y - (4/3) sqrt(f_pull/k) y^0.25. As in LAMMPS, it lets go at the largest pull. */
#ifndef IFIT_EXPORT_POWER_LAW_H
#define IFIT_EXPORT_POWER_LAW_H

#include "core/text.h"
#include "law/scaling.h"
#include "result/export.h"

/* Whether `law` gives the same forces if it is taken to have that shape. */
bool ifit_power_law_has_shape(const ifit_power_law *law, const ifit_power_shape *shape);

/* The force before any clamp, at an x that is no less than where the law lets go. */
double ifit_power_law_force(const ifit_power_law *law, double x, double v);

/* The compression at which a law that pulls lets go: 0, or less if it adheres. */
double ifit_power_law_release(const ifit_power_law *law);

/* The law with every force multiplied by `factor`. */
ifit_power_law ifit_power_law_scaled(const ifit_power_law *law, double factor);

/* The law whose impacts are `factor` times as long and as deep, with the same restitution. */
ifit_power_law ifit_power_law_stretched(const ifit_power_law *law, double factor);

/* A law that does not adhere, between bodies of this effective mass, ready to integrate. */
ifit_contact ifit_power_law_contact(const ifit_power_law *law, double mass);

/* Such as "F = max(0, k x^1.5 + c x^0.5 v), with k = 2e+06 and c = 1000". */
void ifit_power_law_describe(const ifit_power_law *law, ifit_text *text);

#endif
