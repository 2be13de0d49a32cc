#include "export/source.h"

#include "core/number.h"
#include "core/words.h"

#include <string.h>

typedef struct {
  const ifit_contact *contact;
  const ifit_formula *formula;
  const ifit_language *language;
  ifit_arena *arena;
} translator;

/* The way through the base parameters moves a round number by about this share of itself. */
static const double literal_slack = 1e-14;

/* Puts a number as a floating-point literal of all three languages. */
static void put_literal(ifit_template_values *values, const char *name, double number) {
  ifit_text literal = {0};
  ifit_text_full_number(&literal, number + 0.0, literal_slack);
  ifit_text_add(&literal, strpbrk(ifit_text_view(&literal), ".e") ? "" : ".0");
  ifit_put_piece(values, name, &literal);
}

/* The length of the name or number that starts here, or else 1. */
static size_t token_length(const char *at) {
  size_t length = 0;
  while (ifit_is_letter(at[length]) || ifit_is_digit(at[length]) || at[length] == '_')
    length++;
  return length > 0 ? length : 1;
}

static bool is_token(const char *at, const char *name) {
  return name && token_length(at) == strlen(name) && strncmp(at, name, strlen(name)) == 0;
}

static bool mentions(const ifit_line *lines, const char *name) {
  for (; lines->name; lines++)
    for (const char *at = lines->value; *at; at += token_length(at))
      if (is_token(at, name))
        return true;
  return false;
}

static void translate(const translator *t, const char *expression, ifit_text *text) {
  const ifit_law *law = t->contact->law;
  for (const char *at = expression; *at; at += token_length(at)) {
    bool is_parameter = is_token(at, law->gauge);
    for (int slot = 0; slot < law->parameter_count; slot++)
      is_parameter |= is_token(at, law->parameters[slot].physical);
    const ifit_function *function = t->language->functions;
    while (function->name && !is_token(at, function->name))
      function++;
    ifit_text_add(text, is_parameter ? t->language->parameter_prefix : "");
    if (function->spelling)
      ifit_text_add(text, function->spelling);
    else
      ifit_text_append(text, at, token_length(at));
  }
}

/* Each *_item function describes one item of a list in `item`, and is false past the end. */

static bool parameter_item(const translator *t, int index, ifit_template_values *item) {
  const ifit_contact *contact = t->contact;
  const ifit_law *law = contact->law;
  if (index >= law->parameter_count) {
    ifit_put_text(item, "name", law->gauge);
    put_literal(item, "value", contact->gauge);
    ifit_put_text(item, "meaning", "scale of the internal state");
    return law->gauge && index == law->parameter_count;
  }
  ifit_text unit = {0}, meaning = {0};
  ifit_slot_unit(law, contact->base, index, IFIT_PHYSICAL, &unit);
  ifit_text_printf(&meaning, unit.length > 0 ? "%s [%s]" : "%s%s", law->parameters[index].meaning,
                   ifit_text_view(&unit));
  ifit_text_free(&unit);
  ifit_put_text(item, "name", law->parameters[index].physical);
  put_literal(item, "value", ifit_contact_value(contact, index, IFIT_PHYSICAL));
  ifit_put_piece(item, "meaning", &meaning);
  return true;
}

/* The variables are x, v and then the internal states. NULL past the last. */
static const char *variable_name(const translator *t, int index) {
  static const char *const first[] = {[IFIT_X] = "x", [IFIT_V] = "v"};
  return index < IFIT_INTERNAL ? first[index] : t->formula->states[index - IFIT_INTERNAL].name;
}

static bool variable_item(const translator *t, int index, ifit_template_values *item) {
  static const char *const meanings[] = {[IFIT_X] = "the compression", [IFIT_V] = "its rate"};
  const int state = index - IFIT_INTERNAL;
  const char *name = variable_name(t, index);
  ifit_put_text(item, "name", name);
  ifit_put_text(item, "meaning", state < 0 ? meanings[index] : t->formula->states[state].meaning);
  ifit_put_number(item, "index", index);
  return name != NULL;
}

static bool line_item(const translator *t, const ifit_line *line, ifit_template_values *item) {
  if (!line->name)
    return false;
  ifit_text text = {0};
  ifit_put_text(item, "name", line->name);
  translate(t, line->value, &text);
  ifit_put_piece(item, "value", &text);
  return true;
}

static bool item_of(const translator *t, const ifit_piece *piece, int index,
                    ifit_template_values *item) {
  item->count = 0;
  switch (piece->over) {
  case IFIT_EACH_PARAMETER:
    return parameter_item(t, index, item);
  case IFIT_EACH_FORCE_LINE:
    return line_item(t, &t->formula->force[index], item);
  case IFIT_EACH_RATE_LINE:
    return line_item(t, &t->formula->rates[index], item);
  case IFIT_EACH_STATE:
  case IFIT_EACH_PEAK:
  case IFIT_EACH_EVOLVING:
    return variable_item(t, IFIT_INTERNAL + index, item);
  default:
    return variable_item(t, index, item);
  }
}

static bool is_skipped(const translator *t, const ifit_piece *piece, int index) {
  if (piece->over == IFIT_EACH_PEAK || piece->over == IFIT_EACH_EVOLVING)
    return t->formula->states[index].is_peak != (piece->over == IFIT_EACH_PEAK);
  return piece->over == IFIT_EACH_UNUSED && mentions(t->formula->force, variable_name(t, index));
}

static void write_piece(const translator *t, const ifit_piece *piece, ifit_text *text) {
  ifit_template_values item = {t->arena};
  for (int index = 0; item_of(t, piece, index, &item); index++) {
    if (is_skipped(t, piece, index))
      continue;
    ifit_text_add(text, text->length > 0 ? piece->separator : "");
    ifit_fill(text, piece->pattern, &item);
  }
}

ifit_template_values ifit_source_pieces(const ifit_writing *writing,
                                        const ifit_language *language) {
  const ifit_contact *contact = &writing->subject->contact;
  const translator t = {contact, writing->mapping->formula, language, writing->arena};
  ifit_template_values pieces = {writing->arena};
  ifit_text text = {0};
  for (const ifit_piece *piece = language->pieces; piece->name; piece++) {
    write_piece(&t, piece, &text);
    ifit_put_piece(&pieces, piece->name, &text);
  }
  for (const ifit_function *f = language->functions; f->name; f++)
    if (f->definition &&
        (mentions(t.formula->force, f->name) || mentions(t.formula->rates, f->name)))
      ifit_text_add(&text, f->definition);
  ifit_put_piece(&pieces, "functions", &text);
  int count = 0;
  while (t.formula->states[count].name)
    count++;
  ifit_put_number(&pieces, "state_count", IFIT_INTERNAL + count);
  ifit_put_text(&pieces, "pulling",
                contact->law->pulls ? "It may pull, so apply it only while x >= 0."
                                    : "It never pulls, and is 0 if x < 0.");
  const int stiffness = ifit_stiffness_slot(contact->law);
  put_literal(&pieces, "mass", contact->mass);
  ifit_put_number(&pieces, "time", contact->base[stiffness]);
  ifit_put_number(&pieces, "time_power", ifit_speed_power(contact->law, contact->base, stiffness));
  return pieces;
}
