#include "table/label.h"

#include "core/words.h"
#include "table/columns.h"
#include "table/pixels.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_SUFFIX = 20 }; /* that may be a unit, without an "in" before it */

static void copy_trimmed(char *out, size_t size, const char *at, const char *end) {
  while (at < end && *at == ' ')
    at++;
  while (at < end && end[-1] == ' ')
    end--;
  snprintf(out, size, "%.*s", (int)(end - at), at);
}

/* Copies a header with one kind of bracket and one kind of space. */
static void simplify(const char *header, char *out) {
  static const struct {
    const char *from;
    char to;
  } forms[] = {{"[", '('},  {"]", ')'},  {"<", '('},  {">", ')'},        {"（", '('},
               {"）", ')'}, {"［", '('}, {"］", ')'}, {"\xc2\xa0", ' '}, {"\n", ' '},
               {"\r", ' '}, {"\t", ' '}, {"／", '/'}};
  const char *const end = header + strlen(header);
  size_t length = 0;
  while (header < end && length + 1 < IFIT_LABEL_SIZE) {
    size_t size = 0, i = ifit_is_letter(*header) || ifit_is_digit(*header) ? IFIT_COUNT(forms) : 0;
    while (i < IFIT_COUNT(forms) && !(size = ifit_begins(header, end, forms[i].from)))
      i++;
    out[length++] = (char)(size ? forms[i].to : *header);
    header += size ? size : 1;
  }
  out[length] = '\0';
}

bool ifit_label_parse_unit(const char *text, ifit_dimension hint, ifit_unit *unit) {
  if (strcmp(text, "G") == 0 && ifit_dimension_equal(hint, IFIT_MASS))
    text = "g";
  const size_t length = strlen(text);
  if (ifit_unit_parse(text, length, hint, unit)) {
    if (ifit_dimension_equal(hint, IFIT_FORCE) && ifit_unit_factor(text, hint, &unit->factor, NULL))
      unit->dimension = hint; /* lb */
    return true;
  }
  char lower[IFIT_KEY_SIZE];
  if (length == 0 || length > sizeof lower)
    return false;
  for (size_t i = 0; i < length; i++)
    lower[i] = ifit_lower(text[i]);
  if (length <= 3 && lower[length - 1] == 'n')
    lower[length - 1] = 'N'; /* newtons, with a prefix of up to two bytes */
  return ifit_unit_parse(lower, length, hint, unit) && ifit_unit_measures(unit, hint);
}

static bool is_unit(const char *text, int role) {
  ifit_unit unit;
  return ifit_label_parse_unit(text, ifit_role_dimension(role), &unit) || ifit_is_pixel_unit(text);
}

/* What stands in brackets, without the "in" of "(in mm)". Signs for "no unit" become "". */
static void copy_unit(char *unit, const char *at, const char *end) {
  copy_trimmed(unit, IFIT_KEY_SIZE, at + ifit_begins(at, end, "in "), end);
  if (ifit_word_in("- – — 1 none n/a N/A", unit, strlen(unit)))
    *unit = '\0';
}

static const char *closing_bracket(const char *open) {
  for (int depth = 0; *open; open++)
    if ((depth += (*open == '(') - (*open == ')')) == 0)
      return open;
  return NULL;
}

static ifit_label around_brackets(const char *text, const char *open, const char *close) {
  ifit_label label;
  char name[2 * IFIT_LABEL_SIZE] = "";
  const int before = (int)(open - text) - (open > text && open[-1] == ' ');
  snprintf(name, sizeof name, "%.*s%s", before, text, close + 1);
  copy_trimmed(label.name, sizeof label.name, name, name + strlen(name));
  copy_unit(label.unit, open + 1, close);
  if (strcmp(label.unit, "t") == 0) /* x(t) */
    *label.unit = '\0';
  label.term = ifit_term_find(label.name);
  return label;
}

/* The last bracket that holds a unit gives it. Failing that, the last one holds an unknown unit,
 * unless it is part of a known name such as "cor (sd)". */
