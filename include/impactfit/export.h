/* Carrying a law into simulators and source code. */
#ifndef IMPACTFIT_EXPORT_H
#define IMPACTFIT_EXPORT_H

#include <impactfit/fit.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The law of `result` for the target that the option "to" names, under the options of `export`.
 * If `result` is NULL, the options give the law. IFIT_TEXT is the target's own file, and IFIT_JSON
 * holds that with its numbers. The option "out" writes the file, and IFIT_TEXT is then one line
 * that says so. */
char *ifit_export(const ifit_result *result, const ifit_options *options, ifit_format format,
                  ifit_error *error);

#ifdef __cplusplus
}
#endif
#endif
