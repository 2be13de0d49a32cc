#include "io/push_table.h"

#include "table/read.h"

#include <math.h>

static bool reject_empty(const ifit_table *table, size_t row, ifit_column column,
                         ifit_error *error) {
  (void)ifit_reject(error, "the cell is empty; a push table needs every value");
  return ifit_table_blame(table, row, column, error);
}

/* `first` is the column u, or u1 if there is a `second`. */
static bool check_push_rows(const ifit_table *table, const double *time, const double *first,
                            const double *second, ifit_error *error) {
  for (size_t row = 0; row < ifit_table_rows(table); row++) {
    if (isnan(time[row]))
      return reject_empty(table, row, IFIT_COL_TIME, error);
    if (second && isnan(second[row]))
      return reject_empty(table, row, IFIT_COL_U2, error);
    if (isnan(first[row]))
      return reject_empty(table, row, second ? IFIT_COL_U1 : IFIT_COL_U, error);
    if (row > 0 && time[row] <= time[row - 1])
      return ifit_reject(error, "the time %.9g s is not later than the one before", time[row]) ||
             ifit_table_blame(table, row, IFIT_COL_TIME, error);
  }
  return true;
}

static bool copy_push_table(ifit_setup *setup, const ifit_table *table, ifit_arena *arena,
                            ifit_error *error) {
  const bool each_body = ifit_table_has(table, IFIT_COL_U1) || ifit_table_has(table, IFIT_COL_U2);
  const double *time = NULL, *first = NULL, *second = NULL;
  if (!ifit_table_get(table, IFIT_COL_TIME, &time, error) ||
      !ifit_table_get(table, each_body ? IFIT_COL_U1 : IFIT_COL_U, &first, error) ||
      !ifit_table_get(table, IFIT_COL_U2, &second, error))
    return false;
  if (!time || !first || (each_body && (!second || ifit_table_has(table, IFIT_COL_U))))
    return ifit_reject(error, "%s: a push table needs the columns time,u or time,u1,u2",
                       ifit_table_name(table));
  if (second && setup->mass2 == 0)
    return ifit_reject(error, "%s: u1 and u2 act on two bodies, so give --mass and --mass2",
                       ifit_table_name(table));
  if (!check_push_rows(table, time, first, second, error))
    return false;

  const size_t count = ifit_table_rows(table);
  ifit_push_table *tables = IFIT_NEW(arena, ifit_push_table, 2);
  double *times = IFIT_NEW(arena, double, count), *pressing = IFIT_NEW(arena, double, count);
  double *total = IFIT_NEW(arena, double, count);
  if (arena->failed)
    return ifit_no_memory(error);
  const double mass = ifit_effective_mass(setup, setup->mass1);
  for (size_t row = 0; row < count; row++) {
    times[row] = time[row];
    pressing[row] =
        second ? mass * (first[row] / setup->mass1 - second[row] / setup->mass2) : first[row];
    total[row] = second ? first[row] + second[row] : 0;
  }
  tables[0] = (ifit_push_table){count, times, pressing};
  tables[1] = (ifit_push_table){count, times, total};
  setup->loading.table = &tables[0];
  setup->total_push = second ? &tables[1] : NULL;
  return true;
}

bool ifit_push_table_read(ifit_setup *setup, const ifit_options *options, ifit_arena *arena,
                          ifit_error *error) {
  const ifit_setting *setting = ifit_options_get(options, "push-table");
  if (!setting)
    return true;
  ifit_table *table = ifit_table_read(setting->value, NULL, error);
  const bool read = table && copy_push_table(setup, table, arena, error);
  const ifit_listener listener = ifit_options_listener(options);
  for (size_t i = 0; read && ifit_table_warning(table, i) && listener.on_warning; i++)
    listener.on_warning(listener.warning_context, "reading", ifit_table_warning(table, i));
  ifit_table_free(table);
  return read || ifit_fail_at(error, "%s", setting->origin);
}
