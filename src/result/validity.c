#include "result/validity.h"

#include "core/text.h"
#include "result/evidence.h"

#include <math.h>
#include <string.h>

/* Speeds and masses are typed to three digits, so this share beyond the measured ones is inside. */
static const double rounding_margin = 0.01;

/* A machine's mean speed in contact stands for impacts up to this many times slower or faster,
 * since an impact itself passes through every speed from its first to 0. */
static const double machine_margin = 3;

/* A predicted depth or force may pass the largest measured one by this factor, through noise. */
static const double load_margin = 1.1;

/* What the fitted experiments span. A range without members runs from infinity to 0. */
typedef struct {
  ifit_range machine_speeds, masses;
  bool has_cycle;
  double depth, force; /* the largest in a cycle */
} ground;

static void include(ifit_range *range, double value) {
  if (value > 0)
    *range = (ifit_range){fmin(range->low, value), fmax(range->high, value)};
}

static void include_cycle(ground *g, const ifit_description *description) {
  g->has_cycle = true;
  include(&g->machine_speeds, description->cycle->machine_speed);
  g->force = fmax(g->force, description->cycle->peak_force);
  for (size_t s = 0; s < description->series_count; s++) {
    const ifit_data_series *series = &description->series[s];
    for (size_t i = 0; strcmp(series->axis, "displacement") == 0 && i < series->count; i++)
      g->depth = fmax(g->depth, series->at[i]);
  }
}

static void include_masses(ground *g, const ifit_experiment_result *experiment) {
  const ifit_description *description = &experiment->description;
  bool by_row = false;
  for (size_t s = 0; s < description->series_count; s++)
    for (size_t i = 0; description->series[s].mass && i < description->series[s].count; i++) {
      include(&g->masses, description->series[s].mass[i]);
      by_row = true;
    }
  if (!by_row)
    include(&g->masses, experiment->mass);
}

static ground ground_of(const ifit_fit_result *fit) {
  ground g = {{INFINITY, 0}, {INFINITY, 0}};
  for (size_t i = 0; i < fit->experiment_count; i++) {
    const ifit_experiment_result *experiment = &fit->experiments[i];
    if (experiment->validates)
      continue;
    if (experiment->description.cycle)
      include_cycle(&g, &experiment->description);
    else if (!fit->per_kilogram)
      include_masses(&g, experiment);
  }
  return g;
}

bool ifit_is_outside(ifit_range measured, double speed) {
  return speed < (1 - rounding_margin) * measured.low ||
         speed > (1 + rounding_margin) * measured.high;
}

static void add_range(ifit_text *text, ifit_range range, const char *unit) {
  ifit_text_printf(text, "%.4g", range.low);
  if (range.high > (1 + rounding_margin) * range.low)
    ifit_text_printf(text, " to %.4g", range.high);
  ifit_text_printf(text, " %s", unit);
}

static void check_speeds(ifit_text *text, ifit_range measured, const ifit_use *use) {
  if (use->slow > 0 || use->fast > 0) {
    ifit_text_printf(text, "Of the impacts here, %.3g%% are slower and %.3g%% faster than",
                     100 * use->slow, 100 * use->fast);
  } else if (use->speeds.high > 0 && ifit_is_outside(measured, use->speeds.high)) {
    ifit_text_printf(text, "%.4g m/s is outside", use->speeds.high);
  } else if (use->speeds.low > 0 && ifit_is_outside(measured, use->speeds.low)) {
    ifit_text_printf(text, "%.4g m/s is outside", use->speeds.low);
  } else {
    return;
  }
  ifit_text_add(text, " the measured speeds, ");
  add_range(text, measured, "m/s. ");
}

