#include "table/meaning/branches.h"

#include "core/words.h"
#include "table/fields.h"
#include "table/messages.h"
#include "table/storage.h"
#include "table/table.h"

#include <math.h>

typedef enum { SHARED, APPROACH, RETRACT } branch;

static const char *const branch_words[] = {
    [APPROACH] = "approach appr app extend ext ex loading forward fwd trace",
    [RETRACT] = "retract retraction retr ret rt withdraw withdrawal unloading unload backward bwd "
                "retrace"};

/* A column of the joined record. One that both branches share is its own `retract`. */
typedef struct {
  ifit_field *approach, *retract;
  ifit_label label;
} joined_column;

typedef struct {
  size_t count;
  joined_column *columns;
  size_t rows[RETRACT + 1]; /* of each branch, down to its last number */
} joining;

/* The branch that a text names. `rest` receives the text without that word. */
static branch branch_in(const char *text, char rest[IFIT_LABEL_SIZE]) {
  branch found = SHARED;
  size_t kept = 0;
  while (*text && kept + 1 < IFIT_LABEL_SIZE) {
    char word[IFIT_KEY_SIZE];
    size_t length = 0;
    for (; ifit_is_letter(text[length]) && length < sizeof word; length++)
      word[length] = ifit_lower(text[length]);
    branch named = SHARED;
    for (branch b = APPROACH; b <= RETRACT; b++)
      named = ifit_word_in(branch_words[b], word, length) ? b : named;
    for (size_t i = 0; !named && i < (length ? length : 1) && kept + 1 < IFIT_LABEL_SIZE; i++)
      rest[kept++] = text[i];
    found = named ? named : found;
    text += length ? length : 1;
  }
  while (kept > 0 && strchr(" _-,:", rest[kept - 1]))
    kept--;
  rest[kept] = '\0';
  return found;
}

/* `label` receives what the header says apart from the branch. */
static branch branch_of(const ifit_field *field, ifit_label *label) {
  char rest[IFIT_LABEL_SIZE], title[IFIT_LABEL_SIZE];
  const branch own = branch_in(field->header, rest);
  *label = own ? ifit_label_read(rest) : field->label;
  return own || !field->group ? own : branch_in(field->group, title);
}

static size_t filled_rows(const ifit_table *table, const ifit_field *field) {
  size_t rows = table->rows;
  while (rows > 0 && isnan(field->values[rows - 1]))
    rows--;
  return rows;
}

static ifit_field *retract_of(const ifit_table *table, const ifit_label *label) {
  for (ifit_field *field = table->fields; field < table->fields + table->field_count; field++) {
    ifit_label other;
    if (field->values && branch_of(field, &other) == RETRACT &&
        strcmp(other.term.key, label->term.key) == 0 && strcmp(other.unit, label->unit) == 0)
      return field;
  }
  return NULL;
}

static bool measures(const joined_column *column, int role) {
  ifit_field named = *column->approach;
  named.label = column->label;
  const int own = named.picked ? named.meaning : named.label.term.role;
  if (own != IFIT_ROLE_NONE && !named.label.term.letter)
    return ifit_dimension_equal(ifit_role_dimension(own), ifit_role_dimension(role));
  return *named.label.unit ? ifit_field_unit_fits(&named, role) : own == role;
}

static const joined_column *column_of(const joining *j, int role) {
  for (const joined_column *column = j->columns; column < j->columns + j->count; column++)
    if (measures(column, role))
      return column;
  return NULL;
}

/* False unless a force has both branches, and nothing asks to keep them apart. */
static bool pair_columns(const ifit_table *table, joining *j) {
  for (ifit_field *field = table->fields; field < table->fields + table->field_count; field++) {
    joined_column column = {field, field};
    const branch own = field->values ? branch_of(field, &column.label) : RETRACT;
    if (own == RETRACT && field->picked)
      return false;
    if (own == APPROACH)
      column.retract = retract_of(table, &column.label);
    if (own == RETRACT || !column.retract)
      continue;
    j->columns[j->count++] = column;
  }
  const joined_column *force = column_of(j, IFIT_COL_FORCE);
  if (!force || force->retract == force->approach)
    return false;
  j->rows[APPROACH] = filled_rows(table, force->approach);
  j->rows[RETRACT] = filled_rows(table, force->retract);
  return j->rows[APPROACH] > 1 && j->rows[RETRACT] > 1;
}

