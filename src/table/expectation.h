/* What a kind of experiment expects of a table's columns. Where the user names a kind, this settles
 * the meanings that headers and units leave open. Each kind's descriptor holds one, and {0} expects
 * a record of motion and nothing more. */
#ifndef IFIT_TABLE_EXPECTATION_H
#define IFIT_TABLE_EXPECTATION_H

#include <stdbool.h>

/* The meaning of a column of lengths. */
typedef enum {
  IFIT_LENGTH_BY_CONTEXT,     /* the other columns decide */
  IFIT_LENGTH_IS_POSITION,    /* it follows a body in flight */
  IFIT_LENGTH_IS_DISPLACEMENT /* it is imposed on the contact */
} ifit_expected_length;

/* The meaning of the only column beside the time. */
typedef enum {
  IFIT_SIGNAL_UNKNOWN,
  IFIT_SIGNAL_IS_FORCE,
  IFIT_SIGNAL_IS_POSITION
} ifit_expected_signal;

typedef struct {
  bool row_per_impact; /* each row is one impact, not one sample of a record */
  ifit_expected_length length;
  bool two_bodies; /* two columns of lengths follow two bodies */

  /* These apply only to a file without a header. */
  bool time_first; /* the first of several columns is the time, if it never falls */
  bool time_alone; /* a single column is the time */
  ifit_expected_signal signal;
} ifit_expectation;

#endif
