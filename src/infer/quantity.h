/* What an interval can be found for: a parameter in any form, which includes a material constant;
 * or a combination that may be better known. */
#ifndef IFIT_INFER_QUANTITY_H
#define IFIT_INFER_QUANTITY_H

#include "model/map.h"

typedef enum {
  IFIT_ITSELF,
  IFIT_TIME_SCALE,    /* of the stiffness: T_c at the data's reference speed */
  IFIT_TIMES_SHARE,   /* of a share: the stiffness times it */
  IFIT_TIMES_REST,    /* and times 1 less it */
  IFIT_PLUS_BALANCE,  /* of an amount: it plus its balance */
  IFIT_MINUS_BALANCE, /* and less it */
} ifit_role;

typedef struct {
  const ifit_map *map;
  ifit_parameter_id id;
  ifit_role role;
  bool reciprocal; /* its scale is that of one over the value */
  ifit_range allowed;
  /* It is measured on a scale where 1 is a large change: in units of `knee` up to about that value,
   * and by its logarithm beyond. A stiffness has a knee of 0. */
  double knee;
} ifit_quantity;

enum { IFIT_MAX_QUANTITIES = 4 * IFIT_MAX_PARAMETERS + IFIT_MAX_DECLARED };

/* The quantities that the shared coordinates move, parameters first. `list` needs room for one more
 * than the most. Returns their count. */
int ifit_quantities_of(const ifit_map *map, const double *optimum, ifit_quantity *list);

/* The quantity of any parameter or material constant, with its scale and its allowed values. */
ifit_quantity ifit_quantity_of(const ifit_map *map, const double *optimum, ifit_parameter_id id);

double ifit_quantity_at(const ifit_quantity *quantity, const double *point);

/* Whether any coordinate changes it. */
bool ifit_quantity_moves(const ifit_quantity *quantity, const double *optimum);

/* To the scale, which rises with the value, and back. */
double ifit_quantity_scaled(const ifit_quantity *quantity, double value);
double ifit_quantity_unscaled(const ifit_quantity *quantity, double scaled);

/* The scaled value at a point, with the quantity as the context: a penalty's `measure`. */
double ifit_quantity_measure(const void *quantity, const double *point);

/* The slope of that, along each shared coordinate. */
void ifit_quantity_slope(const ifit_quantity *quantity, const double *point, double *slope);

/* The change in the value for each unit of the scale. */
double ifit_quantity_rate(const ifit_quantity *quantity, double scaled);

/* Such as "k" or "k*alpha". */
void ifit_quantity_name(const ifit_quantity *quantity, ifit_text *text);
void ifit_quantity_unit(const ifit_quantity *quantity, const ifit_contact *contact,
                        ifit_text *text);

#endif
