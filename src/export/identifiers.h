/* Users' names and words, made harmless in every language that a law is written in. */
#ifndef IFIT_EXPORT_IDENTIFIERS_H
#define IFIT_EXPORT_IDENTIFIERS_H

#include "core/text.h"
#include "law/law.h"

/* Whether the name is one of `words`, which spaces separate, and which may be NULL. */
bool ifit_is_among(const char *words, const char *name);

/* Whether a language or a template has a use for this name, or it is among `more`. Such a name gets
 * a "_" at its end, which no name of a law has. */
bool ifit_is_taken_in_source(const ifit_law *law, const char *more, const char *name);

/* Adds words so that they can end neither a comment nor a string. */
void ifit_text_remark(ifit_text *text, const char *words);

/* XML allows U+FFFE and U+FFFF nowhere, so they become U+FFFD. */
void ifit_replace_noncharacters(ifit_text *text);

#endif
