/* What the proposals mean, in plain sentences. */
#include "command/suggest/suggestion.h"
#include "core/escape.h"
#include "infer/criteria.h"
#include "io/json.h"

#include <math.h>

/* How many times better another sensor must do to be worth a mention. */
static const double notable_gain = 1.5;

/* Intervals that keep more than this share of their width have hardly narrowed. */
static const double little_narrowing = 0.9;

const char *ifit_local_law_label(const ifit_local_law *law) {
  const char *label = ifit_json_text(law->fit, "label");
  return *label ? label : law->contact.law->name;
}

/* Speeds are rounded for the user, so a little beyond the ends is still inside. */
bool ifit_rig_is_outside(const ifit_rig *rig, double speed) {
  return speed < 0.99 * rig->measured.low || speed > 1.01 * rig->measured.high;
}

static void say(json_t *advice, const char *format, ...) IFIT_PRINTF(2, 3);
static void say(json_t *advice, const char *format, ...) {
  ifit_text text = {0};
  va_list values;
  va_start(values, format);
  ifit_text_vprintf(&text, format, values);
  va_end(values);
  json_array_append_new(advice, ifit_json_string(ifit_text_view(&text)));
  ifit_text_free(&text);
}

/* The quantity that would help most, or IFIT_OUTPUT_COUNT if none would help much. */
static ifit_output best_addition(const ifit_adviser *a, const ifit_proposals *p) {
  ifit_output best = IFIT_OUTPUT_COUNT;
  double most = notable_gain;
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    const double gain = a->law_count > 1 ? p->effect_with[output] / fmax(p->best.effect, IFIT_TIE)
                                         : p->best.effect / p->effect_with[output];
    best = gain > most ? output : best;
    most = fmax(most, gain);
  }
  return best;
}

static void advise_narrowing(const ifit_adviser *a, const ifit_proposals *p, json_t *advice) {
  say(advice,
      "The intervals should shrink to %.3g%% of their width, in the geometric mean. As many "
      "impacts spread evenly would leave %.3g%%.",
      100 * p->best.effect, 100 * p->even.effect);
  if (p->best.effect > little_narrowing)
    say(advice, "That adds little to the data so far. More impacts (--count), a wider range "
                "(--speed) or another quantity (--measure) may add more.");
  ifit_text names = {0};
  for (int t = 0; t < a->target_count; t++)
    if (a->targets[t].undetermined)
      ifit_text_join(&names, ", ", a->targets[t].name);
  if (names.length > 0)
    say(advice,
        "For what is now undetermined (%s), the figures are rough, and an open interval counts as "
        "the allowed range.",
        names.data);
  ifit_text_free(&names);
  const ifit_output extra = best_addition(a, p);
  if (extra < IFIT_OUTPUT_COUNT)
    say(advice, "Measuring %s as well would leave %.3g%%.", ifit_output_name(extra),
        100 * p->effect_with[extra]);
}

static void advise_separating(const ifit_adviser *a, const ifit_proposals *p, json_t *advice) {
  const ifit_belief *after = p->best.after;
  for (int right = 0; right < 2; right++)
    say(advice,
        "If %s is right, the chi-squared of %s should rise by %.3g after a refit (%.3g with evenly "
        "spread impacts).",
        ifit_local_law_label(&a->laws[right]), ifit_local_law_label(&a->laws[1 - right]),
        after[1 - right].chi_squared, p->even.after[1 - right].chi_squared);
  if (fmax(after[0].chi_squared, after[1].chi_squared) < 2 * IFIT_TIE)
    say(advice,
        "That is too little to decide between them. More impacts (--count), a wider range "
        "(--speed) or another quantity (--measure) may; --goal narrow plans for the leader alone.");
  const ifit_output extra = best_addition(a, p);
  if (extra < IFIT_OUTPUT_COUNT)
    say(advice, "Measuring %s as well would raise the mean of the two to %.3g%s.",
        ifit_output_name(extra), p->effect_with[extra],
        a->lacks_time ? ", though that rests on values that restitution does not determine" : "");
}

static void warn_of_rig(const ifit_adviser *a, const ifit_proposal *best) {
  const ifit_rig *rig = &a->rig;
  bool outside = false;
  for (int i = 0; i < rig->count; i++)
    outside |= ifit_rig_is_outside(rig, a->forecasts[best->chosen[i]].speed);
  if (outside && rig->measured.high > 0) {
    ifit_text range = {0};
    ifit_text_printf(&range, "%.4g", rig->measured.low);
    if (rig->measured.high > rig->measured.low)
      ifit_text_printf(&range, " to %.4g", rig->measured.high);
    ifit_warn(a->warnings, "extrapolation",
              "A suggested speed lies outside the measured %s m/s. The gain that is expected there "
              "rests on the law still holding.",
              ifit_text_view(&range));
    ifit_text_free(&range);
  }
  ifit_text names = {0};
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++)
    if (rig->sensors[output].used && rig->sensors[output].assumed)
      ifit_text_join(&names, ", ", ifit_output_name(output));
  if (names.length > 0)
    ifit_warn(a->warnings, "assumed-noise",
              "The result does not show the noise of %s, so it was assumed; --noise sets it.",
              names.data);
  ifit_text_free(&names);
}

json_t *ifit_adviser_advise(const ifit_adviser *a, const ifit_proposals *proposals) {
  json_t *advice = json_array();
  const ifit_law *law = a->laws[0].contact.law;
  if (a->inseparable)
    say(advice, "No impact in this range would tell %s from %s, so these narrow the first instead.",
        ifit_local_law_label(&a->laws[0]), ifit_local_law_label(&a->laws[1]));
  if (a->lacks_time)
    say(advice, "%s cannot be found from restitution alone: add a contact duration.",
        law->parameters[ifit_stiffness_slot(law)].physical);
  (a->law_count > 1 ? advise_separating : advise_narrowing)(a, proposals, advice);
  warn_of_rig(a, &proposals->best);
  return advice;
}
