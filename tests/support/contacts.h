/* Contacts and impacts from the text that a user would type. */
#ifndef IFIT_TESTS_CONTACTS_H
#define IFIT_TESTS_CONTACTS_H

#include "sim/impact.h"
#include "support/check.h"

ifit_contact contact_of(const char *model, double mass, const char *parameters);
ifit_contact contact_with(const ifit_law *law, double mass, const char *parameters);

/* A row of tests/reference/impacts.csv. */
typedef struct {
  ifit_contact contact;
  double speed, push;
  ifit_outcome expected;
} reference_impact;

void read_reference_impact(const char *line, reference_impact *row);

/* One impact at the default tolerance, under a constant pressing force. */
ifit_outcome impact_of(const ifit_contact *contact, double speed, double push);

/* The same law, compiled for another instruction set. */
const ifit_law *variant_of(const ifit_law *law, ifit_isa isa);

#endif
