#include "law/typed.h"

#include "law/material.h"
#include "law/names.h"
#include "law/program.h"
#include "law/scaling.h"
#include "law/traits.h"
#include "law/typed_unit.h"

#include <math.h>
#include <string.h>

/* Of a pure parameter that stands in an exponent and has no range. */
static const ifit_range exponent_range = {0, 5}, exponent_starts = {0.5, 2.5};

/* The least dimensionless value that is searched of a parameter that divides. A short time makes
 * the equations stiff, and is no different from 0 long before. */
static const double least_divisor = 1e-6, least_time = 2e-3;

typedef struct {
  const ifit_typed_draft *draft;
  ifit_law *law;
  ifit_parameter *parameters;
  const char *taken[IFIT_MAX_NAMES + IFIT_MAX_PARAMETERS];
  int taken_count;
  ifit_arena *arena;
  ifit_error *error;
} builder;

static bool is_given(ifit_range range) {
  return range.low != 0 || range.high != 0;
}

static bool fail_on(const builder *b, const ifit_typed_variable *variable) {
  return ifit_fail_at(b->error, "line %zu, %.40s", variable->line, variable->name);
}

static bool take_name(builder *b, const char *name) {
  if (!ifit_check_symbol(name, b->error))
    return false;
  if (ifit_is_given_name(name))
    return ifit_reject(b->error,
                       "the name \"%s\" already has a meaning in equations; choose another", name);
  /* Exported code marks with that the names that a language has a use for. */
  if (name[strlen(name) - 1] == '_')
    return ifit_reject(b->error, "the name \"%s\" must not end in _", name);
  for (int i = 0; i < b->taken_count; i++)
    if (strcmp(name, b->taken[i]) == 0)
      return ifit_reject(b->error, "the name \"%s\" is repeated", name);
  b->taken[b->taken_count++] = name;
  return true;
}

static bool take_variables(builder *b, const ifit_typed_variable *list, int count) {
  for (const ifit_typed_variable *v = list; v < list + count; v++) {
    const bool free = strcmp(v->name, "F") != 0 ||
                      ifit_reject(b->error, "the name \"F\" stands for the force; choose another");
    if (!free || !take_name(b, v->name) || !ifit_check_variable_name(v->name, b->error))
      return ifit_fail_at(b->error, "line %zu", v->line);
  }
  return true;
}

static bool check_names(builder *b) {
  const ifit_typed_draft *d = b->draft;
  if (!ifit_check_law_name(d->name.text, b->error))
    return ifit_fail_at(b->error, "line %zu", d->name.line);
  if (!take_variables(b, d->parameters, d->parameter_count) ||
      !take_variables(b, d->states, d->state_count))
    return false;
  for (int i = 0; i < d->let_count; i++)
    if (!take_name(b, d->lets[i].name))
      return ifit_fail_at(b->error, "line %zu", d->lets[i].line);
  return true;
}

/* The place among the internal states, or -1. */
static int state_named(const ifit_typed_draft *d, const char *name) {
  int k = d->state_count - 1;
  while (k >= 0 && strcmp(name, d->states[k].name) != 0)
    k--;
  return k;
}

static bool take_states(const builder *b) {
  const ifit_typed_draft *d = b->draft;
  ifit_law_equations *equations = &b->law->definition;
  for (const ifit_equation *rate = d->rates; rate < d->rates + d->rate_count; rate++) {
    const int k = state_named(d, rate->name);
    if (k < 0 || equations->rates[k].text)
      return ifit_reject(b->error, "line %zu, rates: \"%.40s\" %s", rate->line, rate->name,
                         k < 0 ? "is not among the states" : "is repeated");
    equations->rates[k] = *rate;
  }
  for (int k = 0; k < d->state_count; k++) {
    if (!equations->rates[k].text)
      return ifit_reject(b->error, "line %zu: the state %s needs an entry under \"rates\"",
                         d->states[k].line, d->states[k].name);
    b->law->internal_names[k] = d->states[k].name;
    equations->meanings[k] = d->states[k].meaning;
  }
  if (!d->stretch.text || strcmp(d->stretch.text, "x") == 0)
    return true;
  const int k = state_named(d, d->stretch.text);
  b->law->driver = IFIT_INTERNAL + k;
  return (k >= 0 && d->states[k].unit && strcmp(d->states[k].unit, "m") == 0) ||
         ifit_reject(b->error, "line %zu, stretch: \"%.40s\" must be x, or a state in m",
                     d->stretch.line, d->stretch.text);
}

