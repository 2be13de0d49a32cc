#include "law/material.h"

#include "expr/parse.h"
#include "law/traits.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Two ratios that differ by less are the same but for rounding. */
static const double same_ratio = 1e-9;

/* The names that a constant may hold. */
typedef struct {
  const char *names[IFIT_CONSTANT_INPUTS];
  ifit_measure measures[IFIT_CONSTANT_INPUTS];
} inputs;

static void list_inputs(const ifit_law *law, inputs *in) {
  for (int slot = 0; slot < law->parameter_count; slot++) {
    in->names[IFIT_INPUT_SLOTS + slot] = law->parameters[slot].physical;
    in->measures[IFIT_INPUT_SLOTS + slot] = ifit_parameter_measure(law, slot);
  }
  in->names[IFIT_INPUT_RADIUS] = "R";
  in->measures[IFIT_INPUT_RADIUS] = ifit_measure_of_unit(&(ifit_linear_unit){{0, 0, 1}});
  in->names[IFIT_INPUT_MASS] = "m";
  in->measures[IFIT_INPUT_MASS] = ifit_measure_of_unit(&(ifit_linear_unit){{1, 2, -1}});
}

static bool is_pure(const ifit_parameter *parameter) {
  const ifit_law_unit *u = &parameter->unit;
  return parameter->nature < IFIT_STIFFNESS ||
         (u->newtons == 0 && u->seconds == 0 && u->metres == 0 && !u->has_over &&
          u->term_count == 0);
}

static bool find_slot(const ifit_law *law, ifit_constant *constant, ifit_error *error) {
  ifit_expr_mark_names(constant->tree, false, constant->uses);
  int order[IFIT_MAX_PARAMETERS];
  ifit_slot_order(law, order);
  constant->slot = -1;
  for (int i = 0; i < law->parameter_count; i++)
    if (constant->uses[IFIT_INPUT_SLOTS + order[i]] &&
        law->parameters[order[i]].nature >= IFIT_STIFFNESS)
      constant->slot = order[i];
  return constant->slot >= 0 ||
         ifit_reject(error, "it must hold a parameter that has a unit; a pure number is the same "
                            "at any size already");
}

/* The field's own names for units, where it has them. */
static const char *usual_unit(const double *power) {
  static const struct {
    double power[IFIT_BASE_UNITS];
    const char *text;
  } usual[] = {{{1, 0, -2}, "Pa"}, {{1, 1, -2}, "Pa s"}, {{1, 0, -1}, "J/m^2"}};
  for (size_t i = 0; i < IFIT_COUNT(usual); i++)
    if (usual[i].power[0] == power[0] && usual[i].power[1] == power[1] &&
        usual[i].power[2] == power[2])
      return usual[i].text;
  return NULL;
}

static bool find_unit(const inputs *in, ifit_constant *constant, ifit_error *error) {
  ifit_measure measure;
  ifit_linear_unit linear, fixed = {0};
  if (!ifit_expr_measure(constant->tree,
                         &(ifit_measuring){in->measures, in->names + IFIT_INPUT_SLOTS, error},
                         &measure))
    return false;
  (void)ifit_measure_as_linear(&measure, &linear);
  memcpy(fixed.power, linear.power, sizeof fixed.power);
  const ifit_measure wanted = ifit_measure_of_unit(&fixed);
  constant->unit = (ifit_law_unit){fixed.power[IFIT_NEWTONS], fixed.power[IFIT_SECONDS],
                                   fixed.power[IFIT_METRES], .text = usual_unit(fixed.power)};
  return ifit_measures_agree(&measure, &wanted) ||
         ifit_reject(error, "its unit depends on an exponent; take that out with a power of R, as "
                            "in k * R^(p - 2)");
}

/* No two are alike. */
static void ordinary_inputs(double *values) {
  for (int i = 0; i < IFIT_CONSTANT_INPUTS; i++)
    values[i] = 1 + 1 / sqrt(M_PI + i);
}

