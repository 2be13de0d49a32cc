#include "table/mat/selection.h"

#include "core/words.h"

enum { LONGEST_LIST = 500 }; /* so that it fits in a message */

size_t ifit_mat_parent_length(const ifit_mat_array *array) {
  const char *dot = strrchr(array->path, '.');
  return dot ? (size_t)(dot - array->path) : 0;
}

void ifit_mat_name(const ifit_mat_array *array, char *name) {
  const char *path = array->path;
  size_t end = strlen(path), start = ifit_mat_parent_length(array);
  if (start > 0 &&
      ifit_word_in("value Value values Values data Data", path + start + 1, end - start - 1))
    for (end = start--; start > 0 && path[start] != '.';)
      start--;
  start += path[start] == '.';
  snprintf(name, IFIT_LABEL_SIZE, "%.*s", (int)(end - start), path + start);
}

/* A table is taken to be longer than it is wide. */
static size_t length_of(const ifit_mat_array *array) {
  return array->rows > array->columns ? array->rows : array->columns;
}

static bool is_series(const ifit_mat_array *array) {
  return array->type == IFIT_MAT_NUMBERS && length_of(array) > 1;
}

static bool has_known_name(const ifit_mat_array *array) {
  char name[IFIT_LABEL_SIZE];
  ifit_mat_name(array, name);
  const ifit_label label = ifit_label_read(name);
  return ifit_term_known(&label.term);
}

static bool lies_in(const ifit_mat_array *array, const char *name, size_t length) {
  return length > 0 && strncmp(array->path, name, length) == 0 &&
         strchr(".({", array->path[length]);
}

static void describe(const ifit_text *contents, ifit_text *list) {
  for (const ifit_mat_array *a = NULL; (a = ifit_mat_next(contents, a));) {
    if (a->type == IFIT_MAT_TEXTS)
      continue;
    ifit_text_add(list, list->length ? ", " : "");
    if (list->length > LONGEST_LIST) {
      ifit_text_add(list, "and more");
      return;
    }
    if (a->type == IFIT_MAT_NUMBERS)
      ifit_text_printf(list, "%s (%zu by %zu)", a->path, a->rows, a->columns);
    else
      ifit_text_printf(list, "%s (%s)", a->path, ifit_mat_text(a));
  }
}

static bool reject_contents(const ifit_text *contents, const char *why, ifit_error *error) {
  ifit_text list = {0};
  describe(contents, &list);
  (void)ifit_reject(error, "%s. It holds %s", why,
                    list.length ? ifit_text_view(&list) : "no numbers");
  ifit_text_free(&list);
  return false;
}

/* As --variable takes them: the arrays beside `like` that have its length. */
static void name_group(const ifit_text *contents, const ifit_mat_array *like, ifit_text *names) {
  enum { LONGEST_GROUP = 200 };
  const size_t parent = ifit_mat_parent_length(like);
  for (const ifit_mat_array *a = NULL;
       (a = ifit_mat_next(contents, a)) && names->length < LONGEST_GROUP;)
    if (is_series(a) && length_of(a) == length_of(like) && ifit_mat_parent_length(a) == parent &&
        strncmp(a->path, like->path, parent) == 0)
      ifit_text_join(names, ",", a->path);
}

static bool reject_lengths(const ifit_text *contents, const ifit_mat_array *example,
                           const char *origin, ifit_error *error) {
  ifit_text names = {0}, why = {0};
  name_group(contents, example, &names);
  ifit_text_printf(
      &why, "%s%sthe arrays differ in length; choose some of one length, as in --variable \"%s\"",
      origin, *origin ? ": " : "", ifit_text_view(&names));
  reject_contents(contents, ifit_text_view(&why), error);
  ifit_text_free(&names);
  ifit_text_free(&why);
  return false;
}

static bool add_pick(ifit_mat_selection *s, const ifit_mat_array *array, bool turned_as_asked,
                     ifit_error *error) {
  for (size_t i = 0; i < s->count; i++)
    if (s->picks[i].array == array)
      return true;
  const bool turned = (array->columns > array->rows) != turned_as_asked;
  s->columns += turned ? array->rows : array->columns;
  if (s->columns > IFIT_MOST_COLUMNS)
    return ifit_reject(error,
                       "\"%s\" brings it to more than %d columns; choose fewer with --variable, or "
                       "save only those that you need",
                       array->path, IFIT_MOST_COLUMNS);
  s->picks[s->count++] = (ifit_mat_pick){array, turned, turned_as_asked};
  return true;
}

/* The name of a struct or a cell stands for its arrays; for its single numbers if it has no others.
 */
static bool pick_named(const ifit_text *contents, const char *name, size_t length,
                       const char *origin, ifit_mat_selection *s, ifit_error *error) {
  const bool turned = length > 0 && name[length - 1] == '\'';
  size_t found = 0;
  length -= turned;
  for (int singles = 0; singles <= 1 && found == 0; singles++)
    for (const ifit_mat_array *a = NULL; (a = ifit_mat_next(contents, a));)
      if (lies_in(a, name, length) && (singles ? a->type == IFIT_MAT_NUMBERS : is_series(a))) {
        found++;
        if (!add_pick(s, a, turned, error))
          return false;
      }
  char why[400];
  snprintf(why, sizeof why, "%.200s: there are no real numbers named \"%.*s\"", origin,
           (int)(length < 100 ? length : 100), name);
  return found > 0 || reject_contents(contents, why, error);
}

static bool pick_listed(const ifit_text *contents, const ifit_setting *variables,
                        ifit_mat_selection *s, ifit_error *error) {
  for (const char *at = variables->value;; at++) {
    at += strspn(at, " ");
    size_t length = strcspn(at, ",");
    const char *end = at + length;
    while (length > 0 && at[length - 1] == ' ')
      length--;
    if (!pick_named(contents, at, length, variables->origin, s, error))
      return false;
    if (!*(at = end))
      return true;
  }
}

/* All arrays, if they have one length; else those as long as all that have known names. */
static bool pick_unasked(const ifit_text *contents, ifit_mat_selection *s, ifit_error *error) {
  const ifit_mat_array *first = NULL;
  bool named = false;
  for (const ifit_mat_array *a = NULL; (a = ifit_mat_next(contents, a));)
    if (is_series(a) && !named &&
        ((named = has_known_name(a)) || !first || length_of(a) > length_of(first)))
      first = a;
  for (const ifit_mat_array *a = NULL; (a = ifit_mat_next(contents, a));) {
    if (first ? !is_series(a) : a->type != IFIT_MAT_NUMBERS || !has_known_name(a))
      continue;
    if (!first || length_of(a) == length_of(first)) {
      if (!add_pick(s, a, false, error))
        return false;
    } else if (!named || has_known_name(a) || length_of(a) > length_of(first)) {
      return reject_lengths(contents, first, "", error);
    }
  }
  return s->count > 0 ||
         reject_contents(contents, "it has no vector or matrix of real numbers", error);
}

bool ifit_mat_select(const ifit_text *contents, const ifit_setting *variables,
                     ifit_mat_selection *selection, ifit_error *error) {
  if (variables ? !pick_listed(contents, variables, selection, error)
                : !pick_unasked(contents, selection, error))
    return false;
  for (size_t i = 0; i < selection->count; i++) {
    const ifit_mat_pick *pick = &selection->picks[i];
    const size_t rows = pick->turned ? pick->array->columns : pick->array->rows;
    if (i > 0 && rows != selection->rows)
      return reject_lengths(contents, selection->picks->array, variables ? variables->origin : "",
                            error);
    selection->rows = rows;
  }
  return true;
}
