/* Filling in the text of a target. */
#ifndef IFIT_EXPORT_TEMPLATE_H
#define IFIT_EXPORT_TEMPLATE_H

#include "core/text.h"

#include <jansson.h>

/* Copies `pattern`, with each @name@ replaced by that string or number of `values`. A name that is
 * missing, as it is if memory ran out or the number was not finite, fails the text. */
void ifit_fill(ifit_text *text, const char *pattern, const json_t *values);

void ifit_put_number(json_t *values, const char *name, double number);
void ifit_put_text(json_t *values, const char *name, const char *string);

/* Moves what has been written into `values`, and leaves `piece` empty for the next. */
void ifit_put_piece(json_t *values, const char *name, ifit_text *piece);

#endif
