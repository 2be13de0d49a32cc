/* Draws from a fit's posterior, and the intervals and bands that they give. */
#ifndef IFIT_INFER_POSTERIOR_H
#define IFIT_INFER_POSTERIOR_H

#include "infer/bands.h"
#include "infer/region.h"
#include "infer/sample.h"
#include "model/objective.h"

/* The sampler's matrices are dense, so its time grows with the cube of this. */
enum { IFIT_MOST_SAMPLED = 100 };

typedef struct {
  ifit_objective_settings objective;
  const ifit_rivals *rivals; /* where the search's other starts ended */
  size_t draws;
  uint64_t seed;
} ifit_posterior_settings;

/* The sample lives in the region's arena. It is empty if the work was stopped, or if no point near
 * the optima could be evaluated.
 *
 * With more unknowns than the most, or one contact for files that disagree, the region's calibrated
 * chi-squared stands in for the likelihood. The sample then has the region's own map, and only the
 * shared coordinates. */
bool ifit_sample_posterior(const ifit_region *region, const ifit_posterior_settings *settings,
                           ifit_sample *sample, ifit_error *error);

/* Ends the region's intervals where the draws do. A combination that the data leave open stays so.
 * False if memory runs out. */
bool ifit_take_credible_intervals(ifit_region *region, const ifit_sample *sample);

/* Copies a point between two maps of one source that differ in the unknowns which they eliminate.
 */
void ifit_carry_point(const ifit_map *to, double *point, const ifit_map *from,
                      const double *source);

#endif
