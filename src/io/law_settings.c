#include "io/law_settings.h"

#include "io/material_settings.h"
#include "law/catalogue.h"
#include "law/own_law.h"
#include "sim/output.h"

#include <string.h>

/* A user's law takes the place of a built-in one that has its name. */
static const ifit_law *or_namesake(const ifit_options *options, const ifit_law *law) {
  for (const ifit_attached_law *own = options ? options->laws : NULL; own; own = own->next)
    if (strcmp(own->name, law->name) == 0)
      return own->law;
  return law;
}

const ifit_law *ifit_law_offered(const ifit_options *options, size_t index) {
  size_t place = 0;
  for (; ifit_law_at(place, ifit_isa_best()); place++)
    if (place == index)
      return or_namesake(options, ifit_law_at(place, ifit_isa_best()));
  for (const ifit_attached_law *own = options ? options->laws : NULL; own; own = own->next)
    if (!ifit_law_find(own->name) && place++ == index)
      return own->law;
  return NULL;
}

const ifit_law *ifit_law_typed(const ifit_options *options) {
  return options ? options->default_law : NULL;
}

static const ifit_law *usual_law(const ifit_options *options, ifit_usual purpose) {
  const ifit_law *law = NULL;
  for (size_t i = 0; (law = ifit_law_at(i, ifit_isa_best())); i++)
    if (law->usual == purpose)
      return or_namesake(options, law);
  return NULL;
}

/* For a restitution that is set, a law that keeps it at every speed: the linear one, or Hertz's
 * where there is a modulus or an exponent. Otherwise NULL. */
static const ifit_law *law_by_outcome(const ifit_options *options) {
  const ifit_law *linear = usual_law(options, IFIT_USUAL_FOR_OUTCOME);
  bool has_cor = false, is_linear = true;
  for (const ifit_setting *s = ifit_options_get(options, "sweep"); s; s = ifit_setting_next(s))
    has_cor |= ifit_output_named(s->name) == IFIT_COR;
  for (const ifit_setting *s = ifit_options_get(options, "set"); s; s = ifit_setting_next(s)) {
    const ifit_output output = ifit_output_named(s->name);
    ifit_parameter_id id;
    has_cor |= output == IFIT_COR;
    is_linear &= output < IFIT_OUTPUT_COUNT ||
                 (ifit_parameter_find(linear, s->name, &id, NULL) && id.form < IFIT_MATERIAL);
  }
  if (!has_cor)
    return NULL;
  return is_linear ? linear : usual_law(options, IFIT_USUAL_FOR_MODULUS);
}

const ifit_law *ifit_law_chosen(const ifit_options *options, const ifit_law *otherwise,
                                ifit_error *error) {
  const ifit_setting *name = ifit_options_get(options, "model");
  const ifit_law *law = name                      ? ifit_law_named(options, name->value, error)
                        : ifit_law_typed(options) ? ifit_law_typed(options)
                                                  : otherwise;
  if (!law && !name)
    law = law_by_outcome(options);
  if (!law && name)
    (void)ifit_fail_at(error, "%s", name->origin);
  else if (!law)
    (void)ifit_reject(error, "name a law with --model and --set, or take one --from a result.json");
  return law;
}

const ifit_law *ifit_law_named(const ifit_options *options, const char *name, ifit_error *error) {
  const ifit_law *law = NULL;
  for (size_t i = 0; (law = ifit_law_offered(options, i)); i++)
    if (strcmp(name, law->name) == 0)
      return law;
  ifit_text known = {0};
  for (size_t i = 0; (law = ifit_law_offered(options, i)); i++)
    ifit_text_join(&known, ", ", law->name);
  (void)ifit_reject(error, "unknown model \"%.80s\"; the models are: %s", name,
                    ifit_text_view(&known));
  ifit_text_free(&known);
  return NULL;
}

bool ifit_read_models_settings(ifit_models_settings *settings, const char *name,
                               const ifit_options *options, ifit_error *error) {
  int form = -1;
  if (!ifit_options_check_uses(options, IFIT_FOR_MODELS, "the list of laws", error) ||
      !ifit_options_choice(options, "to", (const char *const[]){"yaml", NULL}, &form, error))
    return false;
  *settings = (ifit_models_settings){
      name ? ifit_law_named(options, name, error) : ifit_law_typed(options), form == 0};
  if (name && !settings->only)
    return false;
  return !settings->as_file || (settings->only && settings->only->program) ||
         ifit_reject(error, "--to: name one law that has equations, as in `models %s --to yaml`",
                     ifit_law_offered(NULL, 0)->name);
}

bool ifit_options_add_law(ifit_options *options, const ifit_own_law *law, ifit_error *error) {
  if (!options || !law)
    return ifit_reject(error, "ifit_options_add_law needs options and a law");
  const ifit_law *namesake = ifit_law_named(options, law->law.name, NULL);
  if (namesake && namesake != &law->law && namesake != ifit_law_find(law->law.name))
    return ifit_reject(error, "these options already have another law named %s", law->law.name);
  return ifit_options_attach(options, law->law.name, &law->law, error);
}

