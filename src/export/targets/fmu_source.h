/* The C source of a Functional Mock-up Unit. */
#ifndef IFIT_EXPORT_TARGETS_FMU_SOURCE_H
#define IFIT_EXPORT_TARGETS_FMU_SOURCE_H

#include "export/template.h"

/* Value references. A parameter of the law has its slot for one. The source lists the signals in
 * the same order as targets/fmu.c, and each state is followed by its derivative. */
enum { IFIT_FMU_FIRST_SIGNAL = 100, IFIT_FMU_FIRST_STATE = 200 };

/* Adds the source, given the pieces of the law that targets/fmu.c lists. */
void ifit_write_fmu_source(const ifit_template_values *pieces, ifit_text *text);

#endif
