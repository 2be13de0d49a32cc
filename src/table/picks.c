/* The columns and the run that the user picks. */
#include "table/meaning.h"

#include "core/spelling.h"
#include "core/words.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
  ifit_field *field;
  size_t count; /* of the fields that match */
} match;

static bool same_words(const char *a, const char *b) {
  char first[IFIT_KEY_SIZE], second[IFIT_KEY_SIZE];
  ifit_squash(a, strlen(a), first);
  ifit_squash(b, strlen(b), second);
  return *first && strcmp(first, second) == 0;
}

static bool same_text(const char *a, const char *b) {
  return strcmp(a, b) == 0;
}

/* Of several matches, those in the chosen run count. */
static match by_header(const ifit_table *table, const char *name,
                       bool (*same)(const char *, const char *)) {
  match all = {0}, in_run = {0};
  for (size_t i = table->field_count; i-- > 0;) {
    ifit_field *field = &table->fields[i];
    if (!same(field->header, name) && !same(field->label.name, name))
      continue;
    all = (match){field, all.count + 1};
    if (field->run == table->chosen_run)
      in_run = (match){field, in_run.count + 1};
  }
  return in_run.count ? in_run : all;
}

static match by_number(const ifit_table *table, size_t number) {
  const bool exists = number >= 1 && number <= table->field_count;
  return exists ? (match){&table->fields[number - 1], 1} : (match){0};
}

static match by_letters(const ifit_table *table, const char *name, char first) {
  size_t number = 0;
  for (size_t i = 0; name[i]; i++) {
    if (i == 3 || name[i] < first || name[i] > first + 25)
      return (match){0};
    number = 26 * number + (size_t)(name[i] - first) + 1;
  }
  return by_number(table, number);
}

static bool is_whole_number(const char *text) {
  return *text && strlen(text) < 9 && !text[strspn(text, "0123456789")];
}

/* A header spelled exactly beats a letter, which beats a header in another case. */
static match find(const ifit_table *table, const char *name) {
  if (is_whole_number(name))
    return by_number(table, strtoul(name, NULL, 10));
  match found = *name ? by_header(table, name, same_text) : (match){0};
  if (!found.count)
    found = by_letters(table, name, 'A');
  if (!found.count)
    found = by_header(table, name, same_words);
  return found.count ? found : by_letters(table, name, 'a');
}

static bool check_match(const ifit_table *table, const ifit_setting *setting, const char *name,
                        match found, ifit_error *error) {
  if (found.count == 1)
    return true;
  if (found.count > 1)
    return ifit_table_reject(table, table->header_line, NULL, error,
                             "%s: %zu columns are headed \"%.60s\"; give the number of one, such "
                             "as %zu%s",
                             setting->origin, found.count, name,
                             ifit_field_number(table, found.field),
                             table->runs > 1 ? ", or choose a run with --run 1" : "");
  ifit_text list = {0};
  for (size_t i = 0; i < table->field_count && list.length < 400; i++) {
    ifit_text_add(&list, i ? ", " : "");
    ifit_field_mention(table, &table->fields[i], &list);
  }
  (void)ifit_table_reject(
      table, 0, NULL, error,
      "%s: there is no column \"%.60s\"; give a number, letter or header of: %s", setting->origin,
      name, ifit_text_view(&list));
  ifit_text_free(&list);
  return false;
}

ifit_field *ifit_find_field(const ifit_table *table, const ifit_setting *setting, const char *name,
                            ifit_error *error) {
  const match found = find(table, name);
  return check_match(table, setting, name, found, error) ? found.field : NULL;
}

/* The value of a `column` setting: COLUMN or sqrt(COLUMN), and then perhaps a unit. */
typedef struct {
  char name[IFIT_LABEL_SIZE];
  const char *unit;
  bool root;
  match found;
} pick;

static void try_name(const ifit_table *table, const char *value, size_t length, pick *p) {
  p->root = length > 6 && strncmp(value, "sqrt(", 5) == 0 && value[length - 1] == ')';
  snprintf(p->name, sizeof p->name, "%.*s", (int)(length - (p->root ? 6 : 0)),
           value + (p->root ? 5 : 0));
  p->unit = value + length + strspn(value + length, " ");
  p->found = find(table, p->name);
}

static pick read_pick(const ifit_table *table, const char *value) {
  pick whole;
  size_t length = strnlen(value, IFIT_LABEL_SIZE - 1);
  try_name(table, value, length, &whole);
  while (!whole.found.count && length-- > 1) {
    pick part;
    if (value[length] != ' ' || value[length - 1] == ' ')
      continue;
    try_name(table, value, length, &part);
    if (part.found.count)
      return part;
  }
  return whole;
}