static bool split_brackets(const char *text, ifit_label *label) {
  bool found = false, known = ifit_term_known(&label->term);
  const char *close = NULL;
  for (const char *open = strchr(text, '('); open && (close = closing_bracket(open));
       open = strchr(close, '(')) {
    const ifit_label trial = around_brackets(text, open, close);
    const bool unit = is_unit(trial.unit, trial.term.role);
    if (unit || !known)
      *label = trial;
    known |= unit;
    found = true;
  }
  return found;
}

/* A unit within an identifier: m_s2 and m_per_s stand for m/s2 and m/s. */
static void copy_suffix(char *unit, const char *at, const char *end) {
  size_t length = 0;
  while (at < end && *at == ' ')
    at++;
  while (at < end && length + 1 < IFIT_KEY_SIZE) {
    const size_t per = ifit_begins(at, end, "_per_");
    unit[length++] = (char)(*at == '_' ? '/' : *at);
    at += per ? per : 1;
  }
  unit[length] = '\0';
}

/* "speed in m/s", "speed / m/s", "force_kN" and "force kN". */
static void split_suffix(const char *text, ifit_label *label) {
  const char *const end = text + strlen(text);
  bool found = false;
  for (const char *at = strpbrk(text, " /_,"); at; at = strpbrk(at + 1, " /_,")) {
    const size_t in = ifit_begins(at, end, " in ") + ifit_begins(at, end, " IN ") +
                      ifit_begins(at, end, " In ") + ifit_begins(at, end, "_in_") +
                      ifit_begins(at, end, " en ");
    ifit_label trial;
    copy_trimmed(trial.name, sizeof trial.name, text, at);
    copy_suffix(trial.unit, at + (in ? in : 1), end);
    if (!*trial.unit || strchr("/-0123456789", *trial.unit))
      continue;
    if (!in && strlen(trial.unit) > LONGEST_SUFFIX)
      continue;
    trial.term = ifit_term_find(trial.name);
    const bool known = ifit_term_known(&trial.term), unit = is_unit(trial.unit, trial.term.role);
    /* After an unknown name, a mere space says too little: "Channel G", "Sensor V". */
    if ((known && (unit || in)) || (!found && unit && (in || *at != ' '))) {
      *label = trial;
      found = true;
      if (known && unit)
        return;
    }
  }
}

/* CASSY writes `"Name" symbol / unit`, the first after `DEF=`. That becomes "Name (unit)". */
static void drop_symbol(char *text) {
  const char *name = text + ifit_begins(text, text + strlen(text), "DEF=");
  const char *close = *name == '"' ? strchr(name + 1, '"') : NULL;
  if (!close)
    return;
  const char *unit = strstr(close, " / ");
  char plain[2 * IFIT_LABEL_SIZE];
  snprintf(plain, sizeof plain, "%.*s%s%s%s", (int)(close - name - 1), name + 1, unit ? " (" : "",
           unit ? unit + strlen(" / ") : close + 1, unit ? ")" : "");
  copy_trimmed(text, IFIT_LABEL_SIZE, plain, plain + strlen(plain));
}

ifit_label ifit_label_read(const char *header) {
  char text[IFIT_LABEL_SIZE] = "";
  simplify(header, text);
  drop_symbol(text);
  ifit_label label = {.term = ifit_term_find(text)};
  copy_trimmed(label.name, sizeof label.name, text, text + strlen(text));
  if (split_brackets(text, &label))
    return label;
  char *percent = strrchr(label.name, '%');
  if (percent && !percent[1]) {
    *percent = '\0';
    *label.unit = '%';
  } else if (!ifit_term_known(&label.term) || strchr(text, '/')) {
    split_suffix(text, &label);
  }
  return label;
}

bool ifit_label_read_unit(const char *cell, char *unit) {
  char text[IFIT_LABEL_SIZE] = "";
  simplify(cell, text);
  const char *const end = text + strlen(text);
  const bool bracketed = *text == '(' && closing_bracket(text) == end - 1;
  copy_unit(unit, text + bracketed, end - bracketed);
  const bool numbered_letter = strlen(text) == 2 && ifit_is_digit(text[1]); /* h2, m1 */
  return bracketed || (!numbered_letter && is_unit(unit, IFIT_ROLE_NONE));
}
