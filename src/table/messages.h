/* Errors and warnings that name a place in a table. */
#ifndef IFIT_TABLE_MESSAGES_H
#define IFIT_TABLE_MESSAGES_H

#include "table/contents.h"

/* Adds `3 ("Load (N)")`. */
void ifit_field_mention(const ifit_table *table, const ifit_field *field, ifit_text *text);

/* Puts the file, and any line and field, before the message of an error. */
void ifit_table_place(const ifit_table *table, size_t line, const ifit_field *field,
                      ifit_error *error);
#define ifit_table_reject(table, line, field, error, ...)                                          \
  (ifit_error_set(error, IFIT_BAD_INPUT, __VA_ARGS__),                                             \
   ifit_table_place(table, line, field, error), false)

/* Keeps a field's first cell that cannot be read. `problem` completes the sentence about it. */
void ifit_field_note_fault(ifit_table *table, ifit_field *field, size_t line, const char *text,
                           const char *problem);

/* Rejects a field with a cell that could not be read. */
bool ifit_field_check(const ifit_table *table, const ifit_field *field, ifit_error *error);

void ifit_table_warn(ifit_table *table, size_t line, const ifit_field *field, const char *format,
                     ...) IFIT_PRINTF(4, 5);

/* Keeps the start of `text` in `excerpt`, unless that already holds one. */
void ifit_table_keep_excerpt(ifit_table *table, ifit_excerpt *excerpt, size_t line,
                             const char *text);

#endif
