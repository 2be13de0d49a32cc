#include "table/meaning/guess.h"

#include "core/words.h"
#include "table/columns.h"
#include "table/fields.h"
#include "table/messages.h"

#include <string.h>

static const char from_unit[] = "from its unit";

/* Whether a meaning may still be given to a column. */
static bool is_open(const ifit_table *table, int meaning) {
  return !table->declined[meaning] && !ifit_table_field(table, meaning);
}

/* The only column with a unit of that dimension, if it is free; else NULL. */
static ifit_field *only_one_in_unit(const ifit_table *table, int meaning) {
  ifit_field *found = NULL;
  for (ifit_field *field = table->fields; field < table->fields + table->field_count; field++) {
    const bool may_be_mass =
        ifit_word_in("lb lbs g mg", field->label.unit, strlen(field->label.unit)) &&
        !ifit_table_field(table, IFIT_COL_TIME);
    if (field->numbers == 0 || !*field->label.unit || field->label.term.sd || may_be_mass ||
        !ifit_field_unit_fits(field, meaning))
      continue;
    if (found)
      return NULL;
    found = field;
  }
  return found && ifit_field_is_free(found) && ifit_field_varies(table, found) ? found : NULL;
}

static void guess_from_unit(ifit_table *table, int meaning) {
  ifit_field *field = is_open(table, meaning) ? only_one_in_unit(table, meaning) : NULL;
  if (!field || (meaning == IFIT_COL_TIME && !ifit_field_never_falls(table, field)))
    return;
  field->meaning = meaning;
  field->note = from_unit;
}

static void warn_of_guesses(ifit_table *table) {
  ifit_text flags = {0};
  for (ifit_field *field = table->fields; field < table->fields + table->field_count; field++)
    if (field->note == from_unit)
      ifit_text_printf(&flags, " --column %s=%zu", ifit_column_name((ifit_column)field->meaning),
                       ifit_field_number(table, field));
  if (flags.length > 0)
    ifit_table_warn(table, 0, NULL,
                    "units alone suggest%s, and that is how it is read; give this to confirm it, "
                    "or NAME=none to refuse one",
                    ifit_text_view(&flags));
  ifit_text_free(&flags);
}

static bool has_outcome(const ifit_table *table) {
  for (int meaning = IFIT_COL_COR; meaning <= IFIT_COL_MAX_COMPRESSION; meaning++)
    if (ifit_table_field(table, meaning))
      return true;
  return false;
}

static bool has_signal(const ifit_table *table) {
  return ifit_table_field(table, IFIT_COL_FORCE) ||
         ifit_table_field(table, IFIT_COL_ACCELERATION) ||
         ifit_table_field(table, IFIT_COL_POSITION);
}

/* A signal with what it depends on. A further guess could only change what the names say. */
static bool is_complete_record(const ifit_table *table) {
  return has_signal(table) &&
         (ifit_table_field(table, IFIT_COL_TIME) || ifit_table_field(table, IFIT_COL_DISPLACEMENT));
}

static void guess_from_units(ifit_table *table, const ifit_expectation *expected) {
  if (expected ? expected->row_per_impact : has_outcome(table)) {
    if (is_open(table, IFIT_COL_DROP_HEIGHT))
      guess_from_unit(table, IFIT_COL_SPEED);
    return;
  }
  const bool complete = !expected && is_complete_record(table);
  guess_from_unit(table, IFIT_COL_TIME);
  if (complete)
    return;
  guess_from_unit(table, IFIT_COL_FORCE);
  guess_from_unit(table, IFIT_COL_ACCELERATION);
  const bool in_flight = expected && expected->length == IFIT_LENGTH_IS_POSITION;
  if (ifit_table_field(table, IFIT_COL_FORCE) && !in_flight)
    guess_from_unit(table, IFIT_COL_DISPLACEMENT);
  else if (ifit_table_field(table, IFIT_COL_TIME))
    guess_from_unit(table, IFIT_COL_POSITION);
}

static ifit_field *next_numeric(const ifit_table *table, ifit_field *field) {
  for (; field < table->fields + table->field_count; field++)
    if (ifit_field_is_numeric(field) && !field->settings && !field->generated)
      return field;
  return NULL;
}

/* A record without a header has its time first. */
static void default_time(ifit_table *table, const ifit_expectation *expected) {
  ifit_field *first = next_numeric(table, table->fields);
  if (!first || !ifit_field_is_free(first) || !is_open(table, IFIT_COL_TIME))
    return;
  const bool alone = !next_numeric(table, first + 1);
  if (alone ? expected->time_alone : expected->time_first && ifit_field_never_falls(table, first)) {
    first->meaning = IFIT_COL_TIME;
    first->note = "first column of a record";
  }
}

/* The only free column of numbers, or NULL. */
static ifit_field *only_free_field(const ifit_table *table) {
  ifit_field *found = NULL;
  for (ifit_field *f = next_numeric(table, table->fields); f; f = next_numeric(table, f + 1)) {
    if (!ifit_field_is_free(f))
      continue;
    if (found)
      return NULL;
    found = f;
  }
  return found;
}

/* Its only other column is the signal, but nothing tells the unit, nor a force from a g-level. */
static void default_signal(ifit_table *table, const ifit_expectation *expected) {
  if (expected->signal == IFIT_SIGNAL_UNKNOWN || has_signal(table) ||
      !ifit_table_field(table, IFIT_COL_TIME))
    return;
  const bool force = expected->signal == IFIT_SIGNAL_IS_FORCE;
  const int meaning = force ? IFIT_COL_FORCE : IFIT_COL_POSITION;
  ifit_field *signal = only_free_field(table);
  if (!signal || !is_open(table, meaning))
    return;
  signal->meaning = meaning;
  signal->note = "only signal of a record";
  const size_t number = ifit_field_number(table, signal);
  if (!*signal->label.unit)
    ifit_table_warn(table, 0, signal,
                    "there is no header, so this is taken as a %s in %s%s; if it is not, say what "
                    "it is, as in --column \"%s=%zu %s\"",
                    ifit_column_name((ifit_column)meaning), ifit_column_unit((ifit_column)meaning),
                    force ? " unless its impulse shows an acceleration" : "",
                    force ? "acceleration" : "position", number, force ? "g" : "mm");
}

void ifit_assign_by_guess(ifit_table *table, const ifit_table_settings *settings) {
  guess_from_units(table, settings->expected);
  warn_of_guesses(table);
  if (table->has_header)
    return;
  /* Without a kind, a signal needs a time, unless it goes with a displacement. */
  const ifit_expectation of_columns = {.time_first = has_signal(table) &&
                                                     is_open(table, IFIT_COL_DISPLACEMENT)};
  const ifit_expectation *expected = settings->expected ? settings->expected : settings->implied;
  if (!expected)
    expected = &of_columns;
  default_time(table, expected);
  default_signal(table, expected);
}
