/* What a reader must know beside the constants of a fit's material. */
#ifndef IFIT_REPORT_MATERIAL_H
#define IFIT_REPORT_MATERIAL_H

#include "core/text.h"
#include "result/fit.h"

/* The size that they were found at and, for a spring that is not Hertz's, what its modulus means.
 */
void ifit_write_material_note(ifit_text *text, const ifit_fit_result *fit);

/* Of an item of `material`; "" if the law has no such one. */
const char *ifit_material_meaning(const ifit_law *law, const char *name);

#endif
