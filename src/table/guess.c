/* Meanings for columns whose names say nothing: from a unit, or from the kind of experiment. */
#include "table/meaning.h"

#include "core/words.h"

#include <math.h>

static const char from_unit[] = "from its unit";

static bool is_open(const ifit_table *table, int meaning) {
  return !table->declined[meaning] && !ifit_table_field(table, meaning);
}

static bool varies(const ifit_table *table, const ifit_field *field) {
  double first = NAN;
  for (size_t row = 0; row < table->rows; row++) {
    if (isnan(first))
      first = field->values[row];
    else if (!isnan(field->values[row]) && field->values[row] != first)
      return true;
  }
  return false;
}

static bool never_falls(const ifit_table *table, const ifit_field *field) {
  double last = -INFINITY;
  for (size_t row = 0; row < table->rows; row++) {
    if (field->values[row] < last)
      return false;
    last = fmax(last, field->values[row]);
  }
  return varies(table, field);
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
  return found && ifit_field_is_free(found) && varies(table, found) ? found : NULL;
}

static void guess_from_unit(ifit_table *table, int meaning) {
  ifit_field *field = is_open(table, meaning) ? only_one_in_unit(table, meaning) : NULL;
  if (!field || (meaning == IFIT_COL_TIME && !never_falls(table, field)))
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

/* Then a guess could only turn it into another kind. */
static bool names_an_experiment(const ifit_table *table) {
  return has_signal(table) &&
         (ifit_table_field(table, IFIT_COL_TIME) || ifit_table_field(table, IFIT_COL_DISPLACEMENT));
}

static void guess_from_units(ifit_table *table, const char *kind) {
  if (*kind ? strcmp(kind, "impacts") == 0 : has_outcome(table)) {
    if (is_open(table, IFIT_COL_DROP_HEIGHT))
      guess_from_unit(table, IFIT_COL_SPEED);
    return;
  }
  const bool complete = !*kind && names_an_experiment(table);
  guess_from_unit(table, IFIT_COL_TIME);
  if (complete)
    return;
  guess_from_unit(table, IFIT_COL_FORCE);
  guess_from_unit(table, IFIT_COL_ACCELERATION);
  if (ifit_table_field(table, IFIT_COL_FORCE) && strcmp(kind, "track") != 0)
    guess_from_unit(table, IFIT_COL_DISPLACEMENT);
  else if (ifit_table_field(table, IFIT_COL_TIME))
    guess_from_unit(table, IFIT_COL_POSITION);
}

static ifit_field *next_numeric(const ifit_table *table, ifit_field *field) {
  for (; field < table->fields + table->field_count; field++)
    if (ifit_field_is_numeric(field) && !field->settings && !field->made)
      return field;
  return NULL;
}

/* A record without a header has its time first. */
static void default_time(ifit_table *table, const char *kind) {
  ifit_field *first = next_numeric(table, table->fields);
  const bool record = *kind ? ifit_word_in("pulse track bounce-times", kind, strlen(kind))
                            : has_signal(table) && is_open(table, IFIT_COL_DISPLACEMENT);
  if (!record || !first || !ifit_field_is_free(first) || !is_open(table, IFIT_COL_TIME))
    return;
  const bool alone = !next_numeric(table, first + 1);
  if (alone ? strcmp(kind, "bounce-times") == 0 : never_falls(table, first)) {
    first->meaning = IFIT_COL_TIME;
    first->note = "first column of a record";
  }
}

/* Its only other column is the signal, but nothing tells the unit, nor a force from a g-level. */
static void default_signal(ifit_table *table, const char *kind) {
  const bool pulse = strcmp(kind, "pulse") == 0;
  const int meaning = pulse ? IFIT_COL_FORCE : IFIT_COL_POSITION;
  if ((!pulse && strcmp(kind, "track") != 0) || has_signal(table) || !is_open(table, meaning) ||
      !ifit_table_field(table, IFIT_COL_TIME))
    return;
  ifit_field *signal = NULL;
  size_t count = 0;
  for (ifit_field *f = next_numeric(table, table->fields); f; f = next_numeric(table, f + 1))
    if (ifit_field_is_free(f))
      signal = f, count++;
  if (count != 1)
    return;
  signal->meaning = meaning;
  signal->note = "only signal of a record";
  const size_t number = ifit_field_number(table, signal);
  if (!*signal->label.unit)
    ifit_table_warn(table, 0, signal,
                    "there is no header, so this is taken as a %s in %s%s; if it is not, say what "
                    "it is, as in --column \"%s=%zu %s\"",
                    ifit_column_name((ifit_column)meaning), ifit_column_unit((ifit_column)meaning),
                    pulse ? " unless its impulse shows an acceleration" : "",
                    pulse ? "acceleration" : "position", number, pulse ? "g" : "mm");
}

void ifit_assign_by_guess(ifit_table *table, const ifit_options *options, const char *kind) {
  guess_from_units(table, kind);
  warn_of_guesses(table);
  if (table->has_header)
    return;
  if (!*kind && ifit_options_get(options, "onset"))
    kind = "pulse";
  default_time(table, kind);
  default_signal(table, kind);
}
