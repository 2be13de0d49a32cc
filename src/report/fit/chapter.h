/* The parts of the report of one fit. A comparison has such a chapter for each law. */
#ifndef IFIT_REPORT_FIT_CHAPTER_H
#define IFIT_REPORT_FIT_CHAPTER_H

#include "core/arena.h"
#include "law/law.h"
#include "report/report.h"
#include "report/typeset.h"

typedef struct {
  ifit_page *page;
  ifit_text *markdown, *latex; /* the files that the tables also go to */
  json_t *fit;
  const json_t *comparison; /* that ranks the fit, or NULL */
  const ifit_law *law;      /* NULL for a law that the user's program defined */
  size_t most_points;       /* for each series, so that the page stays small */
  ifit_arena arena;
} ifit_chapter;

/* chapter.c. These last as long as the chapter, and are never NULL. */
const char *ifit_phrase(ifit_chapter *c, const char *format, ...) IFIT_PRINTF(2, 3);
const char *ifit_keep(ifit_chapter *c, ifit_text *text); /* which it frees */
const char *ifit_amount(ifit_chapter *c, double value, int digits, const char *unit);
const char *ifit_words(ifit_chapter *c, const char *key); /* "peak force" for "peak_force" */

/* The name for a figure's files; in a comparison, it starts with the law's. */
const char *ifit_figure_name(ifit_chapter *c, const char *subject);

/* A heading of the chapter, at level 0, or within one of its parts, at level 1. */
void ifit_heading(ifit_chapter *c, int level, const char *text);

/* A physical or base parameter, or NULL. */
json_t *ifit_parameter_named(const ifit_chapter *c, const char *name);

/* The number under a key, or NaN. */
double ifit_number_at(const json_t *object, const char *key);

/* Every `stride`th of an array's numbers, with NaN for null; NULL if there is no array. */
double *ifit_numbers_at(const json_t *object, const char *key, size_t stride, ifit_arena *arena);

/* Lists items as "a, b and c". Starts as {0}. */
typedef struct {
  ifit_text text;
  const char *last;
  size_t count;
} ifit_listing;

void ifit_list_item(ifit_listing *listing, const char *item);
const char *ifit_list_end(ifit_chapter *c, ifit_listing *listing);

/* sheet.c. A table that goes to the page, to Markdown and to LaTeX. */
typedef struct {
  ifit_chapter *chapter;
  size_t columns, latex_columns, cells;
} ifit_sheet;

typedef void ifit_setter(ifit_text *text, const char *string, ifit_notation notation);

/* `alignment` has 'l' or 'r' for each column. A last 'w' is for words that LaTeX has no room for.
 */
ifit_sheet ifit_sheet_begin(ifit_chapter *c, const char *caption, const char *const *headings,
                            const char *alignment);
void ifit_sheet_cell(ifit_sheet *sheet, ifit_setter *set, const char *string);
void ifit_sheet_end(const ifit_sheet *sheet);

/* statement.c. A paragraph of a verdict, with its symbols typeset and `code` in its own type. */
void ifit_add_statement(ifit_chapter *c, const char *text, bool leading);

/* The name of a parameter, or of a combination such as "k*(1-alpha)". */
ifit_setter ifit_set_parameter;

/* advice.c. The warnings, each with what to do, less those whose sentences or selves are in
 * `shown`. */
void ifit_add_warnings(ifit_chapter *c, const json_t *warnings, const json_t *shown);

/* Whether a warning says that rows of a file were left out. */
bool ifit_tells_of_rows_set_aside(const json_t *warning);

/* The parts, each in the file of its name. */
void ifit_add_verdict(ifit_chapter *c);
void ifit_add_parameters(ifit_chapter *c);
void ifit_add_equations(ifit_chapter *c);
void ifit_add_experiments(ifit_chapter *c);
void ifit_add_inference(ifit_chapter *c);
void ifit_add_energy(ifit_chapter *c);

/* These take the chapter of the leading fit, and are for the whole result. */
void ifit_add_ranking(ifit_chapter *c);
void ifit_add_repeat(ifit_chapter *c, json_t *result);

/* command.c. The settings of a whole study, with its seed, as a new object. */
json_t *ifit_settings_of(const json_t *result);

/* The shell lines that give a fit or a comparison again. */
void ifit_write_command(ifit_text *text, const json_t *result, json_t *settings);

#endif
