#include "table/meaning/names.h"

#include "table/columns.h"
#include "table/fields.h"
#include "table/label.h"
#include "table/messages.h"
#include "table/row.h"
#include "table/vocabulary.h"

#include <string.h>

typedef struct {
  const ifit_expectation *expected; /* or NULL */
  bool has[IFIT_ROLE_INDEX + 1];    /* whether some column has or claims each role */
  bool impacts; /* each row is one impact; otherwise the rows may be a record of motion */
} context;

/* Words where numbers belong are a fault, unless the column plainly holds labels or dates. */
static bool holds_labels(const ifit_table *table, const ifit_field *field) {
  if (strcmp(field->fault.text, IFIT_UNSAVED_FORMULA) == 0)
    return false;
  return field->label.term.letter || field->label.term.role == IFIT_COL_TIME ||
         (table->rows > 2 && !strpbrk(field->fault.text, "0123456789") && !*field->label.unit);
}

/* The role that a field's name gives it, or IFIT_ROLE_NONE. */
static int claimed_role(const ifit_table *table, const ifit_field *field) {
  const ifit_term *term = &field->label.term;
  if (field->meaning != IFIT_ROLE_NONE || field->note || field->settings || term->sd ||
      !ifit_term_known(term))
    return IFIT_ROLE_NONE;
  if (term->role == IFIT_COL_SPECIMEN)
    return field->numbers + field->words > 0 && !*field->label.unit ? term->role : IFIT_ROLE_NONE;
  if (field->numbers == 0 &&
      (!field->fault.line || (field->words > 0 && holds_labels(table, field))))
    return IFIT_ROLE_NONE;
  ifit_unit unit;
  const bool volts = ifit_label_parse_unit(field->label.unit, IFIT_PURE, &unit) && unit.volts != 0;
  if (term->letter && !ifit_field_unit_fits(field, term->role) && !volts)
    return IFIT_ROLE_NONE;
  return term->role;
}

/* Only impacts have a rebound. Their other outcomes count beside a speed or a height. */
static bool names_impacts(const bool *has) {
  if (has[IFIT_COL_COR] || has[IFIT_COL_REBOUND_SPEED] || has[IFIT_COL_REBOUND_HEIGHT])
    return true;
  const bool cause = has[IFIT_COL_SPEED] || has[IFIT_COL_DROP_HEIGHT] || has[IFIT_ROLE_VELOCITY] ||
                     has[IFIT_ROLE_HEIGHT];
  return cause &&
         (has[IFIT_COL_DURATION] || has[IFIT_COL_PEAK_FORCE] || has[IFIT_COL_MAX_COMPRESSION]);
}

static context survey(const ifit_table *table, const ifit_expectation *expected) {
  context c = {.expected = expected};
  for (size_t i = 0; i < table->field_count; i++) {
    c.has[claimed_role(table, &table->fields[i])] = true;
    c.has[table->fields[i].meaning] = true;
  }
  for (size_t i = 0; i < IFIT_COL_COUNT; i++)
    c.has[i] &= !table->declined[i];
  c.impacts = expected ? expected->row_per_impact : names_impacts(c.has);
  return c;
}

/* The meaning of a role in a table of impacts, or IFIT_ROLE_NONE. */
static int in_impacts(int role) {
  switch (role) {
  case IFIT_ROLE_VELOCITY:
    return IFIT_COL_SPEED;
  case IFIT_ROLE_HEIGHT:
    return IFIT_COL_DROP_HEIGHT;
  case IFIT_ROLE_G:
    return IFIT_COL_GRAVITY;
  case IFIT_COL_TIME: /* when, or for how long? */
  case IFIT_COL_FORCE:
  case IFIT_COL_DISPLACEMENT:
  case IFIT_COL_POSITION:
  case IFIT_COL_ACCELERATION:
  case IFIT_ROLE_COORDINATE:
    return IFIT_ROLE_NONE;
  default:
    return role;
  }
}

