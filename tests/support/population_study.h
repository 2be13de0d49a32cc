/* Seeded studies of simulated specimens, whose stiffness and damping scatter about known values. */
#ifndef IFIT_TESTS_POPULATION_STUDY_H
#define IFIT_TESTS_POPULATION_STUDY_H

#include "result/result.h"

typedef enum {
  ONE_TABLE,       /* with a column `specimen`; all have the same 8 speeds, from 1 to 8 m/s */
  GROUPED_FILES,   /* a table each, and --group file */
  UNGROUPED_FILES, /* the same, with nothing said */
  OWN_SPEEDS,      /* one table, in which each specimen has a stretch of the speeds to itself */
  ONE_SPEED_EACH,  /* the same, with all of a specimen's impacts at one speed */
  COR_ALONE,       /* as ONE_TABLE, without durations */
  PULSE_FILES,     /* one pulse each, at its own speed, and --group file */
  LAYOUT_COUNT
} specimen_layout;

extern const char *const specimen_layout_names[LAYOUT_COUNT];

typedef struct {
  const char *model; /* a law with k, c and p */
  specimen_layout layout;
  size_t count;
  double scatter; /* the standard deviation of log k and of log c */
  unsigned seed;
  const char *options[4][2]; /* further keys and values */
} population_design;

enum { MOST_DRAWN = 200 };

typedef struct {
  ifit_contact typical, own[MOST_DRAWN];
  ifit_contact unseen; /* one more specimen, which is in no table */
} population_truth;

/* Draws the law, the noise and the specimens, and fits them; or compares laws, if the options name
 * `models`. */
ifit_result *fit_population(const population_design *design, population_truth *truth,
                            ifit_error *error);

#endif
