#include "report/specimens.h"

#include "core/escape.h"
#include "report/rounding.h"

#include <math.h>
#include <string.h>

enum { MOST_LISTED = 12, NARROWEST_NAME = 9, WIDEST_NAME = 32, COLUMN = 14 };

/* Without a specimen, this is the heading. */
static void add_row(ifit_text *text, const ifit_fit_result *fit,
                    const ifit_specimen_result *specimen, int width) {
  const ifit_parameter_list *physical = &fit->parameters[IFIT_PHYSICAL];
  ifit_text line = {0};
  const char *cell = specimen ? specimen->name : "specimen";
  for (const ifit_parameter_result *p = physical->items; p < physical->items + physical->count;
       p++) {
    if (!ifit_differs_by_specimen(&fit->specimens, p->name))
      continue;
    const ifit_parameter_result *own =
        specimen ? ifit_parameter_in(&specimen->parameters[IFIT_PHYSICAL], p->name) : NULL;
    ifit_text_printf(&line, "%-*s ", line.length ? 0 : width, line.length ? "" : cell);
    ifit_text_printf(&line, "%*s", COLUMN,
                     own ? ifit_round_estimate(&own->estimate).value : p->name);
  }
  ifit_text_plain(text, ifit_text_view(&line));
  ifit_text_add(text, "\n");
  text->failed |= line.failed;
  ifit_text_free(&line);
}

void ifit_write_specimens(ifit_text *text, const ifit_fit_result *fit) {
  const ifit_specimens_result *specimens = &fit->specimens;
  if (!ifit_specimens_differ(specimens))
    return;
  ifit_text_add(text, "\n");
  if (specimens->count > MOST_LISTED) {
    ifit_text_printf(text, "%zu specimens: the report has the parameters of each\n",
                     specimens->count);
    return;
  }
  int width = NARROWEST_NAME;
  for (size_t g = 0; g < specimens->count; g++)
    width = (int)fmin(WIDEST_NAME, fmax(width, (double)strlen(specimens->items[g].name)));
  add_row(text, fit, NULL, width);
  for (size_t g = 0; g < specimens->count; g++)
    add_row(text, fit, &specimens->items[g], width);
}