/* Notes the parameters that stand in an exponent, directly or through a part. */
static void mark_exponents(const ifit_law *law, bool *used) {
  const ifit_law_program *p = law->program;
  for (int i = p->first_line; i < p->name_count; i++)
    ifit_expr_mark_names(p->lines[i], true, used);
  for (int k = 0; k < law->state_count - IFIT_INTERNAL; k++)
    ifit_expr_mark_names(p->rates[k], true, used);
  if (p->release)
    ifit_expr_mark_names(p->release, true, used);
  ifit_program_close(p, -1, used);
}

static void choose_natures(const builder *b, const char **exponents) {
  bool in_exponent[IFIT_MAX_NAMES] = {0};
  mark_exponents(b->law, in_exponent);
  for (int slot = 0; slot < b->draft->parameter_count; slot++) {
    const ifit_typed_variable *v = &b->draft->parameters[slot];
    const bool pure = ifit_is_pure_unit(v->unit);
    const bool assumed =
        pure && !is_given(v->range) && in_exponent[b->law->program->first_parameter + slot];
    const ifit_range range = assumed ? exponent_range : pure ? v->range : (ifit_range){0};
    ifit_parameter *p = &b->parameters[slot];
    *p = ifit_default_parameter(v->name, slot == 0, range, b->arena);
    p->starts = assumed ? exponent_starts : p->starts;
    p->bound = pure ? (ifit_range){0} : v->range;
    p->meaning = v->meaning ? v->meaning : p->meaning;
    exponents[slot] = p->nature == IFIT_SHARE ? v->name : NULL;
  }
}

static bool is_stiffness(const ifit_law *law, const ifit_law_unit *unit) {
  double most = unit->metres;
  bool fits = unit->newtons == 1 && unit->seconds == 0;
  for (int i = 0; i < unit->term_count; i++) {
    const ifit_unit_term *term = &unit->terms[i];
    const ifit_range range = law->parameters[term->slot].search;
    most += fmax(term->metres * (range.low - 1), term->metres * (range.high - 1));
    fits &= term->newtons == 0 && term->seconds == 0;
  }
  return fits && most <= 0;
}

static bool read_units(const builder *b, const char *const *exponents) {
  const ifit_typed_draft *d = b->draft;
  for (int slot = 0; slot < d->parameter_count; slot++)
    if (!ifit_typed_unit(d->parameters[slot].unit, exponents, &b->parameters[slot].unit, b->arena,
                         b->error))
      return fail_on(b, &d->parameters[slot]);
  for (int k = 0; k < d->state_count; k++)
    if (!ifit_typed_unit(d->states[k].unit, exponents, &b->law->internal_units[k], b->arena,
                         b->error))
      return fail_on(b, &d->states[k]);
  if (is_stiffness(b->law, &b->parameters->unit))
    return true;
  (void)ifit_reject(b->error,
                    "the first parameter is the stiffness, so its unit must be N/m^a with a of 0 "
                    "or more, not \"%.80s\"",
                    b->parameters->unit.text);
  return fail_on(b, d->parameters);
}

static bool is_alike(const ifit_parameter *a, const char *name, const ifit_parameter *b) {
  return strcmp(name, b->physical) == 0 && strcmp(a->unit.text, b->unit.text) == 0;
}

static bool relate(const builder *b, const ifit_typed_variable *v, ifit_parameter *p) {
  const int count = (v->within != NULL) + (v->at_least != NULL) + v->reciprocal + v->optional;
  if (count > (p->nature == IFIT_AMOUNT))
    return ifit_reject(b->error,
                       "within, at_least, reciprocal and optional exclude each other, and "
                       "are not for the stiffness or a pure number with a range");
  if (v->within && !(is_alike(p, v->within, p - 1) && p[-1].nature == IFIT_AMOUNT &&
                     !p[-1].inverse && !p[-1].above_stiffness))
    return ifit_reject(b->error, "within must name the parameter just before, which must have the "
                                 "same unit and be 0 or more");
  if (v->at_least && !is_alike(p, v->at_least, b->parameters))
    return ifit_reject(b->error, "at_least must name the stiffness, which must have the same unit");
  p->nature = v->within ? IFIT_BALANCE : p->nature;
  p->inverse = v->reciprocal;
  p->optional = v->optional;
  p->above_stiffness = v->at_least != NULL;
  if (v->at_least) {
    p->admissible = ifit_arena_printf(b->arena, "%s or more", v->at_least);
    p->search.low = 1;
  }
  return true;
}

