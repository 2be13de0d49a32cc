/* Seeded, simulated records of one impact through a faulty rig. The rig is simulated apart from the
 * library's own model of it: by Runge-Kutta steps through second-order sections. */
#ifndef IFIT_TESTS_FAULTY_RIG_H
#define IFIT_TESTS_FAULTY_RIG_H

#include "law/scaling.h"

#include <impactfit/impactfit.h>

enum { MOST_FAULTY_ROWS = 8000 };

typedef enum {
  NO_FAULT,
  RINGING,       /* at 3 to 10 cycles a contact, with a damping of 0.03 to 0.1 */
  LOW_PASS,      /* of order 4, at 2 to 5 over the duration */
  WRONG_GAIN,    /* 3% high or low */
  LAGGING,       /* by 1 or 2 rows in 200 */
  GIVING,        /* by 10% of the largest compression */
  GIVING_LITTLE, /* by 3% */
  SLOPING,       /* by 0.5% to 3% of the peak in the time of a contact, up or down */
} rig_fault;

typedef struct {
  bool is_loop;
  size_t rows;                     /* of a loop; a pulse has 400 in its contact, and 2,800 in all */
  double force_noise, depth_noise; /* as shares of the largest values */
  rig_fault fault;
} faulty_design;

typedef struct {
  faulty_design design;
  ifit_contact truth;
  double speed, duration, depth, peak;
  double onset, size[2]; /* the fault's numbers, in SI */
  double axis[MOST_FAULTY_ROWS], force[MOST_FAULTY_ROWS];
} faulty_record;

/* Draws a law's parameters, the fault and the noise. The mass is 58 g and the speed 4 m/s. */
void draw_faulty_record(unsigned seed, const char *model, faulty_design design,
                        faulty_record *record);

/* `settings` are keys and values in turn, up to a NULL. `job` is ifit_fit or ifit_compare. */
ifit_result *fit_faulty_record(const faulty_record *record, const char *const *settings,
                               ifit_result *(*job)(const ifit_study *, const ifit_options *,
                                                   ifit_error *),
                               ifit_error *error);

/* The Cramer-Rao bound on the standard deviation of each physical parameter, by slot, with the
 * fault's numbers free, and a pulse's onset and baseline too. */
void bound_faulty_record(const faulty_record *record, double *deviations);

#endif
