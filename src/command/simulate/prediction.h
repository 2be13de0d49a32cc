/* What `bounce` and `shake` share: the stored fit that they may start from, and their output. */
#ifndef IFIT_COMMAND_SIMULATE_PREDICTION_H
#define IFIT_COMMAND_SIMULATE_PREDICTION_H

#include "command/simulate/json_stored_law.h"
#include "core/progress.h"

#define IFIT_FREQUENCY ((ifit_dimension){0, 0, -1, 0})

/* The strings are NULL where their setting was not given. */
typedef struct {
  const char *from, *folder, *title;
  const char *command; /* that repeats the call */
  json_t *source;      /* the result that `from` names */
  const json_t *fit;   /* that result, or the chosen fit of a comparison */
  ifit_range measured; /* its impact speeds; everything if they are not known */
  ifit_stiffness_source stiffness;
  ifit_warnings *warnings;
  int threads;
  bool unfinished;
  ifit_arena arena;
} ifit_prediction;

/* Reads the shared settings of the command `name`, and rejects any that has not its `use`. */
bool ifit_prediction_begin(ifit_prediction *prediction, const ifit_options *options,
                           const char *name, unsigned use, ifit_error *error);

/* Rejects a folder that cannot be written, or in which a fit's report would be replaced. */
bool ifit_prediction_check_folder(const char *folder, ifit_error *error);

/* A whole number from 1 to `most`, which may be typed as 1e6. Without the key, it is untouched. */
bool ifit_options_count(const ifit_options *options, const char *key, double most, double *count,
                        ifit_error *error);

/* The law that `options` give, with the first body alone on a surface that does not move. */
ifit_model *ifit_prediction_model(const ifit_prediction *prediction, const ifit_options *options,
                                  ifit_error *error);

/* Warns, unless `count` is 0, of what happened in so many of all the runs. */
void ifit_warn_of_runs(const ifit_prediction *prediction, const char *code, const char *message,
                       size_t count, size_t all);

/* Warns if some share of the impacts is slower or faster than the fit's measurements. */
void ifit_warn_of_extrapolation(const ifit_prediction *prediction, double slow, double fast);

/* Sets up the progress of a single stage. */
void ifit_prediction_track(ifit_progress *progress, const ifit_options *options, const char *stage,
                           int tasks);

/* Writes one JSON object: the keys that both commands have, and then `own`, which it releases. */
void ifit_prediction_write(ifit_text *text, const ifit_prediction *prediction, const char *format,
                           json_t *own);

void ifit_prediction_free(ifit_prediction *prediction);

#endif
