#include "io/motion/sweep_settings.h"

#include "core/number.h"
#include "io/law_settings.h"
#include "io/options.h"
#include "result/phrase.h"

#include <math.h>
#include <string.h>

enum { MOST_RUNS = 100000 };

static const struct {
  const char *key, *unit;
  ifit_sign sign;
} quantities[IFIT_DROP_QUANTITIES] = {
    [IFIT_DROP_HEIGHT] = {"height", "m", IFIT_NOT_NEGATIVE},
    [IFIT_DROP_SPEED] = {"speed", "m/s", IFIT_ANY_SIGN},
    [IFIT_DROP_MASS] = {"mass", "kg", IFIT_POSITIVE},
    [IFIT_DROP_GRAVITY] = {"gravity", "m/s^2", IFIT_ANY_SIGN},
    [IFIT_DROP_INCLINE] = {"incline", "rad", IFIT_ANY_SIGN},
    [IFIT_DROP_FRICTION] = {"friction", "m/s^2", IFIT_NOT_NEGATIVE},
    [IFIT_DROP_DIAMETER] = {"diameter", "m", IFIT_POSITIVE},
    [IFIT_DROP_DRAG_COEFFICIENT] = {"drag-coefficient", "", IFIT_NOT_NEGATIVE},
    [IFIT_DROP_RADIUS] = {"radius", "m", IFIT_POSITIVE},
};

static ifit_dimension dimension_of(ifit_drop_quantity quantity) {
  const char *name = quantities[quantity].unit;
  ifit_unit unit = {1, IFIT_PURE};
  if (*name)
    ifit_unit_parse(name, strlen(name), IFIT_PURE, &unit);
  return unit.dimension;
}

bool ifit_read_drop_quantity(const ifit_options *options, ifit_drop_quantity quantity,
                             ifit_stated *stated, ifit_error *error) {
  return ifit_options_stated(options, quantities[quantity].key, dimension_of(quantity),
                             quantities[quantity].sign, stated, error);
}

static bool find_target(ifit_sweep_target *target, const char *name, const ifit_law *law,
                        const ifit_fit_result *fit, ifit_error *error) {
  ifit_error unknown;
  target->kind = IFIT_SWEEPS_PARAMETER;
  if (ifit_parameter_find(law, name, &target->parameter, &unknown))
    return true;
  target->kind = IFIT_SWEEPS_GAUGE;
  if (law->gauge && strcmp(name, law->gauge) == 0)
    return true;
  target->kind = IFIT_SWEEPS_OUTCOME;
  target->output = ifit_output_named(name);
  if (target->output < IFIT_OUTPUT_COUNT)
    return true;
  target->kind = IFIT_SWEEPS_QUANTITY;
  const ifit_key *key = ifit_key_find(name, NULL);
  for (target->quantity = 0; key && target->quantity < IFIT_DROP_QUANTITIES; target->quantity++)
    if (strcmp(key->name, quantities[target->quantity].key) == 0)
      return true;
  target->kind = IFIT_SWEEPS_CONDITION;
  ifit_text known = {0};
  for (size_t c = 0; fit && c < fit->links.condition_count; c++) {
    target->condition = &fit->links.conditions[c];
    if (strcmp(name, target->condition->name) == 0)
      return true;
  }
  for (size_t c = 0; fit && c < fit->links.condition_count; c++)
    ifit_text_join(&known, ", ", fit->links.conditions[c].name);
  for (size_t i = 0; i < IFIT_DROP_QUANTITIES; i++)
    ifit_text_join(&known, ", ", quantities[i].key);
  (void)ifit_reject(error, "--sweep: %s. These settings can vary too: %s", unknown.message,
                    ifit_text_view(&known));
  ifit_text_free(&known);
  return false;
}

