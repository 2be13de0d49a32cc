/* What every section of a fit's report works from. A comparison repeats them for each law. */
#ifndef IFIT_REPORT_FIT_WRITER_H
#define IFIT_REPORT_FIT_WRITER_H

#include "report/page.h"
#include "result/phrase.h"
#include "result/result.h"
#include "result/verdict.h"

typedef struct {
  ifit_page *page;
  ifit_text *markdown, *latex; /* the files that some tables also go to */
  size_t most_points;          /* of each series in a figure, so that the page stays small */
  const bool *featured;        /* of a crowded study: the experiments that are drawn. Else NULL */
  ifit_arena *arena;           /* lasts until the page is filled */

  const ifit_result *result;
  const ifit_fit_result *fit; /* the one being written; the leader, in sections on the whole */
  const ifit_law *law;        /* of that fit; NULL if the user's program defined it */
} ifit_report_writer;

/* A value for a sentence, such as "280 µs". */
const char *ifit_amount(const ifit_report_writer *w, double value, int digits, const char *unit);

/* The name for a figure's files; in a comparison, it starts with the law's. */
const char *ifit_figure_name(const ifit_report_writer *w, const char *subject);

/* The file's name, sheet and specimen, with its folder only if that tells it from another. */
const char *ifit_experiment_title(const ifit_report_writer *w,
                                  const ifit_experiment_result *experiment);

/* Whether an experiment is shown in full: any of a small study, and a few of a crowded one. */
bool ifit_is_featured(const ifit_report_writer *w, size_t experiment);

/* What is written between these two starts folded away, if the study is crowded. */
void ifit_begin_long_list(const ifit_report_writer *w, const char *summary);
void ifit_end_long_list(const ifit_report_writer *w);

/* A heading of a fit's section, at level 0, or within one, at level 1. */
void ifit_heading(const ifit_report_writer *w, int level, const char *text);

#endif