static bool is_none(const ifit_setting *setting) {
  return strcmp(setting->value, "none") == 0;
}

static bool choose_given_run(ifit_table *table, const ifit_setting *setting, ifit_error *error) {
  const size_t runs = table->runs > 1 ? table->runs : 1;
  size_t run = is_whole_number(setting->value) ? strtoul(setting->value, NULL, 10) : 0;
  for (size_t i = 0; i < table->field_count && !run; i++)
    if (table->fields[i].group && same_words(table->fields[i].group, setting->value))
      run = table->fields[i].run;
  if (run < 1 || run > runs)
    return ifit_table_reject(table, 0, NULL, error,
                             "%s: there is no run \"%.60s\"; give a number from 1 to %zu",
                             setting->origin, setting->value, runs);
  table->chosen_run = runs > 1 ? run : 0;
  return true;
}

/* Picks that all lie in one run choose it. */
static void infer_run(ifit_table *table, const ifit_setting *setting) {
  size_t run = 0;
  for (; setting; setting = ifit_setting_next(setting)) {
    const match found = is_none(setting) ? (match){0} : read_pick(table, setting->value).found;
    if (found.count != 1 || found.field->run == 0)
      continue;
    if (run && run != found.field->run)
      return;
    run = found.field->run;
  }
  table->chosen_run = run;
}

static bool has_twin_in_run(const ifit_table *table, const ifit_field *field) {
  for (size_t i = 0; i < table->field_count; i++)
    if (table->fields[i].run == table->chosen_run &&
        strcmp(table->fields[i].label.term.key, field->label.term.key) == 0)
      return true;
  return false;
}

static void set_aside_other_runs(ifit_table *table, bool all) {
  for (size_t i = 0; i < table->field_count && table->chosen_run; i++) {
    ifit_field *field = &table->fields[i];
    if (ifit_field_is_free(field) && field->run && field->run != table->chosen_run &&
        (all || has_twin_in_run(table, field)))
      field->note = "another run";
  }
}

static bool reject_unknown_meaning(const ifit_setting *setting, ifit_error *error) {
  ifit_spelling spelling = {.typed = setting->name};
  for (int column = 0; column < IFIT_COL_COUNT; column++)
    ifit_spelling_offer(&spelling, ifit_column_name((ifit_column)column));
  return ifit_reject(error, "%s: unknown column name \"%.60s\"; the nearest known one is \"%s\"",
                     setting->origin, setting->name, spelling.nearest);
}

static bool apply_pick(ifit_table *table, const ifit_setting *setting, ifit_error *error) {
  const int meaning = ifit_column_find(setting->name);
  if (meaning == IFIT_ROLE_NONE)
    return reject_unknown_meaning(setting, error);
  if (table->declined[meaning] || ifit_table_field(table, meaning))
    return ifit_reject(error, "%s: \"%.60s\" is repeated; give it once", setting->origin,
                       setting->name);
  if ((table->declined[meaning] = is_none(setting)))
    return true;
  const pick p = read_pick(table, setting->value);
  if (!check_match(table, setting, p.name, p.found, error))
    return false;
  ifit_field *field = p.found.field;
  if (field->picked)
    return ifit_table_reject(table, 0, field, error,
                             "%s: it cannot be both %s and %s; pick another", setting->origin,
                             ifit_column_name((ifit_column)field->meaning), setting->name);
  if (field->numbers == 0 && !field->fault.line)
    return ifit_table_reject(table, 0, field, error, "%s: the column is empty; pick another",
                             setting->origin);
  field->meaning = meaning;
  field->picked = true;
  field->root = p.root;
  field->note = p.root ? "picked; square root" : "picked";
  if (*p.unit)
    snprintf(field->label.unit, sizeof field->label.unit, "%s", p.unit);
  return true;
}

bool ifit_apply_picks(ifit_table *table, const ifit_options *options, ifit_error *error) {
  const ifit_setting *run = ifit_options_get(options, "run");
  const ifit_setting *first = ifit_options_get(options, "column");
  if (!run)
    infer_run(table, first);
  else if (!choose_given_run(table, run, error))
    return false;
  for (const ifit_setting *setting = first; setting; setting = ifit_setting_next(setting))
    if (!apply_pick(table, setting, error))
      return false;
  set_aside_other_runs(table, run != NULL);
  return true;
}
