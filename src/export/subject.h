/* What is being exported: a law, the bodies that it acts between, and the speeds that matter. */
#ifndef IFIT_EXPORT_SUBJECT_H
#define IFIT_EXPORT_SUBJECT_H

#include "result/export.h"
#include "result/model.h"
#include "result/result.h"

/* Where the law comes from. For a typed law the first two are NULL, and `origin` is "". */
typedef struct {
  const ifit_result *result;
  const ifit_fit_result *fit; /* one of its fits */
  const char *origin;         /* the result's name in messages */
} ifit_provenance;

/* A fit of forces alone gives true forces at a nominal mass. They serve for a language, but not
 * for a simulator, whose law is checked or refitted by impacts. */
bool ifit_lacks_mass(const ifit_fit_result *fit, bool for_simulator);

/* What neither the fit nor the user has given. */
typedef struct {
  bool mass, stiffness;
} ifit_fit_gaps;

/* Rejects a fit of `law` that has gaps, and says how to fill each. */
bool ifit_check_gaps(const ifit_provenance *from, const ifit_law *law, ifit_fit_gaps gaps,
                     ifit_error *error);

typedef struct {
  ifit_contact contact;
  const char *title, *origin; /* users' text; "" if there is none */
  const char *conditions;     /* under which a linked law was taken, or "" */
  size_t draw;                /* of the fit, or 0 for its best values */
  double mass1, mass2;        /* the second is 0 for a fixed, flat surface */
  double radius1, radius2;    /* 0 where not known, or flat */
  ifit_range speeds;          /* over which a refit must hold; zeros if not known */
  double speed;               /* of the impact to check it with, or 0 */
  const char *form;           /* what the name of the simulator's law must hold; "" for any */
  const char *path;           /* of the file that will be written, or NULL */
  double time_step;           /* of the user's scene, or 0 */
  double gravity;             /* of that scene, if the law is to be fitted under it; or 0 */
  bool has_set_cor;           /* the law was given by its restitution */
  int points;                 /* that touch at once, and share the law's force */
  ifit_warnings *warnings;
} ifit_subject;

/* Takes from the fit what the settings leave out. The warnings live in `arena`. */
bool ifit_subject_init(ifit_subject *subject, const ifit_provenance *from,
                       const ifit_model_settings *model, const ifit_export_settings *settings,
                       ifit_arena *arena, ifit_error *error);

/* The radius of one sphere on a plane that has the same contact, or 0 if it is not known. */
double ifit_effective_radius(const ifit_subject *subject);

#endif
