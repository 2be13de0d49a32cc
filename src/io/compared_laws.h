/* The laws of a comparison: reading their list, such as "hunt-crossley,bw-shc:n=1:p=1.5", and
 * dealing the study's limits out to those that have their parameters. */
#ifndef IFIT_IO_COMPARED_LAWS_H
#define IFIT_IO_COMPARED_LAWS_H

#include "io/fit_settings.h"

enum { IFIT_MOST_COMPARED = 64 };

/* A law, or a variant of one. */
typedef struct {
  const ifit_law *law;
  const char *label; /* "bw-shc, n = 1" */
  const char *name;  /* the same within a sentence: "bw-shc (n = 1)" */
  ifit_law_choice choice;
  ifit_error refusal; /* its status is IFIT_OK unless the limits leave this law no room */
  bool implied;       /* some limit concerns this law alone */

  const char *origin;
  ifit_options variant; /* what the variant fixes */
  ifit_options options; /* under which `fit` would fit the same law */
} ifit_compared_law;

typedef struct {
  int count;
  ifit_compared_law *items[IFIT_MOST_COMPARED];
  bool listed; /* by the user; otherwise they are all that there are */
} ifit_compared_laws;

/* `laws` starts as {0}. Free it afterwards, before the arena, even if this fails. */
bool ifit_compared_laws_read(ifit_compared_laws *laws, const ifit_fit_settings *settings,
                             const ifit_options *flags, double mass, ifit_arena *arena,
                             ifit_error *error);

/* The same for the laws that are compared when none are listed. */
bool ifit_usual_laws_read(ifit_compared_laws *laws, const ifit_fit_settings *settings, double mass,
                          ifit_arena *arena, ifit_error *error);

/* Whether a law has the parameters that a --fix, --bound, --start or --constraint names. */
bool ifit_limit_concerns(const ifit_setting *limit, const ifit_law *law,
                         const ifit_options *options);

void ifit_compared_laws_free(ifit_compared_laws *laws);

#endif
