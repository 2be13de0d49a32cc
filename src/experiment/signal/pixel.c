#include "experiment/signal/pixel.h"

#include "experiment/unknowns.h"
#include "table/assumed.h"

/* The normal prior is cut off this many deviations from its mean, and above this scale. */
static const double prior_reach = 8, least_scale = 0.1;

bool ifit_read_pixel(const ifit_source *source, ifit_column column, pixel_scale *pixel,
                     ifit_error *error) {
  const ifit_kind_setting *stated = &source->settings->pixel;
  *pixel = (pixel_scale){.doubt = source->settings->pixel_sd};
  if (!ifit_use_setting(stated, &pixel->size, error))
    return false;
  return !stated->setting || ifit_is_in_pixels(source->table, column) ||
         ifit_table_unit_assumed(source->table, column) ||
         ifit_reject(
             error, "%s: the %s in %s has a unit or a scale already, so it is not in pixels",
             stated->setting->origin, ifit_column_name(column), ifit_table_name(source->table));
}

bool ifit_declare_scale(pixel_scale *pixel, int index, ifit_unknown *unknown) {
  if (!(pixel->doubt > 0))
    return false;
  const double reach = prior_reach * pixel->doubt;
  pixel->unknown = index;
  *unknown = (ifit_unknown){"scale",
                            "",
                            1,
                            {fmax(least_scale, 1 - reach), 1 + reach},
                            .scale = reach,
                            .prior_sd = pixel->doubt};
  return true;
}

double ifit_requested_scale(const ifit_experiment *experiment, const pixel_scale *pixel,
                            const ifit_request *request, int contact) {
  if (!(pixel->doubt > 0))
    return 1;
  const double asked =
      request ? ifit_requested_unknown(experiment, request, contact, pixel->unknown) : NAN;
  const double scale = isnan(asked) ? experiment->unknowns[pixel->unknown].start : asked;
  if (request)
    ifit_report_unknown(experiment, request, contact, pixel->unknown, scale);
  return scale;
}