static double net_change(const ifit_field *field, size_t rows) {
  double first = NAN, last = NAN;
  for (size_t row = 0; row < rows; row++) {
    first = isnan(first) ? field->values[row] : first;
    last = isnan(field->values[row]) ? last : field->values[row];
  }
  return last - first;
}

/* Some instruments list the retract from its end, so that its rows lie beside the approach's. */
static bool is_listed_backwards(const joining *j) {
  const joined_column *length = column_of(j, IFIT_ROLE_COORDINATE);
  const joined_column *guide = length ? length : column_of(j, IFIT_COL_FORCE);
  return net_change(guide->approach, j->rows[APPROACH]) *
             net_change(guide->retract, j->rows[RETRACT]) >
         0;
}

/* A clock that starts again for the retract goes on one step after the approach's last time. */
static void continue_clock(double *time, size_t turn, size_t rows) {
  if (time[turn] >= time[turn - 1] && time[turn + 1] > time[turn])
    return;
  const double origin = time[turn], start = 2 * time[turn - 1] - time[turn - 2];
  for (size_t row = turn; row < rows; row++)
    time[row] = start + fabs(time[row] - origin);
}

static bool join_column(ifit_table *table, const joining *j, const joined_column *column,
                        const size_t *source, ifit_error *error) {
  ifit_field *field = column->approach, *retract = column->retract;
  const size_t turn = j->rows[APPROACH];
  double *moved = IFIT_NEW(&table->arena, double, table->rows - turn);
  if (!moved)
    return ifit_no_memory(error);
  for (size_t row = turn; row < table->rows; row++)
    moved[row - turn] = retract->values[source[row]];
  memcpy(field->values + turn, moved, (table->rows - turn) * sizeof *moved);
  if (measures(column, IFIT_COL_TIME))
    continue_clock(field->values, turn, table->rows);
  field->numbers = ifit_extent_of(table, field).count;
  if (retract == field)
    return true;
  if (!field->picked)
    field->label = column->label;
  if (!field->fault.line) {
    field->fault = retract->fault;
    field->problem = retract->problem;
  }
  retract->note = ifit_arena_printf(&table->arena, "the retract, joined to column %zu",
                                    ifit_field_number(table, field));
  return true;
}

/* Gives the table one row for each row of each branch. `source` receives the row that each was. */
static bool lay_out_rows(ifit_table *table, const joining *j, size_t *source, ifit_error *error) {
  const size_t turn = j->rows[APPROACH], rows = turn + j->rows[RETRACT], old_rows = table->rows;
  const bool backwards = is_listed_backwards(j);
  size_t *lines = IFIT_NEW(&table->arena, size_t, rows);
  if (!lines)
    return ifit_no_memory(error);
  for (size_t row = 0; row < rows; row++) {
    const size_t in_retract = backwards ? rows - 1 - row : row - turn;
    source[row] = row < turn ? row : in_retract;
    lines[row] = ifit_table_line(table, source[row]);
  }
  table->rows = table->span_count = 0;
  for (size_t row = 0; row < rows; row++) {
    if (!ifit_table_add_row(table, lines[row], error))
      return false;
    for (size_t i = 0; row >= old_rows && i < table->field_count; i++)
      if (table->fields[i].values)
        table->fields[i].values[row] = NAN;
  }
  return true;
}

bool ifit_join_branches(ifit_table *table, const ifit_table_settings *settings, ifit_error *error) {
  if (settings->run.setting)
    return true;
  joining j = {0, IFIT_NEW(&table->arena, joined_column, table->field_count)};
  if (!j.columns)
    return ifit_no_memory(error);
  if (!pair_columns(table, &j))
    return true;
  size_t *source = IFIT_NEW(&table->arena, size_t, j.rows[APPROACH] + j.rows[RETRACT]);
  if (!source)
    return ifit_no_memory(error);
  if (!lay_out_rows(table, &j, source, error))
    return false;
  for (size_t i = 0; i < j.count; i++)
    if (!join_column(table, &j, &j.columns[i], source, error))
      return false;
  table->runs = table->chosen_run = 0;
  for (size_t i = 0; i < table->field_count; i++)
    table->fields[i].run = 0;
  return true;
}
