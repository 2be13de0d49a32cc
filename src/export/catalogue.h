/* The targets that a law can be exported to. */
#ifndef IFIT_EXPORT_CATALOGUE_H
#define IFIT_EXPORT_CATALOGUE_H

#include "export/target.h"

/* Up to a NULL. */
extern const char *const ifit_target_names[];

/* The target at that place among the names. */
const ifit_target *ifit_target_at(int index);

#endif
