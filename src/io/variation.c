#include "io/variation.h"
#include "law/link/links.h"
#include "model/linked_space.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 100 };

/* Steps through the names of --vary and then of --separate. */
typedef struct {
  const ifit_options *options;
  const ifit_setting *setting;
  const char *rest; /* of its value, or NULL */
  bool separate;
  char name[LONGEST_NAME];
} cursor;

static bool next_setting(cursor *c) {
  c->setting = c->setting ? ifit_setting_next(c->setting) : ifit_options_get(c->options, "vary");
  while (c->setting && !c->separate && strcmp(c->setting->value, "none") == 0)
    c->setting = ifit_setting_next(c->setting);
  if (!c->setting && !c->separate) {
    c->separate = true;
    c->setting = ifit_options_get(c->options, "separate");
  }
  c->rest = c->setting ? c->setting->value : NULL;
  return c->rest != NULL;
}

static bool next_name(cursor *c) {
  if (!c->rest && !next_setting(c))
    return false;
  const char *at = c->rest + strspn(c->rest, " ");
  size_t length = strcspn(at, ",");
  c->rest = at[length] ? at + length + 1 : NULL;
  while (length > 0 && at[length - 1] == ' ')
    length--;
  (void)snprintf(c->name, sizeof c->name, "%.*s", (int)length, at);
  return true;
}

/* The slot that a name moves, or -1. */
static int slot_of(const ifit_law_choice *law, const char *name, ifit_error *error) {
  ifit_parameter_id id;
  if (!ifit_parameter_find(law->limits.blank.law, name, &id, error))
    return -1;
  const ifit_law *whole = law->limits.blank.law;
  const ifit_setting *fixed = law->limits.fixed[id.slot].setting;
  /* The free factor of a link moves with the parameter that is linked. */
  const ifit_bound_link *link = fixed ? NULL : ifit_link_levelled_by(whole, id.slot);
  const int slot = link ? link->target.slot : id.slot;
  if (fixed)
    (void)ifit_reject(error, "%s is fixed by %s, so it cannot differ between specimens", name,
                      fixed->origin);
  else if (whole->parameters[slot].nature == IFIT_COEFFICIENT)
    (void)ifit_reject(
        error, "%s shapes a link, which specimens share; name the parameter that is linked", name);
  else if (ifit_is_derived(&law->limits, slot))
    (void)ifit_reject(
        error, "%s can differ between specimens only if its link has a free factor or term", name);
  else
    return slot;
  return -1;
}

void ifit_variation_read(ifit_population *population, const ifit_law_choice *law) {
  population->deviation_count = population->scattered = 0;
  for (cursor c = {law->options}; next_name(&c);) {
    const int slot = slot_of(law, c.name, NULL);
    if (slot < 0 || population->deviation_count == IFIT_MAX_DEVIATIONS)
      continue;
    population->slot[population->deviation_count++] = slot;
    population->scattered += !c.separate;
  }
}

/* Those of one law's names that it has. */
static bool check_law(const ifit_law_choice *law, ifit_error *error) {
  const ifit_setting *named[IFIT_MAX_PARAMETERS] = {0};
  int count = 0;
  for (cursor c = {law->options}; next_name(&c);) {
    const int slot = slot_of(law, c.name, NULL);
    const char *origin = c.setting->origin;
    if (slot < 0)
      continue;
    if (named[slot])
      return ifit_reject(error, "%s: %s is named twice, here and in %s; give it once", origin,
                         c.name, named[slot]->origin);
    named[slot] = c.setting;
    if (++count > IFIT_MAX_DEVIATIONS)
      return ifit_reject(error, "%s: at most %d parameters can differ between specimens", origin,
                         IFIT_MAX_DEVIATIONS);
    if (c.separate && law->constraints.count > 0)
      return ifit_reject(error, "%s: each specimen has its own %s, so no one law is left for %s",
                         origin, c.name, law->constraints.items->setting->origin);
  }
  return true;
}

bool ifit_variation_check(const ifit_law_choice *const *laws, size_t count, size_t specimens,
                          ifit_error *error) {
  for (cursor c = {laws[0]->options}; next_name(&c);) {
    size_t i = 0;
    while (i < count && slot_of(laws[i], c.name, NULL) < 0)
      i++;
    if (i == count && slot_of(laws[count - 1], c.name, error) < 0)
      return ifit_fail_at(error, "%s", c.setting->origin);
    if (specimens < 2)
      return ifit_reject(error,
                         "%s: %s can differ only between two or more specimens; name their column "
                         "with --group, or give a file for each",
                         c.setting->origin, c.name);
  }
  for (size_t i = 0; i < count; i++)
    if (!check_law(laws[i], error))
      return false;
  return true;
}
