#include "export/one_impact.h"

/* The share of the way to the centre that a compression may go. The rest is left for the error of
 * the simulator's own steps. */
static const double deepest_share = 0.999;

void ifit_put_bodies(const ifit_writing *writing, ifit_template_values *values) {
  const ifit_subject *subject = writing->subject;
  const double step = writing->mapping->steps.chosen;
  ifit_put_number(values, "mass1", subject->mass1);
  ifit_put_number(values, "mass2", subject->mass2);
  ifit_put_number(values, "radius1", subject->radius1);
  ifit_put_number(values, "radius2", subject->radius2);
  ifit_put_number(values, "speed", subject->speed);
  ifit_put_number(values, "timestep", step);
  /* A law that was fitted to the step is met half way through one, which rounding cannot upset. */
  const double gap = writing->mapping->softening.factor > 0 ? subject->speed * step / 2 : 0;
  ifit_put_number(values, "height", subject->radius1 + gap);
}

bool ifit_check_depth(const ifit_writing *writing, ifit_error *error) {
  const ifit_subject *subject = writing->subject;
  const double depth = writing->mapping->theirs.max_compression;
  return depth < deepest_share * (subject->radius1 + subject->radius2) ||
         ifit_reject(
             error,
             "--radius: at %.6g m/s the compression is %.3g m, so a sphere of radius %.6g m "
             "would pass through; give a larger one",
             subject->speed, depth, subject->radius1);
}
