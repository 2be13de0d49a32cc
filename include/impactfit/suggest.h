/* Choosing what to measure next. */
#ifndef IMPACTFIT_SUGGEST_H
#define IMPACTFIT_SUGGEST_H

#include <impactfit/fit.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The impacts that most narrow a fit's parameters, or best separate a comparison's two leading
 * laws, under the options of `suggest`: IFIT_TEXT or IFIT_JSON. The result must have intervals. */
char *ifit_suggest(const ifit_result *result, const ifit_options *options, ifit_format format,
                   ifit_error *error);

#ifdef __cplusplus
}
#endif
#endif