static void check_rate(ifit_text *text, ifit_range machine, ifit_range speeds) {
  if (speeds.low >= machine.low / machine_margin && speeds.high <= machine.high * machine_margin)
    return;
  ifit_text_add(text, "No impact was measured");
  if (machine.high == 0) {
    ifit_text_add(text, ", nor the speed of the loading. ");
    return;
  }
  ifit_text_add(text, ": the machine moved at ");
  add_range(text, machine, "m/s");
  if (speeds.high > 0) {
    ifit_text_add(text, ", and the impacts here are at ");
    add_range(text, speeds, "m/s");
  }
  ifit_text_add(text, ". ");
}

static void check_load(ifit_text *text, const char *name, const char *unit, double predicted,
                       double measured) {
  if (measured > 0 && predicted > load_margin * measured)
    ifit_text_printf(text, "The %s reaches %.2g %s, and was measured up to %.2g %s. ", name,
                     predicted, unit, measured, unit);
}

/* At the same speed, another mass presses to another depth, and for another time. */
static void check_mass(ifit_text *text, ifit_range measured, double mass) {
  if (!(mass > 0) || measured.high == 0 || !ifit_is_outside(measured, mass))
    return;
  ifit_text_printf(text, "The effective mass is %.4g kg, and the measurements had ", mass);
  add_range(text, measured, "kg. ");
}

void ifit_warn_if_extrapolated(ifit_warnings *warnings, const ifit_fit_result *fit,
                               const ifit_use *use) {
  if (!fit)
    return;
  const ground g = ground_of(fit);
  const ifit_range speeds = ifit_measured_speeds(fit);
  ifit_text text = {0};
  if (speeds.high > 0) {
    check_speeds(&text, speeds, use);
  } else if (g.has_cycle) {
    check_rate(&text, g.machine_speeds, use->speeds);
    check_load(&text, "compression", "m", use->depth, g.depth);
    check_load(&text, "force", "N", use->force, g.force);
  }
  check_mass(&text, g.masses, use->mass);
  ifit_text_add(&text, fit->links.outside ? fit->links.outside : "");
  if (text.length > 0)
    ifit_warn(warnings, "extrapolation",
              "%sThis extrapolation holds only if the law does, and no band allows for that.",
              ifit_text_view(&text));
  ifit_text_free(&text);
}

/* A table, a track or a list of bounces has a series for each output that it gives. The force
 * through a whole impact gives them all, by integration, and a cycle gives force and depth. */
static bool measures(const ifit_description *description, ifit_output output) {
  if (description->cycle)
    return output == IFIT_PEAK_FORCE || output == IFIT_MAX_COMPRESSION;
  if (description->pulse || (description->bodies && description->bodies->resolved))
    return true;
  for (size_t s = 0; s < description->series_count; s++) {
    const ifit_data_series *series = &description->series[s];
    if ((strcmp(series->name, ifit_output_name(output)) == 0 && !ifit_is_lost_in_noise(series)) ||
        strcmp(series->axis, "displacement") == 0)
      return true;
  }
  return false;
}

bool ifit_was_measured(const ifit_fit_result *fit, ifit_output output) {
  for (size_t i = 0; i < fit->experiment_count; i++)
    if (!fit->experiments[i].validates && measures(&fit->experiments[i].description, output))
      return true;
  return false;
}

void ifit_warn_if_unmeasured(ifit_warnings *warnings, const ifit_fit_result *fit,
                             unsigned predicted) {
  ifit_text missing = {0}, measured = {0};
  for (ifit_output output = 0; fit && output < IFIT_OUTPUT_COUNT; output++)
    if (ifit_was_measured(fit, output))
      ifit_text_join(&measured, ", ", ifit_output_name(output));
    else if (predicted >> output & 1)
      ifit_text_join(&missing, ", ", ifit_output_name(output));
  /* A result that was trimmed to its law does not show what was measured. */
  if (missing.length > 0 && measured.length > 0)
    ifit_warn(warnings, "not-measured",
              "Never measured: %s. The law's shape alone gives such a value, and another law that "
              "fits the measurements (%s) as well may put it outside any band.",
              ifit_text_view(&missing), ifit_text_view(&measured));
  ifit_text_free(&missing);
  ifit_text_free(&measured);
}
