#include "report/labels.h"

#include <math.h>

const char *ifit_fit_label(const ifit_fit_result *fit) {
  return fit->place && *fit->place->label ? fit->place->label : fit->model;
}

const char *ifit_status_words(ifit_standing standing, ifit_grade quality) {
  return standing == IFIT_IS_DETERMINED && quality == IFIT_FITS_POORLY
             ? "determined (poor fit)"
             : ifit_standing_names[standing];
}

void ifit_write_mass(ifit_text *text, const ifit_fit_result *fit) {
  if (fit->per_kilogram)
    ifit_text_add(text, "per kilogram, as no mass was given");
  else if (isnan(fit->mass2))
    ifit_text_printf(text, "mass %.6g kg", fit->mass);
  else
    ifit_text_printf(text, "masses %.6g kg and %.6g kg", fit->mass, fit->mass2);
}
