#include "io/law_file.h"

#include "core/escape.h"
#include "core/number.h"
#include "core/spelling.h"
#include "core/units.h"

#include <math.h>
#include <string.h>

enum { LONGEST_WORDS = 200 };

typedef struct {
  ifit_arena *arena;
  ifit_error *error;
} reader;

static bool is_empty(const ifit_yaml *node) {
  return !node || (node->type == IFIT_YAML_SCALAR && !*node->text);
}

/* Finds the value of each of `keys` in a map, which must have no others. */
static bool sort_keys(const reader *r, const ifit_yaml *map, const char *const *keys, size_t count,
                      const ifit_yaml **values) {
  for (const ifit_yaml *name = map->child; name; name = name->next->next) {
    ifit_spelling spelling = {.typed = name->text};
    size_t i = 0;
    for (; i < count && strcmp(name->text, keys[i]) != 0; i++)
      ifit_spelling_offer(&spelling, keys[i]);
    if (i == count)
      return ifit_reject(r->error,
                         "line %zu: unknown key \"%.80s\"; the nearest known key is \"%s\"",
                         name->line, name->text, spelling.nearest);
    if (values[i])
      return ifit_reject(r->error, "line %zu: the key \"%s\" is repeated; give it once", name->line,
                         keys[i]);
    values[i] = name->next;
  }
  return true;
}

/* One line of text, in which control characters have become spaces. It stays NULL if not given. */
static bool read_text(const reader *r, const ifit_yaml *node, const char *key, const char **text) {
  if (is_empty(node))
    return true;
  if (node->type != IFIT_YAML_SCALAR)
    return ifit_reject(r->error, "line %zu, %.40s: expected a single value", node->line, key);
  ifit_text plain = {0};
  ifit_text_plain(&plain, node->text);
  *text = plain.failed ? NULL : ifit_arena_trimmed(r->arena, ifit_text_view(&plain), plain.length);
  ifit_text_free(&plain);
  return *text || ifit_no_memory(r->error);
}

static bool read_words(const reader *r, const ifit_yaml *node, const char *key, const char **text) {
  if (!read_text(r, node, key, text))
    return false;
  return !node || !*text || strlen(*text) <= LONGEST_WORDS ||
         ifit_reject(r->error, "line %zu, %s: longer than the limit of %d characters", node->line,
                     key, LONGEST_WORDS);
}

static bool read_flag(const reader *r, const ifit_yaml *node, const char *key, bool *flag) {
  if (!node)
    return true;
  *flag = strcmp(node->text, "yes") == 0 || strcmp(node->text, "true") == 0;
  return *flag || strcmp(node->text, "no") == 0 || strcmp(node->text, "false") == 0 ||
         ifit_reject(r->error, "line %zu, %s: expected yes or no", node->line, key);
}

static bool is_number(const ifit_yaml *node, double *value) {
  return node && *node->text &&
         ifit_number_scan(node->text, strlen(node->text), value) == strlen(node->text);
}

static bool read_range(const reader *r, const ifit_yaml *node, const char *key, ifit_range *range) {
  if (!node)
    return true;
  const ifit_yaml *low = node->type == IFIT_YAML_LIST ? node->child : NULL;
  if (is_number(low, &range->low) && is_number(low->next, &range->high) && !low->next->next &&
      range->low < range->high && isfinite(range->high - range->low))
    return true;
  return ifit_reject(r->error,
                     "line %zu, %s: expected [LOW, HIGH], two finite numbers in SI with the lower "
                     "first",
                     node->line, key);
}

/* A state has only the first two keys. */
enum { UNIT, MEANING, RANGE, BASE, WITHIN, AT_LEAST, SEARCH, STARTS, RECIPROCAL, OPTIONAL, TRAITS };

static bool read_variable(const reader *r, const ifit_yaml *name, bool is_state,
                          ifit_typed_variable *v) {
  static const char *const keys[TRAITS] = {"unit",       "meaning",  "range",  "base",
                                           "within",     "at_least", "search", "starts",
                                           "reciprocal", "optional"};
  const ifit_yaml *node = name->next, *of[TRAITS] = {0};
  *v = (ifit_typed_variable){"", .line = name->line};
  if (!read_text(r, name, "a name", &v->name))
    return false;
  if (node->type == IFIT_YAML_LIST)
    return ifit_reject(r->error,
                       "line %zu, %.40s: expected a unit, or a map such as {range: [1, 3]}",
                       node->line, v->name);
  if (node->type == IFIT_YAML_SCALAR)
    return read_words(r, node, keys[UNIT], &v->unit);
  return sort_keys(r, node, keys, is_state ? RANGE : TRAITS, of) &&
         read_words(r, of[UNIT], keys[UNIT], &v->unit) &&
         read_words(r, of[MEANING], keys[MEANING], &v->meaning) &&
         read_range(r, of[RANGE], keys[RANGE], &v->range) &&
         read_words(r, of[BASE], keys[BASE], &v->base) &&
         read_words(r, of[WITHIN], keys[WITHIN], &v->within) &&
         read_words(r, of[AT_LEAST], keys[AT_LEAST], &v->at_least) &&
         read_range(r, of[SEARCH], keys[SEARCH], &v->search) &&
         read_range(r, of[STARTS], keys[STARTS], &v->starts) &&
         read_flag(r, of[RECIPROCAL], keys[RECIPROCAL], &v->reciprocal) &&
         read_flag(r, of[OPTIONAL], keys[OPTIONAL], &v->optional);
}

