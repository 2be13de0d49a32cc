#include "io/keys.h"

enum {
  PREDICTING =
      IFIT_FOR_SIMULATION | IFIT_FOR_BOUNCE | IFIT_FOR_SHAKE | IFIT_FOR_EXPORT | IFIT_FOR_SUGGESTION
};

const ifit_key ifit_link_keys[] = {
    {"link", "links", IFIT_KEY_MAP, IFIT_FOR_FIT, "NAME=EXPRESSION",
     "a parameter follows columns or conditions, as in \"c = c0 * Oh^a\""},
    {"condition", "conditions", IFIT_KEY_MAP_LIST, IFIT_FOR_EXPERIMENT | PREDICTING,
     "NAME=VALUE,...", "the values that links hold, as in T=300K"},
    {NULL},
};