static bool give(const ifit_setting *setting, ifit_parameter_id id, ifit_given *given,
                 ifit_error *error) {
  if (given[id.slot].setting)
    return ifit_reject(error, "%s and %s are two forms of one parameter; give only one",
                       given[id.slot].setting->name, setting->name);
  given[id.slot] = (ifit_given){setting, id.form};
  return true;
}

static bool is_key(const ifit_setting *setting, const char *key) {
  return strcmp(setting->key->name, key) == 0;
}

static bool assign(const ifit_setting *setting, ifit_contact *contact, ifit_given *given,
                   ifit_error *error) {
  const ifit_law *law = contact->law;
  if (law->gauge && strcmp(setting->name, law->gauge) == 0)
    return ifit_quantity_parse(setting->value, IFIT_PURE, &contact->gauge, error) &&
           ifit_gauge_check(law, contact->gauge, error);
  if (is_key(setting, "set") && ifit_output_named(setting->name) < IFIT_OUTPUT_COUNT)
    return true;
  if (!is_key(setting, "start") && ifit_names_body(law, setting->name))
    return true;
  ifit_parameter_id id;
  return ifit_parameter_find(law, setting->name, &id, error) && give(setting, id, given, error);
}

/* Both bodies' moduli give the stiffness. One alone is the known body: of a fit, or beside a
 * stiffness that is given otherwise. */
static bool read_bodies(const ifit_options *options, const char *key, ifit_contact *contact,
                        ifit_given *given, ifit_error *error) {
  ifit_typed_bodies typed;
  if (!ifit_read_bodies(options, key, contact, &typed, error))
    return false;
  if (!typed.modulus)
    return true;
  ifit_parameter_id id;
  (void)ifit_parameter_find(contact->law, typed.modulus->name, &id, NULL);
  const bool is_known_body =
      !typed.both && (is_key(typed.modulus, "fix") || given[id.slot].setting);
  const int body = ifit_constant_of(contact->law, id.form)->body;
  if (is_known_body)
    contact->bodies[1 - body].modulus = 0;
  if (is_known_body ? ifit_check_solvable(contact->bodies, 1 - body, error) &&
                          ifit_check_sized(contact, id.form, error)
                    : give(typed.modulus, id, given, error))
    return true;
  return ifit_fail_at(error, "%s", typed.modulus->origin);
}

static bool parse_given(const ifit_contact *contact, int slot, ifit_given *item,
                        ifit_error *error) {
  const ifit_parameter_id id = {slot, item->form};
  const ifit_constant *constant = ifit_constant_of(contact->law, id.form);
  if (!constant || constant->body < 0 || is_key(item->setting, "start"))
    return ifit_parameter_parse(contact, id, item->setting->value, &item->value, error);
  item->value = contact->bodies[constant->body].modulus;
  return ifit_check_form(contact, id.form, error);
}

bool ifit_read_values(const ifit_options *options, const char *key, ifit_contact *contact,
                      ifit_given *given, ifit_error *error) {
  const ifit_law *law = contact->law;
  memset(given, 0, IFIT_MAX_PARAMETERS * sizeof *given);
  for (const ifit_setting *s = ifit_options_get(options, key); s; s = ifit_setting_next(s))
    if (!assign(s, contact, given, error))
      return ifit_fail_at(error, "%s", s->origin);
  if (strcmp(key, "start") != 0 && !read_bodies(options, key, contact, given, error))
    return false;
  int order[IFIT_MAX_PARAMETERS];
  ifit_slot_order(law, order);
  for (int i = 0; i < law->parameter_count; i++) {
    ifit_given *item = &given[order[i]];
    const ifit_parameter_id id = {order[i], item->form};
    if (!item->setting)
      continue;
    if (!parse_given(contact, id.slot, item, error))
      return ifit_fail_at(error, "%s %s", item->setting->origin, item->setting->name);
    if (!ifit_parameter_check(law, id, item->value, error))
      return ifit_fail_at(error, "%s", item->setting->origin);
    if (ifit_has_one_form(&law->parameters[id.slot]))
      contact->base[id.slot] = item->value;
  }
  return true;
}

bool ifit_names_slot(const ifit_options *options, const char *key, const ifit_law *law, int slot) {
  for (const ifit_setting *s = ifit_options_get(options, key); s; s = ifit_setting_next(s)) {
    ifit_parameter_id id;
    const ifit_output output = ifit_output_named(s->name);
    const bool sizes_it = output != IFIT_COR && output < IFIT_OUTPUT_COUNT;
    if (sizes_it ? slot == ifit_stiffness_slot(law)
                 : ifit_parameter_find(law, s->name, &id, NULL) && id.slot == slot)
      return true;
  }
  return false;
}
