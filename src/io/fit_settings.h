/* The settings of a fit, and those that a comparison has in common with one. */
#ifndef IFIT_IO_FIT_SETTINGS_H
#define IFIT_IO_FIT_SETTINGS_H

#include "experiment/setup.h"
#include "io/study.h"
#include "law/link/links.h"
#include "model/constraint.h"
#include "model/limits.h"
#include "solve/search.h"

typedef enum {
  IFIT_AUTO_INTERVALS,
  IFIT_NO_INTERVALS,
  IFIT_LINEAR_INTERVALS,
  IFIT_PROFILE_INTERVALS,
  IFIT_BOOTSTRAP_INTERVALS,
  IFIT_POSTERIOR_INTERVALS
} ifit_uncertainty;

/* What does not depend on the law. */
typedef struct {
  const ifit_options *options; /* the study's and the flags, for io/ to read further */
  ifit_solver solver;
  ifit_loss loss;
  ifit_uncertainty uncertainty;
  double level; /* of intervals and bands */
  size_t replicates, draws;
  uint64_t seed;
  int threads;
  const char *title, *folder; /* NULL where none was given */
  bool force;
  ifit_setup setup; /* of the study as a whole */
  double radius;    /* effective, of the first fitted experiment, once the data are read; or 0 */
  const ifit_link_set
      *links; /* with the conditions and sizes of its experiments; the plan sets it */
  ifit_listener listener;
  ifit_arena *options_arena;
} ifit_fit_settings;

/* Rejects flags that do not apply to a fit or, if `comparing`, to a comparison. Free the settings
 * afterwards, before the arena, even if this fails. */
bool ifit_fit_settings_read(ifit_fit_settings *settings, const ifit_study *study,
                            const ifit_options *flags, bool comparing, ifit_arena *arena,
                            ifit_error *error);
void ifit_fit_settings_free(ifit_fit_settings *settings);

/* The law that is to be fitted, and what is asked of its parameters. */
typedef struct {
  const ifit_options *options; /* that it was read from, for a result to keep as they were typed */
  ifit_links links;            /* room for a linked law, so a choice must not be moved */
  ifit_limits limits;
  ifit_constraints constraints;
  bool limited; /* there is a --fix, a --bound or a --prior */
} ifit_law_choice;

/* `mass` and `radius` are the effective ones that the parameters are for. */
bool ifit_law_choice_read(ifit_law_choice *choice, const ifit_options *options, double mass,
                          const ifit_fit_settings *settings, ifit_error *error);

/* Whether the options say `--model auto`. */
bool ifit_asks_best_law(const ifit_options *options);

/* The file that an experiment's options name as a table of pushes, or NULL. */
const char *ifit_push_table_path(const ifit_options *options);

#endif
