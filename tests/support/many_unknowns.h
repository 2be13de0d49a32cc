/* A study in which every experiment has unknowns of its own: a spring and a dashpot are moved along
 * a set path, and the force k x + c v + offset is read with normal noise. Each experiment has its
 * own k and its own offset, and all share c. It is linear in those, so the right answers are known.
 */
#ifndef IFIT_TESTS_MANY_UNKNOWNS_H
#define IFIT_TESTS_MANY_UNKNOWNS_H

#include "model/objective.h"
#include "solve/search.h"

enum { READINGS = 12 };
extern const double true_damping, reading_noise;

typedef struct {
  double stiffness, offset; /* the truth */
  double x[READINGS], v[READINGS], force[READINGS];
  ifit_unknown unknown;
  long *computed;
} specimen_readings;

/* It must not be moved. */
typedef struct {
  ifit_experiment *experiments;
  specimen_readings *readings;
  ifit_limits limits;
  ifit_constraints constraints;
  ifit_map_source source;
  ifit_map map;
  ifit_objective objective;
  long computed; /* residuals so far */
  ifit_arena arena;
} many_unknowns;

/* Makes the data and `source`, which may then be changed. Free the arena afterwards. */
void many_unknowns_init(many_unknowns *study, size_t experiments, bool noise_known);

/* Makes the map and the objective. */
void many_unknowns_map(many_unknowns *study);

/* The global search, on one thread. */
ifit_found many_unknowns_fit(many_unknowns *study, ifit_solver solver);

#endif
