/* The settings that name a law, and those that give values to its parameters. */
#ifndef IFIT_IO_LAW_SETTINGS_H
#define IFIT_IO_LAW_SETTINGS_H

#include "io/options.h"
#include "law/values.h"

/* The laws that a call with these options can use, by place or by name. NULL past the last. */
const ifit_law *ifit_law_offered(const ifit_options *options, size_t index);
const ifit_law *ifit_law_named(const ifit_options *options, const char *name, ifit_error *error);

/* The last law that was typed, or NULL. */
const ifit_law *ifit_law_typed(const ifit_options *options);

/* That of --model, or else the typed one, or else `otherwise`, or else the usual one for a
 * restitution that is set. NULL comes with an error. */
const ifit_law *ifit_law_chosen(const ifit_options *options, const ifit_law *otherwise,
                                ifit_error *error);

/* What `models` is to print. */
typedef struct {
  const ifit_law *only; /* or NULL for every built-in law */
  bool as_file;
} ifit_models_settings;

bool ifit_read_models_settings(ifit_models_settings *settings, const char *name,
                               const ifit_options *options, ifit_error *error);

/* Whether the settings of `key` name this parameter in any form, or an outcome that gives it. */
bool ifit_names_slot(const ifit_options *options, const char *key, const ifit_law *law, int slot);

/* Reads the entries of `key` into one item a slot. It stores the exponents among them in `contact`,
 * the gauge and the bodies. It passes over the outcomes in `set`. */
bool ifit_read_values(const ifit_options *options, const char *key, ifit_contact *contact,
                      ifit_given *given, ifit_error *error);

#endif
