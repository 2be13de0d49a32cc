/* The order of a report. */
#include "io/json.h"
#include "report/fit/chapter.h"
#include "result/json_result.h"

#include <math.h>

ifit_page *ifit_report_begin(const json_t *result) {
  const json_t *fit = ifit_leading_fit(result), *ranking = json_object_get(result, "ranking");
  ifit_text subtitle = {0};
  if (ranking)
    ifit_text_printf(&subtitle, "A comparison of %zu contact law%s, ", json_array_size(ranking),
                     json_array_size(ranking) == 1 ? "" : "s");
  else
    ifit_text_printf(&subtitle, "A fit of the contact law %s, ", ifit_json_text(fit, "model"));
  ifit_write_mass(&subtitle, fit);
  ifit_page *page =
      subtitle.failed ? NULL : ifit_page_new(ifit_json_text(result, "title"), subtitle.data);
  ifit_text_free(&subtitle);
  return page;
}

/* A point costs some 200 bytes, with its residual and what hovering shows. */
static size_t share_points(const json_t *result) {
  enum { PAGE_POINTS = 5000, FEWEST = 160, MOST = 2000 };
  const json_t *experiments = json_object_get(ifit_leading_fit(result), "experiments");
  double figures = 0;
  for (size_t i = 0; i < json_array_size(experiments); i++)
    figures +=
        (double)json_array_size(json_object_get(json_array_get(experiments, i), "quantities"));
  figures *= 1 + (double)json_array_size(json_object_get(result, "ranking"));
  return (size_t)fmax(FEWEST, fmin(MOST, PAGE_POINTS / (figures + 1)));
}

static void add_chapter(ifit_chapter *c, json_t *fit) {
  c->fit = fit;
  c->law = ifit_law_find(ifit_json_text(fit, "model"));
  ifit_add_verdict(c);
  ifit_add_parameters(c);
  ifit_add_experiments(c);
  ifit_add_inference(c);
  ifit_add_energy(c);
}

void ifit_report_fill(ifit_page *page, json_t *result) {
  const json_t *ranking = json_object_get(result, "ranking");
  json_t *leading = ranking ? json_array_get(ranking, 0) : result;
  ifit_chapter c = {page, .fit = leading, .comparison = ranking ? result : NULL,
                    .most_points = share_points(result)};
  c.markdown = ifit_page_file(page, ifit_output_file_names[IFIT_MARKDOWN_FILE]);
  c.latex = ifit_page_file(page, ifit_output_file_names[IFIT_LATEX_FILE]);
  if (ranking)
    ifit_add_ranking(&c);
  else
    add_chapter(&c, result);
  for (size_t i = 0; i < json_array_size(ranking); i++) {
    ifit_page_section(page, "%zu. %s", i + 1, ifit_fit_label(json_array_get(ranking, i)));
    add_chapter(&c, json_array_get(ranking, i));
  }
  c.fit = leading;
  ifit_add_repeat(&c, result);
  ifit_page_markup(page)->failed |= c.arena.failed;
  ifit_arena_free(&c.arena);
}
