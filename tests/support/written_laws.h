/* Laws as a user would write them, straight from their equations. */
#ifndef IFIT_TESTS_WRITTEN_LAWS_H
#define IFIT_TESTS_WRITTEN_LAWS_H

#include "support/check.h"

#include <impactfit/impactfit.h>
#include <impactfit/law.h>

/* One that repeats a built-in law has its name, after "my-". */
enum {
  MY_SPRING_DASHPOT,
  MY_HUNT_CROSSLEY,
  MY_KUWABARA_KONO,
  MY_TSUJI,
  MY_THORNTON,
  MY_BW_SHC,
  MY_DAMPER,
  WALTON_BRAUN,
  WRITTEN_LAWS
};
extern const ifit_law_definition written_laws[WRITTEN_LAWS];

ifit_own_law *own_law_of(const ifit_law_definition *definition);

/* Options from "key value; key value", with a law if there is one. */
ifit_options *options_with(const ifit_own_law *law, const char *settings);

#endif
