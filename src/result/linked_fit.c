#include "result/linked_fit.h"

#include "law/link/bind.h"
#include "law/material.h"
#include "result/evidence.h"
#include "result/model.h"

#include <math.h>
#include <string.h>

/* Storing a value and converting it between its forms changes it by less than this share. */
static const double rounding = 1e-6;

/* Conditions are typed to three digits, so this share of the range beyond it is inside. */
static const double range_margin = 0.005;

static bool differs(double a, double b) {
  return !(fabs(a - b) <= rounding * fmax(fabs(a), fabs(b)));
}

static bool read_set(ifit_link_set *set, const ifit_links_result *stored, const char *origin,
                     ifit_arena *arena, ifit_error *error) {
  if (stored->condition_count > IFIT_MAX_CONDITIONS)
    return ifit_reject(error, "%s: the result is damaged: it has too many conditions", origin);
  for (size_t c = 0; c < stored->condition_count; c++) {
    const ifit_condition *condition = &stored->conditions[c];
    if (!(isfinite(condition->range.high - condition->range.low) &&
          condition->range.low <= condition->range.high))
      return ifit_reject_missing(origin, condition->name, error);
    set->conditions[set->condition_count++] = *condition;
  }
  for (size_t i = 0; i < stored->count; i++)
    if (!ifit_link_add(set, stored->items[i].target, stored->items[i].text, origin, arena, error))
      return false;
  return true;
}

static bool read_coefficients(ifit_contact *contact, const ifit_fit_result *fit, const char *origin,
                              ifit_error *error) {
  const ifit_links *links = contact->law->links;
  for (int slot = links->plain->parameter_count; slot < links->law.parameter_count; slot++) {
    contact->base[slot] = ifit_fit_value(fit, contact->law, slot, IFIT_PHYSICAL);
    if (isnan(contact->base[slot]))
      return ifit_reject_missing(origin, links->parameters[slot].physical, error);
  }
  double values[IFIT_MAX_LINK_NAMES];
  ifit_link_values(contact, NULL, values);
  for (const ifit_bound_link *link = links->items; link < links->items + links->count; link++)
    if (differs(ifit_linked_base(contact, link->target, ifit_expr_value(link->typed->expr, values)),
                contact->base[link->target.slot]))
      return ifit_reject(error,
                         "%s: the result was edited: %s is not what its link gives. To hold a "
                         "coefficient, fit again with --fix",
                         origin, link->typed->target);
  return true;
}

const ifit_linked_fit *ifit_linked_fit_new(const ifit_fit_result *fit, const ifit_law *law,
                                           const char *origin, ifit_arena *arena,
                                           ifit_error *error) {
  ifit_linked_fit *linked = IFIT_NEW(arena, ifit_linked_fit, 1);
  if (!linked) {
    (void)ifit_no_memory(error);
    return NULL;
  }
  ifit_contact fitted;
  if (!read_set(&linked->set, &fit->links, origin, arena, error) ||
      !ifit_fit_contact(fit, law, origin, &fitted, error))
    return NULL;
  ifit_fit_bodies(fit, law, fitted.bodies);
  linked->contact = fitted;
  if (!ifit_links_bind(&linked->links, &linked->contact, &linked->set, NULL, error) ||
      !read_coefficients(&linked->contact, fit, origin, error))
    return NULL;
  linked->has_spread = ifit_fit_spread(fit, &linked->contact, &linked->spread);
  return linked;
}

static double value_under(const ifit_contact *contact, ifit_parameter_id id,
                          const double *conditions) {
  const ifit_contact plain = ifit_contact_under(contact, conditions);
  return isnan(plain.base[0]) ? NAN : ifit_contact_value(&plain, id.slot, id.form);
}

