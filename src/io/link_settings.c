#include "io/link_settings.h"

#include "core/number.h"
#include "experiment/study_conditions.h"
#include "expr/parse.h"
#include "io/experiment_settings.h"
#include "law/link/bind.h"
#include "law/link/units.h"
#include "law/material.h"
#include "table/meaning/interpret.h"
#include "table/named.h"
#include "table/unused.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static bool read_links(ifit_link_set *set, const ifit_options *options, ifit_arena *arena,
                       ifit_error *error) {
  for (const ifit_setting *s = ifit_options_get(options, "link"); s; s = ifit_setting_next(s))
    if (!ifit_link_add(set, s->name, s->value, s->origin, arena, error))
      return false;
  return true;
}

typedef struct {
  ifit_table *table;
  const ifit_options *options;
  ifit_setup setup;
  const char *origin; /* of the first link */
  ifit_arena *arena;
} finder;

static const char *si_unit(ifit_dimension dimension, ifit_arena *arena) {
  ifit_text text = {0};
  ifit_si_unit_text(dimension, &text);
  const char *unit = ifit_arena_printf(arena, "%s", ifit_text_view(&text));
  ifit_text_free(&text);
  return unit;
}

/* A number, and then any unit. One that is not known, such as K, leaves the number as it is. */
static bool read_constant(const finder *f, const ifit_setting *setting,
                          ifit_condition_source *source, ifit_error *error) {
  const char *text = setting->value;
  const bool negative = *text == '-';
  text += negative || *text == '+';
  const size_t length = ifit_number_scan(text, strlen(text), &source->constant);
  const char *unit = text + length + strspn(text + length, " ");
  ifit_dimension dimension = IFIT_PURE;
  if (length > 0 && !strchr("0123456789.,:+-", *unit) &&
      !ifit_condition_dimension(unit, &dimension)) {
    source->constant *= negative ? -1 : 1;
    source->unit = ifit_arena_printf(f->arena, "%s", unit);
    return true;
  }
  source->unit = si_unit(dimension, f->arena);
  return ifit_quantity_parse(setting->value, dimension, &source->constant, error) ||
         ifit_fail_at(error, "%s %s", setting->origin, setting->name);
}

static bool read_column(const finder *f, size_t number, ifit_condition_source *source,
                        ifit_error *error) {
  ifit_named_numbers column;
  if (!ifit_table_numbers(f->table, number, f->origin, f->arena, &column, error))
    return false;
  /* A T without a unit is taken for a time, and is then no more than a number. */
  const bool is_bare = !*column.unit && column.meaning == IFIT_COL_TIME;
  source->unit = is_bare ? "" : column.in_si ? si_unit(column.dimension, f->arena) : column.unit;
  source->column = column.values;
  source->meaning = column.meaning;
  return true;
}

/* The body's size, mass and gravity are conditions too, where the experiment has them. */
static bool read_setup_value(const finder *f, const char *name, ifit_condition_source *source,
                             ifit_error *error) {
  const bool is_mass = strcmp(name, ifit_column_name(IFIT_COL_MASS)) == 0 && f->setup.mass1 > 0;
  if (is_mass ||
      (strcmp(name, ifit_column_name(IFIT_COL_GRAVITY)) == 0 && !isnan(f->setup.gravity))) {
    source->unit = ifit_column_unit(is_mass ? IFIT_COL_MASS : IFIT_COL_GRAVITY);
    source->constant = is_mass ? f->setup.mass1 : f->setup.gravity;
  }
  if (!ifit_names_size(name))
    return true;
  ifit_condition_source size;
  if (!ifit_size_source(f->table, &f->setup, f->arena, &size, error))
    return false;
  const double factor = strcasecmp(name, size.name) == 0 ? 1 : 2;
  double *column = size.column ? IFIT_NEW(f->arena, double, ifit_table_rows(f->table)) : NULL;
  for (size_t row = 0; column && row < ifit_table_rows(f->table); row++)
    column[row] = factor * size.column[row];
  if (column || size.constant > 0)
    *source =
        (ifit_condition_source){name, size.unit, column, factor * size.constant, size.meaning};
  return true;
}

/* A column comes before a constant, unless it is a record's time or another measurement. The unit
 * stays NULL if the name is neither. */
static bool find_source(const finder *f, const char *name, ifit_condition_source *source,
                        ifit_error *error) {
  const ifit_condition_source none = {name, .meaning = IFIT_COL_COUNT};
  *source = none;
  const ifit_setting *constant = ifit_options_get(f->options, "condition");
  while (constant && strcmp(constant->name, name) != 0)
    constant = ifit_setting_next(constant);
  size_t number = 0;
  if (!ifit_table_find_symbol(f->table, name, f->origin, &number, error) ||
      (number > 0 && !read_column(f, number, source, error)))
    return false;
  const ifit_column meaning = source->meaning;
  const bool is_measured =
      meaning != IFIT_COL_COUNT && (meaning < IFIT_COL_MASS || meaning > IFIT_COL_SPECIMEN);
  if (number > 0 && !(constant && is_measured)) {
    ifit_table_claim(f->table, number, "a link holds it");
    return true;
  }
  *source = none;
  return constant ? read_constant(f, constant, source, error)
                  : read_setup_value(f, name, source, error);
}