/* A length is imposed on the contact where a force goes with it, and otherwise tracks the body. */
static int length_in_record(const context *c, int role) {
  const bool named = role == IFIT_COL_POSITION || role == IFIT_COL_DISPLACEMENT;
  const bool time = c->has[IFIT_COL_TIME], force = c->has[IFIT_COL_FORCE];
  const bool position = c->has[IFIT_COL_POSITION], displacement = c->has[IFIT_COL_DISPLACEMENT];
  if (named && position && displacement)
    return role;
  if (!named && (position || displacement))
    return IFIT_ROLE_NONE;
  if (c->expected && c->expected->length != IFIT_LENGTH_BY_CONTEXT)
    return c->expected->length == IFIT_LENGTH_IS_POSITION ? IFIT_COL_POSITION
                                                          : IFIT_COL_DISPLACEMENT;
  if (force)
    return role == IFIT_COL_POSITION && time ? role : IFIT_COL_DISPLACEMENT;
  if (time)
    return IFIT_COL_POSITION;
  if (named)
    return role;
  return role == IFIT_ROLE_HEIGHT ? IFIT_COL_DROP_HEIGHT : IFIT_ROLE_NONE;
}

/* Two of a time, a length and a signal make a record of motion. */
static bool is_motion(const context *c) {
  const bool length = c->has[IFIT_COL_POSITION] || c->has[IFIT_COL_DISPLACEMENT] ||
                      c->has[IFIT_ROLE_COORDINATE] || c->has[IFIT_ROLE_HEIGHT];
  const bool signal = c->has[IFIT_COL_FORCE] || c->has[IFIT_COL_ACCELERATION];
  return c->expected || (c->has[IFIT_COL_TIME] + length + signal >= 2);
}

/* The meaning of a role in any other table, or IFIT_ROLE_NONE. */
static int in_record(const context *c, int role) {
  switch (role) {
  case IFIT_ROLE_VELOCITY:
    return is_motion(c) ? IFIT_ROLE_NONE : IFIT_COL_SPEED;
  case IFIT_ROLE_G:
    return c->has[IFIT_COL_TIME] ? IFIT_COL_ACCELERATION : IFIT_COL_GRAVITY;
  case IFIT_COL_RADIUS: /* a tracker's, of the blob that it follows */
  case IFIT_COL_DIAMETER:
    return is_motion(c) ? IFIT_ROLE_NONE : role;
  case IFIT_COL_POSITION:
  case IFIT_COL_DISPLACEMENT:
  case IFIT_ROLE_HEIGHT:
  case IFIT_ROLE_COORDINATE:
    return length_in_record(c, role);
  default:
    return role;
  }
}

static ifit_column outcome_like(int role) {
  if (role == IFIT_COL_TIME)
    return IFIT_COL_DURATION;
  return role == IFIT_COL_FORCE ? IFIT_COL_PEAK_FORCE : IFIT_COL_MAX_COMPRESSION;
}

/* Such a column may be an outcome of the impacts, but to assume so could be wrong. */
static void warn_unless_outcome(ifit_table *table, const context *c, const ifit_field *field) {
  const int role = field->label.term.role;
  const ifit_column outcome = outcome_like(role);
  const char *name = ifit_column_name(outcome);
  const bool temperature = strcmp(field->header, "T") == 0;
  if (!c->has[outcome] && role != IFIT_COL_ACCELERATION && !temperature)
    ifit_table_warn(table, 0, field,
                    "not used in a table of impacts; if it is their %s, give --column %s=%zu", name,
                    name, ifit_field_number(table, field));
}

static void assign(ifit_table *table, const context *c, ifit_field *field, int role) {
  if (role >= IFIT_COL_U && role <= IFIT_COL_U2 && (c->impacts || !c->has[IFIT_COL_TIME]))
    return; /* outside a push table, u may well be a speed */
  const int meaning = c->impacts ? in_impacts(role) : in_record(c, role);
  const ifit_field *holder = meaning == IFIT_ROLE_NONE ? NULL : ifit_table_field(table, meaning);
  if (meaning == IFIT_ROLE_NONE && c->impacts) {
    field->note = "no part of a table of impacts";
    warn_unless_outcome(table, c, field);
  } else if (meaning == IFIT_ROLE_NONE) {
    field->note = role == IFIT_ROLE_VELOCITY ? "a velocity along the record" : NULL;
  } else if (table->declined[meaning] || (holder && holder->picked)) {
    field->note = "overruled by the settings";
  } else {
    field->meaning = meaning;
    if (role == IFIT_ROLE_G && meaning == IFIT_COL_ACCELERATION && !*field->label.unit)
      memcpy(field->label.unit, "g", 2);
  }
}

