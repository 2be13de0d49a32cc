/* The course of one impact, at even steps of time. */
#ifndef IFIT_RESULT_TRACE_H
#define IFIT_RESULT_TRACE_H

#include "result/model.h"

#include <impactfit/views.h>

/* The time, the states, the force and the velocities of two bodies. */
enum { IFIT_TRACE_ROWS = 1001, IFIT_MOST_TRACE_COLUMNS = IFIT_MAX_STATES + 4 };

struct ifit_impact_trace {
  size_t count; /* of the columns */
  const char *names[IFIT_MOST_TRACE_COLUMNS];
  double columns[IFIT_MOST_TRACE_COLUMNS][IFIT_TRACE_ROWS];
  ifit_arena arena; /* holds the names, since a user's law need not outlast the trace */
};

#endif
