#include "report/typeset.h"

#include "core/escape.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

typedef struct {
  const char *open, *close;
} bracket;

/* A tspan is moved back by hand, as not every reader of SVG knows baseline-shift. */
#define SHIFTED(there, back)                                                                       \
  { "<tspan font-size=\"10\" dy=\"" there "\">", "</tspan><tspan dy=\"" back "\">\u200b</tspan>" }

static const struct {
  void (*escape)(ifit_text *text, const char *string);
  bracket italic, lowered, raised;
  const char *minus, *times;
} notations[] = {
    [IFIT_AS_PLAIN] = {ifit_text_plain, {"", ""}, {"_", ""}, {"^", ""}, "-", " x "},
    [IFIT_AS_HTML] = {ifit_text_markup,
                      {"<i>", "</i>"},
                      {"<sub>", "</sub>"},
                      {"<sup>", "</sup>"},
                      IFIT_MINUS,
                      "\u202f\u00d7\u202f"},
    [IFIT_AS_SVG] = {ifit_text_markup,
                     {"<tspan font-style=\"italic\">", "</tspan>"},
                     SHIFTED("3", "-3"),
                     SHIFTED("-5", "5"),
                     IFIT_MINUS,
                     "\u00d7"},
    [IFIT_AS_MARKDOWN] = {ifit_text_markdown,
                          {"*", "*"},
                          {"<sub>", "</sub>"},
                          {"<sup>", "</sup>"},
                          IFIT_MINUS,
                          " \u00d7 "},
    [IFIT_AS_LATEX] = {ifit_text_latex,
                       {"$", "$"},
                       {"\\textsubscript{", "}"},
                       {"\\textsuperscript{", "}"},
                       "$-$",
                       "\\,$\\times$\\,"},
};

void ifit_typeset_text(ifit_text *text, const char *string, ifit_notation notation) {
  notations[notation].escape(text, string);
}

static void add_span(ifit_text *text, const char *bytes, size_t count, ifit_notation notation) {
  ifit_text span = {0};
  ifit_text_append(&span, bytes, count);
  ifit_typeset_text(text, ifit_text_view(&span), notation);
  text->failed |= span.failed;
  ifit_text_free(&span);
}

static void add_signed(ifit_text *text, const char *bytes, size_t count, ifit_notation notation) {
  const size_t sign = count > 0 && *bytes == '-';
  ifit_text_add(text, sign ? notations[notation].minus : "");
  add_span(text, bytes + sign, count - sign, notation);
}

static void add_within(ifit_text *text, bracket around, const char *bytes, size_t count,
                       ifit_notation notation) {
  ifit_text_add(text, around.open);
  add_signed(text, bytes, count, notation);
  ifit_text_add(text, around.close);
}

static const char *greek_letter(const char *name, size_t length) {
  static const char *const letters[][2] = {
      {"alpha", "α"}, {"beta", "β"},  {"gamma", "γ"}, {"delta", "δ"}, {"epsilon", "ε"},
      {"zeta", "ζ"},  {"eta", "η"},   {"theta", "θ"}, {"kappa", "κ"}, {"lambda", "λ"},
      {"mu", "μ"},    {"nu", "ν"},    {"xi", "ξ"},    {"pi", "π"},    {"rho", "ρ"},
      {"sigma", "σ"}, {"tau", "τ"},   {"phi", "φ"},   {"chi", "χ"},   {"psi", "ψ"},
      {"omega", "ω"}, {"Gamma", "Γ"}, {"Delta", "Δ"}, {"Theta", "Θ"}, {"Lambda", "Λ"},
      {"Phi", "Φ"},   {"Sigma", "Σ"}, {"Psi", "Ψ"},   {"Omega", "Ω"}};
  for (size_t i = 0; i < IFIT_COUNT(letters); i++)
    if (strlen(letters[i][0]) == length && strncmp(letters[i][0], name, length) == 0)
      return letters[i][1];
  return NULL;
}

/* Returns the bytes used. Single letters are italic, and words are not. */
static size_t add_symbol(ifit_text *text, const char *symbol, ifit_notation notation) {
  const size_t stem = strspn(symbol, LETTERS);
  const char *greek = greek_letter(symbol, stem);
  if (greek && notation == IFIT_AS_LATEX)
    ifit_text_printf(text, "$\\%.*s$", (int)stem, symbol);
  else if (greek || stem == 1)
    add_within(text, notations[notation].italic, greek ? greek : symbol, greek ? strlen(greek) : 1,
               notation);
  else
    add_span(text, symbol, stem, notation);
  /* Both the digits and the word of "K3_b" are lowered. */
  const size_t digits = strspn(symbol + stem, DIGITS);
  const char *mark = symbol + stem + digits;
  const size_t word = *mark == '_' ? strspn(mark + 1, LETTERS DIGITS) : 0;
  if (digits > 0)
    add_within(text, notations[notation].lowered, symbol + stem, digits, notation);
  if (word > 0)
    add_within(text, notations[notation].lowered, mark + 1, word, notation);
  /* So is each further one, as in "x_yield_b". */
  const char *end = mark + (word > 0 ? 1 + word : 0);
  for (size_t more = 0; word > 0 && *end == '_' && (more = strspn(end + 1, LETTERS DIGITS)) > 0;
       end += 1 + more) {
    ifit_text_printf(text, "%s,", notations[notation].lowered.open);
    add_span(text, end + 1, more, notation);
    ifit_text_add(text, notations[notation].lowered.close);
  }
  return (size_t)(end - symbol);
}

