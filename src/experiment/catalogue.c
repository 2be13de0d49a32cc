#include "experiment/catalogue.h"

#include "core/text.h"
#include "experiment/hint.h"
#include "table/assumed.h"

#include <string.h>

extern const ifit_kind ifit_impacts_kind, ifit_loop_kind, ifit_cycle_kind, ifit_pulse_kind,
    ifit_track_kind, ifit_bounce_times_kind, ifit_two_bodies_kind;

const ifit_kind *const ifit_kinds[] = {
    &ifit_impacts_kind, &ifit_loop_kind,         &ifit_cycle_kind,     &ifit_pulse_kind,
    &ifit_track_kind,   &ifit_bounce_times_kind, &ifit_two_bodies_kind};

_Static_assert(IFIT_COL_COUNT <= 64, "a set of columns has 64 bits");

const ifit_kind *ifit_kind_named(const char *name) {
  for (size_t i = 0; i < IFIT_KIND_COUNT; i++)
    if (strcmp(name, ifit_kinds[i]->name) == 0)
      return ifit_kinds[i];
  return NULL;
}

const ifit_kind *ifit_kind_cued_by(unsigned cue) {
  for (size_t i = 0; i < IFIT_KIND_COUNT; i++) {
    const ifit_recognition *rule = &ifit_kinds[i]->recognition;
    if ((rule->needs_cues | rule->settled_by_cues) & cue)
      return ifit_kinds[i];
  }
  return NULL;
}

static bool has_any(const ifit_table *table, uint64_t columns) {
  for (ifit_column column = 0; column < IFIT_COL_COUNT; column++)
    if ((columns & IFIT_COLUMN_BIT(column)) && ifit_table_has(table, column))
      return true;
  return false;
}

static bool recognises(const ifit_kind *kind, const ifit_table *table, ifit_kind_cues cues) {
  const ifit_recognition *rule = &kind->recognition;
  for (size_t i = 0; i < IFIT_COUNT(rule->columns); i++)
    if (rule->columns[i] && !has_any(table, rule->columns[i]))
      return false;
  if (cues.named)
    return kind == cues.named;
  if (has_any(table, rule->barred_by_columns) || (cues.given & rule->barred_by_cues))
    return false;
  if ((cues.given & rule->needs_cues) != rule->needs_cues)
    return false;
  return !rule->suits_values || (cues.given & rule->settled_by_cues) || rule->suits_values(table);
}

const ifit_kind *ifit_best_kind(const ifit_kind *const *kinds, size_t count,
                                const ifit_table *table, ifit_kind_cues cues) {
  const ifit_kind *best = NULL;
  for (size_t i = 0; i < count; i++) {
    const bool outranks = !best || kinds[i]->recognition.precedence > best->recognition.precedence;
    if (outranks && recognises(kinds[i], table, cues))
      best = kinds[i];
  }
  return best;
}

static void reject_columns(const ifit_table *table, ifit_kind_cues cues, ifit_error *error) {
  ifit_text found = {0}, needs = {0};
  for (ifit_column column = 0; column < IFIT_COL_COUNT; column++)
    if (ifit_table_has(table, column))
      ifit_text_join(&found, ", ", ifit_column_name(column));
  for (size_t i = 0; i < IFIT_KIND_COUNT; i++)
    if (!cues.named || cues.named == ifit_kinds[i])
      ifit_text_printf(&needs, "The kind %s needs %s. ", ifit_kinds[i]->name, ifit_kinds[i]->needs);
  ifit_hint_at_columns(ifit_kinds, IFIT_KIND_COUNT, table, cues, &needs);
  (void)ifit_reject(error, "%s: no usable columns (recognised: %s). %s", ifit_table_name(table),
                    found.length ? ifit_text_view(&found) : "none", ifit_text_view(&needs));
  ifit_text_free(&found);
  ifit_text_free(&needs);
}

const ifit_kind *ifit_choose_kind(const ifit_table *table, ifit_kind_cues cues, ifit_error *error) {
  const ifit_kind *kind = ifit_best_kind(ifit_kinds, IFIT_KIND_COUNT, table, cues);
  if (!kind && ifit_frames_column(table))
    (void)ifit_reject(error,
                      "%s: column %zu counts frames; give their rate, as in --frame-rate 120",
                      ifit_table_name(table), ifit_frames_column(table));
  else if (!kind)
    reject_columns(table, cues, error);
  return kind;
}