/* Doubling the parameter must multiply the constant by one factor, wherever it starts. */
static bool check_power(const ifit_law *law, ifit_constant *constant, ifit_error *error) {
  static const double starts[] = {1, 1e-7, 1e7};
  double values[IFIT_CONSTANT_INPUTS];
  ordinary_inputs(values);
  double factor = NAN;
  bool is_power = true;
  for (size_t i = 0; i < IFIT_COUNT(starts); i++) {
    values[IFIT_INPUT_SLOTS + constant->slot] = starts[i];
    const double once = ifit_expr_value(constant->tree, values);
    values[IFIT_INPUT_SLOTS + constant->slot] *= 2;
    const double ratio = ifit_expr_value(constant->tree, values) / once;
    factor = i == 0 ? ratio : factor;
    is_power &= once > 0 && fabs(ratio - factor) < same_ratio && fabs(ratio - 1) > same_ratio;
  }
  const ifit_parameter *parameter = &law->parameters[constant->slot];
  constant->falls = factor < 1;
  if (!is_power)
    return ifit_reject(error, "it must be a power of %s, times a factor above 0 that is free of %s",
                       parameter->physical, parameter->physical);
  const bool reaches_zero = parameter->nature == IFIT_AMOUNT && !parameter->inverse &&
                            !parameter->positive && !parameter->above_stiffness;
  if (parameter->nature == IFIT_BALANCE && fabs(factor - 2) > same_ratio)
    return ifit_reject(error, "%s has either sign, so this must be a multiple of it",
                       parameter->physical);
  return !(reaches_zero && constant->falls) ||
         ifit_reject(error, "%s may be 0, so this must rise with it", parameter->physical);
}

static bool is_taken(const ifit_law *law, const char *name) {
  for (int slot = 0; slot < law->parameter_count; slot++)
    if (strcmp(name, law->parameters[slot].physical) == 0 ||
        strcmp(name, law->parameters[slot].base) == 0)
      return true;
  for (int i = 0; i < law->constant_count; i++)
    if (strcmp(name, law->constants[i].name) == 0)
      return true;
  return false;
}

/* A balance lies within its amount in every form, so their constants must be the same multiple. */
static bool check_partner(const ifit_law *law, const ifit_constant *constant, ifit_error *error) {
  const int slot = constant->slot;
  if (law->parameters[slot].nature != IFIT_BALANCE &&
      !(slot + 1 < law->parameter_count && law->parameters[slot + 1].nature == IFIT_BALANCE))
    return true;
  const ifit_parameter_id id = ifit_partner(law, slot, IFIT_MATERIAL);
  const ifit_constant *partner = ifit_constant_of(law, id.form);
  double values[IFIT_CONSTANT_INPUTS];
  ordinary_inputs(values);
  values[IFIT_INPUT_SLOTS + slot] = values[IFIT_INPUT_SLOTS + id.slot];
  const double own = ifit_expr_value(constant->tree, values);
  return (partner && fabs(ifit_expr_value(partner->tree, values) / own - 1) < same_ratio) ||
         ifit_reject(error, "%s needs a constant too, which is the same multiple of it",
                     law->parameters[id.slot].physical);
}

/* A law with an effective modulus E has each body's too, unless it has another use for the names.
 */
static void add_bodies(ifit_law *law, ifit_constant *constants) {
  static const char *const meanings[] = {"Young's modulus of the first body",
                                         "Young's modulus of the second body"};
  const ifit_constant *modulus = constants;
  while (modulus < constants + law->constant_count && strcmp(modulus->name, "E") != 0)
    modulus++;
  if (modulus == constants + law->constant_count || modulus->slot != ifit_stiffness_slot(law) ||
      !modulus->unit.text || strcmp(modulus->unit.text, "Pa") != 0)
    return;
  for (int body = 0; body < IFIT_BODY_COUNT; body++)
    if (is_taken(law, ifit_modulus_names[body]) || is_taken(law, ifit_poisson_names[body]))
      return;
  for (int body = 0; body < IFIT_BODY_COUNT; body++) {
    ifit_constant *own = &constants[law->constant_count++];
    *own = *modulus;
    own->name = ifit_modulus_names[body];
    own->meaning = meanings[body];
    own->body = body;
  }
}

static bool parse_constant(const ifit_law *law, const inputs *in,
                           const ifit_material_equation *equation, ifit_constant *constant,
                           ifit_arena *arena, ifit_error *error) {
  *constant =
      (ifit_constant){equation->name, equation->meaning ? equation->meaning : "", .body = -1};
  if (is_taken(law, "R"))
    return ifit_reject(error, "R is the effective radius here, so nothing else may have that name");
  constant->tree = ifit_expr_parse(equation->text,
                                   (ifit_scope){in->names, IFIT_INPUT_SLOTS + law->parameter_count},
                                   arena, error);
  if (!constant->tree || !find_slot(law, constant, error) || !find_unit(in, constant, error))
    return false;
  constant->is_parameter = constant->tree->op == IFIT_OP_NAME &&
                           strcmp(constant->name, law->parameters[constant->slot].physical) == 0;
  if (!constant->is_parameter && is_taken(law, constant->name))
    return ifit_reject(error, "the name \"%s\" is repeated", constant->name);
  return check_power(law, constant, error);
}

