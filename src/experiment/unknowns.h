/* How a kind reads its own unknowns from a request, and reports the values that it used. */
#ifndef IFIT_EXPERIMENT_UNKNOWNS_H
#define IFIT_EXPERIMENT_UNKNOWNS_H

#include "experiment/experiment.h"
#include <math.h>

/* The value of unknown `index` for one contact of the request, or NaN if it is to be eliminated. */
static inline double ifit_requested_unknown(const ifit_experiment *experiment,
                                            const ifit_request *request, int contact, int index) {
  return request->unknowns ? request->unknowns[contact * experiment->unknown_count + index] : NAN;
}

/* `found` is NaN if the law could not be integrated. A requested value is passed back as it came.
 */
static inline void ifit_report_unknown(const ifit_experiment *experiment,
                                       const ifit_request *request, int contact, int index,
                                       double found) {
  if (!request->eliminated)
    return;
  const double requested = ifit_requested_unknown(experiment, request, contact, index);
  request->eliminated[contact * experiment->unknown_count + index] =
      isnan(requested) ? found : requested;
}

#endif
