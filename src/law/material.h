/* A law's material constants: what stays the same between contacts of different sizes.
 *
 * Each is an expression of the physical parameters, the effective radius R and the effective mass
 * m. It is a power of the last parameter in it, by ifit_slot_order, and so another form of that
 * one: the functions of law/scaling.h and law/values.h take its id like any other. */
#ifndef IFIT_LAW_MATERIAL_H
#define IFIT_LAW_MATERIAL_H

#include "core/arena.h"
#include "law/scaling.h"

/* Fills in the law's `constants` from its definition. Errors begin with the line. */
bool ifit_material_parse(ifit_law *law, ifit_arena *arena, ifit_error *error);

/* Whether the law has any constant. The error says that it has no use for a radius. */
bool ifit_check_has_material(const ifit_law *law, ifit_error *error);

/* Whether its constants say how every parameter changes with size. The error names one. */
bool ifit_check_resizable(const ifit_law *law, ifit_error *error);

/* The form in which a slot is the same at any size: that of its first constant, or else the
 * physical one. */
ifit_form ifit_lasting_form(const ifit_law *law, int slot);

/* The same material between bodies of another effective mass and radius. The contact must have a
 * radius, and a law that is resizable. */
ifit_contact ifit_contact_resized(const ifit_contact *contact, double mass, double radius);

/* Whether the contact has the radius that a form needs; and also the other body's elasticity. */
bool ifit_check_sized(const ifit_contact *contact, ifit_form form, ifit_error *error);
bool ifit_check_form(const ifit_contact *contact, ifit_form form, ifit_error *error);

/* The constants that the contact has what it needs for; none without a radius. `ids` has room for
 * IFIT_MAX_CONSTANTS. A body's modulus is among them only if it follows from the other's. */
int ifit_material_ids(const ifit_contact *contact, ifit_parameter_id *ids);

/* The form of an amount's balance, or of a balance's amount, that is in the same unit as `form`. */
ifit_parameter_id ifit_partner(const ifit_law *law, int slot, ifit_form form);

/* The constant of that name, or NaN if the law has none or the contact lacks what it needs. */
double ifit_material_value(const ifit_contact *contact, const char *name);

#endif
