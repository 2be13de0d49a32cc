/* What is being exported: a law, the bodies that it acts between, and the speeds that matter. */
#ifndef IFIT_EXPORT_SUBJECT_H
#define IFIT_EXPORT_SUBJECT_H

#include "command/simulate/model.h"

typedef struct {
  ifit_model *model;
  const char *title, *origin; /* users' text; "" if there is none */
  double mass1, mass2;        /* the second is 0 for a fixed, flat surface */
  double radius1, radius2;    /* 0 where not known, or flat */
  ifit_range speeds;          /* over which a refit must hold; zeros if not known */
  double speed;               /* of the impact to check it with, or 0 */
  const char *form;           /* what the name of the simulator's law must hold; "" for any */
  ifit_warnings *warnings;
  ifit_arena arena;
} ifit_subject;

/* `result` is a stored fit or comparison that `origin` names, or NULL for a typed law. With
 * `needs_mass`, a fit of forces alone is refused too. Free the subject either way. */
bool ifit_subject_read(ifit_subject *subject, const json_t *result, const char *origin,
                       const ifit_options *options, bool needs_mass, ifit_error *error);

void ifit_subject_free(ifit_subject *subject);

/* The radius of one sphere on a plane that has the same contact, or 0 if it is not known. */
double ifit_effective_radius(const ifit_subject *subject);

#endif
