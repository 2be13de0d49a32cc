#include "io/limit_settings.h"

#include "io/law_settings.h"
#include "io/prior_settings.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static const ifit_range anything = {-INFINITY, INFINITY};

static bool is_open_end(const char *text) {
  text += *text == '-' || *text == '+';
  text += *text == '.';
  return !*text || strcasecmp(text, "inf") == 0;
}

static bool parse_end(const ifit_contact *contact, ifit_parameter_id id, const char *text,
                      double *end, ifit_error *error) {
  if (!text)
    return ifit_no_memory(error);
  return is_open_end(text) || ifit_parameter_parse(contact, id, text, end, error);
}

static bool parse_range(const ifit_contact *contact, ifit_parameter_id id, const char *text,
                        ifit_range *range, ifit_error *error) {
  const char *colon = strchr(text, ':');
  if (!colon || strchr(colon + 1, ':'))
    return ifit_reject(error, "\"%.80s\" is not of the form LOW:HIGH", text);
  ifit_arena arena = {0};
  const char *low = ifit_arena_trimmed(&arena, text, (size_t)(colon - text));
  const char *high = ifit_arena_trimmed(&arena, colon + 1, strlen(colon + 1));
  *range = anything;
  const bool parsed = parse_end(contact, id, low, &range->low, error) &&
                      parse_end(contact, id, high, &range->high, error);
  ifit_arena_free(&arena);
  if (parsed && range->low > range->high)
    return ifit_reject(error, "the bounds \"%.80s\" are reversed; put the lower first", text);
  return parsed;
}

static bool check_within(const ifit_given *given, ifit_form form, const ifit_bound *bound,
                         ifit_error *error) {
  if (!given->setting || given->form != form ||
      (given->value >= bound->range.low && given->value <= bound->range.high))
    return true;
  return ifit_reject(error, "%s %s = %.9g lies outside the bounds \"%.80s\"",
                     given->setting->origin, given->setting->name, given->value,
                     bound->setting->value);
}

static bool read_bound(ifit_limits *limits, const ifit_setting *setting, ifit_error *error) {
  const ifit_law *law = limits->blank.law;
  ifit_parameter_id id;
  ifit_range range;
  if (!ifit_parameter_find(law, setting->name, &id, error) ||
      !ifit_check_form(&limits->blank, id.form, error) ||
      !parse_range(&limits->blank, id, setting->value, &range, error))
    return false;
  const ifit_range admissible = ifit_admissible_range(&law->parameters[id.slot]);
  /* A range may overhang the admissible one, but has to meet it. */
  if ((range.high <= admissible.low && !ifit_parameter_check(law, id, range.high, error)) ||
      (range.low > admissible.high && !ifit_parameter_check(law, id, range.low, error)))
    return false;
  ifit_bound *bound = &limits->bound[id.slot][id.form];
  *bound = (ifit_bound){setting, range};
  if (!check_within(&limits->fixed[id.slot], id.form, bound, error) ||
      !check_within(&limits->start[id.slot], id.form, bound, error))
    return false;
  const double low = fmax(range.low, admissible.low), high = fmin(range.high, admissible.high);
  if (low == high && !limits->fixed[id.slot].setting)
    limits->fixed[id.slot] = (ifit_given){setting, id.form, low};
  bound->range = (ifit_range){low > admissible.low ? low : -INFINITY, high};
  return true;
}

/* An amount must be able to cover its balance. */
static bool check_balance(ifit_limits *limits, int slot, ifit_error *error) {
  const ifit_form form = ifit_leading_form(limits, slot),
                  amount_form = ifit_leading_form(limits, slot - 1);
  const ifit_range balance = ifit_leading_range(limits, slot);
  const double least = fmax(0, fmax(balance.low, -balance.high));
  const double most = ifit_leading_range(limits, slot - 1).high;
  const ifit_law *law = limits->blank.law;
  const bool alike = ifit_partner(law, slot, form).form == amount_form;
  if ((alike || most == 0) && least > most)
    return ifit_reject(error,
                       "--fix and --bound make |%s| at least %.9g and %s at most %.9g, "
                       "but an admissible law needs the first to be no larger than the second",
                       ifit_parameter_name(law, (ifit_parameter_id){slot, form}), least,
                       ifit_parameter_name(law, (ifit_parameter_id){slot - 1, amount_form}), most);
  if (most == 0 && !limits->fixed[slot].setting) {
    limits->fixed[slot] = limits->fixed[slot - 1];
    limits->fixed[slot].form = ifit_partner(law, slot - 1, amount_form).form;
  }
  return true;
}

/* The range in a law's file holds unless the user says something else of that parameter. */
static void take_own_bound(ifit_limits *limits, int slot) {
  static const ifit_setting source = {.name = "", .value = "its range", .origin = "the law"};
  const ifit_parameter *parameter = &limits->blank.law->parameters[slot];
  ifit_range range = parameter->bound;
  if (range.low == range.high || limits->fixed[slot].setting ||
      limits->bound[slot][ifit_leading_form(limits, slot)].setting)
    return;
  range.low = range.low > ifit_admissible_range(parameter).low ? range.low : -INFINITY;
  limits->bound[slot][IFIT_PHYSICAL] = (ifit_bound){&source, range};
}

bool ifit_limits_read(ifit_limits *limits, const ifit_law *law, double mass,
                      const ifit_options *options, ifit_error *error) {
  const ifit_contact blank = ifit_blank_contact(law, mass);
  return ifit_limits_read_for(limits, &blank, options, error);
}

bool ifit_limits_read_for(ifit_limits *limits, const ifit_contact *blank,
                          const ifit_options *options, ifit_error *error) {
  const ifit_law *law = blank->law;
  *limits = (ifit_limits){.blank = *blank};
  for (int slot = 0; slot < law->parameter_count; slot++)
    for (ifit_form form = 0; form < IFIT_MAX_FORMS; form++)
      limits->bound[slot][form].range = anything;
  if (!ifit_read_values(options, "fix", &limits->blank, limits->fixed, error))
    return false;
  ifit_contact starting = limits->blank;
  if (!ifit_read_values(options, "start", &starting, limits->start, error))
    return false;
  if (starting.gauge != limits->blank.gauge)
    return ifit_reject(error, "--start: %s is never fitted; use --fix", law->gauge);
  for (const ifit_setting *s = ifit_options_get(options, "bound"); s; s = ifit_setting_next(s))
    if (!read_bound(limits, s, error))
      return ifit_fail_at(error, "%s %s", s->origin, s->name);
  if (!ifit_priors_read(limits->priors, limits, options, error))
    return false;
  for (int slot = 0; slot < law->parameter_count; slot++)
    take_own_bound(limits, slot);
  for (int slot = 0; slot < law->parameter_count; slot++)
    if (law->parameters[slot].nature == IFIT_BALANCE && !check_balance(limits, slot, error))
      return false;
  return true;
}