enum { WRONG_UNIT, DOUBTFUL, SOUND };

/* How good a candidate is: "Load (N)" beats "Load (V)", and "t" beats "T", a temperature. */
static int merit(const ifit_field *field) {
  ifit_unit unit;
  if (!ifit_field_unit_fits(field, field->meaning) &&
      ifit_label_parse_unit(field->label.unit, IFIT_PURE, &unit))
    return WRONG_UNIT;
  return field->numbers == 0 || strcmp(field->header, "T") == 0 ? DOUBTFUL : SOUND;
}

static void drop_lesser_rivals(ifit_table *table) {
  int best[IFIT_COL_COUNT] = {0};
  ifit_field *const end = table->fields + table->field_count;
  for (const ifit_field *field = table->fields; field < end; field++)
    if (field->meaning != IFIT_ROLE_NONE && merit(field) > best[field->meaning])
      best[field->meaning] = merit(field);
  for (ifit_field *field = table->fields; field < end; field++)
    if (field->meaning != IFIT_ROLE_NONE && merit(field) < best[field->meaning]) {
      field->meaning = IFIT_ROLE_NONE;
      field->note = "another column fits this name better";
    }
}

static void warn_of_words(ifit_table *table, const context *c, const ifit_field *field) {
  const ifit_term *term = &field->label.term;
  if (term->role == IFIT_COL_TIME && !c->impacts && !c->has[IFIT_COL_TIME])
    ifit_table_warn(
        table, field->fault.line, field,
        "times such as \"%s\" are not read; export them as seconds, or give --time-step",
        field->fault.text);
  else if (term->role != IFIT_COL_TIME && ifit_term_known(term) && !c->has[term->role])
    ifit_table_warn(table, field->fault.line, field,
                    "the column holds only words, such as \"%s\", and is not used",
                    field->fault.text);
}

void ifit_assign_by_name(ifit_table *table, const ifit_expectation *expected) {
  const context c = survey(table, expected);
  for (ifit_field *field = table->fields; field < table->fields + table->field_count; field++) {
    const int role = claimed_role(table, field);
    if (role != IFIT_ROLE_NONE)
      assign(table, &c, field, role);
    else if (field->numbers == 0 && field->words > 0 && !field->note && !field->settings)
      warn_of_words(table, &c, field);
  }
  drop_lesser_rivals(table);
}

/* The column whose uncertainty a field is: one of the same name, or of the same role; for a bare
 * "sd" or "±", its left neighbour. */
static const ifit_field *find_parent(const ifit_table *table, const ifit_field *field) {
  const ifit_term *term = &field->label.term;
  if (!*term->key)
    return field > table->fields ? field - 1 : NULL;
  const int meaning = in_impacts(term->role);
  for (size_t i = 0; i < table->field_count; i++) {
    const ifit_field *other = &table->fields[i];
    if (other->meaning != IFIT_ROLE_NONE && !other->label.term.sd && other->run == field->run &&
        strcmp(other->label.term.key, term->key) == 0)
      return other;
  }
  return meaning == IFIT_ROLE_NONE ? NULL : ifit_table_field(table, meaning);
}

void ifit_assign_uncertainties(ifit_table *table) {
  for (ifit_field *field = table->fields; field < table->fields + table->field_count; field++) {
    const bool eligible = field->label.term.sd && ifit_field_is_free(field);
    const ifit_field *parent = eligible ? find_parent(table, field) : NULL;
    if (!parent || parent->meaning == IFIT_ROLE_NONE || !ifit_column_is_sd(parent->meaning + 1))
      continue;
    const int meaning = parent->meaning + 1;
    const ifit_field *holder = ifit_table_field(table, meaning);
    if (table->declined[meaning] || (holder && holder->picked))
      field->note = "overruled by the settings";
    else
      field->meaning = meaning;
  }
}
