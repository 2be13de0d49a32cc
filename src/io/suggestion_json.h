/* A suggestion as the JSON that docs/suggest.md describes. */
#ifndef IFIT_IO_SUGGESTION_JSON_H
#define IFIT_IO_SUGGESTION_JSON_H

#include "core/text.h"
#include "result/suggestion.h"

/* By ifit_goal, up to a NULL. */
extern const char *const ifit_goal_names[];

void ifit_write_suggestion_json(const ifit_suggestion *suggestion, ifit_text *text);

#endif
