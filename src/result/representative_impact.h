/* One impact of the fitted law that stands for those that were measured. */
#ifndef IFIT_RESULT_REPRESENTATIVE_IMPACT_H
#define IFIT_RESULT_REPRESENTATIVE_IMPACT_H

#include "result/fit.h"

/* It has the mass and loading of the first fitted impacts, and points into the fit. */
typedef struct {
  ifit_contact contact;
  ifit_loading loading;
  ifit_range speeds; /* of the fitted impacts */
  double speed;      /* their geometric middle */
  bool predicted;    /* only imposed motion was fitted, so the speed is one that does its work */
  bool scale_free;   /* nothing shows the stiffness, so forces and lengths are only relative */
} ifit_representative_impact;

/* False for a law that is not built in, or without any speed to go by. */
bool ifit_find_representative_impact(const ifit_fit_result *fit,
                                     ifit_representative_impact *impact);

#endif
