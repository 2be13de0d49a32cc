#include "experiment/rig/rig.h"

#include "experiment/clamp.h"
#include "experiment/rig/catalogue.h"

#include <string.h>

/* A normal prior is cut off this many deviations from its mean. */
static const double prior_reach = 8;

/* A measurement is clear of 0 by this many deviations, which may themselves be estimated. */
static const double clear_deviations = 3.3;

bool ifit_rig_has(const ifit_record_rig *rig, ifit_rig_quantity quantity) {
  return rig->terms[quantity].mode >= IFIT_RIG_KNOWN;
}

bool ifit_rig_is_free(const ifit_record_rig *rig, ifit_rig_quantity quantity) {
  return rig->terms[quantity].mode >= IFIT_RIG_ROUGHLY;
}

bool ifit_rig_distorts(const ifit_record_rig *rig) {
  bool distorts = false;
  for (size_t e = 0; e < IFIT_EFFECT_COUNT; e++)
    distorts |= !ifit_effects[e]->is_condition && ifit_rig_has(rig, ifit_effects[e]->first) &&
                !rig->terms[ifit_effects[e]->first].hinted;
  return distorts;
}

ifit_rig_values ifit_rig_stated(const ifit_record_rig *rig) {
  ifit_rig_values values;
  for (size_t e = 0; e < IFIT_EFFECT_COUNT; e++)
    for (int n = 0; n < ifit_effects[e]->count; n++) {
      const ifit_rig_quantity q = ifit_effects[e]->first + (ifit_rig_quantity)n;
      values.of[q] = ifit_rig_has(rig, q) ? rig->terms[q].value : ifit_effects[e]->numbers[n].ideal;
    }
  return values;
}

const char *ifit_rig_unit(const ifit_record_rig *rig, ifit_rig_quantity quantity) {
  const char *own = rig->offers[quantity].unit;
  return own ? own : ifit_rig_number_of(quantity)->unit;
}

static ifit_range widest(const ifit_rig_offer *offer) {
  return offer->range.low < offer->range.high ? offer->range : offer->real;
}

ifit_range ifit_rig_range(const ifit_record_rig *rig, ifit_rig_quantity quantity) {
  const ifit_rig_term *term = &rig->terms[quantity];
  const ifit_range range = widest(&rig->offers[quantity]);
  if (term->sd > 0)
    return (ifit_range){fmax(range.low, term->value - prior_reach * term->sd),
                        fmin(range.high, term->value + prior_reach * term->sd)};
  if (term->mode == IFIT_RIG_FOUND)
    return rig->offers[quantity].real;
  const ifit_range real = rig->offers[quantity].real;
  return (ifit_range){isfinite(range.low) ? range.low : real.low,
                      isfinite(range.high) ? range.high : real.high};
}

static bool is_modelled(const ifit_record_rig *rig, ifit_rig_quantity q) {
  const ifit_rig_term *term = &rig->terms[q];
  if (!(rig->offers[q].scale > 0) || (term->unit && strcmp(term->unit, ifit_rig_unit(rig, q)) != 0))
    return false;
  /* A bare number for the drift is along the travel, where there is one. */
  const bool has_value = term->mode == IFIT_RIG_KNOWN || term->mode == IFIT_RIG_ROUGHLY;
  return !(q == IFIT_RIG_DRIFT && has_value && !term->unit && rig->offers[IFIT_RIG_TILT].scale > 0);
}

static bool is_clear(const ifit_rig_offer *offer) {
  return offer->sought && fabs(offer->start) > clear_deviations * offer->sd &&
         offer->start >= offer->real.low && offer->start <= offer->real.high;
}

static bool settle_term(ifit_record_rig *rig, ifit_rig_quantity q, const char *record,
                        ifit_error *error) {
  ifit_rig_term *term = &rig->terms[q];
  const ifit_rig_offer *offer = &rig->offers[q];
  const ifit_rig_number *number = ifit_rig_number_of(q);
  const ifit_range range = widest(offer);
  if (!is_modelled(rig, q))
    *term = (ifit_rig_term){IFIT_RIG_ABSENT};
  if (term->mode == IFIT_RIG_FITTED)
    term->value = ifit_clamp(offer->start != 0 ? offer->start : number->ideal, offer->real.low,
                             offer->real.high);
  if (offer->sd > 0 &&
      (term->mode == IFIT_RIG_FITTED || (term->mode == IFIT_RIG_OPEN && is_clear(offer)))) {
    term->mode = term->mode == IFIT_RIG_OPEN ? IFIT_RIG_FOUND : term->mode;
    term->value = ifit_clamp(offer->start, range.low, range.high);
    term->sd = offer->sd;
  }
  if (!term->setting || !ifit_rig_has(rig, q) ||
      (term->value >= range.low && term->value <= range.high))
    return true;
  const char *unit = ifit_rig_unit(rig, q);
  return ifit_reject(error,
                     "%s: %s \"%.80s\" is impossible for %s, which allows %.3g to %.3g%s%s; a bare "
                     "number is in SI units",
                     term->setting->origin, number->name, term->setting->value, record, range.low,
                     range.high, *unit ? " " : "", unit);
}

bool ifit_rig_settle(ifit_record_rig *rig, const char *record, ifit_error *error) {
  for (ifit_rig_quantity q = 0; q < IFIT_RIG_COUNT; q++)
    if (!settle_term(rig, q, record, error))
      return false;
  return true;
}

void ifit_rig_start_from(ifit_record_rig *rig, const ifit_rig_values *values) {
  for (ifit_rig_quantity q = 0; q < IFIT_RIG_COUNT; q++)
    if (ifit_rig_is_free(rig, q) && rig->terms[q].sd == 0)
      rig->terms[q].value = values->of[q];
}
