/* Carrying a law into one target. */
#ifndef IFIT_EXPORT_EXPORT_H
#define IFIT_EXPORT_EXPORT_H

#include "export/target.h"

/* Maps the law onto the target, and writes the target's text. What `exported` points to lives in
 * `arena`. */
bool ifit_export_subject(const ifit_subject *subject, const ifit_target *target,
                         ifit_exported_law *exported, ifit_arena *arena, ifit_error *error);

#endif
