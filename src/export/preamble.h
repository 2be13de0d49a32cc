/* A text's opening comment: where the law comes from, and how well the target holds it. */
#ifndef IFIT_EXPORT_PREAMBLE_H
#define IFIT_EXPORT_PREAMBLE_H

#include "export/target.h"

void ifit_write_preamble(const ifit_writing *writing, const ifit_target *target);

/* Such as "Largest error from 1 to 5 m/s: cor 0.012, duration 3.1%, peak force 8%." */
void ifit_describe_misses(const ifit_mapping *mapping, ifit_text *text);

#endif
