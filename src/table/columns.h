/* The meanings that a column can have, with their standard names and dimensions. */
#ifndef IFIT_TABLE_COLUMNS_H
#define IFIT_TABLE_COLUMNS_H

#include "core/units.h"

/* What a column means. Each _SD follows the quantity that it belongs to. */
typedef enum {
  IFIT_COL_TIME,
  IFIT_COL_SPEED,
  IFIT_COL_SPEED_SD,
  IFIT_COL_DROP_HEIGHT,
  IFIT_COL_DROP_HEIGHT_SD,
  IFIT_COL_COR,
  IFIT_COL_COR_SD,
  IFIT_COL_REBOUND_SPEED,
  IFIT_COL_REBOUND_SPEED_SD,
  IFIT_COL_REBOUND_HEIGHT,
  IFIT_COL_REBOUND_HEIGHT_SD,
  IFIT_COL_DURATION,
  IFIT_COL_DURATION_SD,
  IFIT_COL_PEAK_FORCE,
  IFIT_COL_PEAK_FORCE_SD,
  IFIT_COL_MAX_COMPRESSION,
  IFIT_COL_MAX_COMPRESSION_SD,
  IFIT_COL_MASS,
  IFIT_COL_GRAVITY,
  IFIT_COL_INCLINE,
  IFIT_COL_RADIUS,
  IFIT_COL_DIAMETER,
  IFIT_COL_SPECIMEN, /* labels: see table/named.h */
  IFIT_COL_POSITION,
  IFIT_COL_POSITION2, /* of a second body */
  IFIT_COL_DISPLACEMENT,
  IFIT_COL_FORCE,
  IFIT_COL_ACCELERATION,
  IFIT_COL_U,
  IFIT_COL_U1,
  IFIT_COL_U2,
  IFIT_COL_COUNT
} ifit_column;

/* A role is an ifit_column, or one of these, whose meaning depends on the other columns. */
enum {
  IFIT_ROLE_NONE = IFIT_COL_COUNT,
  IFIT_ROLE_VELOCITY,   /* an impact speed, or part of a track */
  IFIT_ROLE_HEIGHT,     /* a drop height, or a coordinate */
  IFIT_ROLE_COORDINATE, /* a position or a displacement */
  IFIT_ROLE_G,          /* gravity, or an acceleration in g */
  IFIT_ROLE_INDEX,      /* numbers the rows */
};

/* The name in study files and results, such as "peak_force_sd". */
const char *ifit_column_name(ifit_column column);

/* The SI unit, such as "m/s"; "" for a pure number. */
const char *ifit_column_unit(ifit_column column);

ifit_dimension ifit_role_dimension(int role);

/* Whether it is the standard deviation of the meaning before it. */
bool ifit_column_is_sd(int column);

#endif