static ifit_sweep describe(const ifit_sweep_target *target, const char *name, ifit_arena *arena) {
  if (target->kind == IFIT_SWEEPS_QUANTITY)
    return (ifit_sweep){quantities[target->quantity].key, quantities[target->quantity].unit};
  if (target->kind == IFIT_SWEEPS_CONDITION)
    return (ifit_sweep){ifit_arena_printf(arena, "%s", name),
                        ifit_arena_printf(arena, "%s", target->condition->unit)};
  const char *unit = target->kind == IFIT_SWEEPS_OUTCOME ? ifit_output_unit(target->output) : "";
  return (ifit_sweep){ifit_arena_printf(arena, "%s", name), unit, .of_law = true};
}

/* One body's modulus needs the other's beside it. */
static void remove_forms(ifit_parameter_id swept, const ifit_law *law, ifit_options *options) {
  const ifit_constant *own = ifit_constant_of(law, swept.form);
  for (ifit_parameter_id id = {swept.slot}; id.form < IFIT_MATERIAL + law->constant_count;
       id.form++) {
    const ifit_constant *other = ifit_constant_of(law, id.form);
    if (!other || other == own || (other->slot == id.slot && other->body < 0))
      ifit_options_remove(options, "set", ifit_parameter_name(law, id));
  }
}

/* A sweep replaces a plain value of the law, and of a parameter any form. */
static void remove_plain_value(const ifit_sweep_target *target, const ifit_law *law,
                               ifit_options *options) {
  if (target->kind == IFIT_SWEEPS_GAUGE)
    ifit_options_remove(options, "set", law->gauge);
  else if (target->kind == IFIT_SWEEPS_OUTCOME)
    ifit_options_remove(options, "set", ifit_output_name(target->output));
  else if (target->kind == IFIT_SWEEPS_PARAMETER)
    remove_forms(target->parameter, law, options);
}

/* Puts one item of a sweep in the place of any setting of its name. */
static bool set_item(const ifit_sweep_settings *sweeps, size_t index, const char *item,
                     ifit_options *options, ifit_error *error) {
  const char *name = sweeps->grid.sweeps[index].name;
  const ifit_sweep_kind kind = sweeps->targets[index].kind;
  const char *key = kind == IFIT_SWEEPS_CONDITION ? "condition" : "set";
  ifit_setting setting = {ifit_key_find(key, NULL), name, item, "--sweep"};
  if (kind == IFIT_SWEEPS_QUANTITY) {
    ifit_options_remove(options, name, NULL);
    setting = (ifit_setting){ifit_key_find(name, NULL), "", item,
                             ifit_arena_printf(&options->arena, "--sweep %s", name)};
  } else if (kind == IFIT_SWEEPS_CONDITION) {
    ifit_options_remove(options, key, name);
  }
  return options->arena.failed ? ifit_no_memory(error) : ifit_options_add(options, setting, error);
}

bool ifit_sweeps_remake_law(const ifit_sweep_settings *sweeps, const ifit_fit_result *fit) {
  bool remakes = false;
  for (size_t i = 0; i < sweeps->grid.sweep_count; i++)
    remakes |= !sweeps->grid.sweeps[i].of_law && ((fit && fit->links.condition_count > 0) ||
                                                  sweeps->targets[i].quantity == IFIT_DROP_RADIUS);
  return remakes;
}

bool ifit_set_swept_settings(const ifit_sweep_settings *sweeps, size_t run, ifit_options *options,
                             ifit_error *error) {
  for (size_t i = 0; i < sweeps->grid.sweep_count; i++) {
    const ifit_sweep *sweep = &sweeps->grid.sweeps[i];
    if (sweep->of_law)
      continue;
    ifit_text item = {0};
    ifit_text_full_number(&item, ifit_swept_value(sweep, run), 0);
    if (!set_item(sweeps, i, ifit_keep(&options->arena, &item), options, error))
      return false;
  }
  return true;
}

