#include "model/prior.h"

#include <math.h>

bool ifit_prior_has_residual(const ifit_prior *prior) {
  return prior->setting && prior->shape != IFIT_UNIFORM;
}

double ifit_prior_deviations(const ifit_prior *prior, double value) {
  return (prior->shape == IFIT_LOG_NORMAL ? log(value / prior->centre) : value - prior->centre) /
         prior->width;
}

double ifit_prior_value(const ifit_prior *prior, double deviations) {
  const double change = deviations * prior->width;
  return prior->shape == IFIT_LOG_NORMAL ? prior->centre * exp(change) : prior->centre + change;
}

size_t ifit_prior_residual_count(const ifit_prior *priors, const ifit_law *law) {
  size_t count = 0;
  for (int slot = 0; slot < law->parameter_count; slot++)
    count += ifit_prior_has_residual(&priors[slot]);
  return count;
}

void ifit_prior_residuals(const ifit_prior *priors, const ifit_contact *contact,
                          double *residuals) {
  for (int slot = 0; slot < contact->law->parameter_count; slot++)
    if (ifit_prior_has_residual(&priors[slot]))
      *residuals++ = ifit_prior_deviations(&priors[slot],
                                           ifit_contact_value(contact, slot, priors[slot].form));
}
