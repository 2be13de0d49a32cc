/* The cases in which a built-in law is a simulator's law. */
#ifndef IFIT_EXPORT_REDUCTION_H
#define IFIT_EXPORT_REDUCTION_H

#include "export/power_law.h"

/* Whether these values make the law a power law, and if so which. */
bool ifit_reduce(const ifit_contact *contact, ifit_power_law *law);

#endif
