/* What is checked of every table, whatever its kind. */
#ifndef IFIT_EXPERIMENT_ADMIT_H
#define IFIT_EXPERIMENT_ADMIT_H

#include "experiment/settings.h"
#include "table/table.h"

/* Follows a kind's `load`, which ended as `loaded` says. It refuses --impact where the kind has not
 * used it, and doubts assumed units: in a warning, or after the message of the load's error. */
bool ifit_admit(const ifit_table *table, const ifit_experiment_settings *settings,
                bool picks_impacts, bool loaded, ifit_warnings *warnings, ifit_error *error);

#endif
