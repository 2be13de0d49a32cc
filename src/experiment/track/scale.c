#include "experiment/track/scale.h"

#include "experiment/rig/impact.h"
#include "experiment/track/track.h"

double ifit_track_gravity(const ifit_experiment *experiment, const ifit_request *request,
                          int contact) {
  const ifit_rig_values rig = ifit_requested_rig(experiment, request, contact);
  return ifit_setup_under(&experiment->setup, &rig).gravity;
}

double ifit_track_scale(const ifit_experiment *experiment, const ifit_request *request,
                        int contact) {
  const track *data = experiment->data;
  const double scale = ifit_requested_scale(experiment, &data->pixel, request, contact);
  if (!data->scaled_by_gravity || !ifit_rig_has(&experiment->rig, IFIT_RIG_INCLINE))
    return scale;
  return scale * ifit_track_gravity(experiment, request, contact) / experiment->setup.gravity;
}

/* d sin(a) / sin(a) = da / tan(a). */
double ifit_track_gravity_doubt(const ifit_experiment *experiment) {
  const ifit_rig_term *incline = &experiment->rig.terms[IFIT_RIG_INCLINE];
  return incline->sd > 0 ? incline->sd / tan(incline->value) : 0;
}

double ifit_track_scale_doubt(const ifit_experiment *experiment) {
  const track *data = experiment->data;
  return hypot(data->pixel.doubt,
               data->scaled_by_gravity ? ifit_track_gravity_doubt(experiment) : 0);
}
