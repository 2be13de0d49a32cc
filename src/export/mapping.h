/* Choosing the simulator's law that stands for ours, and finding how far the two are apart. */
#ifndef IFIT_EXPORT_MAPPING_H
#define IFIT_EXPORT_MAPPING_H

#include "export/target.h"

/* A simulator gets the same law if it has it, and otherwise the best refit of its own. This adds
 * to the subject's warnings. */
bool ifit_map(const ifit_subject *subject, const ifit_target *target, ifit_mapping *mapping,
              ifit_error *error);

#endif
