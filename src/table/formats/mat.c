/* A MATLAB file, read by matio. Its vectors and the columns of its matrices are the table's. */
#include "table/formats/format.h"
#include "table/mat/framing.h"

static bool recognises(const ifit_data_file *file) {
  return ifit_mat_version_of(file) != IFIT_NOT_MAT;
}

#ifdef IFIT_HAVE_MATIO
#include "core/words.h"
#include "table/arrays.h"
#include "table/fields.h"
#include "table/layout/naming.h"
#include "table/layout/preamble.h"
#include "table/mat/selection.h"
#include "table/meaning/interpret.h"
#include "table/meaning/picks.h"
#include "table/messages.h"
#include "table/storage.h"

#define UNIT_WORDS "unit units"
#define NAME_WORDS "colheaders headers header names columns labels label name"

typedef struct {
  ifit_text contents;
  ifit_mat_selection selection;
  ifit_table *table;
} mat_file;

static bool are_siblings(const ifit_mat_array *a, const ifit_mat_array *b) {
  const size_t length = ifit_mat_parent_length(a);
  return length == ifit_mat_parent_length(b) && strncmp(a->path, b->path, length) == 0;
}

static bool is_called(const char *name, const char *words) {
  char key[IFIT_KEY_SIZE];
  ifit_squash(name, strlen(name), key);
  return ifit_word_in(words, key, strlen(key));
}

static const char *last_part(const ifit_mat_array *array) {
  return array->path + ifit_mat_parent_length(array) + (ifit_mat_parent_length(array) > 0);
}

/* The texts that give each column of a pick its unit or its name: "force_unit" beside "force", or
 * "units" beside the only array of a struct. */
static const char *find_texts(const mat_file *m, const ifit_mat_array *array, size_t columns,
                              const char *words) {
  size_t siblings = 0;
  for (const ifit_mat_array *a = NULL; (a = ifit_mat_next(&m->contents, a));)
    siblings += a->type == IFIT_MAT_NUMBERS && a->rows * a->columns > 1 && are_siblings(a, array);
  const size_t length = strlen(array->path);
  for (const ifit_mat_array *a = NULL; (a = ifit_mat_next(&m->contents, a));)
    if (a->type == IFIT_MAT_TEXTS && a->rows == columns && are_siblings(a, array) &&
        ((siblings == 1 && is_called(last_part(a), words)) ||
         (strncmp(a->path, array->path, length) == 0 && is_called(a->path + length, words))))
      return ifit_mat_text(a);
  return NULL;
}

static const char *next_text(const char *texts) {
  return texts ? texts + strlen(texts) + 1 : NULL;
}

/* A column is headed by its path, and has the meaning of its name. */
static void name_field(ifit_table *table, const ifit_mat_pick *pick, size_t number,
                       const char *given, const char *unit) {
  ifit_field *field = &table->fields[table->field_count - 1];
  char name[IFIT_LABEL_SIZE];
  ifit_mat_name(pick->array, name);
  field->label = ifit_label_read(name);
  if (number > 0 && field->label.term.letter)
    field->label = ifit_label_read(""); /* any matrix may be called A or X */
  if (given) {
    const ifit_label label = ifit_label_read(given);
    field->label = number > 0 || ifit_term_known(&label.term) ? label : field->label;
  }
  if (unit && !*field->label.unit)
    ifit_label_read_unit(unit, field->label.unit);
  const char *header = given && number ? ifit_arena_printf(&table->arena, "%.200s", given)
                       : number
                           ? ifit_arena_printf(&table->arena, "%s %zu", pick->array->path, number)
                           : field->header;
  field->header = header ? header : "";
}

static bool add_columns(const mat_file *m, const ifit_mat_pick *pick, ifit_error *error) {
  const ifit_mat_array *array = pick->array;
  const size_t columns = pick->turned ? array->rows : array->columns;
  const char *name = find_texts(m, array, columns, NAME_WORDS),
             *unit = find_texts(m, array, columns, UNIT_WORDS);
  for (size_t i = 0; i < columns; i++, name = next_text(name), unit = next_text(unit)) {
    const double *first = ifit_mat_numbers(array) + (pick->turned ? i : i * array->rows);
    if (!ifit_table_copy_column(m->table, array->path, first, pick->turned ? array->rows : 1,
                                error))
      return false;
    name_field(m->table, pick, columns > 1 ? i + 1 : 0, name, unit);
  }
  return true;
}

static bool is_picked(const mat_file *m, const ifit_mat_array *array) {
  for (size_t i = 0; i < m->selection.count; i++)
    if (m->selection.picks[i].array == array)
      return true;
  return false;
}

/* Whether it lies beside the first pick, or beside a struct that holds that. */
static bool is_in_reach(const mat_file *m, const ifit_mat_array *array) {
  const size_t length = ifit_mat_parent_length(array);
  return length == 0 || strncmp(array->path, m->selection.picks->array->path, length + 1) == 0;
}

