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

/* The rig for one contact of a request. Without a request, or where that gives no value, each
 * unknown is at its `start`: in a `describe`, that is its fitted value. */
static inline ifit_rig_values ifit_requested_rig(const ifit_experiment *experiment,
                                                 const ifit_request *request, int contact) {
  const ifit_record_rig *rig = &experiment->rig;
  ifit_rig_values values = ifit_rig_stated(rig);
  for (int r = 0; r < rig->unknown_count; r++) {
    const int u = experiment->unknown_count - rig->unknown_count + r;
    const double value = request ? ifit_requested_unknown(experiment, request, contact, u) : NAN;
    values.of[rig->unknowns[r]] = isnan(value) ? experiment->unknowns[u].start : value;
  }
  return values;
}

#endif
