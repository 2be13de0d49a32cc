/* The impacts or cycles that a kind finds in a record while it loads it, for `inspect` to show. */
#ifndef IFIT_EXPERIMENT_SURVEY_H
#define IFIT_EXPERIMENT_SURVEY_H

#include "core/arena.h"

enum { IFIT_MOST_EVENTS = 2000 };

/* In SI. NaN is a number that the record does not give. */
typedef struct {
  size_t first_row, last_row; /* of the table */
  double time, duration;
  double speed;        /* of approach */
  double speed_change; /* with the sign of the file's axis, where it has one */
  double peak;         /* of the force or the acceleration, with its sign in the file */
  const char *note;    /* or NULL */
  bool fitted;
} ifit_event;

/* Starts as {0}. */
typedef struct ifit_survey {
  bool of_cycles;
  const char *peak_unit;
  size_t found, count; /* only the first IFIT_MOST_EVENTS are listed */
  ifit_event events[IFIT_MOST_EVENTS];
} ifit_survey;

/* Counts an event. Returns its entry, with no number known, or NULL if it is not listed or
 * `survey` is NULL. */
ifit_event *ifit_survey_add(ifit_survey *survey, size_t first_row, size_t last_row);

#endif
