/* Between the forms of a law's parameters: physical, base, and dimensionless at a speed, which all
 * come from the units in the law's table by dimensional analysis; and the material's constants. */
#ifndef IFIT_LAW_SCALING_H
#define IFIT_LAW_SCALING_H

#include "core/text.h"
#include "core/units.h"
#include "law/bodies.h"
#include "law/law.h"

/* A law with values, for one effective mass. */
typedef struct {
  const ifit_law *law;
  double mass, gauge;
  double base[IFIT_MAX_PARAMETERS];
  double radius; /* effective; 0 if not known */
  ifit_body bodies[IFIT_BODY_COUNT];
} ifit_contact;

/* Every parameter has the first two forms. IFIT_MATERIAL + i is the law's constant i, which is a
 * form of one parameter only, and no index into an array of IFIT_FORM_COUNT. */
typedef int ifit_form;
enum { IFIT_PHYSICAL, IFIT_BASE, IFIT_FORM_COUNT };
enum { IFIT_MATERIAL = IFIT_FORM_COUNT, IFIT_MAX_FORMS = IFIT_MATERIAL + IFIT_MAX_CONSTANTS };

typedef struct {
  int slot;
  ifit_form form;
} ifit_parameter_id;

/* NULL for the first two forms. */
const ifit_constant *ifit_constant_of(const ifit_law *law, ifit_form form);

/* Whether a slot's value in this form falls as its base value rises. */
bool ifit_form_falls(const ifit_law *law, int slot, ifit_form form);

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

/* Whether a slot's physical value is within double precision: finite, and for a stiffness not 0. */
bool ifit_has_physical_value(const ifit_contact *contact, int slot);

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