/* From single numbers such as "fs" and "t0". */
static ifit_time_base find_time_base(const mat_file *m) {
  ifit_time_base base = {0};
  for (const ifit_mat_array *a = NULL; (a = ifit_mat_next(&m->contents, a));)
    if (a->type == IFIT_MAT_NUMBERS && a->rows * a->columns == 1 && is_in_reach(m, a) &&
        !is_picked(m, a))
      ifit_take_time_scalar(&base, last_part(a), *ifit_mat_numbers(a));
  return base;
}

static bool lacks_a_unit(const ifit_table *table) {
  for (size_t i = 0; i < table->field_count; i++)
    if (ifit_field_unit_assumed(&table->fields[i]))
      return true;
  return false;
}

/* Arrays that nobody chose to leave out, and single numbers or units that a user may think are
 * read. */
static bool may_be_missed(const mat_file *m, const ifit_mat_array *a, bool chosen) {
  if (a->type == IFIT_MAT_OTHER || (a->type == IFIT_MAT_NUMBERS && a->rows * a->columns > 1))
    return !chosen;
  if (a->type == IFIT_MAT_TEXTS)
    return is_in_reach(m, a) && strcasestr(last_part(a), "unit") && lacks_a_unit(m->table);
  const ifit_label label = ifit_label_read(last_part(a));
  return is_in_reach(m, a) && ifit_term_known(&label.term) &&
         !ifit_take_time_scalar(&(ifit_time_base){0}, last_part(a), 1);
}

static void warn_of_the_rest(const mat_file *m, bool chosen) {
  enum { MOST_NAMED = 6, PLAINLY_LONG = 16 }; /* a matrix of fewer columns may be a short table */
  ifit_text list = {0};
  size_t count = 0;
  for (const ifit_mat_array *a = NULL; (a = ifit_mat_next(&m->contents, a));)
    if (!is_picked(m, a) && may_be_missed(m, a, chosen) && count++ < MOST_NAMED)
      ifit_text_join(&list, ", ", a->path);
  if (count > 0)
    ifit_table_warn(m->table, 0, NULL,
                    "not read: %s%s; arrays are chosen with --variable, and single values and "
                    "units are given by flags",
                    ifit_text_view(&list), count > MOST_NAMED ? " and more" : "");
  ifit_text_free(&list);
  for (const ifit_mat_pick *p = m->selection.picks; p < m->selection.picks + m->selection.count;
       p++)
    if (p->turned && !p->turned_as_asked && p->array->rows > 1 && p->array->columns < PLAINLY_LONG)
      ifit_table_warn(m->table, 0, NULL,
                      "%s is wider than it is long, so its rows are read as columns; if they are "
                      "measurements, give --variable \"%s'\"",
                      p->array->path, p->array->path);
}

static bool fill_table(const mat_file *m, const ifit_table_settings *settings, ifit_error *error) {
  const ifit_mat_selection *s = &m->selection;
  ifit_table *table = m->table;
  ifit_text paths = {0};
  bool filled = ifit_table_prepare_columns(table, s->columns, s->rows, error);
  for (size_t i = 0; filled && i < s->count; i++) {
    filled = add_columns(m, &s->picks[i], error);
    ifit_text_join(&paths, ", ", s->picks[i].array->path);
  }
  table->variables = ifit_arena_printf(&table->arena, "%s", ifit_text_view(&paths));
  ifit_text_free(&paths);
  if (!filled)
    return false;
  table->has_header = false; /* until a name says something */
  for (size_t i = 0; i < table->field_count; i++)
    table->has_header |=
        ifit_term_known(&table->fields[i].label.term) || *table->fields[i].label.unit;
  if (table->has_header)
    ifit_find_runs(table);
  ifit_mark_labels(table, settings);
  if (!ifit_table_interpret(table, settings, find_time_base(m), error))
    return false;
  warn_of_the_rest(m, settings->file.variables != NULL);
  return true;
}

static ifit_table *read_mat(const ifit_data_file *file, const ifit_table_settings *settings,
                            ifit_error *error) {
  mat_file m = {.table = ifit_table_new(file->path)};
  bool read = m.table || ifit_no_memory(error);
  if (settings->file.limits_lines)
    read = ifit_reject(error, "a MATLAB file has no lines for --lines; choose rows with --rows");
  read = read && ifit_mat_contents(file, &m.contents, error) &&
         ifit_mat_select(&m.contents, settings->file.variables, &m.selection, error);
  if (!read)
    ifit_error_prefix(error, "%.300s", file->path);
  read = read && fill_table(&m, settings, error);
  ifit_text_free(&m.contents);
  if (!read)
    ifit_table_free(m.table);
  return read ? m.table : NULL;
}

const ifit_file_format ifit_mat_format = {.recognises = recognises, .read = read_mat};
#else
const ifit_file_format ifit_mat_format = {
    .recognises = recognises,
    .refusal = "a MATLAB file, and impactfit was built without matio; build it again with that "
               "installed, or save the data as CSV with writematrix",
};
#endif
