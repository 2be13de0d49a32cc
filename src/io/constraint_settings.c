#include "io/constraint_settings.h"

#include "core/number.h"
#include "model/linked_space.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct {
  const char *at;
  const ifit_law *law;
  ifit_constraint *constraint;
  double side; /* +1 while reading the side that must be the smaller */
} parser;

static bool accept(parser *p, const char *token) {
  p->at += strspn(p->at, " \t");
  const bool found = strncmp(p->at, token, strlen(token)) == 0;
  p->at += found ? strlen(token) : 0;
  return found;
}

static size_t name_length(const char *text) {
  static const char word[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  return *text && strchr(word + 10, *text) ? strspn(text, word) : 0;
}

static bool expected(const parser *p, const char *what, ifit_error *error) {
  return *p->at ? ifit_reject(error, "expected %s at \"%.40s\"", what, p->at)
                : ifit_reject(error, "expected %s at its end", what);
}

static bool parse_output(parser *p, const char *name, ifit_term *term, ifit_error *error) {
  term->output = ifit_output_named(name);
  if (term->output == IFIT_OUTPUT_COUNT)
    return ifit_reject(error,
                       "unknown output \"%s\"; use cor, duration, max_compression or "
                       "peak_force",
                       name);
  char speed[64];
  const size_t length = strcspn(p->at, ")");
  if (!p->at[length] || length >= sizeof speed)
    return expected(p, "a speed and \")\"", error);
  snprintf(speed, sizeof speed, "%.*s", (int)length, p->at);
  p->at += length + 1;
  return ifit_quantity_parse(speed, IFIT_SPEED, &term->speed, error) &&
         (term->speed > 0 || ifit_reject(error, "the speed \"%s\" must be above 0", speed));
}

/* A number's unit runs to the next operator. Its dimension is settled by the other terms. */
static size_t unit_length(const char *text) {
  size_t length = 0;
  while (text[length] &&
         (!strchr("+-<>=", text[length]) || (length > 0 && text[length - 1] == '^')))
    length++;
  while (length > 0 && text[length - 1] == ' ')
    length--;
  return length;
}

static bool starts_term(const parser *p) {
  const size_t length = name_length(p->at);
  char name[32];
  snprintf(name, sizeof name, "%.*s", (int)length, p->at);
  ifit_parameter_id id;
  return length > 0 && (p->at[length + strspn(p->at + length, " ")] == '(' ||
                        ifit_parameter_find(p->law, name, &id, NULL));
}

/* Numbers with units, whose conversion waits until the terms are known. */
typedef struct {
  double factor[IFIT_MAX_TERMS];
  char unit[IFIT_MAX_TERMS][40];
  int count;
} quantities;

static bool parse_term(parser *p, double sign, quantities *numbers, ifit_error *error) {
  ifit_constraint *constraint = p->constraint;
  if (constraint->term_count + numbers->count >= IFIT_MAX_TERMS)
    return ifit_reject(error, "it has more than %d terms", IFIT_MAX_TERMS);
  ifit_term term = {.factor = 1};
  accept(p, "");
  const size_t digits = ifit_number_scan(p->at, strlen(p->at), &term.factor);
  p->at += digits;
  term.factor = (digits > 0 ? term.factor : 1) * sign * p->side;
  if (digits > 0 && !accept(p, "*") && !starts_term(p)) {
    const size_t length = unit_length(p->at);
    numbers->factor[numbers->count] = term.factor;
    snprintf(numbers->unit[numbers->count++], sizeof numbers->unit[0], "%.*s", (int)length, p->at);
    p->at += length;
    return true;
  }
  accept(p, "");
  char name[32];
  const size_t length = name_length(p->at);
  if (length == 0)
    return expected(p, "a number, a parameter or an output", error);
  snprintf(name, sizeof name, "%.*s", (int)length, p->at);
  p->at += length;
  if (accept(p, "(") ? !parse_output(p, name, &term, error)
                     : !ifit_parameter_find(p->law, name, &term.parameter, error))
    return false;
  constraint->terms[constraint->term_count++] = term;
  return true;
}

static bool parse_sum(parser *p, quantities *numbers, ifit_error *error) {
  for (bool first = true;; first = false) {
    const bool minus = accept(p, "-") || accept(p, "\xe2\x88\x92");
    if (!minus && !accept(p, "+") && !first)
      return true;
    if (!parse_term(p, minus ? -1 : 1, numbers, error))
      return false;
  }
}

static bool add_numbers(ifit_constraint *constraint, const ifit_contact *blank,
                        const quantities *numbers, ifit_error *error) {
  const ifit_term *first = &constraint->terms[0];
  const ifit_dimension dimension =
      first->speed > 0 ? ifit_output_dimension(first->output)
                       : ifit_slot_dimension(blank, first->parameter.slot, first->parameter.form);
  for (int i = 0; i < numbers->count; i++) {
    double factor = 1;
    if (*numbers->unit[i] && isnan(dimension.length))
      return ifit_reject(error,
                         "\"%s\" is not a parameter, and cannot be a unit while the exponent "
                         "in that unit is free",
                         numbers->unit[i]);
    if (*numbers->unit[i] && !ifit_unit_factor(numbers->unit[i], dimension, &factor, error))
      return false;
    constraint->constant += factor * numbers->factor[i];
  }
  return true;
}

static bool parse(ifit_constraint *constraint, const ifit_contact *blank, ifit_error *error) {
  const char *text = constraint->setting->value;
  const bool at_least = strstr(text, ">=") || strstr(text, "\xe2\x89\xa5");
  parser p = {text, blank->law, constraint, at_least ? -1 : 1};
  quantities numbers = {0};
  if (!parse_sum(&p, &numbers, error))
    return false;
  if (!accept(&p, at_least ? ">=" : "<=") &&
      !accept(&p, at_least ? "\xe2\x89\xa5" : "\xe2\x89\xa4"))
    return expected(&p, "+, -, <= or >=", error);
  p.side = -p.side;
  if (!parse_sum(&p, &numbers, error))
    return false;
  if (*p.at)
    return expected(&p, "+, - or nothing more", error);
  if (constraint->term_count == 0)
    return ifit_reject(error, "it has no parameter and no output");
  for (int i = 0; i < constraint->term_count; i++)
    if (!ifit_check_form(blank, constraint->terms[i].parameter.form, error))
      return false;
  return add_numbers(constraint, blank, &numbers, error);
}

static bool mentions(const char *text, const char *name) {
  while (*text) {
    const size_t length = name_length(text);
    if (length == strlen(name) && strncmp(text, name, length) == 0)
      return true;
    text += length > 0 ? length : 1;
  }
  return false;
}

bool ifit_constraint_is_foreign(const ifit_setting *setting, const ifit_law *law,
                                const ifit_law *other) {
  /* A word may be a unit as well as the other law's parameter. */
  const ifit_contact blank = ifit_blank_contact(law, 1);
  if (parse(&(ifit_constraint){setting}, &blank, NULL))
    return false;
  for (int slot = 0; slot < other->parameter_count; slot++)
    for (ifit_form form = 0; form < IFIT_MATERIAL + other->constant_count; form++) {
      ifit_parameter_id id = {slot, form};
      const char *name = ifit_parameter_name(other, id);
      if (mentions(setting->value, name) && !ifit_parameter_find(law, name, &id, NULL))
        return true;
    }
  return false;
}

static ifit_constraint *add(ifit_constraints *constraints, const ifit_setting *setting,
                            ifit_error *error) {
  if (constraints->count == IFIT_MAX_CONSTRAINTS) {
    (void)ifit_reject(error, "%s: more than %d constraints", setting->origin, IFIT_MAX_CONSTRAINTS);
    return NULL;
  }
  constraints->items[constraints->count] = (ifit_constraint){setting};
  return &constraints->items[constraints->count++];
}

static bool add_bound(ifit_constraints *constraints, const ifit_bound *bound, ifit_parameter_id id,
                      ifit_error *error) {
  for (int sign = -1; sign <= 1; sign += 2) {
    const double end = sign < 0 ? bound->range.low : bound->range.high;
    if (!isfinite(end))
      continue;
    ifit_constraint *constraint = add(constraints, bound->setting, error);
    if (!constraint)
      return false;
    constraint->constant = -sign * end;
    constraint->terms[constraint->term_count++] = (ifit_term){sign, .parameter = id};
  }
  return true;
}

bool ifit_constraints_read(ifit_constraints *constraints, const ifit_limits *limits,
                           const ifit_options *options, ifit_error *error) {
  constraints->count = 0;
  for (const ifit_setting *s = ifit_options_get(options, "constraint"); s;
       s = ifit_setting_next(s)) {
    ifit_constraint *constraint = add(constraints, s, error);
    if (!constraint)
      return false;
    if (!parse(constraint, &limits->blank, error))
      return ifit_fail_at(error, "%s \"%.200s\"", s->origin, s->value);
  }
  for (int slot = 0; slot < limits->blank.law->parameter_count; slot++)
    for (ifit_parameter_id id = {slot}; id.form < IFIT_MAX_FORMS; id.form++)
      if ((id.form != ifit_leading_form(limits, slot) || ifit_is_derived(limits, slot)) &&
          !add_bound(constraints, &limits->bound[slot][id.form], id, error))
        return false;
  return true;
}
