/* F = k x^p + c x^q v as a law that can be integrated. */
#ifndef IFIT_EXPORT_POWER_LAW_H
#define IFIT_EXPORT_POWER_LAW_H

#include "core/text.h"
#include "law/scaling.h"
#include "result/export.h"

/* Whether `law` gives the same forces if it is taken to have that shape. */
bool ifit_power_law_has_shape(const ifit_power_law *law, const ifit_power_shape *shape);

/* The law between bodies of this effective mass, ready to integrate. */
ifit_contact ifit_power_law_contact(const ifit_power_law *law, double mass);

/* Such as "F = max(0, k x^1.5 + c x^0.5 v)". */
void ifit_power_shape_describe(const ifit_power_shape *shape, ifit_text *text);

#endif