bool ifit_material_parse(ifit_law *law, ifit_arena *arena, ifit_error *error) {
  const ifit_material_equation *equation = law->definition.material;
  if (!equation || !equation->name)
    return true;
  ifit_constant *constants = IFIT_NEW(arena, ifit_constant, IFIT_MAX_CONSTANTS);
  inputs *in = constants ? malloc(sizeof *in) : NULL;
  if (!in)
    return ifit_no_memory(error);
  list_inputs(law, in);
  law->constants = constants;
  while (equation->name &&
         parse_constant(law, in, equation, &constants[law->constant_count], arena, error)) {
    law->constant_count++;
    equation++;
  }
  free(in);
  for (int i = 0; i < law->constant_count && !equation->name; i++)
    if (!check_partner(law, &constants[i], error))
      equation = &law->definition.material[i];
  if (equation->name)
    return ifit_fail_at(error, "line %zu, material %s", equation->line, equation->name);
  add_bodies(law, constants);
  return true;
}

bool ifit_check_has_material(const ifit_law *law, ifit_error *error) {
  return law->constant_count > 0 ||
         ifit_reject(error,
                     "the law %s has no material constants, so it cannot use a radius; a law's "
                     "file declares them under \"material\"",
                     law->name);
}

ifit_form ifit_lasting_form(const ifit_law *law, int slot) {
  for (int i = 0; i < law->constant_count; i++)
    if (law->constants[i].slot == slot)
      return IFIT_MATERIAL + i;
  return IFIT_PHYSICAL;
}

bool ifit_check_resizable(const ifit_law *law, ifit_error *error) {
  if (!ifit_check_has_material(law, error))
    return false;
  for (int slot = 0; slot < law->parameter_count; slot++)
    if (!is_pure(&law->parameters[slot]) && ifit_lasting_form(law, slot) == IFIT_PHYSICAL)
      return ifit_reject(error,
                         "the law %s cannot go to another radius: none of its material constants "
                         "says how %s changes with size",
                         law->name, law->parameters[slot].physical);
  return true;
}

ifit_contact ifit_contact_resized(const ifit_contact *contact, double mass, double radius) {
  ifit_contact other = *contact;
  if (mass == contact->mass && radius == contact->radius)
    return other;
  other.mass = mass;
  other.radius = radius;
  int order[IFIT_MAX_PARAMETERS];
  ifit_slot_order(contact->law, order);
  for (int i = 0; i < contact->law->parameter_count; i++) {
    const int slot = order[i];
    const ifit_form form = ifit_lasting_form(contact->law, slot);
    if (contact->base[slot] != 0)
      other.base[slot] = ifit_to_base(&other, slot, form, ifit_contact_value(contact, slot, form));
  }
  return other;
}

bool ifit_check_sized(const ifit_contact *contact, ifit_form form, ifit_error *error) {
  const ifit_constant *constant = ifit_constant_of(contact->law, form);
  return !constant || !constant->uses[IFIT_INPUT_RADIUS] || contact->radius > 0 ||
         ifit_reject(error, "%s is a constant of the material, so it needs the size; add --radius",
                     constant->name);
}

bool ifit_check_form(const ifit_contact *contact, ifit_form form, ifit_error *error) {
  const ifit_constant *constant = ifit_constant_of(contact->law, form);
  return ifit_check_sized(contact, form, error) &&
         (!constant || constant->body < 0 ||
          ifit_check_solvable(contact->bodies, constant->body, error));
}

int ifit_material_ids(const ifit_contact *contact, ifit_parameter_id *ids) {
  int count = 0;
  for (int i = 0; i < contact->law->constant_count && contact->radius > 0; i++)
    if (ifit_check_form(contact, IFIT_MATERIAL + i, NULL))
      ids[count++] = (ifit_parameter_id){contact->law->constants[i].slot, IFIT_MATERIAL + i};
  return count;
}

ifit_parameter_id ifit_partner(const ifit_law *law, int slot, ifit_form form) {
  const int other = law->parameters[slot].nature == IFIT_BALANCE ? slot - 1 : slot + 1;
  return (ifit_parameter_id){other, form < IFIT_MATERIAL ? form : ifit_lasting_form(law, other)};
}

double ifit_material_value(const ifit_contact *contact, const char *name) {
  const ifit_law *law = contact->law;
  for (int i = 0; i < law->constant_count; i++)
    if (strcmp(name, law->constants[i].name) == 0 &&
        ifit_check_form(contact, IFIT_MATERIAL + i, NULL))
      return ifit_contact_value(contact, law->constants[i].slot, IFIT_MATERIAL + i);
  return NAN;
}