/* That a section is a map of at most `most` entries, or empty. */
static bool check_section(const reader *r, const ifit_yaml *node, const char *key, int most) {
  if (is_empty(node))
    return true;
  if (node->type != IFIT_YAML_MAP)
    return ifit_reject(r->error, "line %zu, %s: expected a map, with one \"name: value\" a line",
                       node->line, key);
  int count = 0;
  for (const ifit_yaml *name = node->child; name; name = name->next->next)
    if (++count > most)
      return ifit_reject(r->error, "line %zu, %s: more entries than the limit of %d", name->line,
                         key, most);
  return true;
}

static bool read_variables(const reader *r, const ifit_yaml *node, bool are_states,
                           ifit_typed_variable *list, int *count) {
  if (!check_section(r, node, are_states ? "states" : "parameters",
                     are_states ? IFIT_MAX_INTERNAL : IFIT_MAX_PARAMETERS))
    return false;
  for (const ifit_yaml *name = node ? node->child : NULL; name; name = name->next->next)
    if (!read_variable(r, name, are_states, &list[(*count)++]))
      return false;
  return true;
}

static bool read_equation(const reader *r, const ifit_yaml *node, const char *key,
                          ifit_equation *equation) {
  equation->line = node ? node->line : 0;
  return read_text(r, node, key, &equation->text);
}

static bool leaves_bracket_open(const char *text) {
  int depth = 0;
  for (; *text; text++)
    depth += (*text == '(') - (*text == ')');
  return depth > 0;
}

static bool read_equations(const reader *r, const ifit_yaml *node, const char *key, int most,
                           ifit_equation *list, int *count) {
  if (!check_section(r, node, key, most))
    return false;
  for (const ifit_yaml *name = node ? node->child : NULL; name; name = name->next->next) {
    ifit_equation *e = &list[(*count)++];
    const ifit_yaml *following = name->next->next;
    e->name = "";
    if (!read_text(r, name, key, &e->name) || !read_equation(r, name->next, key, e))
      return false;
    if (!e->text)
      return ifit_reject(r->error, "line %zu, %s: \"%.40s\" needs an expression", name->line, key,
                         e->name);
    if (leaves_bracket_open(e->text) && following && is_empty(following->next))
      return ifit_reject(r->error,
                         "line %zu, %s %.40s: within { }, a comma ends the expression; put it in "
                         "quotes, or on a line of its own",
                         e->line, key, e->name);
  }
  return true;
}

/* An expression, or a map of that and its meaning. */
static bool read_constant(const reader *r, const ifit_yaml *name,
                          ifit_material_equation *constant) {
  static const char *const keys[] = {"value", "meaning"};
  const ifit_yaml *node = name->next, *of[IFIT_COUNT(keys)] = {0};
  *constant = (ifit_material_equation){"", .line = name->line};
  if (node->type != IFIT_YAML_MAP)
    of[0] = node;
  else if (!sort_keys(r, node, keys, IFIT_COUNT(keys), of))
    return false;
  if (!read_text(r, name, "material", &constant->name) ||
      !read_text(r, of[0], constant->name, &constant->text) ||
      !read_words(r, of[1], keys[1], &constant->meaning))
    return false;
  return constant->text ||
         ifit_reject(r->error, "line %zu, material: \"%.40s\" needs an expression", name->line,
                     constant->name);
}

static bool read_material(const reader *r, const ifit_yaml *node, ifit_typed_draft *d) {
  if (!check_section(r, node, "material", IFIT_MAX_DECLARED))
    return false;
  for (const ifit_yaml *name = node ? node->child : NULL; name; name = name->next->next)
    if (!read_constant(r, name, &d->material[d->constant_count++]))
      return false;
  return true;
}

enum { NAME, TITLE, PARAMETERS, STATES, LET, RATES, FORCE, RELEASE, STRETCH, MATERIAL, SECTIONS };

bool ifit_law_draft_read(const ifit_yaml *map, ifit_typed_draft *d, ifit_arena *arena,
                         ifit_error *error) {
  static const char *const keys[SECTIONS] = {"name",  "title", "parameters", "states",  "let",
                                             "rates", "force", "release",    "stretch", "material"};
  const reader r = {arena, error};
  const ifit_yaml *of[SECTIONS] = {0};
  *d = (ifit_typed_draft){0};
  if (map->type == IFIT_YAML_MAP && !sort_keys(&r, map, keys, SECTIONS, of))
    return false;
  if (!read_equation(&r, of[NAME], keys[NAME], &d->name) ||
      !read_words(&r, of[TITLE], keys[TITLE], &d->title) ||
      !read_variables(&r, of[PARAMETERS], false, d->parameters, &d->parameter_count) ||
      !read_variables(&r, of[STATES], true, d->states, &d->state_count) ||
      !read_equations(&r, of[LET], keys[LET], IFIT_MAX_LETS, d->lets, &d->let_count) ||
      !read_equations(&r, of[RATES], keys[RATES], IFIT_MAX_INTERNAL, d->rates, &d->rate_count) ||
      !read_equation(&r, of[FORCE], keys[FORCE], &d->force) ||
      !read_equation(&r, of[RELEASE], keys[RELEASE], &d->release) ||
      !read_equation(&r, of[STRETCH], keys[STRETCH], &d->stretch) ||
      !read_material(&r, of[MATERIAL], d))
    return false;
  const int missing = !d->name.text ? NAME : d->parameter_count == 0 ? PARAMETERS : FORCE;
  return (missing == FORCE && d->force.text) ||
         ifit_reject(error,
                     "line %zu: a law needs a name, parameters and a force; \"%s\" is missing",
                     map->line, keys[missing]);
}
