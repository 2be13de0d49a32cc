#include "table/cell.h"

#include "core/number.h"
#include "core/units.h"
#include "core/words.h"

#include <math.h>
#include <string.h>

enum {
  LONGEST_NUMBER = 100,
  LONGEST_EXPONENT = 8,
  GAP = '_', /* stands for a space or an apostrophe between thousands */
};

/* The digits, points, commas and gaps of a number, in ASCII. */
typedef struct {
  char text[LONGEST_NUMBER + 16];
  size_t length, points, commas, gaps;
  char last_mark;
} mantissa;

/* The length of the ASCII or full-width digit at `at`, or 0. */
static size_t digit_at(const char *at, const char *end, char *digit) {
  *digit = *at;
  if (at < end && ifit_is_digit(*at))
    return 1;
  if (!ifit_begins(at, end, "\xef\xbc") || ((unsigned char)at[2] - 0x90U) > 9)
    return 0;
  *digit = (char)((unsigned char)at[2] - 0x90 + '0');
  return 3;
}

static size_t any_of(const char *at, const char *end, const char *const *spellings) {
  for (; *spellings; spellings++)
    if (ifit_begins(at, end, *spellings))
      return strlen(*spellings);
  return 0;
}

static size_t gap_at(const char *at, const char *end) {
  static const char *const gaps[] = {" ", "'", "’", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x89",
                                     NULL};
  return any_of(at, end, gaps);
}

static size_t minus_at(const char *at, const char *end) {
  static const char *const signs[] = {"-", "−", "–", "－", NULL};
  return any_of(at, end, signs);
}

static const char *take_mantissa(const char *at, const char *end, mantissa *m) {
  while (at < end && m->length < LONGEST_NUMBER) {
    char c = 0, next = 0;
    size_t size = digit_at(at, end, &c);
    if (!size && (c == '.' || c == ',' || ifit_begins(at, end, "．"))) {
      size = c == '.' || c == ',' ? 1 : 3;
      m->last_mark = c = c == ',' ? ',' : '.';
      m->points += c == '.';
      m->commas += c == ',';
    } else if (!size) {
      size = gap_at(at, end);
      if (!size || m->length == 0 || !digit_at(at + size, end, &next))
        break;
      c = GAP;
      m->gaps++;
    }
    m->text[m->length++] = c;
    at += size;
  }
  return at;
}

/* Appends an exponent as C spells it. Fortran's D and a typeset minus are accepted. */
static const char *take_exponent(const char *start, const char *end, char *out) {
  if (start == end || !strchr("eEdD", *start))
    return start;
  const size_t minus = minus_at(start + 1, end);
  const char *at = start + 1 + (minus ? minus : start[1] == '+');
  const size_t digits = strspn(at, "0123456789");
  if (digits == 0 || digits > LONGEST_EXPONENT)
    return start;
  *out++ = 'e';
  *out++ = minus ? '-' : '+';
  memcpy(out, at, digits);
  return at + digits;
}

/* Whether `length` bytes are digits in groups of three, as in 12,345,678. */
static bool is_grouped(const char *text, size_t length) {
  if (length < 5 || length % 4 == 0 || *text == '0')
    return false;
  for (size_t i = 0; i < length; i++)
    if (ifit_is_digit(text[i]) == ((length - i) % 4 == 0))
      return false;
  return true;
}

/* Unless the user says, the last mark is the decimal one; if it repeats, the other is. */
static char choose_mark(const mantissa *m, char decimal) {
  if (decimal || !m->last_mark)
    return decimal;
  const bool repeated = (m->last_mark == '.' ? m->points : m->commas) > 1;
  return (m->last_mark == '.') != repeated ? '.' : ',';
}

/* Writes the mantissa with a point and no separators. False if its groups are not of three. */
static bool write_plain(const mantissa *m, char mark, char *out) {
  const char *at_mark = mark ? memchr(m->text, mark, m->length) : NULL;
  const size_t whole = at_mark ? (size_t)(at_mark - m->text) : m->length;
  if (strspn(m->text, "0123456789") < whole && !is_grouped(m->text, whole))
    return false;
  for (size_t i = 0; i < m->length; i++)
    if (ifit_is_digit(m->text[i]))
      *out++ = m->text[i];
    else if (i == whole)
      *out++ = '.';
    else if (i > whole)
      return false;
  return true;
}

/* What follows a number may be a unit, a remark behind #, or both. */
static bool take_unit(const char *at, const char *end, const char *usual,
                      ifit_parsed_cell *parsed) {
  const char *remark = memchr(at, '#', (size_t)(end - at));
  if (remark && remark > at && remark[-1] == ' ')
    for (end = remark; end > at && end[-1] == ' ';)
      end--;
  for (size_t size; at < end && (size = gap_at(at, end)) > 0;)
    at += size;
  if (at == end)
    return true;
  parsed->unit = at;
  parsed->unit_length = (size_t)(end - at);
  if (usual && ifit_begins(at, end, usual) == parsed->unit_length)
    return true;
  ifit_unit unit;
  if (strchr("1/(", *at) || minus_at(at, end) || ifit_begins(at, end, "—"))
    return false; /* more likely a fraction, a range or a remark */
  return ifit_unit_parse(at, parsed->unit_length, IFIT_PURE, &unit);
}

