#include "law/link/bind.h"

#include "expr/solve.h"
#include "law/link/scale.h"
#include "law/link/units.h"
#include "law/material.h"
#include "law/names.h"

#include <math.h>
#include <string.h>

/* A coefficient is searched as asinh(value / scale), which is logarithmic far from 0 and takes
 * either sign. These are in its scale. The middle start is not 0, by which a link may divide. */
static const ifit_range coefficient_search = {-1e4, 1e4}, coefficient_starts = {-1, 1.5};

static bool add_coefficient(ifit_links *links, const char *name, ifit_parameter_id *id,
                            ifit_error *error) {
  ifit_law *law = &links->law;
  if (!ifit_check_variable_name(name, NULL))
    return ifit_reject(error,
                       "no column or constant is named %s, and a free parameter may not have that "
                       "name; give a constant with --condition. The columns are: %s",
                       name, links->set->columns ? links->set->columns : "none");
  if (law->gauge && strcmp(name, law->gauge) == 0)
    return ifit_reject(error, "%s is the gauge of %s; choose another name", name, law->name);
  if (law->parameter_count == IFIT_MAX_PARAMETERS)
    return ifit_reject(error, "with its new names, the law has more than %d parameters",
                       IFIT_MAX_PARAMETERS);
  *id = (ifit_parameter_id){law->parameter_count++, IFIT_PHYSICAL};
  links->parameters[id->slot] = (ifit_parameter){name,
                                                 name,
                                                 "coefficient of a link",
                                                 IFIT_COEFFICIENT,
                                                 .search = coefficient_search,
                                                 .starts = coefficient_starts,
                                                 .admissible = "a finite number"};
  return true;
}

static bool explain_name(ifit_links *links, const ifit_contact *blank, int index,
                         ifit_error *error) {
  const char *name = links->set->names[index];
  ifit_link_meaning *meaning = &links->meanings[index];
  ifit_parameter_id id;
  const bool is_parameter = ifit_parameter_find(links->plain, name, &id, NULL);
  meaning->condition = ifit_link_condition(links->set, name);
  if (meaning->condition >= 0)
    return !is_parameter ||
           ifit_reject(error,
                       "%s is both a parameter of %s and a condition of the data; give the column "
                       "or the constant another name",
                       name, links->plain->name);
  if (!is_parameter)
    return add_coefficient(links, name, &meaning->id, error);
  meaning->id = id;
  return ifit_check_form(blank, id.form, error);
}

static bool add_link(ifit_links *links, const ifit_contact *blank, const ifit_link *typed,
                     ifit_error *error) {
  ifit_bound_link link = {typed, .level = -1};
  if (!ifit_parameter_find(links->plain, typed->target, &link.target, error) ||
      !ifit_check_form(blank, link.target.form, error))
    return false;
  const ifit_bound_link *twin = ifit_link_to(&links->law, link.target.slot);
  if (twin)
    return ifit_reject(error, "%s and %s are two forms of one parameter; link only one",
                       twin->typed->target, typed->target);
  for (int name = 0; name < links->set->name_count; name++) {
    const ifit_link_meaning *meaning = &links->meanings[name];
    if (typed->uses[name] && meaning->condition < 0 && meaning->id.slot < 0 &&
        !explain_name(links, blank, name, error))
      return false;
  }
  links->items[links->count++] = link;
  return true;
}

/* A name in the link that is the target of one from `first` on, or -1. */
static int awaited_name(const ifit_links *links, const ifit_bound_link *link, int first) {
  for (int name = 0; name < links->set->name_count; name++)
    for (int i = first; i < links->count && link->typed->uses[name]; i++)
      if (links->meanings[name].id.slot == links->items[i].target.slot)
        return name;
  return -1;
}

static bool reject_circle(const ifit_links *links, int first, ifit_error *error) {
  /* Every link that is left waits for another, so following them ends in a circle. */
  const ifit_bound_link *link = &links->items[first];
  for (int step = 0; step < links->count; step++)
    link = ifit_link_to(&links->law, links->meanings[awaited_name(links, link, first)].id.slot);
  const int name = awaited_name(links, link, first);
  const bool is_itself = links->meanings[name].id.slot == link->target.slot;
  (void)ifit_reject(error, "the link is circular: %s depends on %s, which %s %s",
                    link->typed->target, links->set->names[name],
                    is_itself ? "is the same parameter as" : "is itself linked to",
                    link->typed->target);
  return ifit_link_blame(link->typed, error);
}

static bool sort_links(ifit_links *links, ifit_error *error) {
  for (int first = 0; first < links->count; first++) {
    int ready = first;
    while (ready < links->count && awaited_name(links, &links->items[ready], first) >= 0)
      ready++;
    if (ready == links->count)
      return reject_circle(links, first, error);
    const ifit_bound_link next = links->items[ready];
    memmove(&links->items[first + 1], &links->items[first], (size_t)(ready - first) * sizeof next);
    links->items[first] = next;
  }
  return true;
}

