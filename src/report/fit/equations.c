#include "report/fit/equations.h"

#include "law/program.h"
#include "report/typeset.h"

#include <math.h>
#include <string.h>

#define WORD "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."
#define THIN "\u2009"

/* The length of the bracket that starts a text, with both its ends. */
static size_t bracket_length(const char *text, size_t length) {
  size_t end = 0;
  for (int depth = 0; end < length && (end == 0 || depth > 0); end++)
    depth += (text[end] == '(') - (text[end] == ')');
  return end;
}

static size_t word_length(const char *text, size_t length) {
  const size_t word = strspn(text, WORD);
  return word == 0 ? 1 : word < length ? word : length;
}

/* A capital with one small letter, such as "Fm", has that for its subscript. */
static void add_word(ifit_text *html, const char *word, size_t length) {
  const bool indexed =
      length == 2 && word[0] >= 'A' && word[0] <= 'Z' && word[1] >= 'a' && word[1] <= 'z';
  ifit_text symbol = {0};
  ifit_text_printf(&symbol, "%c%s%.*s", *word, indexed ? "_" : "", (int)length - 1, word + 1);
  ifit_typeset_symbols(html, ifit_text_view(&symbol), IFIT_AS_HTML);
  html->failed |= symbol.failed;
  ifit_text_free(&symbol);
}

static void add_formula(ifit_text *html, const char *text, size_t length, bool tight);

/* An exponent or a root's argument, without its brackets. Returns the bytes used. */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as the brackets of a law's equation. */
static size_t add_argument(ifit_text *html, const char *open, const char *text, size_t length,
                           const char *close) {
  const size_t used = *text == '(' ? bracket_length(text, length) : word_length(text, length);
  const size_t ends = *text == '(' && used >= 2;
  ifit_text_add(html, open);
  add_formula(html, text + ends, used - 2 * ends, true);
  ifit_text_add(html, close);
  return used;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static size_t add_item(ifit_text *html, const char *text, size_t length, bool tight) {
  const size_t word = word_length(text, length);
  if (*text == '^' && length > 1)
    return 1 + add_argument(html, "<sup>", text + 1, length - 1, "</sup>");
  if (length > 5 && strncmp(text, "sqrt(", 5) == 0)
    return 4 + add_argument(html, "√<span class=\"root\">", text + 4, length - 4, "</span>");
  if (*text == 'd' && word > 1 && length >= word + 3 && strncmp(text + word, "/dt", 3) == 0) {
    ifit_text_add(html, "<span class=\"fraction\"><span>d");
    add_word(html, text + 1, word - 1);
    ifit_text_add(html, "</span><span>d<i>t</i></span></span>");
    return word + 3;
  }
  if (*text == '*') {
    ifit_text_add(html, "\u00b7");
    return word;
  }
  const char sign[] = {*text, '\0'};
  if (*text == '=' || *text == '+' || *text == '-')
    ifit_text_printf(html, tight ? "%s" : "\u00a0%s ", *text == '-' ? IFIT_MINUS : sign);
  else if (*text == ',' || *text == ' ')
    ifit_text_add(html, *text == ',' ? "," THIN : THIN);
  else
    add_word(html, text, word);
  return word;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void add_formula(ifit_text *html, const char *text, size_t length, bool tight) {
  for (size_t at = 0; at < length;) {
    const bool beside_sign =
        text[at] == ' ' && at > 0 && (strchr("=+-", text[at - 1]) || strchr("=+-", text[at + 1]));
    const bool unary = text[at] == '-' && (at < 2 || text[at - 1] == '(' || text[at - 2] == '=');
    at += beside_sign ? 1 : add_item(html, text + at, length - at, tight || unary);
  }
}

/* After a comma outside brackets come words, among which only the symbols are typeset. */
static void add_line(ifit_text *html, const char *line, size_t length) {
  size_t formula = 0;
  while (formula < length && line[formula] != ',')
    formula += line[formula] == '(' ? bracket_length(line + formula, length - formula) : 1;
  ifit_text_add(html, "<p>");
  add_formula(html, line, formula, false);
  ifit_text_add(html, formula < length ? " <span class=\"remark\">" : "");
  for (size_t at = formula + 1; at < length; at += word_length(line + at, length - at))
    add_word(html, line + at, word_length(line + at, length - at));
  ifit_text_add(html, formula < length ? "</span></p>\n" : "</p>\n");
}

static void add_lines(ifit_text *html, const char *lines) {
  while (*lines) {
    const size_t length = strcspn(lines, "\n");
    add_line(html, lines, length);
    lines += length + (lines[length] != '\0');
  }
}

static bool uses(const ifit_law *law, ifit_given_name name) {
  bool used[IFIT_MAX_NAMES] = {0};
  ifit_program_needs(law, used);
  return used[law->program->first_given + (int)name];
}

void ifit_add_equations(const ifit_report_writer *w) {
  ifit_heading(w, 1, "The law");
  if (!w->law) {
    ifit_page_paragraph(w->page,
                        "The law %s is not built in: the program that ran this fit defined it.",
                        w->fit->model);
    return;
  }
  ifit_page_paragraph(w->page, "%s.", w->law->title);
  ifit_text *html = ifit_page_markup(w->page);
  ifit_text_add(html, "<div class=\"equations\">\n");
  add_lines(html, "m dv/dt = -F + u, with v the rate of x");
  add_lines(html, w->law->equations);
  if (strstr(w->law->equations, " s(") || strstr(w->law->equations, "(s("))
    add_lines(html, "s(x,p) = sign(x) |x|^p");
  if (w->law->gauge && !ifit_parameter_in(&w->fit->parameters[IFIT_PHYSICAL], w->law->gauge))
    add_lines(html, ifit_phrase(w->arena, "%s = 1", w->law->gauge));
  ifit_text_printf(
      html,
      "</div>\n<p class=\"note\">Here <i>x</i> is the compression, <i>F</i> the contact force, "
      "<i>u</i> any pressing force and <i>m</i> the %smass.%s%s%s The contact ends when %s.</p>\n",
      isnan(w->fit->mass2) ? "" : "reduced ",
      uses(w->law, IFIT_GIVEN_DEEPEST) ? " <i>X</i> is the largest compression so far." : "",
      uses(w->law, IFIT_GIVEN_SPEED) ? " <i>v</i><sub>0</sub> is the impact speed." : "",
      uses(w->law, IFIT_GIVEN_LOADING) ? " Loading is 1 as <i>x</i> grows, and 0 as it falls." : "",
      w->law->outlasts ? "the release expression falls to 0 as the bodies move apart"
      : w->law->pulls  ? "<i>x</i> returns to 0"
                       : "the force falls to 0 as the bodies move apart");
}
