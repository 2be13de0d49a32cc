/* Settings as they were typed, each with the place that a message about it should name. */
#ifndef IFIT_IO_OPTIONS_H
#define IFIT_IO_OPTIONS_H

#include "core/arena.h"
#include "core/setting.h"
#include "core/units.h"
#include "core/warnings.h"
#include "io/keys.h"

/* A law of the user's own, which the options only point to. */
typedef struct ifit_attached_law {
  const char *name;
  const struct ifit_law *law;
  struct ifit_attached_law *next;
} ifit_attached_law;

/* Starts as {0}, or comes from ifit_options_new. */
struct ifit_options {
  ifit_arena arena;
  ifit_setting *first, *last;
  ifit_attached_law *laws;
  const struct ifit_law *default_law; /* the last that was typed, or NULL */
  const struct ifit_result *source;   /* that stands for the file of "from", or NULL */
  ifit_progress_handler *on_progress;
  ifit_warning_handler *on_warning;
  void *progress_context, *warning_context;
};

/* Adds one setting, or one entry of a map, with copies of its strings. A repeat is an error. */
bool ifit_options_add(ifit_options *options, ifit_setting setting, ifit_error *error);

/* Adds a value as a flag spells it, splitting "a=1,b=2" where the key is a map. */
bool ifit_options_add_text(ifit_options *options, const ifit_key *key, const char *text,
                           const char *origin, ifit_error *error);

/* The first setting of a key, or NULL. `options` may be NULL. */
const ifit_setting *ifit_options_get(const ifit_options *options, const char *key);

/* The next setting of the same key, or NULL. */
const ifit_setting *ifit_setting_next(const ifit_setting *setting);

/* Removes every setting of a key, or with a `name` just that entry. */
void ifit_options_remove(ifit_options *options, const char *key, const char *name);

/* Adds a law, in the place of any that has its name. */
bool ifit_options_attach(ifit_options *options, const char *name, const struct ifit_law *law,
                         ifit_error *error);

/* Offers a law that was typed, and makes it the default. `value` is its file, or its source. */
bool ifit_options_add_typed_law(ifit_options *options, const struct ifit_law *law,
                                const char *value, const char *origin, ifit_error *error);

/* Lays `top` over `options`: its values, map entries and laws replace theirs, and its lists add. */
bool ifit_options_merge(ifit_options *options, const ifit_options *top, ifit_error *error);

/* Rejects the first setting that has none of `uses`. `task` completes "does not apply to". */
bool ifit_options_check_uses(const ifit_options *options, unsigned uses, const char *task,
                             ifit_error *error);

/* Finds a key's value among `names`, which end with NULL. Without the key, `index` is untouched. */
bool ifit_options_choice(const ifit_options *options, const char *key, const char *const *names,
                         int *index, ifit_error *error);

/* A whole number from `low` to `high`. Without the key, `value` is untouched. */
bool ifit_options_integer(const ifit_options *options, const char *key, long long low,
                          long long high, long long *value, ifit_error *error);

typedef enum { IFIT_ANY_SIGN, IFIT_NOT_NEGATIVE, IFIT_POSITIVE } ifit_sign;

/* A quantity in SI. Without the key, `value` is untouched. */
bool ifit_options_quantity(const ifit_options *options, const char *key, ifit_dimension dimension,
                           ifit_sign sign, double *value, ifit_error *error);

/* The same, with the setting behind it. Without the key, `stated` keeps its default. */
bool ifit_options_stated(const ifit_options *options, const char *key, ifit_dimension dimension,
                         ifit_sign sign, ifit_stated *stated, ifit_error *error);

/* The handlers that were set. `options` may be NULL. */
ifit_listener ifit_options_listener(const ifit_options *options);

#endif