static const char *list_columns(const ifit_table *table, ifit_arena *arena) {
  enum { LONGEST_LIST = 200 };
  ifit_text text = {0};
  for (ifit_spare_column c = {0}; text.length < LONGEST_LIST && ifit_table_next_column(table, &c);)
    if (c.values && *c.header)
      ifit_text_join(&text, ", ", c.header);
  const char *list = text.length > 0 ? ifit_arena_printf(arena, "%s", ifit_text_view(&text)) : NULL;
  ifit_text_free(&text);
  return list;
}

bool ifit_read_condition_sources(ifit_condition_sources *sources, ifit_table *table,
                                 const ifit_options *options, ifit_arena *arena,
                                 ifit_warnings *warnings, ifit_error *error) {
  *sources = (ifit_condition_sources){0};
  ifit_link_set set = {0};
  if (!read_links(&set, options, arena, error))
    return false;
  for (const ifit_setting *s = ifit_options_get(options, "condition"); s; s = ifit_setting_next(s))
    if (ifit_link_name(&set, s->name) < 0)
      ifit_warn(warnings, "unused-condition",
                "No link holds the condition %.40s, so the fit does not depend on it.", s->name);
  if (set.count == 0)
    return true;
  finder f = {table, options, .origin = set.items->origin, .arena = arena};
  if (!ifit_setup_read(&f.setup, options, arena, error))
    return false;
  sources->columns = list_columns(table, arena);
  for (int name = 0, count = 0; name < set.name_count; name++) {
    ifit_condition_source source;
    if (!find_source(&f, set.names[name], &source, error))
      return false;
    if (source.unit && count == IFIT_MAX_CONDITIONS)
      return ifit_reject(error, "%s: the links hold more than %d conditions", f.origin,
                         IFIT_MAX_CONDITIONS);
    if (source.unit)
      sources->of[count++] = source;
  }
  return !arena->failed || ifit_no_memory(error);
}

void ifit_claim_linked_columns(ifit_table *table, const ifit_options *options, ifit_arena *arena) {
  ifit_link_set set = {0};
  (void)read_links(&set, options, arena, NULL);
  for (int name = 0; name < set.name_count; name++) {
    size_t number = 0;
    if (ifit_table_find_symbol(table, set.names[name], "", &number, NULL) && number > 0)
      ifit_table_claim(table, number, "a link holds it");
  }
}

const ifit_link_set *ifit_read_study_links(const ifit_options *options,
                                           const ifit_experiment *const *experiments, size_t count,
                                           ifit_arena *arena, ifit_warnings *warnings,
                                           ifit_error *error) {
  ifit_link_set *set = IFIT_NEW(arena, ifit_link_set, 1);
  const bool read = set ? read_links(set, options, arena, error) &&
                              ifit_survey_conditions(set, experiments, count, warnings, error)
                        : ifit_no_memory(error);
  return read ? set : NULL;
}

bool ifit_link_law(ifit_links *links, ifit_contact *blank, const ifit_link_set *set,
                   const ifit_options *options, ifit_error *error) {
  const ifit_law *law = blank->law;
  const ifit_setting *first = ifit_options_get(options, "link");
  if (set->count > 0 && !first)
    return ifit_reject(error, "%s has no parameter %s to link", law->name, set->items->target);
  bool wanted[IFIT_MAX_LINKS] = {0};
  for (int i = 0; i < set->count; i++)
    for (const ifit_setting *s = first; s; s = ifit_setting_next(s))
      wanted[i] |= strcmp(s->name, set->items[i].target) == 0;
  if (first && !ifit_links_bind(links, blank, set, wanted, error))
    return false;
  return blank->radius == 0 || set->radii.low == set->radii.high ||
         ifit_check_resizable(law, error) || ifit_fail_at(error, "the bodies differ in size");
}

bool ifit_links_hold(const ifit_options *options, const ifit_law *law, const char *name) {
  for (const ifit_setting *s = ifit_options_get(options, "link"); s; s = ifit_setting_next(s)) {
    ifit_parameter_id id;
    size_t length = 0;
    const char *at = ifit_parameter_find(law, s->name, &id, NULL) ? s->value : "";
    for (; (at = ifit_expr_next_name(at, &length)); at += length)
      if (length == strlen(name) && strncmp(at, name, length) == 0)
        return true;
  }
  return false;
}