static ifit_parsed_cell read_word(const ifit_cell *cell) {
  char lower[16];
  const size_t sign = cell->length > 1 && (*cell->text == '-' || *cell->text == '+');
  const size_t length = cell->length;
  if (length > sizeof lower)
    return (ifit_parsed_cell){.kind = IFIT_CELL_WORD};
  for (size_t i = 0; i < length; i++)
    lower[i] = ifit_lower(cell->text[i]);
  if (ifit_word_in("- -- --- – — na n/a n.a. null <na> novalue", lower, length))
    return (ifit_parsed_cell){.kind = IFIT_CELL_MISSING};
  if (ifit_word_in("nan nan(ind) #n/a #nv #n/d #n/b", lower + sign, length - sign))
    return (ifit_parsed_cell){.kind = IFIT_CELL_NOT_FINITE, .value = NAN};
  const bool infinite = ifit_word_in("inf infinity ∞", lower + sign, length - sign);
  return (ifit_parsed_cell){.kind = infinite ? IFIT_CELL_NOT_FINITE : IFIT_CELL_WORD};
}

/* The general way: thousands separators, typeset signs and digits, and a unit. */
static ifit_parsed_cell read_spelled(const ifit_cell *cell, char decimal, const char *usual_unit) {
  const char *const end = cell->text + cell->length;
  const size_t minus = minus_at(cell->text, end);
  mantissa m = {0};
  const char *after_digits =
      take_mantissa(cell->text + (minus ? minus : *cell->text == '+'), end, &m);
  const char mark = choose_mark(&m, decimal);
  char plain[sizeof m.text] = "";
  if (m.length == m.points + m.commas || m.text[m.length - 1] == ',' ||
      !write_plain(&m, mark, plain))
    return read_word(cell);
  const char *after = take_exponent(after_digits, end, plain + strlen(plain));
  ifit_parsed_cell parsed = {.kind = IFIT_CELL_NUMBER, .mark = (char)(m.last_mark ? mark : 0)};
  if (!take_unit(after, end, usual_unit, &parsed))
    return (ifit_parsed_cell){.kind = IFIT_CELL_WORD};
  if (!ifit_number_scan(plain, strlen(plain), &parsed.value))
    return (ifit_parsed_cell){.kind = IFIT_CELL_NOT_FINITE};
  parsed.value = minus ? -parsed.value : parsed.value;
  const bool lone_mark = m.points + m.commas == 1 && m.gaps == 0 && after == after_digits;
  parsed.doubtful = !decimal && lone_mark && is_grouped(m.text, m.length);
  return parsed;
}

/* The quick way, for a cell that is a number with at most one mark and nothing else. */
static bool read_plain(const ifit_cell *cell, char decimal, ifit_parsed_cell *parsed) {
  const char *digits = cell->text + (*cell->text == '-' || *cell->text == '+'), *at = digits;
  while (ifit_is_digit(*at))
    at++;
  if (*at == ',' && !ifit_is_digit(at[1]))
    return false; /* a comma that ends a cell is a delimiter */
  const bool marked = *at == '.' || *at == ',';
  const int written = marked ? *at : '.';
  const char mark = (char)(decimal ? decimal : written);
  *parsed = (ifit_parsed_cell){.kind = IFIT_CELL_NUMBER, .mark = (char)(marked ? mark : 0)};
  const size_t length = cell->length - (size_t)(digits - cell->text);
  parsed->doubtful = marked && !decimal && at + 4 == digits + length && is_grouped(digits, length);
  return ifit_number_scan_marked(cell->text, cell->length, mark, &parsed->value) == cell->length;
}

ifit_parsed_cell ifit_cell_read(const ifit_cell *cell, char decimal, const char *usual_unit) {
  if (cell->length == 0)
    return (ifit_parsed_cell){.kind = IFIT_CELL_EMPTY};
  if (ifit_is_letter(*cell->text))
    return read_word(cell);
  decimal = (char)(cell->typed ? '.' : decimal);
  ifit_parsed_cell parsed;
  if (!read_plain(cell, decimal, &parsed))
    parsed = read_spelled(cell, decimal, usual_unit);
  if (cell->typed)
    parsed.mark = 0;
  return parsed;
}

bool ifit_cell_is_spoilt_number(const ifit_cell *cell) {
  return *cell->text == '#' || ifit_is_digit(cell->text[strspn(cell->text, "+-.,(<>~")]);
}

bool ifit_cell_is_several_numbers(const ifit_cell *cell) {
  return ifit_cell_is_spoilt_number(cell) && strpbrk(cell->text, ",; \t") &&
         strspn(cell->text, "0123456789+-.eE,; \t") == cell->length;
}