ifit_estimate ifit_estimate_under(const ifit_linked_fit *linked, ifit_parameter_id id,
                                  const double *conditions) {
  const double value = value_under(&linked->contact, id, conditions);
  ifit_estimate estimate = {value, {-INFINITY, INFINITY}, IFIT_IS_UNDETERMINED};
  if (!linked->has_spread)
    return estimate;
  const ifit_parameter *parameter = &linked->links.parameters[id.slot];
  const ifit_spread *spread = &linked->spread;
  double departures[IFIT_MOST_SPREAD];
  bool by_factor = value > 0 && parameter->nature >= IFIT_STIFFNESS;
  for (int i = 0; i < spread->count; i++) {
    departures[i] = value_under(&spread->laws[i], id, conditions);
    /* A law of the region that fails there has run its stiffness down to nothing. */
    departures[i] = isnan(departures[i]) ? 0 : departures[i];
    by_factor &= departures[i] > 0;
  }
  for (int i = 0; i < spread->count; i++)
    departures[i] = by_factor ? log(departures[i] / value) : departures[i] - value;
  const ifit_range reach = ifit_band_reach(spread, departures),
                   admissible = ifit_admissible_range(parameter);
  estimate.interval = by_factor ? (ifit_range){value * exp(reach.low), value * exp(reach.high)}
                                : (ifit_range){fmax(admissible.low, value + reach.low),
                                               fmin(admissible.high, value + reach.high)};
  return estimate;
}

typedef struct {
  const ifit_linked_fit *linked;
  const double *conditions;
  ifit_arena *arena;
} mover;

static void *copy_of(const mover *m, const void *items, size_t count, size_t size) {
  void *copy = items ? ifit_arena_alloc(m->arena, count, size) : NULL;
  return copy ? memcpy(copy, items, count * size) : NULL;
}

/* False for a name that is not the plain law's, or needs what the fit lacks. */
static bool find_own(const mover *m, const char *name, ifit_parameter_id *id) {
  return ifit_parameter_find(m->linked->links.plain, name, id, NULL) &&
         ifit_check_form(&m->linked->contact, id->form, NULL);
}

/* The coefficients are left out, and a value that does not change keeps its interval. */
static void move_parameters(const mover *m, ifit_parameter_list *list) {
  const ifit_parameter_list old = *list;
  *list = (ifit_parameter_list){0, copy_of(m, old.items, old.count, sizeof *old.items)};
  for (size_t i = 0; list->items && i < old.count; i++) {
    ifit_parameter_result item = old.items[i];
    ifit_parameter_id id;
    if (find_own(m, item.name, &id)) {
      const ifit_estimate there = ifit_estimate_under(m->linked, id, m->conditions);
      if (there.value != value_under(&m->linked->contact, id, NULL)) {
        item.estimate.value = there.value;
        item.estimate.interval = there.interval;
      }
    } else if (ifit_link_name(&m->linked->set, item.name) >= 0) {
      continue;
    }
    list->items[list->count++] = item;
  }
}

/* A list of another length is damaged, and is left empty for its reader to refuse. */
static ifit_list moved_law(const mover *m, ifit_list base) {
  ifit_contact contact = m->linked->contact;
  if (base.count != (size_t)contact.law->parameter_count)
    return (ifit_list){0};
  memcpy(contact.base, base.values, base.count * sizeof *base.values);
  const ifit_contact plain = ifit_contact_under(&contact, m->conditions);
  const size_t count = (size_t)plain.law->parameter_count;
  double *values = copy_of(m, plain.base, count, sizeof *values);
  return (ifit_list){values ? count : 0, values};
}

static ifit_list *moved_laws(const mover *m, const ifit_list *laws, size_t count) {
  ifit_list *moved = copy_of(m, laws, count, sizeof *laws);
  for (size_t i = 0; moved && i < count; i++)
    moved[i] = moved_law(m, laws[i]);
  return moved;
}

