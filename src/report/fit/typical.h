/* An impact of the fitted law, like those that were measured. */
#ifndef IFIT_REPORT_FIT_TYPICAL_H
#define IFIT_REPORT_FIT_TYPICAL_H

#include "report/fit/chapter.h"
#include "sim/impact.h"

/* It has the mass and loading of the first fitted impacts. It must not be moved. */
typedef struct {
  ifit_contact contact;
  ifit_loading loading;
  ifit_push_table table;
  double slowest, fastest, speed;
  bool imposed; /* nothing fitted had a speed, so this one brings about the machine's work */
  bool scaled;  /* nothing shows the stiffness, so forces and lengths are only relative */
} ifit_typical;

/* False for a law that is not built in, or without any speed to go by. */
bool ifit_choose_typical(ifit_chapter *c, ifit_typical *typical);

#endif
