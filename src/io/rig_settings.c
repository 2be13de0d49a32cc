#include "io/rig_settings.h"

#include "experiment/rig/catalogue.h"
#include "io/tolerance.h"

#include <math.h>
#include <string.h>

/* `--rig none` is short for `--rig others=none`. */
static const char others[] = "others";

/* The slope of an accelerometer's baseline. */
static const ifit_rig_number jerk = {.unit = "m/s^3", .dimension = {.length = 1, .time = -3}};

static bool is_named(ifit_rig_quantity q, const char *name) {
  const char *own = ifit_rig_number_of(q)->name;
  while (*own && (*own == *name || (*own == '_' && *name == '-')))
    own++, name++;
  return !*own && !*name && !ifit_effect_of(q)->is_condition;
}

static bool reject_name(const ifit_setting *setting, ifit_error *error) {
  ifit_text names = {0};
  for (ifit_rig_quantity q = 0; q < IFIT_RIG_TILT; q++)
    ifit_text_join(&names, ", ", ifit_rig_number_of(q)->name);
  (void)ifit_reject(error, "%s: \"%.80s\" is not one of: %s", setting->origin, setting->name,
                    ifit_text_view(&names));
  ifit_text_free(&names);
  return false;
}

static bool parses_as(const char *text, const ifit_rig_number *number) {
  ifit_toleranced read;
  return ifit_toleranced_parse(text, number->dimension, &read, NULL);
}

/* A slope may have any of three units, and a bare number suits them all. Returns the one that was
 * typed, and else the quantity's own. */
static const ifit_rig_number *typed_slope(const char *text, ifit_rig_quantity q,
                                          ifit_rig_term *term) {
  const ifit_rig_number *const slopes[] = {ifit_rig_number_of(IFIT_RIG_DRIFT),
                                           ifit_rig_number_of(IFIT_RIG_TILT), &jerk};
  const ifit_rig_number *typed = NULL;
  size_t suiting = 0;
  for (size_t i = 0; i < IFIT_COUNT(slopes); i++)
    if (parses_as(text, slopes[i]))
      suiting++, typed = slopes[i];
  term->unit = suiting == 1 ? typed->unit : NULL;
  return suiting == 1 ? typed : ifit_rig_number_of(q);
}

static bool read_term(ifit_rig_term *term, ifit_rig_quantity q, const ifit_setting *setting,
                      ifit_error *error) {
  const ifit_rig_number *number = ifit_rig_number_of(q);
  const char *text = setting->value;
  if (term->setting)
    return ifit_reject(error, "%s: \"%s\" is repeated; give it once", setting->origin,
                       number->name);
  *term = (ifit_rig_term){strcmp(text, "fit") == 0 ? IFIT_RIG_FITTED : IFIT_RIG_ABSENT,
                          number->ideal, .setting = setting};
  if (!number->whole && (term->mode == IFIT_RIG_FITTED || strcmp(text, "none") == 0))
    return true;
  const bool is_slope = q == IFIT_RIG_DRIFT || q == IFIT_RIG_TILT;
  const ifit_dimension dimension = (is_slope ? typed_slope(text, q, term) : number)->dimension;
  ifit_toleranced read;
  const bool parsed = ifit_toleranced_parse(text, dimension, &read, error);
  if (!parsed && !number->whole)
    return ifit_fail_at(error, "%s: %s", setting->origin, number->name);
  if (!parsed || read.value < number->possible.low || read.value > number->possible.high ||
      (number->whole && (read.sd > 0 || read.value != floor(read.value))))
    return ifit_reject(error, "%s: %s \"%.80s\" must be %s", setting->origin, number->name, text,
                       number->allowed);
  term->mode = read.sd > 0 ? IFIT_RIG_ROUGHLY : IFIT_RIG_KNOWN;
  term->value = read.value;
  term->sd = read.sd;
  return true;
}

static bool read_setting(ifit_rig_settings *rig, const ifit_setting *setting, ifit_error *error) {
  bool known = false;
  for (ifit_rig_quantity q = 0; q < IFIT_RIG_COUNT; q++) {
    if (!is_named(q, setting->name))
      continue;
    known = true;
    if (!read_term(&rig->terms[q], q, setting, error))
      return false;
  }
  return known || reject_name(setting, error);
}

/* To name one number of an effect is to say that the rig has it, so the other is fitted. A count
 * says only what the effect would be like. */
static bool complete_pair(ifit_rig_settings *rig, const ifit_effect *effect, ifit_error *error) {
  ifit_rig_term *first = &rig->terms[effect->first], *second = first + 1;
  const bool is_count = effect->numbers[1].whole;
  if (first->setting && second->setting &&
      (first->mode == IFIT_RIG_ABSENT) != (second->mode == IFIT_RIG_ABSENT))
    return ifit_reject(error, "%s: %s=%.80s and %s=%.80s contradict each other",
                       second->setting->origin, effect->numbers[0].name, first->setting->value,
                       effect->numbers[1].name, second->setting->value);
  const ifit_rig_term *named = first->setting ? first : second;
  ifit_rig_term *other = first->setting ? second : first;
  if (!named->setting || other->setting || (is_count && other == second))
    return true;
  *other = (ifit_rig_term){named->mode == IFIT_RIG_ABSENT ? IFIT_RIG_ABSENT : IFIT_RIG_FITTED,
                           effect->numbers[other - first].ideal, .setting = named->setting};
  return true;
}

bool ifit_rig_settings_read(ifit_rig_settings *rig, const ifit_options *options,
                            ifit_error *error) {
  bool looks = true;
  for (const ifit_setting *s = ifit_options_get(options, "rig"); s; s = ifit_setting_next(s)) {
    if (strcmp(s->name, others) == 0 && strcmp(s->value, "none") == 0)
      looks = false;
    else if (!read_setting(rig, s, error))
      return false;
  }
  for (size_t i = 0; i < IFIT_EFFECT_COUNT; i++)
    if (ifit_effects[i]->count == 2 && !complete_pair(rig, ifit_effects[i], error))
      return false;
  for (ifit_rig_quantity q = 0; q < IFIT_RIG_COUNT && !looks; q++)
    if (rig->terms[q].mode == IFIT_RIG_OPEN)
      rig->terms[q].mode = IFIT_RIG_ABSENT;
  return true;
}