static ifit_draws *moved_draws(const mover *m, const ifit_draws *draws) {
  ifit_draws *moved = copy_of(m, draws, 1, sizeof *draws);
  if (!moved)
    return NULL;
  moved->columns = copy_of(m, draws->columns, draws->column_count, sizeof *draws->columns);
  const size_t count = ifit_draw_count(draws);
  ifit_contact *laws = IFIT_NEW(m->arena, ifit_contact, count);
  for (size_t i = 0; laws && i < count; i++) {
    laws[i] = m->linked->contact;
    if (!ifit_draw_contact(draws, i, &laws[i]))
      return NULL;
    laws[i] = ifit_contact_under(&laws[i], m->conditions);
  }
  for (size_t c = 0; !m->arena->failed && c < draws->column_count; c++) {
    ifit_parameter_id id;
    double *values =
        find_own(m, draws->columns[c].name, &id) ? IFIT_NEW(m->arena, double, count) : NULL;
    for (size_t i = 0; values && i < count; i++)
      values[i] = ifit_contact_value(&laws[i], id.slot, id.form);
    if (values)
      moved->columns[c].values = (ifit_list){count, values};
  }
  return moved;
}

static ifit_region_result *moved_region(const mover *m, const ifit_region_result *region) {
  ifit_region_result *moved = copy_of(m, region, 1, sizeof *region);
  if (!moved)
    return NULL;
  moved->centre = moved_law(m, region->centre);
  moved->edge = moved_laws(m, region->edge, region->edge_count);
  moved->axis_ends =
      copy_of(m, region->axis_ends, region->axis_end_count, sizeof *region->axis_ends);
  for (size_t i = 0; moved->axis_ends && i < region->axis_end_count; i++)
    moved->axis_ends[i].law = moved_law(m, region->axis_ends[i].law);
  moved->local = copy_of(m, region->local, 1, sizeof *region->local);
  if (moved->local)
    moved->local->laws = moved_laws(m, region->local->laws, region->local->count);
  moved->draws = moved_draws(m, region->draws);
  moved->correlation = moved->covariance = NULL;
  return moved;
}

static const char *doubts(const mover *m) {
  const ifit_link_set *set = &m->linked->set;
  ifit_text text = {0};
  for (int c = 0; c < set->condition_count; c++) {
    const ifit_condition *condition = &set->conditions[c];
    const ifit_range range = condition->range;
    const double value = m->conditions[c], width = range.high - range.low;
    const double margin = range_margin * (width > 0 ? fmin(width, fabs(value)) : fabs(value));
    if (value < range.low - margin || value > range.high + margin)
      ifit_text_printf(&text, "%s = %.4g is outside the measured %s. ", condition->name, value,
                       ifit_condition_range_text(condition, m->arena));
  }
  const ifit_bound_link *held = ifit_link_held_back(&m->linked->contact, m->conditions);
  if (held)
    ifit_text_printf(&text,
                     "The link gives %s a value that it cannot have, so it is held at its bound. ",
                     held->typed->target);
  return text.length > 0 ? ifit_keep(m->arena, &text) : NULL;
}

bool ifit_take_fit_under(ifit_fit_result *fit, const ifit_linked_fit *linked,
                         const double *conditions, ifit_arena *arena, ifit_error *error) {
  const mover m = {linked, conditions, arena};
  fit->links.applied = conditions;
  if (isnan(ifit_contact_under(&linked->contact, conditions).base[0])) {
    const ifit_bound_link *held = ifit_link_held_back(&linked->contact, conditions);
    return ifit_reject(error, "at %s, the link gives %s no admissible value",
                       ifit_conditions_text(&fit->links, arena),
                       (held ? held : linked->links.items)->typed->target);
  }
  fit->links.outside = doubts(&m);
  for (ifit_form form = 0; form < IFIT_FORM_COUNT; form++)
    move_parameters(&m, &fit->parameters[form]);
  move_parameters(&m, &fit->material);
  fit->inference.region = moved_region(&m, fit->inference.region);
  ifit_population_result *population =
      copy_of(&m, fit->specimens.population, 1, sizeof *population);
  if (population)
    population->axis_ends = moved_laws(&m, population->axis_ends, population->axis_end_count);
  fit->specimens.population = population;
  fit->sticking_speed = NULL;
  return !arena->failed || ifit_no_memory(error);
}
