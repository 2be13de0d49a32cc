/* Between the three forms of a law's parameters: physical, base, and dimensionless at a speed.
 * All come from the units in the law's table, by dimensional analysis. */
#ifndef IFIT_LAW_SCALING_H
#define IFIT_LAW_SCALING_H

#include "core/text.h"
#include "core/units.h"
#include "law/law.h"

/* A law with values, for one effective mass. */
typedef struct {
  const ifit_law *law;
  double mass, gauge;
  double base[IFIT_MAX_PARAMETERS];
} ifit_contact;

typedef enum { IFIT_PHYSICAL, IFIT_BASE, IFIT_FORM_COUNT } ifit_form;

/* The slot of the law's stiffness, whose base parameter is the time scale. */
int ifit_stiffness_slot(const ifit_law *law);

/* Lists the slots so that each comes after those that its conversion needs. */
void ifit_slot_order(const ifit_law *law, int *order);

/* These convert one value of a slot. They read only the earlier slots of `contact`. */
double ifit_from_base(const ifit_contact *contact, int slot, ifit_form form, double base);
double ifit_to_base(const ifit_contact *contact, int slot, ifit_form form, double value);

/* At speed v a slot's dimensionless value is its base value times v to this power. */
double ifit_speed_power(const ifit_law *law, const double *base, int slot);

double ifit_contact_value(const ifit_contact *contact, int slot, ifit_form form);

/* What a dimensionless state of 1 is in SI, in an impact at this speed. */
double ifit_state_unit(const ifit_contact *contact, int state, double speed, double time_scale);

/* The same physical law between bodies of another effective mass. */
ifit_contact ifit_contact_with_mass(const ifit_contact *contact, double mass);

ifit_dimension ifit_slot_dimension(const ifit_contact *contact, int slot, ifit_form form);

/* Writes a unit such as "N s/m^2.5". Without `base`, exponents appear by name: "N s/m^(p+1)". */
void ifit_slot_unit(const ifit_law *law, const double *base, int slot, ifit_form form,
                    ifit_text *text);

/* The same for any unit of the law, such as a state's. */
void ifit_law_unit_text(const ifit_law *law, const ifit_law_unit *unit, const double *base,
                        ifit_text *text);

#endif
