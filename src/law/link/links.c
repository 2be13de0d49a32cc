#include "law/link/links.h"

#include <math.h>
#include <string.h>

/* The share of a value that converting it between forms may change. */
static const double conversion_rounding = 1e-9;

const ifit_bound_link *ifit_link_to(const ifit_law *law, int slot) {
  for (int i = 0; law->links && i < law->links->count; i++)
    if (law->links->items[i].target.slot == slot)
      return &law->links->items[i];
  return NULL;
}

const ifit_bound_link *ifit_link_levelled_by(const ifit_law *law, int slot) {
  for (int i = 0; law->links && i < law->links->count; i++) {
    const ifit_bound_link *link = &law->links->items[i];
    if (link->level >= 0 && law->links->meanings[link->level].id.slot == slot)
      return link;
  }
  return NULL;
}

static double value_of(const ifit_contact *contact, ifit_parameter_id id) {
  return ifit_contact_value(contact, id.slot, id.form);
}

void ifit_link_values(const ifit_contact *contact, const double *conditions, double *values) {
  const ifit_links *links = contact->law->links;
  for (int name = 0; name < links->set->name_count; name++) {
    const ifit_link_meaning *meaning = &links->meanings[name];
    const int c = meaning->condition;
    if (c >= 0)
      values[name] = conditions ? conditions[c] : links->set->conditions[c].central;
    else
      values[name] = meaning->id.slot >= 0 ? value_of(contact, meaning->id) : NAN;
  }
}

/* NaN stays NaN. */
static double within(double value, double low, double high) {
  return value < low ? low : value > high ? high : value;
}

double ifit_linked_base(const ifit_contact *contact, ifit_parameter_id id, double value) {
  const ifit_parameter *parameter = &contact->law->parameters[id.slot];
  const ifit_range range = ifit_admissible_range(parameter);
  if (value <= 0 &&
      (parameter->nature == IFIT_STIFFNESS || parameter->inverse || parameter->positive))
    return NAN;
  const double base = ifit_to_base(contact, id.slot, id.form, within(value, range.low, range.high));
  if (parameter->nature == IFIT_BALANCE)
    return within(base, -contact->base[id.slot - 1], contact->base[id.slot - 1]);
  return parameter->above_stiffness ? within(base, 1, INFINITY) : base;
}

/* Sets one parameter. Those whose conversion needs it stay the same in their kept forms. */
static void move(ifit_contact *contact, ifit_parameter_id id, double value) {
  const ifit_links *links = contact->law->links;
  const ifit_contact before = *contact;
  const bool rescales = links->parameters[id.slot].nature <= IFIT_STIFFNESS;
  int order[IFIT_MAX_PARAMETERS], i = 0;
  ifit_slot_order(links->plain, order);
  while (order[i] != id.slot)
    i++;
  contact->base[id.slot] = ifit_linked_base(contact, id, value);
  while (++i < links->plain->parameter_count) {
    const ifit_parameter_id later = {order[i], links->kept[order[i]]};
    if (rescales || later.form >= IFIT_MATERIAL ||
        links->parameters[later.slot].nature == IFIT_BALANCE)
      contact->base[later.slot] = ifit_linked_base(contact, later, value_of(&before, later));
  }
}

/* A specimen's stiffness or amount may be a multiple of what the link gives at the centre. It is
 * then that multiple under any conditions. */
static double own_factor(const ifit_contact *contact, const ifit_bound_link *link,
                         const double *central) {
  const ifit_parameter *parameter = &contact->law->parameters[link->target.slot];
  const double factor =
      value_of(contact, link->target) / ifit_expr_value(link->typed->expr, central);
  const bool scales = parameter->nature >= IFIT_STIFFNESS && factor > 0 && isfinite(factor);
  return scales ? factor : 1;
}

/* Applies each link in turn. With `held`, it notes the first that could not have its way. */
static ifit_contact follow(const ifit_contact *contact, const double *conditions,
                           const ifit_bound_link **held) {
  const ifit_links *links = contact->law->links;
  ifit_contact moved = *contact;
  double central[IFIT_MAX_LINK_NAMES], values[IFIT_MAX_LINK_NAMES];
  ifit_link_values(contact, NULL, central);
  for (const ifit_bound_link *link = links->items; link < links->items + links->count; link++) {
    ifit_link_values(&moved, conditions, values);
    const double asked =
        own_factor(contact, link, central) * ifit_expr_value(link->typed->expr, values);
    move(&moved, link->target, asked);
    if (held && !*held &&
        !(fabs(value_of(&moved, link->target) - asked) <= conversion_rounding * fabs(asked)))
      *held = link;
  }
  return moved;
}

ifit_contact ifit_contact_under(const ifit_contact *contact, const double *conditions) {
  const ifit_links *links = contact->law->links;
  if (!links)
    return *contact;
  ifit_contact plain =
      conditions && !isnan(contact->base[0]) ? follow(contact, conditions, NULL) : *contact;
  plain.law = links->plain;
  for (int slot = 0; slot < plain.law->parameter_count; slot++)
    if (!isfinite(plain.base[slot]))
      plain.base[0] = NAN;
  return plain;
}

const ifit_bound_link *ifit_link_held_back(const ifit_contact *contact, const double *conditions) {
  const ifit_bound_link *held = NULL;
  if (contact->law->links)
    (void)follow(contact, conditions, &held);
  return held;
}