static bool refine(builder *b, int slot) {
  const ifit_typed_variable *v = &b->draft->parameters[slot];
  ifit_parameter *p = &b->parameters[slot];
  if (!relate(b, v, p))
    return false;
  p->positive = p->nature == IFIT_AMOUNT && ifit_law_divides_by(b->law, slot);
  if ((p->positive || p->inverse) && !p->above_stiffness)
    p->search.low = p->unit.seconds > 0 && p->unit.newtons == 0 ? least_time : least_divisor;
  if (p->positive && p->optional)
    return ifit_reject(b->error, "it cannot be optional, since the equations fail where it is 0");
  if (p->bound.low < 0 && p->nature != IFIT_BALANCE)
    return ifit_reject(b->error, "a parameter with a unit is 0 or more, so its range must be too; "
                                 "put the sign in the equation");
  const bool needs_floor = p->nature == IFIT_STIFFNESS || p->positive || p->inverse;
  if (is_given(v->search) && (p->nature == IFIT_SHARE || v->search.low < p->above_stiffness ||
                              (needs_floor && v->search.low == 0)))
    return ifit_reject(b->error, "search must hold only values that the parameter can have, and is "
                                 "not for a pure number with a range");
  p->search = is_given(v->search) ? v->search : p->search;
  p->starts = is_given(v->starts) ? v->starts : p->starts;
  if (p->nature != IFIT_SHARE && (p->starts.low < 0 || (slot == 0 && p->starts.low == 0)))
    return ifit_reject(b->error, "starts must be above 0");
  p->base = v->base ? v->base : p->base;
  return strcmp(p->base, p->physical) == 0
             ? p->nature == IFIT_SHARE || ifit_reject(b->error, "base must be another name")
             : take_name(b, p->base);
}

static bool check_stiffness_used(const builder *b) {
  bool used[IFIT_MAX_NAMES] = {0};
  ifit_program_needs(b->law, used);
  if (used[b->law->program->first_parameter])
    return true;
  (void)ifit_reject(b->error, "the stiffness is in none of the equations");
  return fail_on(b, b->draft->parameters);
}

/* They stand beside the parameters in flags and results, but are in none of the equations. */
static bool check_constant_names(const builder *b) {
  for (const ifit_material_equation *constant = b->draft->material; constant->name; constant++)
    if (!ifit_check_variable_name(constant->name, b->error))
      return ifit_fail_at(b->error, "line %zu, material", constant->line);
  return true;
}

static void begin(const builder *b) {
  const ifit_typed_draft *d = b->draft;
  const char *release = d->release.text ? d->release.text : "force";
  const bool pulls = strcmp(release, "force") != 0;
  *b->law =
      (ifit_law){.name = d->name.text,
                 .title = d->title ? d->title : "A user's own law",
                 .definition = {d->lets, d->force, .release = d->release, .material = d->material},
                 .parameters = b->parameters,
                 .parameter_count = d->parameter_count,
                 .state_count = IFIT_INTERNAL + d->state_count,
                 .driver = IFIT_X,
                 .pulls = pulls,
                 .outlasts = pulls && strcmp(release, "compression") != 0,
                 .typed = true,
                 .isa = ifit_isa_best()};
  for (int slot = 0; slot < d->parameter_count; slot++)
    b->parameters[slot].physical = d->parameters[slot].name;
}

