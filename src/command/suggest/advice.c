#include "command/suggest/advice.h"

#include "core/statistics.h"
#include "core/text.h"
#include "infer/criteria.h"
#include "result/validity.h"

#include <math.h>

/* The most that apply at once: two on the goal, and four on the proposals. */
enum { MOST_SENTENCES = 6 };

/* How many times better another sensor must do to be worth a mention. */
static const double notable_gain = 1.5;

/* Intervals that keep more than this share of their width have hardly narrowed. */
static const double little_narrowing = 0.9;

typedef struct {
  size_t count;
  const char **items;
  ifit_arena *arena;
} sentences;

static void say(sentences *advice, const char *format, ...) IFIT_PRINTF(2, 3);
static void say(sentences *advice, const char *format, ...) {
  ifit_text text = {0};
  va_list values;
  va_start(values, format);
  ifit_text_vprintf(&text, format, values);
  va_end(values);
  if (advice->count < MOST_SENTENCES)
    advice->items[advice->count++] = ifit_arena_printf(advice->arena, "%s", ifit_text_view(&text));
  advice->arena->failed |= text.failed;
  ifit_text_free(&text);
}

/* The quantity that would help most, or IFIT_OUTPUT_COUNT if none would help much. */
static ifit_output best_addition(const ifit_plan *plan) {
  ifit_output best = IFIT_OUTPUT_COUNT;
  double most = notable_gain;
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    const double with = plan->effect_with[output], without = plan->best.effect;
    const double gain = plan->law_count > 1 ? with / fmax(without, IFIT_TIE) : without / with;
    if (gain > most) {
      most = gain;
      best = output;
    }
  }
  return best;
}

static void advise_narrowing(const ifit_plan *plan, sentences *advice) {
  say(advice,
      "The intervals should shrink to %.3g%% of their width, in the geometric mean. As many "
      "impacts spread evenly would leave %.3g%%.",
      100 * plan->best.effect, 100 * plan->even.effect);
  if (plan->best.effect > little_narrowing)
    say(advice, "That adds little to the data so far. More impacts (--count), a wider range "
                "(--speed) or another quantity (--measure) may add more.");
  ifit_text names = {0};
  for (int i = 0; i < plan->parameters.count; i++)
    if (plan->parameters.undetermined[i])
      ifit_text_join(&names, ", ", plan->parameters.names[i]);
  if (names.length > 0)
    say(advice,
        "For what is now undetermined (%s), the figures are rough, and an open interval counts as "
        "the allowed range.",
        names.data);
  ifit_text_free(&names);
  const ifit_output extra = best_addition(plan);
  if (extra < IFIT_OUTPUT_COUNT)
    say(advice, "Measuring %s as well would leave %.3g%%.", ifit_output_name(extra),
        100 * plan->effect_with[extra]);
}

static void advise_separating(const ifit_plan *plan, sentences *advice) {
  const ifit_posterior *after = plan->best.after;
  for (int right = 0; right < 2; right++) {
    const int wrong = 1 - right;
    say(advice,
        "If %s is right, the chi-squared of %s should rise by %.3g after a refit (%.3g with evenly "
        "spread impacts).",
        plan->laws[right].label, plan->laws[wrong].label, after[wrong].chi_squared,
        plan->even.after[wrong].chi_squared);
  }
  /* The rise that rejects a law at the level of the fit's intervals. */
  const double decisive = ifit_chi_squared_quantile(plan->laws[0].fit->level, 1);
  if (fmax(after[0].chi_squared, after[1].chi_squared) < decisive)
    say(advice,
        "That is too little to decide between them. More impacts (--count), a wider range "
        "(--speed) or another quantity (--measure) may; --goal narrow plans for the leader alone.");
  const ifit_output extra = best_addition(plan);
  if (extra < IFIT_OUTPUT_COUNT)
    say(advice, "Measuring %s as well would raise the mean of the two to %.3g%s.",
        ifit_output_name(extra), plan->effect_with[extra],
        plan->rig.lacks_time ? ", though that rests on values that restitution does not determine"
                             : "");
}

static void warn_of_lost_speeds(const ifit_plan *plan, ifit_warnings *warnings) {
  const size_t count = plan->rig.speeds.count;
  if (plan->forecast_count < count)
    ifit_warn(warnings, "no-separation",
              "%zu of the %zu speeds were left out, since no rebound is predicted there.",
              count - plan->forecast_count, count);
}

static void warn_of_extrapolation(const ifit_plan *plan, ifit_warnings *warnings) {
  const ifit_rig *rig = &plan->rig;
  ifit_use use = {{INFINITY, 0}, .mass = rig->mass};
  for (int i = 0; i < rig->count; i++) {
    const ifit_forecast *forecast = &plan->forecasts[plan->best.chosen[i]];
    use.speeds.low = fmin(use.speeds.low, forecast->speed);
    use.speeds.high = fmax(use.speeds.high, forecast->speed);
    use.depth = fmax(use.depth, forecast->value[0][IFIT_MAX_COMPRESSION]);
    use.force = fmax(use.force, forecast->value[0][IFIT_PEAK_FORCE]);
  }
  ifit_warn_if_extrapolated(warnings, plan->laws[0].fit, &use);
}

static void warn_of_assumed_noise(const ifit_rig *rig, ifit_warnings *warnings) {
  ifit_text names = {0};
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++)
    if (rig->sensors[output].used && rig->sensors[output].assumed)
      ifit_text_join(&names, ", ", ifit_output_name(output));
  if (names.length > 0)
    ifit_warn(warnings, "assumed-noise",
              "The result does not show the noise of %s, so it was assumed; --noise sets it.",
              names.data);
  ifit_text_free(&names);
}

void ifit_plan_advise(const ifit_plan *plan, ifit_suggestion *suggestion, ifit_arena *arena) {
  sentences advice = {0, IFIT_NEW(arena, const char *, MOST_SENTENCES), arena};
  if (!advice.items)
    return;
  const ifit_law *law = plan->laws[0].contact.law;
  if (plan->inseparable)
    say(&advice,
        "No impact in this range would tell %s from %s, so these narrow the first instead.",
        plan->laws[0].label, plan->laws[1].label);
  if (plan->rig.lacks_time)
    say(&advice, "%s cannot be found from restitution alone: add a contact duration.",
        law->parameters[ifit_stiffness_slot(law)].physical);
  if (plan->law_count > 1)
    advise_separating(plan, &advice);
  else
    advise_narrowing(plan, &advice);
  suggestion->advice_count = advice.count;
  suggestion->advice = advice.items;

  suggestion->warnings = (ifit_warnings){.arena = arena};
  warn_of_lost_speeds(plan, &suggestion->warnings);
  warn_of_extrapolation(plan, &suggestion->warnings);
  warn_of_assumed_noise(&plan->rig, &suggestion->warnings);
  if (ifit_specimens_differ(&plan->laws[0].fit->specimens))
    ifit_warn(&suggestion->warnings, "typical-specimen",
              "The specimens differ, and this forecast is for impacts of exactly the typical one. "
              "The widths of what differs will narrow less; only more specimens narrow those.");
}
