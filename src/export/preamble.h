/* A text's opening comment: where the law comes from, and how well the target holds it. */
#ifndef IFIT_EXPORT_PREAMBLE_H
#define IFIT_EXPORT_PREAMBLE_H

#include "export/target.h"

void ifit_write_preamble(const ifit_writing *writing, const ifit_target *target);

/* Adds to the subject's warnings each way in which the simulator's law is not ours. */
void ifit_warn_of_mapping(const ifit_subject *subject, const ifit_target *target,
                          const ifit_mapping *mapping);

#endif