static bool build(builder *b) {
  begin(b);
  if (!check_names(b) || !take_states(b))
    return false;
  ifit_law_program *program = ifit_program_parse(b->law, b->arena, b->error);
  if (!program)
    return false;
  const char *exponents[IFIT_MAX_PARAMETERS] = {0};
  choose_natures(b, exponents);
  if (b->arena->failed)
    return ifit_no_memory(b->error);
  if (!read_units(b, exponents) || !ifit_check_law_units(b->law, b->error) ||
      !check_stiffness_used(b))
    return false;
  for (int slot = 0; slot < b->draft->parameter_count; slot++)
    if (!refine(b, slot))
      return fail_on(b, &b->draft->parameters[slot]);
  if (!check_constant_names(b) || !ifit_material_parse(b->law, b->arena, b->error))
    return false;
  if (!ifit_program_compile(b->law, program, b->arena, b->error))
    return ifit_fail_in(&b->draft->force, "force", b->error);
  ifit_note_traits(b->law);
  return true;
}

ifit_law *ifit_typed_law(const ifit_typed_draft *draft, ifit_arena *arena, ifit_error *error) {
  builder b = {draft, IFIT_NEW(arena, ifit_law, 1),
               IFIT_NEW(arena, ifit_parameter, IFIT_MAX_PARAMETERS), .arena = arena,
               .error = error};
  return (arena->failed ? ifit_no_memory(error) : build(&b)) ? b.law : NULL;
}

static ifit_range unless_usual(ifit_range range, ifit_range usual) {
  return range.low == usual.low && range.high == usual.high ? (ifit_range){0} : range;
}

static const char *unless_same(const char *text, const char *usual) {
  return usual && strcmp(text, usual) == 0 ? NULL : text;
}

static const char *unit_text(const ifit_law *law, const ifit_law_unit *unit, ifit_arena *arena) {
  ifit_text text = {0};
  ifit_law_unit_text(law, unit, NULL, &text);
  const char *kept = ifit_arena_printf(arena, "%s", ifit_text_view(&text));
  arena->failed |= text.failed;
  ifit_text_free(&text);
  return kept;
}

static ifit_typed_variable draft_parameter(const ifit_law *law, int slot, ifit_arena *arena) {
  const ifit_parameter *p = &law->parameters[slot];
  const bool ranged = p->nature < IFIT_STIFFNESS;
  const ifit_parameter usual =
      ifit_default_parameter(p->physical, slot == 0, ranged ? p->search : (ifit_range){0}, arena);
  return (ifit_typed_variable){p->physical,
                               unit_text(law, &p->unit, arena),
                               unless_same(p->meaning, ""),
                               .range = ranged ? p->search : p->bound,
                               .base = unless_same(p->base, usual.base),
                               .within = p->nature == IFIT_BALANCE ? p[-1].physical : NULL,
                               .at_least = p->above_stiffness ? law->parameters->physical : NULL,
                               .search = unless_usual(p->search, usual.search),
                               .starts = unless_usual(p->starts, usual.starts),
                               .reciprocal = p->inverse,
                               .optional = p->optional};
}

void ifit_draft_of(const ifit_law *law, ifit_typed_draft *draft, ifit_arena *arena) {
  const ifit_law_equations *d = &law->definition;
  const char *release = law->outlasts ? d->release.text : law->pulls ? "compression" : "force";
  *draft = (ifit_typed_draft){
      {.text = law->name}, law->title, .force = d->force, .release = {.text = release}};
  for (; draft->parameter_count < law->parameter_count; draft->parameter_count++)
    draft->parameters[draft->parameter_count] = draft_parameter(law, draft->parameter_count, arena);
  draft->state_count = draft->rate_count = law->state_count - IFIT_INTERNAL;
  for (int k = 0; k < draft->state_count; k++) {
    draft->states[k] = (ifit_typed_variable){
        law->internal_names[k], unit_text(law, &law->internal_units[k], arena), d->meanings[k]};
    draft->rates[k] = (ifit_equation){law->internal_names[k], d->rates[k].text};
  }
  if (law->gauge)
    draft->lets[draft->let_count++] = (ifit_equation){law->gauge, "1"};
  for (const ifit_equation *let = d->lets; let && let->name; let++)
    draft->lets[draft->let_count++] = *let;
  for (const ifit_material_equation *constant = d->material; constant && constant->name; constant++)
    draft->material[draft->constant_count++] = *constant;
  if (law->driver != IFIT_X)
    draft->stretch.text = law->internal_names[law->driver - IFIT_INTERNAL];
}