bool ifit_name_sweeps(ifit_sweep_settings *sweeps, const ifit_law *law, const ifit_fit_result *fit,
                      ifit_options *options, ifit_arena *arena, ifit_error *error) {
  ifit_sweep_grid *grid = &sweeps->grid;
  for (const ifit_setting *s = ifit_options_get(options, "sweep"); s; s = ifit_setting_next(s)) {
    if (grid->sweep_count == IFIT_MOST_SWEEPS)
      return ifit_reject(error, "--sweep: a grid has at most %d sweeps", IFIT_MOST_SWEEPS);
    ifit_sweep_target *target = &sweeps->targets[grid->sweep_count];
    target->list = s->value;
    if (!find_target(target, s->name, law, fit, error))
      return false;
    grid->sweeps[grid->sweep_count++] = describe(target, s->name, arena);
    remove_plain_value(target, law, options);
  }
  if (arena->failed)
    return ifit_no_memory(error);
  ifit_options_remove(options, "sweep", NULL);
  for (size_t i = 0; i < grid->sweep_count; i++) {
    const char *list = sweeps->targets[i].list;
    const char *first = ifit_arena_trimmed(&options->arena, list, strcspn(list, ",:"));
    if (!set_item(sweeps, i, first, options, error))
      return false;
  }
  return true;
}

static bool sweeps_exponent(const ifit_sweep_target *target, const ifit_law *law) {
  return target->kind == IFIT_SWEEPS_PARAMETER &&
         law->parameters[target->parameter.slot].nature == IFIT_EXPONENT;
}

/* A unit that is not known, such as K, may follow the items of a list, and changes no number. */
static const char *without_unit(const char *list, const char *unit, ifit_arena *arena) {
  ifit_text bare = {0};
  const size_t length = strlen(unit);
  for (const char *at = list; *at;)
    if (length > 0 && strncmp(at, unit, length) == 0 && strchr(",:", at[length]))
      at += length;
    else
      ifit_text_append(&bare, at++, 1);
  return ifit_keep(arena, &bare);
}

/* An exponent that varies is NaN in `contact`, and a unit that depends on it is then unknown. */
static bool read_list(ifit_sweep *sweep, const ifit_sweep_target *target,
                      const ifit_contact *contact, ifit_arena *arena, ifit_error *error) {
  if (strchr(target->list, '='))
    return ifit_reject(error, "\"%.80s\" is not one list; for a grid, repeat --sweep",
                       target->list);
  ifit_dimension dimension = IFIT_PURE;
  if (target->kind == IFIT_SWEEPS_QUANTITY)
    dimension = dimension_of(target->quantity);
  if (target->kind == IFIT_SWEEPS_OUTCOME)
    dimension = ifit_output_dimension(target->output);
  const char *list = target->list;
  if (target->kind == IFIT_SWEEPS_CONDITION &&
      !ifit_condition_dimension(target->condition->unit, &dimension))
    list = without_unit(list, target->condition->unit, arena);
  if (target->kind == IFIT_SWEEPS_PARAMETER) {
    const ifit_parameter_id id = target->parameter;
    const ifit_dimension of_slot = ifit_slot_dimension(contact, id.slot, id.form);
    const bool known = !isnan(of_slot.length);
    ifit_text unit = {0};
    ifit_slot_unit(contact->law, known ? contact->base : NULL, id.slot, id.form, &unit);
    sweep->unit = ifit_arena_printf(arena, "%s", ifit_text_view(&unit));
    ifit_text_free(&unit);
    if (known)
      dimension = of_slot;
  }
  if (!sweep->unit)
    return ifit_no_memory(error);
  return ifit_list_parse(list, dimension, arena, &sweep->values, error);
}

static bool check_quantity(ifit_drop_quantity quantity, double value, ifit_error *error) {
  if (quantity == IFIT_DROP_INCLINE)
    return ifit_check_incline(value, error);
  const ifit_sign sign = quantities[quantity].sign;
  if (sign == IFIT_ANY_SIGN || value > 0 || (sign == IFIT_NOT_NEGATIVE && value == 0))
    return true;
  ifit_text quoted = {0};
  ifit_text_full_number(&quoted, value, 0);
  (void)ifit_reject(error, "\"%.80s\" must be %s", ifit_text_view(&quoted),
                    sign == IFIT_POSITIVE ? "above 0" : "0 or more");
  ifit_text_free(&quoted);
  return false;
}

