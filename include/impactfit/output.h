/* Writing a result without losing anything. Every call that writes replaces only files that
 * impactfit wrote, unless the option "force" was "yes", and never an input. */
#ifndef IMPACTFIT_OUTPUT_H
#define IMPACTFIT_OUTPUT_H

#include <impactfit/fit.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Checks, before a fit or a comparison, that its result could be written in the folder that
 * ifit_result_folder will give. Those calls check only a folder that the option "out" names. */
bool ifit_study_check_folder(const ifit_study *study, const ifit_options *options,
                             ifit_error *error);

/* Like ifit_result_write, but gives `handler` the warning "replaced" if the folder held the result
 * of another input. */
bool ifit_result_replace(const ifit_result *result, const char *folder,
                         ifit_warning_handler *handler, void *context, ifit_error *error);

/* The same under the options of `report`: to "out", or else to the result's own folder. */
bool ifit_result_save(const ifit_result *result, const ifit_options *options, ifit_error *error);

#ifdef __cplusplus
}
#endif
#endif
