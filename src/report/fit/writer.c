#include "report/fit/writer.h"

#include "core/escape.h"
#include "core/files.h"
#include "io/report_settings.h"
#include "report/typeset.h"

#include <string.h>

const char *ifit_amount(const ifit_report_writer *w, double value, int digits, const char *unit) {
  ifit_text text = {0};
  ifit_typeset_quantity(&text, value, digits, unit);
  return ifit_keep(w->arena, &text);
}

const char *ifit_figure_name(const ifit_report_writer *w, const char *subject) {
  return w->result->comparison ? ifit_phrase(w->arena, "%s %s", w->fit->model, subject) : subject;
}

const char *ifit_experiment_title(const ifit_report_writer *w,
                                  const ifit_experiment_result *experiment) {
  const char *file = experiment->file, *name = ifit_base_name(file);
  for (size_t i = 0; i < w->fit->experiment_count && name != file; i++) {
    const char *other = w->fit->experiments[i].file;
    if (strcmp(ifit_base_name(other), name) == 0 && strcmp(other, file) != 0)
      name = file;
  }
  ifit_text title = {0};
  ifit_text_add(&title, name);
  ifit_add_part_of_file(&title, experiment);
  return ifit_keep(w->arena, &title);
}

bool ifit_is_featured(const ifit_report_writer *w, size_t experiment) {
  return !w->featured ||
         (experiment < w->result->fits->experiment_count && w->featured[experiment]);
}

void ifit_begin_long_list(const ifit_report_writer *w, const char *summary) {
  if (w->featured)
    ifit_text_printf(ifit_page_markup(w->page), "<details><summary>%s</summary>\n", summary);
}

void ifit_end_long_list(const ifit_report_writer *w) {
  if (w->featured)
    ifit_text_add(ifit_page_markup(w->page), "</details>\n");
}

void ifit_heading(const ifit_report_writer *w, int level, const char *text) {
  level += w->result->comparison != NULL;
  if (level == 0) {
    ifit_page_section(w->page, "%s", text);
    return;
  }
  ifit_text *html = ifit_page_markup(w->page);
  ifit_text_printf(html, "<h%d>", level + 2);
  ifit_text_markup(html, text);
  ifit_text_printf(html, "</h%d>\n", level + 2);
}
