#include "report/fit/document.h"

#include "report/fit/conditions.h"
#include "report/fit/energy.h"
#include "report/fit/experiments.h"
#include "report/fit/featured.h"
#include "report/fit/inference.h"
#include "report/fit/parameters.h"
#include "report/fit/ranking.h"
#include "report/fit/repeat.h"
#include "report/fit/specimens.h"
#include "report/fit/statement.h"
#include "report/fit/warnings.h"
#include "report/labels.h"
#include "result/folder.h"

#include <math.h>
#include <string.h>

ifit_page *ifit_report_begin(const ifit_result *result) {
  const ifit_fit_result *leader = result->fits;
  ifit_text subtitle = {0};
  if (result->comparison)
    ifit_text_printf(&subtitle, "A comparison of %zu contact law%s, ", result->fit_count,
                     result->fit_count == 1 ? "" : "s");
  else
    ifit_text_printf(&subtitle, "A fit of the contact law %s, ", leader->model);
  ifit_write_mass(&subtitle, leader);
  const char *title = result->comparison ? result->comparison->title : leader->title;
  ifit_page *page = subtitle.failed ? NULL : ifit_page_new(title, subtitle.data);
  ifit_text_free(&subtitle);
  return page;
}

/* A point costs some 200 bytes, with its residual and what hovering shows, so a page of this many
 * is about a megabyte. */
static size_t points_per_series(const ifit_result *result, const bool *featured) {
  enum { PAGE_POINTS = 5000, FEWEST = 160, MOST = 2000 };
  size_t figures = 0;
  for (size_t i = 0; i < result->fits->experiment_count; i++)
    if (!featured || featured[i])
      figures += result->fits->experiments[i].description.series_count;
  if (result->comparison)
    figures *= 1 + (featured ? 1 : result->fit_count);
  return (size_t)fmax(FEWEST, fmin(MOST, PAGE_POINTS / ((double)figures + 1)));
}

/* The first sentence is the answer, and that on the law says how far to trust it. */
static void add_verdict(const ifit_report_writer *w) {
  const bool alone = !w->result->comparison;
  if (alone)
    ifit_heading(w, 0, "Verdict");
  const ifit_sentences *verdict = &w->fit->verdict;
  for (size_t i = 0; i < verdict->count; i++) {
    const bool on_law = strncmp(verdict->items[i], "The law ", strlen("The law ")) == 0;
    ifit_add_statement(w, verdict->items[i], alone && (i == 0 || on_law));
  }
  ifit_add_fit_warnings(w);
}

static void add_fit(const ifit_report_writer *w) {
  ifit_fit_verdict verdict;
  if (!ifit_judge_fit(w->fit, &verdict, w->arena))
    return;
  add_verdict(w);
  ifit_add_parameters(w);
  ifit_add_specimen_section(w);
  ifit_add_conditions(w);
  ifit_add_experiments(w, &verdict);
  ifit_add_inference(w);
  ifit_add_energy(w);
}

static void turn_to(ifit_report_writer *w, const ifit_fit_result *fit) {
  w->fit = fit;
  w->law = ifit_fit_law(fit);
}

void ifit_report_fill(ifit_page *page, const ifit_result *result) {
  ifit_arena arena = {0};
  const bool *featured = ifit_choose_featured(result->fits, &arena);
  ifit_report_writer w = {page, .most_points = points_per_series(result, featured),
                          .featured = featured, .arena = &arena, .result = result};
  w.markdown = ifit_page_file(page, ifit_output_file_names[IFIT_MARKDOWN_FILE]);
  w.latex = ifit_page_file(page, ifit_output_file_names[IFIT_LATEX_FILE]);
  turn_to(&w, result->fits);
  if (result->comparison)
    ifit_add_ranking(&w);
  for (size_t i = 0; i < result->fit_count; i++) {
    turn_to(&w, &result->fits[i]);
    if (result->comparison)
      ifit_page_section(page, "%zu. %s", i + 1, ifit_fit_label(w.fit));
    add_fit(&w);
  }
  turn_to(&w, result->fits);
  ifit_add_repeat(&w);
  ifit_page_markup(page)->failed |= arena.failed;
  ifit_arena_free(&arena);
}
