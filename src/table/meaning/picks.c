#include "table/meaning/picks.h"

#include "core/words.h"
#include "table/columns.h"
#include "table/fields.h"
#include "table/meaning/sum.h"
#include "table/messages.h"
#include "table/vocabulary.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

/* A spreadsheet's column, such as B or AA. `first` is 'A' or 'a'. */
static match by_letters(const ifit_table *table, const char *name, char first) {
  enum { MOST_LETTERS = 3 };
  size_t number = 0;
  for (size_t i = 0; name[i]; i++) {
    if (i == MOST_LETTERS || name[i] < first || name[i] > first + 25)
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

static bool check_match(const ifit_table *table, const char *origin, const char *name, match found,
                        ifit_error *error) {
  if (found.count == 1)
    return true;
  if (found.count > 1)
    return ifit_table_reject(table, table->header_line, NULL, error,
                             "%s: %zu columns are headed \"%.60s\"; give the number of one, such "
                             "as %zu%s",
                             origin, found.count, name, ifit_field_number(table, found.field),
                             table->runs > 1 ? ", or choose a run with --run 1" : "");
  enum { LONGEST_LIST = 400 }; /* so that it fits in a message */
  ifit_text list = {0};
  for (size_t i = 0; i < table->field_count && list.length < LONGEST_LIST; i++) {
    ifit_text_add(&list, i ? ", " : "");
    ifit_field_mention(table, &table->fields[i], &list);
  }
  (void)ifit_table_reject(
      table, 0, NULL, error,
      "%s: there is no column \"%.60s\"; give a number, letter or header of: %s", origin, name,
      ifit_text_view(&list));
  ifit_text_free(&list);
  return false;
}

static match by_meaning(const ifit_table *table, const char *name) {
  const int meaning = ifit_column_find(name);
  const bool one = meaning != IFIT_ROLE_NONE && ifit_table_candidates(table, meaning) == 1;
  return one ? (match){ifit_table_field(table, meaning), 1} : (match){0};
}

ifit_field *ifit_find_field(const ifit_table *table, const char *origin, const char *name,
                            ifit_error *error) {
  match found = by_meaning(table, name);
  if (!found.count)
    found = find(table, name);
  return check_match(table, origin, name, found, error) ? found.field : NULL;
}

size_t ifit_fields_headed(const ifit_table *table, const char *name, ifit_field **field) {
  enum { LONGEST_SYMBOL = 2 }; /* in which the case matters, as in T and t, or Re and re */
  match found = by_header(table, name, same_text);
  if (!found.count && strlen(name) > LONGEST_SYMBOL)
    found = by_meaning(table, name);
  if (!found.count && strlen(name) > LONGEST_SYMBOL)
    found = by_header(table, name, same_words);
  *field = found.field;
  return found.count;
}

static ifit_field *mark_label(ifit_table *table, const char *name) {
  const match found = name ? find(table, name) : (match){0};
  if (found.count != 1)
    return NULL;
  found.field->keeps_text = true;
  return found.field;
}

void ifit_mark_labels(ifit_table *table, const ifit_table_settings *settings) {
  for (size_t i = 0; i < table->field_count; i++)
    table->fields[i].keeps_text = table->fields[i].label.term.role == IFIT_COL_SPECIMEN;
  for (size_t i = 0; i < settings->pick_count; i++)
    if (settings->picks[i].meaning == IFIT_COL_SPECIMEN)
      mark_label(table, settings->picks[i].column);
  for (size_t i = 0; i < settings->filter_count; i++)
    mark_label(table, settings->filters[i].column);
  ifit_field *groups = mark_label(table, settings->label_column);
  if (groups && !ifit_term_known(&groups->label.term)) {
    groups->note = "it groups the rows";
    groups->claimed = true;
  }
}

/* A pick's column, taken apart: COLUMN or sqrt(COLUMN), and then perhaps a unit. */
typedef struct {
  char name[IFIT_LABEL_SIZE];
  const char *unit;
  bool root;
  match found;
} resolved_pick;

static void try_name(const ifit_table *table, const char *value, size_t length, resolved_pick *p) {
  const size_t opening = ifit_begins(value, value + length, "sqrt(");
  p->root = opening > 0 && length > opening + 1 && value[length - 1] == ')';
  if (p->root)
    snprintf(p->name, sizeof p->name, "%.*s", (int)(length - opening - 1), value + opening);
  else
    snprintf(p->name, sizeof p->name, "%.*s", (int)length, value);
  p->unit = value + length + strspn(value + length, " ");
  p->found = find(table, p->name);
}

/* The longest start of the text that names a column does so, and the rest is the unit. */
static resolved_pick resolve(const ifit_table *table, const char *value) {
  resolved_pick whole;
  size_t length = strnlen(value, IFIT_LABEL_SIZE - 1);
  try_name(table, value, length, &whole);
  while (!whole.found.count && length-- > 1) {
    resolved_pick part;
    if (value[length] != ' ' || value[length - 1] == ' ')
      continue;
    try_name(table, value, length, &part);
    if (part.found.count)
      return part;
  }
  return whole;
}

static bool choose_given_run(ifit_table *table, const ifit_part_choice *choice, ifit_error *error) {
  const size_t runs = table->runs > 1 ? table->runs : 1;
  size_t run = is_whole_number(choice->name) ? choice->number : 0;
  for (size_t i = 0; i < table->field_count && !run; i++)
    if (table->fields[i].group && same_words(table->fields[i].group, choice->name))
      run = table->fields[i].run;
  if (run < 1 || run > runs)
    return ifit_table_reject(table, 0, NULL, error,
                             "%s: there is no run \"%.60s\"; give a number from 1 to %zu",
                             choice->setting->origin, choice->name, runs);
  table->chosen_run = runs > 1 ? run : 0;
  return true;
}

/* Picks that all lie in one run choose it. */
static void infer_run(ifit_table *table, const ifit_table_settings *settings) {
  size_t run = 0;
  for (size_t i = 0; i < settings->pick_count; i++) {
    const char *column = settings->picks[i].column;
    const match found = column ? resolve(table, column).found : (match){0};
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

/* Unless `all`, a column that the chosen run lacks stays available. */
static void set_aside_other_runs(ifit_table *table, bool all) {
  for (size_t i = 0; i < table->field_count && table->chosen_run; i++) {
    ifit_field *field = &table->fields[i];
    if (ifit_field_is_free(field) && field->run && field->run != table->chosen_run &&
        (all || has_twin_in_run(table, field)))
      field->note = "another run";
  }
}

/* The field of a pick, or of one term of its sum, with any unit that the user gives; or NULL. */
static ifit_field *take_field(ifit_table *table, const ifit_setting *setting,
                              const resolved_pick *p, const char *unit, ifit_error *error) {
  if (!check_match(table, setting->origin, p->name, p->found, error))
    return NULL;
  ifit_field *field = p->found.field;
  if (field->picked) {
    const char *use =
        field->meaning == IFIT_ROLE_NONE ? "a term" : ifit_column_name((ifit_column)field->meaning);
    (void)ifit_table_reject(table, 0, field, error, "%s: it cannot be both %s and %s; pick another",
                            setting->origin, use, setting->name);
    return NULL;
  }
  if (field->numbers == 0 && !field->fault.line) {
    (void)ifit_table_reject(table, 0, field, error, "%s: the column is empty; pick another",
                            setting->origin);
    return NULL;
  }
  if (*unit)
    snprintf(field->label.unit, sizeof field->label.unit, "%s", unit);
  field->picked = true;
  return field;
}

/* COLUMN+COLUMN+..., and perhaps a unit for them all. */
static bool apply_sum(ifit_table *table, const ifit_column_pick *pick, ifit_error *error) {
  const char *last = strrchr(pick->column, '+') + 1;
  const char *unit = resolve(table, last + strspn(last, " ")).unit;
  ifit_field *total = NULL;
  for (const char *at = pick->column; at <= last; at += strcspn(at, "+") + 1) {
    const char *name = ifit_arena_trimmed(&table->arena, at, strcspn(at, "+"));
    if (!name)
      return ifit_no_memory(error);
    const resolved_pick p = resolve(table, name);
    if (p.root || pick->meaning == IFIT_COL_SPECIMEN || (*p.unit && at != last))
      return ifit_reject(error, "%s: \"%.60s\" is not a sum of columns such as \"2+3+4 kN\"",
                         pick->setting->origin, pick->column);
    ifit_field *field = take_field(table, pick->setting, &p, unit, error);
    if (!field || (total && !ifit_add_field(table, total, field, pick->setting->origin, error)))
      return false;
    total = total ? total : field;
    total->meaning = (int)pick->meaning;
    if (at == last)
      break;
  }
  return true;
}

static bool apply_pick(ifit_table *table, const ifit_column_pick *pick, ifit_error *error) {
  if (!pick->column) {
    table->declined[pick->meaning] = true;
    return true;
  }
  const resolved_pick p = resolve(table, pick->column);
  const bool is_header = p.found.count > 0 && strchr(p.found.field->header, '+');
  if (strchr(pick->column, '+') && (!is_header || strchr(p.unit, '+')))
    return apply_sum(table, pick, error);
  ifit_field *field = take_field(table, pick->setting, &p, p.unit, error);
  if (!field)
    return false;
  field->meaning = (int)pick->meaning;
  field->root = p.root;
  field->note = p.root ? "picked; square root" : "picked";
  return true;
}

bool ifit_apply_picks(ifit_table *table, const ifit_table_settings *settings, ifit_error *error) {
  const bool run_given = settings->run.setting != NULL;
  if (!run_given)
    infer_run(table, settings);
  else if (!choose_given_run(table, &settings->run, error))
    return false;
  for (size_t i = 0; i < settings->pick_count; i++)
    if (!apply_pick(table, &settings->picks[i], error))
      return false;
  set_aside_other_runs(table, run_given);
  return true;
}