void ifit_typeset_symbols(ifit_text *text, const char *symbols, ifit_notation notation) {
  while (*symbols) {
    const size_t other = notation == IFIT_AS_PLAIN ? strlen(symbols) : strcspn(symbols, LETTERS);
    add_span(text, symbols, other, notation);
    symbols += other;
    symbols += *symbols ? add_symbol(text, symbols, notation) : 0;
  }
}

void ifit_typeset_parameter(ifit_text *text, const char *name, ifit_notation notation) {
  while (*name) {
    const size_t length = strcspn(name, "*+-");
    ifit_text symbols = {0};
    ifit_text_append(&symbols, name, length);
    ifit_typeset_symbols(text, ifit_text_view(&symbols), notation);
    text->failed |= symbols.failed;
    ifit_text_free(&symbols);
    name += length;
    if (!*name)
      return;
    const char spaced[] = {' ', *name, ' ', '\0'};
    ifit_typeset_number(text, *name == '*' ? " " : spaced, notation);
    name++;
  }
}

void ifit_typeset_unit(ifit_text *text, const char *unit, ifit_notation notation) {
  while (*unit) {
    const size_t power = *unit == '^' ? strspn(unit + 1, "-." DIGITS) : 0;
    const size_t length = power > 0 ? 1 + power : 1 + strcspn(unit + 1, "^");
    if (power > 0)
      add_within(text, notations[notation].raised, unit + 1, power, notation);
    else
      add_span(text, unit, length, notation);
    unit += length;
  }
}

static void add_number(ifit_text *text, const char *number, size_t length, ifit_notation notation) {
  const size_t digits = strspn(number, "-." DIGITS);
  const size_t exponent =
      digits > 0 && number[digits] == 'e' && strspn(number + digits + 1, "+-") == 1
          ? strspn(number + digits + 2, DIGITS)
          : 0;
  if (exponent == 0 || exponent > 3 || notation == IFIT_AS_PLAIN) {
    add_signed(text, number, length, notation);
    return;
  }
  char *rest = NULL;
  const long power = strtol(number + digits + 1, &rest, 10);
  add_signed(text, number, digits, notation);
  ifit_text_printf(text, "%s10%s%s%ld%s", notations[notation].times,
                   notations[notation].raised.open, power < 0 ? notations[notation].minus : "",
                   labs(power), notations[notation].raised.close);
  add_span(text, rest, length - (size_t)(rest - number), notation);
}

void ifit_typeset_number(ifit_text *text, const char *number, ifit_notation notation) {
  while (*number) {
    const size_t length = *number == ' ' ? 1 : strcspn(number, " ");
    add_number(text, number, length, notation);
    number += length;
  }
}

/* A prefix binds to the first symbol, so that must be a plain one without a power. */
static bool takes_prefix(const char *unit) {
  static const char *const symbols[] = {"m", "s", "N", "J", "W", "Pa", "Hz", "rad"};
  const size_t length = strcspn(unit, "/ ");
  for (size_t i = 0; i < IFIT_COUNT(symbols); i++)
    if (strlen(symbols[i]) == length && strncmp(symbols[i], unit, length) == 0)
      return true;
  return false;
}

/* A prefix brings a size to between this and 1,000 times as much. */
static const double least_shown = 0.3;

int ifit_choose_prefix(double size, const char *unit, const char **prefix) {
  static const char *const prefixes[] = {"a", "f", "p", "n", "µ", "m", "", "k", "M", "G", "T"};
  enum { NONE = 6 };
  const bool prefixed = takes_prefix(unit);
  /* Between these a size reads well as it is. Seconds take no prefix above 1. */
  const double least = prefixed ? least_shown : 0.003, most = prefixed && *unit != 's' ? 3000 : 1e5;
  *prefix = "";
  if (!isfinite(size) || size <= 0 || (size >= least && size <= most))
    return 0;
  const int power = (int)fmax(-100, floor(log10(size) / 3 - log10(least_shown) / 3));
  const bool named = prefixed && power >= -NONE && power + NONE < (int)IFIT_COUNT(prefixes);
  if (power != 0)
    *prefix = named ? prefixes[NONE + power] : NULL;
  return power;
}

void ifit_typeset_quantity(ifit_text *text, double value, int digits, const char *unit) {
  const char *prefix = "";
  const double size = fabs(value);
  const bool plain = size >= (strchr(unit, '/') ? 1e-3 : 0.1) && size < 1e4;
  /* Scaled by just over `least_shown`, the number comes to lie from 1 to 1,000. */
  const int power = plain ? 0 : ifit_choose_prefix(0.3001 * size, unit, &prefix);
  const double shown = prefix ? size / pow(1000, power) : size;
  ifit_text_add(text, value < 0 ? IFIT_MINUS : "");
  if (shown >= pow(10, digits) - 0.5 && shown < 1e6)
    ifit_text_printf(text, "%.0f", shown);
  else
    ifit_text_printf(text, "%.*g", digits, shown);
  const size_t stem = strcspn(unit, "^");
  const bool squared = strcmp(unit + stem, "^2") == 0;
  ifit_text_printf(text, "%s%s%.*s%s", *unit && *unit != '%' ? "\u00a0" : "", prefix ? prefix : "",
                   (int)stem, unit, squared ? "²" : unit + stem);
}
