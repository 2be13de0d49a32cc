/* Users' names and words, made harmless in every language that a law is written in. */
#ifndef IFIT_EXPORT_IDENTIFIERS_H
#define IFIT_EXPORT_IDENTIFIERS_H

#include "core/text.h"
#include "law/law.h"

/* Whether a language or a template has a use for this name. Such a name gets a "_" at its end,
 * which no name of a law has. */
bool ifit_is_taken_in_source(const ifit_law *law, const char *name);

/* Adds words so that they can end neither a comment nor a string. */
void ifit_text_remark(ifit_text *text, const char *words);

#endif
