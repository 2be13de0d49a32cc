#include "export/source.h"

#include "core/escape.h"
#include "core/number.h"
#include "export/identifiers.h"
#include "export/step_limits.h"
#include "law/program.h"

#include <math.h>
#include <string.h>

/* The lines of a program are followed by the rates and by the release expression. */
enum { HOLD_LINE = IFIT_MAX_NAMES + IFIT_MAX_INTERNAL, LINE_COUNT };

/* What each of the exported functions needs. */
typedef enum { FOR_FORCE, FOR_RATES, FOR_HOLD, PURPOSES } purpose;

typedef struct {
  const ifit_contact *contact;
  const ifit_mapping *mapping;
  const ifit_law_program *program;
  const ifit_language *language;
  ifit_arena *arena;
  const char *names[LINE_COUNT];       /* as they are declared */
  const char *spelled[IFIT_MAX_NAMES]; /* and as they are used */
  const ifit_expr *lines[LINE_COUNT];
  bool needs[PURPOSES][LINE_COUNT];
  int variables[IFIT_MAX_STATES + 2], variable_count;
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

static int given(const translator *t, ifit_given_name name) {
  return t->program->first_given + (int)name;
}

static bool is_needed(const translator *t, int name) {
  return t->needs[FOR_FORCE][name] || t->needs[FOR_RATES][name] || t->needs[FOR_HOLD][name];
}

static void name_everything(translator *t) {
  const ifit_law *law = t->contact->law;
  const ifit_law_program *p = t->program;
  for (int i = 0; i < p->name_count; i++) {
    const bool is_parameter = i >= p->first_parameter && i < p->first_line;
    const char *mark = ifit_is_taken_in_source(law, t->language->taken, p->names[i]) ? "_" : "";
    t->names[i] = ifit_arena_printf(t->arena, "%s%s", p->names[i], mark);
    t->spelled[i] = ifit_arena_printf(
        t->arena, "%s%s%s", is_parameter ? t->language->parameter_prefix : "", p->names[i], mark);
    t->lines[i] = p->lines[i];
  }
  t->spelled[given(t, IFIT_GIVEN_DEEPEST)] = t->language->deepest;
  t->spelled[given(t, IFIT_GIVEN_LOADING)] = t->language->loading;
  t->spelled[given(t, IFIT_GIVEN_MASS)] = "mass";
  for (int k = 0; k < law->state_count - IFIT_INTERNAL && !t->arena->failed; k++) {
    t->names[IFIT_MAX_NAMES + k] = ifit_arena_printf(t->arena, "d%s", t->names[IFIT_INTERNAL + k]);
    t->lines[IFIT_MAX_NAMES + k] = p->rates[k];
  }
  t->names[HOLD_LINE] = "hold";
  t->lines[HOLD_LINE] = p->release;
}

static void find_needs(translator *t) {
  const ifit_law_program *p = t->program;
  t->needs[FOR_FORCE][p->force] = true;
  for (int i = IFIT_MAX_NAMES; i < LINE_COUNT; i++) {
    bool *needs = t->needs[i == HOLD_LINE ? FOR_HOLD : FOR_RATES];
    needs[i] = t->lines[i] != NULL;
    if (needs[i])
      ifit_expr_mark_names(t->lines[i], false, needs);
  }
  for (purpose of = 0; of < PURPOSES; of++) {
    bool *needs = t->needs[of];
    ifit_program_close(p, of == FOR_RATES ? p->force : -1, needs);
    needs[IFIT_X] |= needs[given(t, IFIT_GIVEN_DEEPEST)];
    needs[IFIT_V] |= needs[given(t, IFIT_GIVEN_LOADING)];
  }
  t->needs[FOR_RATES][p->force] = false;
  for (int i = 0; i < p->first_parameter; i++)
    if (i < p->first_given ||
        (is_needed(t, i) && (i == given(t, IFIT_GIVEN_DEEPEST) || i == given(t, IFIT_GIVEN_SPEED))))
      t->variables[t->variable_count++] = i;
}

static void put_meaning(ifit_template_values *item, const char *meaning) {
  ifit_text piece = {0};
  ifit_text_add(&piece, meaning);
  ifit_put_piece(item, "meaning", &piece);
  ifit_text_markup(&piece, meaning);
  ifit_put_piece(item, "markup", &piece);
}

/* Each *_item function describes one item of a list in `item`, and is false for one to leave out.
 */

static bool parameter_item(const translator *t, int slot, ifit_template_values *item) {
  const ifit_contact *contact = t->contact;
  const ifit_law *law = contact->law;
  if (slot >= t->program->first_line - t->program->first_parameter)
    return false;
  ifit_put_text(item, "name", t->names[t->program->first_parameter + slot]);
  ifit_put_number(item, "index", slot);
  if (slot == law->parameter_count) {
    put_literal(item, "value", contact->gauge);
    put_meaning(item, "scale of the internal state");
    return true;
  }
  ifit_text unit = {0}, meaning = {0};
  ifit_slot_unit(law, contact->base, slot, IFIT_PHYSICAL, &unit);
  ifit_text_remark(&meaning,
                   *law->parameters[slot].meaning ? law->parameters[slot].meaning : "a parameter");
  ifit_text_printf(&meaning, unit.length > 0 ? " [%s]" : "%s", ifit_text_view(&unit));
  ifit_text_free(&unit);
  put_literal(item, "value", ifit_contact_value(contact, slot, IFIT_PHYSICAL));
  put_meaning(item, ifit_text_view(&meaning));
  ifit_text_free(&meaning);
  return true;
}

static bool lists_variable(const translator *t, const ifit_piece *piece, int name) {
  switch (piece->over) {
  case IFIT_EACH_STATE:
    return name >= IFIT_INTERNAL;
  case IFIT_EACH_PEAK:
    return name == given(t, IFIT_GIVEN_DEEPEST);
  case IFIT_EACH_SPEED:
    return name == given(t, IFIT_GIVEN_SPEED);
  case IFIT_EACH_EVOLVING:
    return name >= IFIT_INTERNAL && name < t->program->first_given;
  case IFIT_EACH_UNUSED:
    return !t->needs[FOR_FORCE][name];
  case IFIT_EACH_UNUSED_HOLD:
    return !t->needs[FOR_HOLD][name];
  default:
    return true;
  }
}

static const char *meaning_of(const translator *t, int name) {
  if (name < IFIT_INTERNAL)
    return name == IFIT_X ? "the compression" : "its rate";
  if (name >= t->program->first_given)
    return name == given(t, IFIT_GIVEN_SPEED) ? "the speed at first touch, which it starts as"
                                              : "the largest compression so far";
  const char *meaning = t->contact->law->definition.meanings[name - IFIT_INTERNAL];
  return meaning ? meaning : "an internal state";
}

/* A state that starts as a high power of time, or from rounding, has no relative accuracy at
 * first, so an integrator that asked for one would never get going. */
static double slight_size(const translator *t, int name) {
  const double share = 1e-6, speed = t->mapping->speed, time = t->mapping->theirs.time_scale;
  const bool evolves = name >= IFIT_INTERNAL && name < t->program->first_given;
  return evolves ? ifit_round_off(share * ifit_state_unit(t->contact, name, speed, time), floor)
                 : 0;
}

static bool variable_item(const translator *t, const ifit_piece *piece, int index,
                          ifit_template_values *item) {
  if (index >= t->variable_count || !lists_variable(t, piece, t->variables[index]))
    return false;
  const ifit_law *law = t->contact->law;
  const int name = t->variables[index];
  ifit_text meaning = {0}, unit = {0};
  ifit_text_remark(&meaning, meaning_of(t, name));
  if (name >= IFIT_INTERNAL && name < law->state_count)
    ifit_law_unit_text(law, &law->internal_units[name - IFIT_INTERNAL], t->contact->base, &unit);
  ifit_put_text(item, "name", t->names[name]);
  ifit_put_text(item, "nominal", strcmp(ifit_text_view(&unit), "m") == 0 ? "depth" : "1");
  ifit_put_text(item, "start", name == given(t, IFIT_GIVEN_SPEED) ? "speed" : "0.0");
  ifit_put_piece(item, "meaning", &meaning);
  ifit_put_piece(item, "unit", &unit);
  put_literal(item, "slight", slight_size(t, name));
  ifit_put_number(item, "index", index);
  ifit_put_number(item, "place", index + 1);
  return true;
}

static bool line_item(const translator *t, int index, bool wanted, ifit_template_values *item) {
  if (!wanted || !t->lines[index])
    return false;
  ifit_text text = {0};
  ifit_put_text(item, "name", t->names[index]);
  ifit_expr_print(t->lines[index], t->spelled, &t->language->dialect, &text);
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
    return line_item(t, index, t->needs[FOR_FORCE][index], item);
  case IFIT_EACH_RATE_LINE:
    return line_item(t, index, t->needs[FOR_RATES][index], item);
  case IFIT_EACH_HOLD_LINE:
    return line_item(t, index, t->needs[FOR_HOLD][index], item);
  case IFIT_EACH_LINE:
    return line_item(t, index, is_needed(t, index), item);
  default:
    return variable_item(t, piece, index, item);
  }
}

