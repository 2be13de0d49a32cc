/* Filling in the text of a target. */
#ifndef IFIT_EXPORT_TEMPLATE_H
#define IFIT_EXPORT_TEMPLATE_H

#include "core/text.h"
#include "result/export.h"

enum { IFIT_MOST_TEMPLATE_VALUES = 48 };

/* Values by name. It starts as {arena}, which holds the texts. A copy may be added to on its own.
 */
typedef struct {
  ifit_arena *arena;
  size_t count;
  ifit_target_value items[IFIT_MOST_TEMPLATE_VALUES];
} ifit_template_values;

/* Copies `pattern`, with each @name@ replaced by that text or number of `values`. A name that is
 * missing, as it is if memory ran out or the number was not finite, fails the text. */
void ifit_fill(ifit_text *text, const char *pattern, const ifit_template_values *values);

/* Each adds a name that `values` does not have yet. They keep the pointers that they are given. */
void ifit_put_number(ifit_template_values *values, const char *name, double number);
void ifit_put_text(ifit_template_values *values, const char *name, const char *string);
void ifit_put_flag(ifit_template_values *values, const char *name, bool flag);

/* Moves what has been written into `values`, and leaves `piece` empty for the next. */
void ifit_put_piece(ifit_template_values *values, const char *name, ifit_text *piece);

#endif
