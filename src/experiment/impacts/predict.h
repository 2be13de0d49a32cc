/* Integrating many impacts together. */
#ifndef IFIT_EXPERIMENT_IMPACTS_PREDICT_H
#define IFIT_EXPERIMENT_IMPACTS_PREDICT_H

#include "experiment/impacts/impacts.h"

enum { IMPACTS_BATCH = 512 };

/* One impact for each of the conditions and each contact: that of condition i and contact c goes to
 * outcomes[i * contact_count + c]. */
void ifit_impacts_predict(const ifit_experiment *experiment, const ifit_accuracy *accuracy,
                          const ifit_contact *contacts, int contact_count,
                          const impact_conditions *conditions, size_t count,
                          ifit_outcome *outcomes);

/* The same for `contact_count` contacts of a request from `first` on, each under its own rig. */
void ifit_impacts_predict_request(const ifit_experiment *experiment, const ifit_request *request,
                                  int first, int contact_count, const impact_conditions *conditions,
                                  size_t count, ifit_outcome *outcomes);

#endif