/* Of the coefficients that a link is the first to hold and can be solved for, the most direct. */
static void choose_levels(ifit_links *links, const ifit_contact *sample) {
  double values[IFIT_MAX_LINK_NAMES];
  bool held[IFIT_MAX_LINK_NAMES] = {0};
  ifit_link_values(sample, NULL, values);
  for (int name = 0; name < links->set->name_count; name++)
    if (links->meanings[name].id.slot >= links->plain->parameter_count)
      values[name] *= 1e-3; /* so that exp(a * T) stays finite */
  for (ifit_bound_link *link = links->items; link < links->items + links->count; link++) {
    const ifit_expr *expr = link->typed->expr;
    for (int name = 0; name < links->set->name_count; name++) {
      const bool is_new = link->typed->uses[name] && !held[name] &&
                          links->meanings[name].id.slot >= links->plain->parameter_count;
      held[name] |= is_new;
      if (is_new && isfinite(ifit_expr_solve(expr, name, M_SQRT1_2, values)) &&
          (link->level < 0 ||
           ifit_expr_indirection(expr, name) < ifit_expr_indirection(expr, link->level)))
        link->level = name;
    }
  }
}

/* The parameters that have no link stay the same in the form of those that have: physical beside a
 * physical stiffness, base beside a time scale, and the material's beside a modulus. */
static void choose_kept_forms(ifit_links *links) {
  const ifit_bound_link *lead = ifit_link_to(&links->law, ifit_stiffness_slot(links->plain));
  const ifit_form form = lead ? lead->target.form : IFIT_PHYSICAL;
  for (int slot = 0; slot < links->plain->parameter_count; slot++) {
    const ifit_bound_link *own = ifit_link_to(&links->law, slot);
    links->kept[slot] = own                     ? own->target.form
                        : form >= IFIT_MATERIAL ? ifit_lasting_form(links->plain, slot)
                                                : form;
  }
}

/* A coefficient whose unit is the same at any exponents may be typed with one. */
static void note_plain_units(ifit_links *links, const ifit_contact *blank) {
  ifit_link_unit units[2][IFIT_MAX_LINK_NAMES];
  for (int variant = 0; variant < 2; variant++) {
    const ifit_contact sample = ifit_sample_contact(blank, variant);
    if (!ifit_link_units(&sample, units[variant], NULL))
      return;
  }
  for (int name = 0; name < links->set->name_count; name++) {
    const int slot = links->meanings[name].id.slot;
    const double *power = units[0][name].of;
    bool is_plain = slot >= links->plain->parameter_count;
    for (int i = 0; i < IFIT_LINK_SIZE; i++)
      is_plain &= fabs(units[1][name].of[i] - (i < IFIT_LINK_SI ? power[i] : 0)) < 1e-9;
    if (is_plain)
      links->parameters[slot].unit = (ifit_law_unit){power[0], power[1], power[2]};
  }
}

/* A link that says how a parameter of the contact changes with size takes the material's place. */
static bool replaces_material(const ifit_links *links) {
  for (const ifit_bound_link *link = links->items; link < links->items + links->count; link++)
    for (int name = 0; name < links->set->name_count; name++)
      if (link->typed->uses[name] && ifit_names_size(links->set->names[name]) &&
          link->target.form < IFIT_MATERIAL &&
          (link->target.form == IFIT_BASE || links->plain->constant_count == 0 ||
           ifit_lasting_form(links->plain, link->target.slot) != IFIT_PHYSICAL))
        return true;
  return false;
}

bool ifit_links_bind(ifit_links *links, ifit_contact *blank, const ifit_link_set *set,
                     const bool *wanted, ifit_error *error) {
  const ifit_law *plain = blank->law;
  *links = (ifit_links){*plain, plain, set};
  memcpy(links->parameters, plain->parameters,
         (size_t)plain->parameter_count * sizeof *plain->parameters);
  links->law.parameters = links->parameters;
  links->law.links = links;
  for (int name = 0; name < set->name_count; name++)
    links->meanings[name] = (ifit_link_meaning){-1, {-1}};
  for (int i = 0; i < set->count; i++)
    if ((!wanted || wanted[i]) && !add_link(links, blank, &set->items[i], error))
      return ifit_link_blame(&set->items[i], error);
  if (!sort_links(links, error))
    return false;
  blank->law = &links->law;
  for (int slot = plain->parameter_count; slot < links->law.parameter_count; slot++)
    blank->base[slot] = NAN;
  if (replaces_material(links))
    blank->radius = 0;
  const ifit_contact sample = ifit_sample_contact(blank, 0);
  choose_levels(links, &sample);
  choose_kept_forms(links);
  note_plain_units(links, blank);
  ifit_stretch_coefficients(links, &sample);
  return true;
}
