#include "report/motion/common.h"

#include "core/escape.h"

#include <gsl/gsl_sort_double.h>
#include <string.h>

ifit_page *ifit_motion_page(const ifit_motion_result *result, const char *title,
                            ifit_error *error) {
  ifit_page *page = ifit_page_new(result->title ? result->title : title, "Simulated, not measured");
  if (!page) {
    (void)ifit_no_memory(error);
    return NULL;
  }
  if (result->unfinished)
    ifit_page_warning(page, "The simulation was interrupted, so this report is unfinished.", NULL);
  for (size_t i = 0; i < result->warnings.count; i++)
    ifit_page_warning(page, result->warnings.items[i].message, NULL);
  return page;
}

ifit_text *ifit_motion_table(ifit_page *page, const ifit_motion_result *result, const char *name) {
  ifit_text *text = ifit_page_file(page, name);
  ifit_text_add(text, "# SIMULATED, not measured: ");
  ifit_text_plain(text, result->command);
  ifit_text_add(text, "\n");
  return text;
}

bool ifit_motion_publish(ifit_page *page, const ifit_motion_result *result, const char *folder,
                         ifit_error *error) {
  ifit_page_section(page, "To repeat this");
  ifit_page_code(page, result->command);
  ifit_page_note(page, "Written by impactfit %s.", ifit_version());
  const ifit_destination to = ifit_motion_destination(result, folder);
  return ifit_page_write(page, &to, error);
}

size_t ifit_shown_count(size_t count, size_t most) {
  return count < most ? count : most;
}

size_t ifit_shown_index(size_t nth, size_t count, size_t most) {
  return count <= most ? nth : (nth * (count - 1) + (most - 1) / 2) / (most - 1);
}

const char *ifit_keep_text(ifit_arena *arena, ifit_text *text) {
  const char *kept = ifit_arena_printf(arena, "%s", ifit_text_view(text));
  arena->failed |= text->failed;
  ifit_text_free(text);
  return kept;
}

void ifit_order_points(size_t count, double *x, double *y, double *spread, ifit_arena *arena) {
  size_t *order = IFIT_NEW(arena, size_t, count);
  double *old = IFIT_NEW(arena, double, count), *columns[] = {x, y, spread, NULL};
  if (arena->failed)
    return;
  gsl_sort_index(order, x, 1, count);
  for (double **column = columns; *column; column++) {
    memcpy(old, *column, count * sizeof *old);
    for (size_t i = 0; i < count; i++)
      (*column)[i] = old[order[i]];
  }
}
