/* Momentum is kept, m1 dv1 + m2 dv2 = 0, so the first body has the share m2 / (m1 + m2) of the
 * change in the speed of approach. The effective mass is m1 times that share. */
#include "experiment/two_bodies/masses.h"

#include <math.h>

/* A share may miss by so many standard deviations, and by what wheels and sensors' scales add. */
static const double slack_sds = 3, slack_share = 0.03;

/* A second mass is found only if it gives the effective mass to this share. */
static const double widest_doubt = 0.1;

static void check_momentum(const ifit_experiment *experiment, const two_bodies *data,
                           ifit_warnings *warnings) {
  const ifit_setup *setup = &experiment->setup;
  const double stated = setup->mass2 / (setup->mass1 + setup->mass2);
  const double slack = slack_share + slack_sds * data->share_sd;
  if (fabs(data->share - stated) <= slack)
    return;
  ifit_warn(warnings, "momentum-mismatch",
            "%s: the first body takes %.0f%% of the change of speed, where --mass and --mass2 give "
            "%.0f%%. %s",
            experiment->name, 100 * data->share, 100 * stated,
            fabs(1 - data->share - stated) <= slack
                ? "They seem to be swapped: --mass is that of the first column."
                : "Check the masses and the scales of the two positions, and that both bodies are "
                  "free.");
}

bool ifit_settle_masses(ifit_experiment *experiment, const two_bodies *data,
                        ifit_warnings *warnings, ifit_error *error) {
  ifit_setup *setup = &experiment->setup;
  if (setup->mass2 > 0)
    check_momentum(experiment, data, warnings);
  if (setup->mass2 > 0 || setup->mass1 == 0)
    return true;
  if (1 - data->share <= slack_sds * data->share_sd) {
    ifit_warn(
        warnings, "mass2-inferred",
        "%s: the second body keeps its speed, so it is taken as fixed. --mass2 gives its mass.",
        experiment->name);
    return true;
  }
  if (data->share_sd > widest_doubt * data->share)
    return ifit_reject(error,
                       "%s: the first body's speed changes too little to tell the second's mass; "
                       "add --mass2",
                       experiment->name);
  /* The effective radius was settled as for a flat surface. */
  if (experiment->radius > 0 && setup->radius2 == 0)
    return ifit_reject(error, "%s: with a radius, two bodies need both masses; add --mass2",
                       experiment->name);
  setup->mass2 = setup->mass1 * data->share / (1 - data->share);
  experiment->found_mass2 = true;
  experiment->mass = ifit_effective_mass(setup, setup->mass1);
  ifit_warn(warnings, "mass2-inferred",
            "%s: the changes of speed give the second body %.3g kg. Forces are then in doubt by "
            "%.2g%%, which the intervals leave out. --mass2 gives a weighed mass.",
            experiment->name, setup->mass2, 100 * data->share_sd / data->share);
  return true;
}
