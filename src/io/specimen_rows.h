/* Which rows of a table measured which specimen: --group, and the key `specimen`. */
#ifndef IFIT_IO_SPECIMEN_ROWS_H
#define IFIT_IO_SPECIMEN_ROWS_H

#include "io/options.h"
#include "table/table.h"

enum { IFIT_MOST_SPECIMENS = 1000 };

typedef enum {
  IFIT_UNGROUPED, /* nothing was said */
  IFIT_ONE_CONTACT,
  IFIT_BY_FILE,
  IFIT_BY_LABEL,
} ifit_grouping;

typedef struct {
  ifit_grouping grouping;
  size_t count;              /* of specimens; 1 if the table stays whole */
  const char *const *labels; /* by label, each one's; else NULL */
  /* Of a table with several: the column, and the rows of specimen i, from ends[i - 1] to ends[i].
   */
  size_t column, *rows, *ends;
} ifit_specimen_rows;

/* `options` are the experiment's. It claims the column, so call it before the table's warnings are
 * passed on. */
bool ifit_find_specimen_rows(ifit_specimen_rows *found, ifit_table *table,
                             const ifit_options *options, ifit_warnings *warnings,
                             ifit_arena *arena, ifit_error *error);

/* Whether the options name parameters that differ between specimens, or say that none does. */
bool ifit_states_variation(const ifit_options *options);

#endif
