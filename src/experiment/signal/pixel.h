/* The scale of positions that were measured in pixels, and its doubt as an unknown of the fit. */
#ifndef IFIT_EXPERIMENT_SIGNAL_PIXEL_H
#define IFIT_EXPERIMENT_SIGNAL_PIXEL_H

#include "experiment/experiment.h"

/* {0} is a record in metres. */
typedef struct {
  double size;  /* of a pixel, by which the record has been converted */
  double doubt; /* its standard deviation, as a share of it */
  int unknown;  /* the true size over `size`, among the experiment's unknowns, if it is in doubt */
} pixel_scale;

/* What --pixel says of a column, which must then be in pixels or have no unit. */
bool ifit_read_pixel(const ifit_source *source, ifit_column column, pixel_scale *pixel,
                     ifit_error *error);

/* Fills in `unknown`, which has this index, if the scale is in doubt. Returns whether it is. */
bool ifit_declare_scale(pixel_scale *pixel, int index, ifit_unknown *unknown);

/* True lengths over the record's, for one contact of a request; without a request, as fitted. */
double ifit_requested_scale(const ifit_experiment *experiment, const pixel_scale *pixel,
                            const ifit_request *request, int contact);

#endif