static void write_piece(const translator *t, const ifit_piece *piece, ifit_text *text) {
  ifit_template_values item = {t->arena};
  for (int index = 0; index < LINE_COUNT; index++) {
    if (!item_of(t, piece, index, &item))
      continue;
    ifit_text_add(text, text->length > 0 ? piece->separator : "");
    ifit_fill(text, piece->pattern, &item);
  }
}

static bool calls(const translator *t, const ifit_function *function) {
  for (int i = 0; i < LINE_COUNT; i++)
    for (ifit_op op = 0; op < IFIT_OP_COUNT && t->lines[i] && is_needed(t, i); op++)
      if ((function->operations & IFIT_OPERATION(op)) && ifit_expr_has_op(t->lines[i], op))
        return true;
  return false;
}

static const char *pulling_of(const ifit_law *law) {
  if (law->outlasts)
    return "It may pull. Apply it from first touch until the hold falls to 0 as the bodies part.";
  return law->pulls ? "It may pull, so apply it only while x >= 0."
                    : "It never pulls, and is 0 if x < 0.";
}

bool ifit_source_needs_mass(const ifit_law *law) {
  bool used[IFIT_MAX_NAMES] = {0};
  ifit_program_needs(law, used);
  return used[law->program->first_given + IFIT_GIVEN_MASS];
}

ifit_template_values ifit_source_pieces(const ifit_writing *writing,
                                        const ifit_language *language) {
  const ifit_contact *contact = &writing->subject->contact;
  translator t = {contact, writing->mapping, contact->law->program, language, writing->arena};
  ifit_template_values pieces = {writing->arena};
  name_everything(&t);
  if (writing->arena->failed)
    return pieces;
  find_needs(&t);
  ifit_text text = {0};
  for (const ifit_piece *piece = language->pieces; piece->name; piece++) {
    write_piece(&t, piece, &text);
    ifit_put_piece(&pieces, piece->name, &text);
  }
  for (const ifit_function *f = language->functions; f->definition; f++)
    ifit_text_add(&text, calls(&t, f) ? f->definition : "");
  ifit_put_piece(&pieces, "functions", &text);
  ifit_put_number(&pieces, "state_count", t.variable_count);
  ifit_put_text(&pieces, "pulling", pulling_of(contact->law));
  const int stiffness = ifit_stiffness_slot(contact->law);
  put_literal(&pieces, "mass", contact->mass);
  ifit_put_number(&pieces, "time", contact->base[stiffness]);
  ifit_put_number(&pieces, "time_power", ifit_speed_power(contact->law, contact->base, stiffness));
  return pieces;
}
