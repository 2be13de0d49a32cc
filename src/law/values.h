/* Parameters by name, with values as users type them. */
#ifndef IFIT_LAW_VALUES_H
#define IFIT_LAW_VALUES_H

#include "core/setting.h"
#include "law/material.h"

const char *ifit_parameter_name(const ifit_law *law, ifit_parameter_id id);

/* Whether the base parameter is the physical one, as an exponent is. */
bool ifit_has_one_form(const ifit_parameter *parameter);

/* A physical or base parameter, or a material constant. An unknown name is an error that lists
 * them. */
bool ifit_parameter_find(const ifit_law *law, const char *name, ifit_parameter_id *id,
                         ifit_error *error);

/* Whether a setting such as `fix` can name this: one of those, the gauge or a Poisson's ratio. */
bool ifit_law_takes(const ifit_law *law, const char *name);

/* The body whose Poisson's ratio has that name, or -1. */
int ifit_poisson_named(const ifit_law *law, const char *name);

/* Reads a value with an optional unit. Exponents in `contact` that are not known are NaN. It
 * rejects a material constant for which the contact lacks something. */
bool ifit_parameter_parse(const ifit_contact *contact, ifit_parameter_id id, const char *text,
                          double *value, ifit_error *error);

/* The admissible values, but for a balance's dependence on its amount. */
ifit_range ifit_admissible_range(const ifit_parameter *parameter);

/* The same in words. */
const char *ifit_admissible_text(const ifit_parameter *parameter);

/* Rejects a value outside that range, or a 0 where that is not admissible. */
bool ifit_parameter_check(const ifit_law *law, ifit_parameter_id id, double value,
                          ifit_error *error);

bool ifit_gauge_check(const ifit_law *law, double gauge, ifit_error *error);

/* The values that the entries of one setting, such as `fix`, give to some parameters. */
typedef struct {
  const ifit_setting *setting; /* NULL if none is given */
  ifit_form form;
  double value;
} ifit_given;

/* Rejects values that leave out a slot which is not optional. */
bool ifit_check_all_given(const ifit_law *law, const ifit_given *given, ifit_error *error);

/* Fills in `contact` from a value for every slot that is not optional. */
bool ifit_complete_contact(ifit_contact *contact, const ifit_given *given, ifit_error *error);

/* A contact that has no values yet. */
ifit_contact ifit_blank_contact(const ifit_law *law, double mass);

#endif
