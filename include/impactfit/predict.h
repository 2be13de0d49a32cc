/* What `simulate` finds, as arrays: impacts, with a fit's bands and warnings. */
#ifndef IMPACTFIT_PREDICT_H
#define IMPACTFIT_PREDICT_H

#include <impactfit/fit.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Does what the option "from" does, for a result in memory, which must outlast the options' use. */
bool ifit_options_use_result(ifit_options *options, const ifit_result *result, ifit_error *error);

/* A law's impacts at a list of speeds. */
typedef struct ifit_prediction ifit_prediction;

/* Simulates under the options of `simulate`, at `count` speeds or, if `speeds` is NULL, at those of
 * the option "speed". It fails if the progress handler stops it. */
ifit_prediction *ifit_predict(const ifit_options *options, const double *speeds, size_t count,
                              ifit_error *error);

/* A view, as in views.h. `bands` is NULL, or has eight numbers a speed: the low and the high end of
 * cor, duration, max_compression and peak_force. An open end is infinite. */
typedef struct {
  size_t size;
  size_t count;
  const double *speeds;
  const ifit_impact *impacts;
  const double *bands;
} ifit_prediction_view;

bool ifit_view_prediction(const ifit_prediction *prediction, ifit_prediction_view *view);

/* The JSON of `simulate` without its impacts: the law, the bands' scope and the warnings. */
char *ifit_prediction_law(const ifit_prediction *prediction, ifit_error *error);

/* Releases a prediction. NULL is allowed. */
void ifit_prediction_free(ifit_prediction *prediction);

#ifdef __cplusplus
}
#endif
#endif
