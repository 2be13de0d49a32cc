#include "table/meaning/bodies.h"

#include "core/words.h"
#include "table/fields.h"

/* Whether a name is a coordinate with a body's tag, such as x1, sB or "cart 2". */
static bool names_body(const ifit_field *field) {
  static const char *const stems[] = {"x",   "y",    "z",    "s",      "pos",     "position",
                                      "car", "cart", "ball", "glider", "pendulum"};
  char key[IFIT_KEY_SIZE];
  ifit_squash(field->label.name, strlen(field->label.name), key);
  for (size_t i = 0; i < IFIT_COUNT(stems); i++) {
    const size_t stem = ifit_begins(key, key + strlen(key), stems[i]);
    if (stem && ifit_word_in("1 2 a b", key + stem, strlen(key + stem)))
      return true;
  }
  return strstr(key, "position") != NULL;
}

static bool may_be_position(const ifit_table *table, const ifit_field *field, bool expected) {
  if (field->meaning == IFIT_COL_POSITION || field->meaning == IFIT_COL_POSITION2)
    return true;
  const int role = field->label.term.role;
  const bool overruled = field->meaning == IFIT_ROLE_NONE && field->numbers > 0 &&
                         (role == IFIT_COL_POSITION || role == IFIT_ROLE_COORDINATE);
  if (expected && overruled && !table->chosen_run)
    return true;
  if (!ifit_field_is_free(field) || field->label.term.sd || role == IFIT_ROLE_INDEX ||
      !ifit_field_unit_fits(field, IFIT_COL_POSITION))
    return false;
  /* Without a header, the first column will be taken for the time. */
  const bool is_clock =
      !table->has_header && field == table->fields && !ifit_table_field(table, IFIT_COL_TIME);
  return expected ? !is_clock : names_body(field);
}

static bool has_word(const char *name, const char *words) {
  for (const char *at = name; *at;) {
    char word[IFIT_KEY_SIZE];
    size_t length = 0;
    for (; ifit_is_letter(*at) && length < sizeof word; at++)
      word[length++] = ifit_lower(*at);
    if (ifit_word_in(words, word, length))
      return true;
    at += length == 0;
  }
  return false;
}

static bool tell_of_two_bodies(const ifit_field *a, const ifit_field *b) {
  static const char repeats[] = "run trial test set latest raw filtered smoothed fit";
  static const char *const axes[] = {"x", "y", "z"};
  for (size_t i = 0; i < IFIT_COUNT(axes); i++)
    if (has_word(a->label.name, axes[i]) != has_word(b->label.name, axes[i]))
      return false;
  if (has_word(a->label.name, repeats) != has_word(b->label.name, repeats) ||
      (has_word(a->label.name, repeats) && a->run != b->run))
    return false;
  return !a->picked && !b->picked && strcmp(a->label.name, b->label.name) != 0 &&
         (names_body(a) || strcmp(a->label.term.key, b->label.term.key) == 0);
}

/* Each body may have its own copy of the times. */
static void drop_copies_of_time(ifit_table *table) {
  ifit_field *first = ifit_table_field(table, IFIT_COL_TIME);
  for (ifit_field *f = first; f && f < table->fields + table->field_count; f++)
    if (f > first && f->meaning == IFIT_COL_TIME && f->values && first->values &&
        strcmp(f->label.unit, first->label.unit) == 0 &&
        memcmp(f->values, first->values, table->rows * sizeof *f->values) == 0) {
      f->meaning = IFIT_ROLE_NONE;
      f->note = "the same times again";
    }
}

void ifit_assign_bodies(ifit_table *table, const ifit_expectation *expected) {
  const bool is_expected = expected && expected->two_bodies;
  if ((expected && !is_expected) || table->declined[IFIT_COL_POSITION] ||
      table->declined[IFIT_COL_POSITION2])
    return;
  ifit_field *found[2] = {NULL};
  size_t count = 0;
  for (ifit_field *field = table->fields; field < table->fields + table->field_count; field++)
    if (may_be_position(table, field, is_expected) && count++ < 2)
      found[count - 1] = field;
  if (count != 2)
    return;
  if (is_expected)
    drop_copies_of_time(table);
  else if (ifit_table_candidates(table, IFIT_COL_TIME) != 1 ||
           !tell_of_two_bodies(found[0], found[1]))
    return;
  const bool swapped = (found[0]->picked && found[0]->meaning == IFIT_COL_POSITION2) ||
                       (found[1]->picked && found[1]->meaning == IFIT_COL_POSITION);
  found[swapped]->meaning = IFIT_COL_POSITION;
  found[!swapped]->meaning = IFIT_COL_POSITION2;
  for (size_t i = 0; i < 2; i++)
    found[i]->note = found[i]->picked ? found[i]->note : NULL;
}
