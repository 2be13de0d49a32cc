/* Reading the bodies' size and elasticity. */
#ifndef IFIT_IO_MATERIAL_SETTINGS_H
#define IFIT_IO_MATERIAL_SETTINGS_H

#include "experiment/setup.h"
#include "io/options.h"
#include "law/values.h"

/* Reads --radius and --radius2. Without them, the setup's radii are untouched. */
bool ifit_read_radii(ifit_setup *setup, const ifit_options *options, ifit_error *error);

/* Whether a name is that of one body's modulus or Poisson's ratio. */
bool ifit_names_body(const ifit_law *law, const char *name);

typedef struct {
  const ifit_setting *modulus; /* one that was typed, or NULL */
  bool both;
} ifit_typed_bodies;

/* Lays such entries of `key` over the contact's bodies. */
bool ifit_read_bodies(const ifit_options *options, const char *key, ifit_contact *contact,
                      ifit_typed_bodies *typed, ifit_error *error);

#endif
