#include "table/table.h"

#include "table/contents.h"
#include "table/fields.h"
#include "table/messages.h"

#include <stdlib.h>
#include <string.h>

void ifit_table_free(ifit_table *table) {
  if (!table)
    return;
  for (size_t i = 0; i < table->field_count; i++) {
    free(table->fields[i].values);
    ifit_words_free(&table->fields[i].groups);
  }
  free(table->spans);
  ifit_arena_free(&table->arena);
  free(table);
}

size_t ifit_table_line(const ifit_table *table, size_t row) {
  if (table->span_count == 0)
    return 0;
  size_t low = 0, high = table->span_count;
  while (high - low > 1) {
    const size_t middle = low + (high - low) / 2;
    if (table->spans[middle].row <= row)
      low = middle;
    else
      high = middle;
  }
  return table->spans[low].line + (row - table->spans[low].row);
}

const char *ifit_table_name(const ifit_table *table) {
  return table->name;
}

size_t ifit_table_rows(const ifit_table *table) {
  return table->rows;
}

bool ifit_table_has_header(const ifit_table *table) {
  return table->has_header;
}

size_t ifit_table_unknown_columns(const ifit_table *table) {
  size_t count = 0;
  for (size_t i = 0; i < table->field_count; i++)
    count += table->fields[i].unknown;
  return count;
}

bool ifit_table_has(const ifit_table *table, ifit_column column) {
  return ifit_table_field(table, (int)column) != NULL;
}

/* Forces of one name, as "Load 1" and "Load 2" are, may be the cells under one plate. */
static void offer_more(const ifit_table *table, const ifit_field *first, ifit_text *text) {
  enum { LONGEST_SUM = 300 }; /* so that it fits in a message */
  if (table->runs > 1 && !table->chosen_run) {
    ifit_text_add(text, ", or a run with --run 1, or all with --run all");
    return;
  }
  if (first->meaning != IFIT_COL_FORCE)
    return;
  bool alike = true;
  ifit_text_add(text, ", or add load cells up with --column force=");
  for (const ifit_field *field = first; field < table->fields + table->field_count; field++)
    if (field->meaning == first->meaning) {
      alike &= strcmp(field->label.term.key, first->label.term.key) == 0 &&
               (field == first || strpbrk(field->label.name, "0123456789"));
      ifit_text_printf(text, "%s%zu", field == first ? "" : "+", ifit_field_number(table, field));
    }
  if (!alike || text->length > LONGEST_SUM)
    ifit_text_free(text);
}

/* Of a sensor's axes, the impact is along the one with the widest range. */
static const ifit_field *likeliest(const ifit_table *table, const ifit_field *first) {
  const bool signal = first->meaning == IFIT_COL_FORCE || first->meaning == IFIT_COL_ACCELERATION;
  const ifit_field *best = first;
  double widest = 0;
  for (const ifit_field *f = first; signal && f < table->fields + table->field_count; f++) {
    const ifit_field_extent e = f->meaning == first->meaning && f->run == first->run
                                    ? ifit_extent_of(table, f)
                                    : (ifit_field_extent){0};
    if (e.most - e.least > widest) {
      widest = e.most - e.least;
      best = f;
    }
  }
  return best;
}

static bool reject_rivals(const ifit_table *table, const ifit_field *first, ifit_error *error) {
  enum { MOST_NAMED = 6 };
  const char *name = ifit_column_name((ifit_column)first->meaning);
  const size_t count = ifit_table_candidates(table, first->meaning);
  ifit_text list = {0}, more = {0};
  offer_more(table, first, &more);
  size_t named = 0;
  for (const ifit_field *field = first; named < count && named < MOST_NAMED; field++)
    if (field->meaning == first->meaning) {
      if (named > 0)
        ifit_text_add(&list, named + 1 == count ? " and " : ", ");
      ifit_field_mention(table, field, &list);
      named++;
    }
  (void)ifit_table_reject(table, table->header_line, NULL, error,
                          "columns %s%s could each be the %s; choose one, as in --column %s=%zu%s",
                          ifit_text_view(&list), named < count ? " and more" : "", name, name,
                          ifit_field_number(table, likeliest(table, first)), ifit_text_view(&more));
  ifit_text_free(&more);
  ifit_text_free(&list);
  return false;
}

bool ifit_table_get(const ifit_table *table, ifit_column column, const double **values,
                    ifit_error *error) {
  const ifit_field *field = ifit_table_field(table, (int)column);
  *values = field && field->converted ? field->values : NULL;
  return !field || ifit_table_candidates(table, (int)column) < 2 ||
         reject_rivals(table, field, error);
}

bool ifit_table_unit_assumed(const ifit_table *table, ifit_column column) {
  const ifit_field *field = ifit_table_field(table, (int)column);
  return field && ifit_field_unit_assumed(field);
}

bool ifit_table_blame(const ifit_table *table, size_t row, ifit_column column, ifit_error *error) {
  const ifit_field *field = column < IFIT_COL_COUNT ? ifit_table_field(table, (int)column) : NULL;
  ifit_table_place(table, ifit_table_line(table, row), field, error);
  return false;
}

const char *ifit_table_warning(const ifit_table *table, size_t index) {
  return index < table->warning_count ? table->warnings[index] : NULL;
}