static bool is_swept(const ifit_sweep_settings *sweeps, int slot) {
  for (size_t i = 0; i < sweeps->grid.sweep_count; i++)
    if (sweeps->targets[i].kind == IFIT_SWEEPS_PARAMETER &&
        sweeps->targets[i].parameter.slot == slot)
      return true;
  return false;
}

/* A unit that was typed with --set, such as N/m^1.5, must suit every value of a swept exponent. */
static bool check_typed_units(const ifit_sweep_settings *sweeps, const ifit_given *given,
                              const ifit_contact *contact, ifit_error *error) {
  for (int slot = 0; slot < contact->law->parameter_count; slot++) {
    const ifit_setting *setting = given[slot].setting;
    if (!setting || !*setting->value || is_swept(sweeps, slot))
      continue;
    double value = 0;
    if (!ifit_parameter_parse(contact, (ifit_parameter_id){slot, given[slot].form}, setting->value,
                              &value, error))
      return ifit_fail_at(error, "%s %s", setting->origin, setting->name);
  }
  return true;
}

/* What depends on several swept values at once is checked as each run is planned. */
static bool check_value(const ifit_sweep_settings *sweeps, size_t index, double value,
                        const ifit_given *given, const ifit_contact *first, ifit_error *error) {
  const ifit_sweep_target *target = &sweeps->targets[index];
  if (target->kind == IFIT_SWEEPS_QUANTITY)
    return check_quantity(target->quantity, value, error) ||
           ifit_fail_at(error, "--sweep %s", sweeps->grid.sweeps[index].name);
  if (target->kind == IFIT_SWEEPS_CONDITION)
    return true;
  if (target->kind == IFIT_SWEEPS_GAUGE)
    return ifit_gauge_check(first->law, value, error) || ifit_fail_at(error, "--sweep");
  if (target->kind == IFIT_SWEEPS_OUTCOME)
    return ifit_check_wanted(target->output, value, error) || ifit_fail_at(error, "--sweep");
  if (!ifit_parameter_check(first->law, target->parameter, value, error))
    return ifit_fail_at(error, "--sweep");
  if (!sweeps_exponent(target, first->law))
    return true;
  ifit_contact changed = *first;
  changed.base[target->parameter.slot] = value;
  return check_typed_units(sweeps, given, &changed, error);
}

static bool read_lists(ifit_sweep_settings *sweeps, const ifit_contact *first, ifit_arena *arena,
                       ifit_error *error) {
  ifit_sweep_grid *grid = &sweeps->grid;
  ifit_contact shared = *first;
  for (size_t i = 0; i < grid->sweep_count; i++)
    if (sweeps_exponent(&sweeps->targets[i], first->law))
      shared.base[sweeps->targets[i].parameter.slot] = NAN;
  grid->run_count = 1;
  for (size_t i = grid->sweep_count; i-- > 0;) {
    ifit_sweep *sweep = &grid->sweeps[i];
    if (!read_list(sweep, &sweeps->targets[i], &shared, arena, error))
      return ifit_fail_at(error, "--sweep %s", sweep->name);
    sweep->stride = grid->run_count;
    grid->run_count *= sweep->values.count;
    if (grid->run_count > MOST_RUNS)
      return ifit_reject(error,
                         "--sweep %s: with \"%.80s\" the grid has more than %d points; use fewer "
                         "values",
                         sweep->name, sweeps->targets[i].list, MOST_RUNS);
  }
  return true;
}

bool ifit_read_sweep_values(ifit_sweep_settings *sweeps, const ifit_model_settings *model,
                            ifit_arena *arena, ifit_error *error) {
  ifit_contact first;
  if (!ifit_settings_contact(model, &first, error) || !read_lists(sweeps, &first, arena, error))
    return false;
  for (size_t i = 0; i < sweeps->grid.sweep_count; i++) {
    const ifit_list *list = &sweeps->grid.sweeps[i].values;
    for (size_t item = 0; item < list->count; item++)
      if (!check_value(sweeps, i, list->values[item], model->given, &first, error))
        return false;
  }
  return true;
}
