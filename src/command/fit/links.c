#include "command/fit/links.h"

#include "core/escape.h"
#include "law/link/units.h"

#include <string.h>

static void store(ifit_links_result *stored, const ifit_links *links, ifit_arena *arena) {
  const ifit_link_set *set = links->set;
  stored->items = IFIT_NEW(arena, ifit_link_result, (size_t)links->count);
  for (int i = 0; stored->items && i < links->count; i++)
    stored->items[stored->count++] =
        (ifit_link_result){ifit_arena_valid_text(arena, links->items[i].typed->target),
                           ifit_arena_valid_text(arena, links->items[i].typed->text)};
  stored->conditions = IFIT_NEW(arena, ifit_condition, IFIT_MAX_CONDITIONS);
  for (int name = 0; stored->conditions && name < set->name_count; name++) {
    if (links->meanings[name].condition < 0)
      continue;
    ifit_condition condition = set->conditions[links->meanings[name].condition];
    condition.name = ifit_arena_valid_text(arena, condition.name);
    condition.unit = ifit_arena_valid_text(arena, condition.unit);
    stored->conditions[stored->condition_count++] = condition;
  }
}

static void give_units(ifit_fit_result *fit, const ifit_contact *contact, ifit_arena *arena) {
  const ifit_links *links = contact->law->links;
  ifit_link_unit units[IFIT_MAX_LINK_NAMES];
  (void)ifit_link_units(contact, units, NULL);
  for (int name = 0; name < links->set->name_count && !arena->failed; name++) {
    const int slot = links->meanings[name].id.slot;
    if (slot < links->plain->parameter_count)
      continue;
    ifit_text text = {0};
    ifit_link_unit_text(links->set, &units[name], &text);
    for (ifit_form form = 0; form < IFIT_FORM_COUNT; form++)
      fit->parameters[form].items[slot].unit = ifit_arena_valid_text(arena, ifit_text_view(&text));
    ifit_text_free(&text);
  }
}

/* A series lists the set's conditions first, in their order. */
static const ifit_bound_link *held_back_in(const ifit_data_series *series,
                                           const ifit_contact *contact) {
  const size_t count = (size_t)contact->law->links->set->condition_count;
  const size_t rows = ifit_rows_differ(series) ? series->count : 1;
  const ifit_bound_link *held = NULL;
  for (size_t i = 0; i < rows && !held && count <= series->condition_count; i++) {
    double conditions[IFIT_MAX_CONDITIONS] = {0};
    for (size_t c = 0; c < count; c++)
      conditions[c] = series->conditions[c].values[series->conditions[c].count > 1 ? i : 0];
    held = ifit_link_held_back(contact, conditions);
  }
  return held;
}

static void warn_if_held_back(const ifit_fit_result *fit, const ifit_contact *contact,
                              ifit_warnings *warnings) {
  for (size_t e = 0; e < fit->experiment_count; e++) {
    const ifit_description *description = &fit->experiments[e].description;
    const ifit_bound_link *held = NULL;
    for (size_t s = 0; s < description->series_count && !held; s++)
      held = held_back_in(&description->series[s], contact);
    if (held)
      ifit_warn(warnings, "link-at-bound",
                "%s: for some of these data the link gives %s a value that it cannot have, so it "
                "is held at its bound there. Another form of link may suit them better.",
                fit->experiments[e].file, held->typed->target);
  }
}

/* Whoever writes Oh^n seldom means the law's own n. */
static void warn_of_borrowed_names(const ifit_links *links, ifit_warnings *warnings) {
  for (const ifit_bound_link *link = links->items; link < links->items + links->count; link++)
    for (int name = 0; name < links->set->name_count; name++) {
      const int slot = links->meanings[name].id.slot;
      if (link->typed->uses[name] && slot >= 0 && links->parameters[slot].nature < IFIT_COEFFICIENT)
        ifit_warn(
            warnings, "link-shares-name",
            "In the link of %s, %s is a parameter of the law %s, and no new one. If a new one "
            "was meant, give it another name.",
            link->typed->target, links->set->names[name], links->plain->name);
    }
}

void ifit_add_links(ifit_fit_result *fit, const ifit_contact *contact, ifit_warnings *warnings,
                    ifit_arena *arena) {
  const ifit_links *links = contact->law->links;
  if (!links)
    return;
  fit->typed_law = fit->typed_law ? links->plain : NULL;
  store(&fit->links, links, arena);
  give_units(fit, contact, arena);
  warn_if_held_back(fit, contact, warnings);
  warn_of_borrowed_names(links, warnings);
}
