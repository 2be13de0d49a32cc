/* Parameters by name, with values as users type them. */
#ifndef IFIT_LAW_VALUES_H
#define IFIT_LAW_VALUES_H

#include "core/setting.h"
#include "law/scaling.h"

typedef struct {
  int slot;
  ifit_form form;
} ifit_parameter_id;

const char *ifit_parameter_name(const ifit_law *law, ifit_parameter_id id);

/* Whether the base parameter is the physical one, as an exponent is. */
bool ifit_has_one_form(const ifit_parameter *parameter);

/* An unknown name is an error that lists the law's parameters. */
bool ifit_parameter_find(const ifit_law *law, const char *name, ifit_parameter_id *id,
                         ifit_error *error);

/* Reads a value with an optional unit. Exponents in `contact` that are not known are NaN. */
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

/* Fills in `contact` from a value for every slot that is not optional. */
bool ifit_complete_contact(ifit_contact *contact, const ifit_given *given, ifit_error *error);

/* A contact that has no values yet. */
ifit_contact ifit_blank_contact(const ifit_law *law, double mass);

#endif
