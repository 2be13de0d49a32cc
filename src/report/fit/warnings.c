#include "report/fit/warnings.h"

#include <string.h>

typedef struct {
  const char *code, *advice;
  bool sets_rows_aside;
} entry;

static const entry entries[] = {
    {"undetermined", "Use the law only for impacts like those measured. “impactfit suggest "
                     "result.json” says which measurement would help most."},
    {"unfinished", "Run it again to the end before you use these numbers."},
    {"not-converged",
     "Fit again with --start set to these values, and see whether the cost still falls."},
    {"default-bound", "Widen the bound and fit again. If the parameter follows it and the fit "
                      "hardly changes, fix it or choose a simpler law."},
    {"constraint-active",
     "Fit once without the constraint, to see how hard the data pull against it."},
    {"no-intervals", "Fit again with --uncertainty auto before you quote a parameter."},
    {"few-points", "Treat the intervals as rough until there are more points, or stated errors."},
    {"sd-too-small", "Look for a pattern in the residuals. If there is one, try other laws with "
                     "“impactfit compare”; if not, revise the errors."},
    {"correlated-residuals", "Nothing, if the residuals are small enough for your use. Otherwise "
                             "try other laws with “impactfit compare”."},
    {"no-separation", "Check the gravity, push and friction. A constraint such as “cor(SPEED) >= "
                      "0.05” rules out laws that stick."},
    {"not-linear", "Fit again with --uncertainty profile before you quote these intervals."},
    {"specimens-differ", "Look at the one that is named, for a fault in it or in its measurement."},
    {"specimens-ignored", "Mend that column, or say --group none."},
    {"few-to-resample", "Prefer --uncertainty profile, or measure more impacts."},
    {"law-failed", "Fit that law alone, with bounds or starting values that suit it."},
    {"reading", "Check with “impactfit inspect” that the file is read as you meant."},
    {"missing-sd", "Fill in the missing standard deviations if you know them."},
    {"sign-flipped", "Nothing, if the file does count compression as negative."},
    {"averaged", "Nothing. The plots show the averaged points."},
    {"cor-above-one", "Check those rows against your notes, and correct or remove them."},
    {"lone-rows", "Repeat the measurements at those speeds."},
    {"energy-mismatch", "Correct the speed, the mass or the units, and fit again."},
    {"late-start",
     "Shift the displacement so that it is 0 at first touch, or fit the record with --kind cycle."},
    {"clipped", "Measure again with a wider range before you rely on the peak force."},
    {"few-samples", "Sample faster, or fix the exponents with --fix."},
    {"no-baseline", "Export some of the record from before the contact."},
    {"cut-short", "Export the record to the end of the contact. Until then, cor and duration are "
                  "the law's guess."},
    {"strong-filter", "Raise the class in --filter, or leave the filter out."},
    {"onset-limit", "Give the time of first touch with --onset, or try another law."},
    {"impulse-mismatch", "Check the speed, the mass and the unit of the signal."},
    {"unit-inferred", "Check the unit, and state it in the header or with --column."},
    {"drag-ignored", "For a light body, give measured speeds in place of those from the flights."},
    {"no-time", "Add a time column or --time-step, or fit this record together with impacts."},
    {"nominal-mass", "Nothing, if you need only the physical parameters. Otherwise add --mass."},
    {"contact-point-limit",
     "Give the position of first touch with --contact-point, or try another law."},
    {"tension", "Zero the force, try a law with adhesion, or add --attached if the specimen is "
                "fixed to the machine."},
    {"gravity-differs", "Check the scales of time and position before you trust any speed."},
    {"many-contacts", "Nothing. Every contact still counts through its flights."},
    {"air-drag", "Give the ball's --diameter, and fit again."},
    {"long-contact", "Measure one contact's duration, and fit it together with these times."},
    {"unmeasured-rows", "Nothing, if those rows are meant to be empty.", true},
    {"incomplete-rows", "Nothing, if those cells are meant to be empty.", true},
    {"unused-rows", "Check that no good bounce lies on those lines.", true},
    {"glitches", "Look at those lines. Many glitches point to a fault in the tracking.", true},
    {"false-trigger", "Look at those lines. Many stray times call for a higher trigger level.",
     true},
    {"missed-trigger", "Look at those lines. Many missed times call for a lower trigger level.",
     true},
    {"impacts-left-out",
     "To use the others, supply what their speeds need, or select them with --lines.", true},
    {"cycles-left-out", "Fit a later stretch with --lines, to see whether the specimen changes.",
     true},
};

/* An empty one for a code that is not listed. */
static entry entry_of(const ifit_warning *warning) {
  for (size_t i = 0; i < IFIT_COUNT(entries); i++)
    if (strcmp(entries[i].code, warning->code) == 0)
      return entries[i];
  return (entry){0};
}

bool ifit_tells_of_rows_set_aside(const ifit_warning *warning) {
  return entry_of(warning).sets_rows_aside;
}

static bool is_among(const ifit_warning *warning, const ifit_warnings *others) {
  for (size_t i = 0; i < others->count; i++)
    if (strcmp(others->items[i].code, warning->code) == 0 &&
        strcmp(others->items[i].message, warning->message) == 0)
      return true;
  return false;
}

/* Adds them merged, but not one that a sentence of the verdict says already. */
static void add_warnings(const ifit_report_writer *w, const ifit_warnings *warnings,
                         const char *const *verdict, size_t sentences) {
  const ifit_warnings merged = ifit_merge_warnings(warnings, w->arena);
  for (size_t m = 0; m < merged.count; m++) {
    const ifit_warning *one = &merged.items[m];
    size_t i = 0;
    while (i < sentences && strcmp(verdict[i], one->message) != 0)
      i++;
    if (i == sentences)
      ifit_page_warning(w->page, one->message, entry_of(one).advice);
  }
}

void ifit_add_fit_warnings(const ifit_report_writer *w) {
  const ifit_comparison_result *comparison = w->result->comparison;
  ifit_warnings own = {.arena = w->arena};
  for (size_t i = 0; i < w->fit->warnings.count; i++) {
    const ifit_warning *warning = &w->fit->warnings.items[i];
    if (!comparison || !is_among(warning, &comparison->warnings))
      ifit_warn(&own, warning->code, "%s", warning->message);
  }
  add_warnings(w, &own, w->fit->verdict.items, w->fit->verdict.count);
}

void ifit_add_comparison_warnings(const ifit_report_writer *w) {
  const ifit_comparison_result *comparison = w->result->comparison;
  add_warnings(w, &comparison->warnings, comparison->verdict, comparison->verdict_count);
}
