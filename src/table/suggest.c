#include "table/suggest.h"

#include "table/fields.h"

enum { FEWEST_SAMPLES = 20 }; /* of a record; fewer rows are more likely impacts */

/* The first column of unknown meaning, other than `taken`, that could have this one; or NULL. */
static const ifit_field *candidate(const ifit_table *table, int meaning, const ifit_field *taken) {
  for (const ifit_field *f = table->fields; f < table->fields + table->field_count; f++) {
    if (!f->unknown || f == taken || f->fault.line || !ifit_field_unit_fits(f, meaning))
      continue;
    const ifit_field_extent e = ifit_extent_of(table, f);
    if (meaning == IFIT_COL_TIME    ? ifit_field_never_falls(table, f)
        : meaning == IFIT_COL_COR   ? e.least >= 0 && e.most <= 1
        : meaning == IFIT_COL_SPEED ? e.least > 0
                                    : e.least < e.most)
      return f;
  }
  return NULL;
}

/* A column that counts 1, 2, 3 is passed over as an index, but may be a speed or a time. */
static const ifit_field *cause_of(const ifit_table *table, int meaning, const ifit_field *taken) {
  const ifit_field *first = table->fields;
  if (ifit_table_field(table, meaning))
    return ifit_table_field(table, meaning);
  const ifit_field *found = candidate(table, meaning, taken);
  const bool counts = first->meaning == IFIT_ROLE_NONE && !first->unknown &&
                      first->numbers == table->rows && !first->claimed && !first->settings;
  return found || !counts ? found : first;
}

bool ifit_table_meets(const ifit_table *table, const ifit_expectation *expected) {
  const ifit_field *time = candidate(table, IFIT_COL_TIME, NULL);
  const size_t unknown = ifit_table_unknown_columns(table);
  if (table->has_header || time != table->fields)
    return false;
  return unknown == 1 ? expected->time_alone
                      : unknown == 2 && expected->signal != IFIT_SIGNAL_UNKNOWN &&
                            table->rows >= FEWEST_SAMPLES;
}

/* An effect, and what it depends on. A column that has the effect's meaning already will do. */
static bool offer(const ifit_table *table, int cause, int effect, ifit_text *flags) {
  const ifit_field *known = ifit_table_field(table, effect);
  const ifit_field *x = cause_of(table, cause, known);
  const ifit_field *y = known ? known : candidate(table, effect, x);
  if (!y && x && x->unknown) { /* the first choice may be the only effect */
    y = candidate(table, effect, NULL);
    x = cause_of(table, cause, y);
  }
  if (!x || !y || x == y || (known && x->meaning == cause))
    return false;
  if (x->meaning != cause)
    ifit_text_printf(flags, " --column %s=%zu", ifit_column_name((ifit_column)cause),
                     ifit_field_number(table, x));
  if (!known)
    ifit_text_printf(flags, " --column %s=%zu", ifit_column_name((ifit_column)effect),
                     ifit_field_number(table, y));
  return true;
}

void ifit_table_suggest(const ifit_table *table, const ifit_expectation *expected, bool has_speed,
                        ifit_text *flags) {
  const bool impacts = expected ? expected->row_per_impact : !has_speed;
  if (impacts && offer(table, IFIT_COL_SPEED, IFIT_COL_COR, flags))
    return;
  if (expected && expected->row_per_impact)
    return;
  const ifit_expected_length length = expected ? expected->length : IFIT_LENGTH_BY_CONTEXT;
  const bool tracked = length == IFIT_LENGTH_IS_POSITION || (!expected && !has_speed);
  const bool imposed = length == IFIT_LENGTH_IS_DISPLACEMENT ||
                       ifit_table_field(table, IFIT_COL_DISPLACEMENT) != NULL;
  const bool loaded = ifit_table_field(table, IFIT_COL_FORCE) != NULL;
  if (!imposed && !loaded && tracked && offer(table, IFIT_COL_TIME, IFIT_COL_POSITION, flags))
    return;
  if (length == IFIT_LENGTH_IS_POSITION)
    return;
  if (!imposed && (offer(table, IFIT_COL_TIME, IFIT_COL_FORCE, flags) ||
                   offer(table, IFIT_COL_TIME, IFIT_COL_ACCELERATION, flags)))
    return;
  if (!expected || imposed)
    offer(table, IFIT_COL_DISPLACEMENT, IFIT_COL_FORCE, flags);
}
