/* Forest plots: a parameter's value and interval in each specimen. */
#ifndef IFIT_REPORT_FIT_FOREST_H
#define IFIT_REPORT_FIT_FOREST_H

#include "report/fit/writer.h"

/* A specimen's name, without the folder of a file unless that tells it from another. */
const char *ifit_specimen_title(const ifit_specimens_result *specimens, size_t index);

/* Its value of a physical or base parameter or of a constant, or NULL. */
const ifit_parameter_result *ifit_own_parameter(const ifit_specimen_result *specimen,
                                                const char *name);

/* `typical` is a parameter of the writer's fit. */
void ifit_plot_forest(const ifit_report_writer *w, const ifit_parameter_result *typical);

#endif
