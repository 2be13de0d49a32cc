#include "io/specimen_rows.h"

#include "table/meaning/interpret.h"
#include "table/named.h"

#include <math.h>
#include <string.h>

bool ifit_states_variation(const ifit_options *options) {
  return ifit_options_get(options, "vary") || ifit_options_get(options, "separate");
}

/* A table of impacts may have rows that hold no measurement. Every row of a record counts. */
static bool is_measured(const ifit_table *table, size_t row) {
  bool has_outputs = false;
  for (ifit_column column = IFIT_COL_COR; column <= IFIT_COL_MAX_COMPRESSION; column += 2) {
    const double *values = NULL;
    if (!ifit_table_get(table, column, &values, NULL) || (values && !isnan(values[row])))
      return true;
    has_outputs |= values != NULL;
  }
  return !has_outputs;
}

/* Counts each label's rows in `sizes`, but 0 for a label of which nothing was measured. */
static bool count_rows(const ifit_table *table, const ifit_named_labels *labels, const char *origin,
                       size_t *sizes, ifit_error *error) {
  const size_t rows = ifit_table_rows(table);
  for (size_t row = 0; row < rows; row++) {
    const size_t label = labels->of_row[row];
    if (sizes[label] > 0 || !is_measured(table, row))
      continue;
    if (label == 0)
      return ifit_reject(error, "%s: the cell of \"%.80s\" is empty, so this row has no specimen",
                         origin, labels->name) ||
             ifit_table_blame(table, row, IFIT_COL_COUNT, error);
    sizes[label] = 1;
  }
  for (size_t row = 0; row < rows; row++)
    sizes[labels->of_row[row]] += sizes[labels->of_row[row]] > 0;
  for (size_t label = 1; label <= labels->count; label++)
    sizes[label] -= sizes[label] > 0;
  return true;
}

static bool sort_rows(ifit_specimen_rows *found, const ifit_table *table, const char *origin,
                      ifit_arena *arena, ifit_error *error) {
  ifit_named_labels labels;
  if (!ifit_table_labels(table, found->column, origin, arena, &labels, error))
    return false;
  if (labels.count > IFIT_MOST_SPECIMENS)
    return ifit_reject(error, "%s: %s: \"%.80s\" names %zu specimens, and the limit is %d",
                       ifit_table_name(table), origin, labels.name, labels.count,
                       IFIT_MOST_SPECIMENS);
  const size_t rows = ifit_table_rows(table);
  size_t *sizes = IFIT_NEW(arena, size_t, labels.count + 1);
  size_t *next = IFIT_NEW(arena, size_t, labels.count + 1);
  const char **names = IFIT_NEW(arena, const char *, labels.count);
  found->rows = IFIT_NEW(arena, size_t, rows);
  found->ends = IFIT_NEW(arena, size_t, labels.count);
  if (arena->failed)
    return ifit_no_memory(error);
  if (!count_rows(table, &labels, origin, sizes, error))
    return false;
  found->labels = names;
  found->count = 0;
  for (size_t label = 1, end = 0; label <= labels.count; end += sizes[label++]) {
    next[label] = end;
    names[found->count] = labels.labels[label - 1];
    if (sizes[label] > 0)
      found->ends[found->count++] = end + sizes[label];
  }
  for (size_t row = 0; row < rows; row++)
    if (sizes[labels.of_row[row]] > 0)
      found->rows[next[labels.of_row[row]]++] = row;
  found->count += found->count == 0;
  return true;
}

/* A column that nobody asked for must not stop a fit. And where every row is another specimen,
 * their scatter is part of the noise already. */
static bool take_default_column(ifit_specimen_rows *found, ifit_table *table,
                                const ifit_options *options, ifit_warnings *warnings,
                                ifit_arena *arena, ifit_error *error) {
  const char *origin = "--group";
  const bool needed = ifit_states_variation(options);
  ifit_error fault = {0};
  ifit_specimen_rows rows = {IFIT_BY_LABEL};
  rows.column = ifit_table_find(table, "specimen", origin, needed ? error : &fault);
  if (rows.column > 0 && sort_rows(&rows, table, origin, arena, needed ? error : &fault)) {
    if (needed || rows.count == 1 || rows.ends[rows.count - 1] > rows.count)
      *found = rows;
    return true;
  }
  if (!needed)
    ifit_warn(warnings, "specimens-ignored",
              "%s. The rows are fitted as one specimen's, so the intervals are too narrow if "
              "they are not.",
              fault.message);
  return !needed;
}

bool ifit_find_specimen_rows(ifit_specimen_rows *found, ifit_table *table,
                             const ifit_options *options, ifit_warnings *warnings,
                             ifit_arena *arena, ifit_error *error) {
  const ifit_setting *group = ifit_options_get(options, "group");
  const ifit_setting *named = ifit_options_get(options, "specimen");
  *found = (ifit_specimen_rows){IFIT_UNGROUPED, 1};
  if (group && strcmp(group->value, "none") == 0) {
    found->grouping = IFIT_ONE_CONTACT;
    return true;
  }
  if (named && ifit_table_has(table, IFIT_COL_SPECIMEN) && !ifit_options_get(options, "rows"))
    return ifit_reject(error,
                       "%s: this names the specimen of the whole of %s, which has a column for "
                       "that; to fit one alone, use --rows \"specimen=%.80s\"",
                       named->origin, ifit_table_name(table), named->value);
  if (named) {
    const char **label = IFIT_NEW(arena, const char *, 1);
    if (label)
      *label = ifit_arena_printf(arena, "%s", named->value);
    *found = (ifit_specimen_rows){IFIT_BY_LABEL, 1, label};
    return !arena->failed || ifit_no_memory(error);
  }
  if (!group)
    return !ifit_table_has(table, IFIT_COL_SPECIMEN) ||
           take_default_column(found, table, options, warnings, arena, error);
  found->grouping = strcmp(group->value, "file") == 0 ? IFIT_BY_FILE : IFIT_BY_LABEL;
  if (found->grouping == IFIT_BY_FILE)
    return true;
  found->column = ifit_table_find(table, group->value, group->origin, error);
  if (found->column == 0)
    return false;
  ifit_table_claim(table, found->column, "groups the rows");
  return sort_rows(found, table, group->origin, arena, error);
}
