/* The settings of an experiment: its bodies, its loading and its kind. */
#ifndef IFIT_IO_EXPERIMENT_SETTINGS_H
#define IFIT_IO_EXPERIMENT_SETTINGS_H

#include "experiment/experiment.h"
#include "io/options.h"

/* Tables are allocated from `arena`. Tolerances are checked, and left out. */
bool ifit_setup_read(ifit_setup *setup, const ifit_options *options, ifit_arena *arena,
                     ifit_error *error);

/* The same without tolerances, and with masses that hold unless the options give others; 0 is none.
 */
bool ifit_setup_read_with_masses(ifit_setup *setup, double mass1, double mass2,
                                 const ifit_options *options, ifit_arena *arena, ifit_error *error);

/* The setup, with the rest of an experiment's settings. They point into `options`. */
bool ifit_experiment_settings_read(ifit_experiment_settings *settings, const ifit_options *options,
                                   ifit_arena *arena, ifit_error *error);

/* The keys of which only one may be given. NULL ends the list. */
extern const char *const ifit_pressing_keys[];

/* The kind that `--kind` names or the columns imply. The error says what is missing. */
const ifit_kind *ifit_kind_of(const ifit_table *table, const ifit_options *options,
                              ifit_error *error);

#endif
