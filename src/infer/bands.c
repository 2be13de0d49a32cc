#include "infer/bands.h"

#include "core/json.h"
#include "law/values.h"

#include <math.h>

/* A band that reaches this factor says only that the data set no end to it. */
static const double boundless = 1e3;

const ifit_accuracy ifit_band_accuracy = {1e-7, .find_peak = true, .searching = true};

ifit_range ifit_band_reach(const ifit_spread *spread, const double *departures) {
  ifit_range reach = {0, 0};
  for (int i = 0; i < 2 * spread->axis_count; i += 2) {
    const double a = spread->scale[i] * departures[i], b = spread->scale[i + 1] * departures[i + 1];
    reach.low = -hypot(reach.low, fmin(0, fmin(a, b)));
    reach.high = hypot(reach.high, fmax(0, fmax(a, b)));
  }
  for (int i = 2 * spread->axis_count; i < spread->count; i++)
    reach = (ifit_range){fmin(reach.low, departures[i]), fmax(reach.high, departures[i])};
  return reach;
}

ifit_range ifit_band_of_output(const ifit_spread *spread, const ifit_outcome *outcomes,
                               ifit_output output, double value) {
  double departures[IFIT_MOST_SPREAD] = {0};
  for (int i = 0; i < spread->count; i++) {
    const bool stays = outcomes[i].ending == IFIT_ENDED_TOGETHER;
    const double other = ifit_output_value(&outcomes[i], output);
    departures[i] = output == IFIT_COR                 ? (stays ? 0 : other) - value
                    : stays && output == IFIT_DURATION ? INFINITY
                                                       : log(other / value);
  }
  const ifit_range reach = ifit_band_reach(spread, departures);
  if (output == IFIT_COR)
    return (ifit_range){fmax(0, value + reach.low), value + reach.high};
  return (ifit_range){reach.low < -log(boundless) ? -INFINITY : value * exp(reach.low),
                      reach.high > log(boundless) ? INFINITY : value * exp(reach.high)};
}

void ifit_spread_integrate(const ifit_spread *spread, const ifit_loading *loading, double speed,
                           ifit_outcome *outcomes) {
  ifit_job jobs[IFIT_MOST_SPREAD];
  for (int i = 0; i < spread->count; i++)
    jobs[i] = (ifit_job){&spread->laws[i], loading, speed};
  if (spread->count > 0)
    ifit_integrate(jobs, (size_t)spread->count, &ifit_band_accuracy, outcomes);
}

json_t *ifit_spread_json(const ifit_spread *spread) {
  json_t *axes = json_array(), *edge = json_array();
  for (int i = 0; i < spread->count; i++) {
    const ifit_contact *contact = &spread->laws[i];
    json_t *base = ifit_json_numbers(contact->base, (size_t)contact->law->parameter_count);
    if (i < 2 * spread->axis_count)
      json_array_append_new(axes, json_pack("{sf so}", "scale", spread->scale[i], "law", base));
    else
      json_array_append_new(edge, base);
  }
  return json_pack("{so so}", "axes", axes, "edge", edge);
}

static bool read_law(ifit_spread *spread, const json_t *base, double scale,
                     const ifit_contact *like) {
  ifit_contact *contact = &spread->laws[spread->count];
  bool sound = json_array_size(base) == (size_t)like->law->parameter_count && scale >= 0;
  *contact = *like;
  spread->scale[spread->count++] = scale;
  for (int slot = 0; slot < like->law->parameter_count && sound; slot++) {
    const ifit_range range = ifit_admissible_range(&like->law->parameters[slot]);
    contact->base[slot] = ifit_json_value(json_array_get(base, (size_t)slot));
    sound = contact->base[slot] >= range.low && contact->base[slot] <= range.high;
  }
  return sound;
}

bool ifit_spread_read(ifit_spread *spread, const json_t *inference, const ifit_contact *like) {
  const json_t *axes = json_object_get(inference, "axes"),
               *edge = json_object_get(inference, "edge");
  const size_t paired = json_array_size(axes);
  *spread = (ifit_spread){(int)(paired / 2)};
  bool sound = json_is_array(axes) && json_is_array(edge) && paired % 2 == 0 &&
               paired + json_array_size(edge) <= IFIT_MOST_SPREAD;
  for (size_t i = 0; i < paired && sound; i++) {
    const json_t *end = json_array_get(axes, i);
    sound = read_law(spread, json_object_get(end, "law"),
                     ifit_json_value(json_object_get(end, "scale")), like);
  }
  for (size_t i = 0; i < json_array_size(edge) && sound; i++)
    sound = read_law(spread, json_array_get(edge, i), 1, like);
  return sound;
}
