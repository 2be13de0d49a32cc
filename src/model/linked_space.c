#include "model/linked_space.h"

#include "expr/solve.h"
#include "law/link/checks.h"

#include <math.h>

static bool has_free_level(const ifit_limits *limits, const ifit_bound_link *link) {
  return link->level >= 0 &&
         !limits->fixed[limits->blank.law->links->meanings[link->level].id.slot].setting;
}

/* The link that a slot is derived by, or NULL. */
static const ifit_bound_link *source_of(const ifit_limits *limits, int slot) {
  const ifit_bound_link *link = ifit_link_to(limits->blank.law, slot);
  if (link)
    return has_free_level(limits, link) ? NULL : link;
  return limits->fixed[slot].setting ? NULL : ifit_link_levelled_by(limits->blank.law, slot);
}

bool ifit_is_derived(const ifit_limits *limits, int slot) {
  return source_of(limits, slot) != NULL;
}

double ifit_derived_base(const ifit_contact *contact, int slot) {
  double values[IFIT_MAX_LINK_NAMES];
  ifit_link_values(contact, NULL, values);
  const ifit_bound_link *link = ifit_link_to(contact->law, slot);
  if (link)
    return ifit_linked_base(contact, link->target, ifit_expr_value(link->typed->expr, values));
  link = ifit_link_levelled_by(contact->law, slot);
  return ifit_expr_solve(link->typed->expr, link->level,
                         ifit_contact_value(contact, link->target.slot, link->target.form), values);
}

typedef struct {
  const ifit_limits *limits;
  int *order, count;
  bool placed[IFIT_MAX_PARAMETERS], begun[IFIT_MAX_PARAMETERS];
} ordering;

/* Places the coefficients that a slot follows from, and then the slot. False if it needs one of
 * the law's own parameters that is still to come. */
/* NOLINTNEXTLINE(misc-no-recursion): each slot is begun once. */
static bool place(ordering *o, int slot) {
  const ifit_links *links = o->limits->blank.law->links;
  if (o->begun[slot])
    return o->placed[slot];
  o->begun[slot] = true;
  const ifit_bound_link *link = source_of(o->limits, slot);
  bool ready = !link || link->target.slot == slot || o->placed[link->target.slot];
  for (int name = 0; link && name < links->set->name_count; name++) {
    const int other = links->meanings[name].id.slot;
    if (link->typed->uses[name] && other >= 0 && other != slot)
      ready &= other < links->plain->parameter_count ? o->placed[other] : place(o, other);
  }
  o->placed[slot] = true;
  o->order[o->count++] = slot;
  return ready;
}

int ifit_linked_order(const ifit_limits *limits, int *order) {
  const ifit_law *law = limits->blank.law, *plain = law->links ? law->links->plain : law;
  int own[IFIT_MAX_PARAMETERS], stuck = -1;
  ifit_slot_order(plain, own);
  ordering o = {limits};
  o.order = order;
  for (int i = 0; i < law->parameter_count; i++) {
    const int slot = i < plain->parameter_count ? own[i] : i;
    stuck = place(&o, slot) || stuck >= 0 ? stuck : slot;
  }
  return stuck;
}

/* A coefficient without a start counts as 0, at which it usually has no effect. */
static void start_target(ifit_limits *limits, const ifit_bound_link *link) {
  const ifit_links *links = limits->blank.law->links;
  const ifit_given *level = &limits->start[links->meanings[link->level].id.slot];
  if (!level->setting || limits->start[link->target.slot].setting)
    return;
  ifit_contact start = limits->blank;
  for (int slot = links->plain->parameter_count; slot < links->law.parameter_count; slot++)
    if (!limits->fixed[slot].setting)
      start.base[slot] = limits->start[slot].setting ? limits->start[slot].value : 0;
  double values[IFIT_MAX_LINK_NAMES];
  ifit_link_values(&start, NULL, values);
  const double value = ifit_expr_value(link->typed->expr, values);
  if (isfinite(value) && ifit_parameter_check(&links->law, link->target, value, NULL))
    limits->start[link->target.slot] = (ifit_given){level->setting, link->target.form, value};
}

/* The setting that fixes or bounds a slot, but for a range in the law's own file; or NULL. */
static const ifit_setting *limit_on(const ifit_limits *limits, int slot) {
  const ifit_setting *found = limits->fixed[slot].setting;
  for (size_t form = 0; form < IFIT_COUNT(limits->bound[slot]) && !(found && found->key); form++)
    found = limits->bound[slot][form].setting;
  return found && found->key ? found : NULL;
}

bool ifit_settle_links(ifit_limits *limits, ifit_error *error) {
  const ifit_links *links = limits->blank.law->links;
  if (!links)
    return true;
  for (int slot = links->plain->parameter_count; slot < links->law.parameter_count; slot++)
    if (limits->fixed[slot].setting)
      limits->blank.base[slot] = limits->fixed[slot].value;
  for (const ifit_bound_link *link = links->items; link < links->items + links->count; link++) {
    const ifit_setting *limit = limit_on(limits, link->target.slot);
    if (limit)
      return ifit_reject(error,
                         "%s %s: %s is linked, so it has no one value to limit; limit the "
                         "coefficients of \"%.120s\" instead",
                         limit->origin, limit->name, link->typed->target, link->typed->text);
    if (has_free_level(limits, link))
      start_target(limits, link);
  }
  if (!ifit_links_check(&limits->blank, error))
    return false;
  int order[IFIT_MAX_PARAMETERS];
  const int stuck = ifit_linked_order(limits, order);
  if (stuck < 0)
    return true;
  (void)ifit_reject(error,
                    "%s is settled before a parameter that this link needs; write the link for "
                    "that one, or give it a free factor of its own",
                    links->parameters[stuck].physical);
  return ifit_link_blame(source_of(limits, stuck)->typed, error);
}
