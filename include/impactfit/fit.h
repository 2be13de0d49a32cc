/* Fitting a law to measurements. */
#ifndef IMPACTFIT_FIT_H
#define IMPACTFIT_FIT_H

#include <impactfit/model.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The experiments to be fitted together. */
typedef struct ifit_study ifit_study;

/* A finished fit or comparison: everything that result.json holds. */
typedef struct ifit_result ifit_result;

/* A fitted parameter with its 95% interval, whose open ends are infinite. `status` is "fixed",
 * "determined", "at-bound" or "undetermined". The strings last as long as the result. */
typedef struct {
  double value, low, high;
  const char *unit, *status;
} ifit_fitted;

/* Says how a data file is read, as IFIT_TEXT or IFIT_JSON; IFIT_CSV gives its table in SI. */
char *ifit_inspect(const char *path, const ifit_options *options, ifit_format format,
                   ifit_error *error);

/* A table in memory whose columns hold numbers or texts. Column i is `texts[i]` if there is one,
 * and else `numbers[i]`. NaN and NULL are empty cells. */
typedef struct {
  size_t size;      /* sizeof(ifit_data), so that later releases can add members */
  const char *name; /* stands in for a file name */
  size_t column_count, row_count;
  const char *const *headers;
  const double *const *numbers;
  const char *const *const *texts; /* may be NULL */
} ifit_data;

/* Like ifit_inspect, for a table in memory. */
char *ifit_inspect_data(const ifit_data *data, const ifit_options *options, ifit_format format,
                        ifit_error *error);

/* An empty study, or NULL when memory runs out. */
ifit_study *ifit_study_new(void);

/* Adds a data file, or the contents of a study file (.yaml or .yml). `options` are for it alone. */
bool ifit_study_add_file(ifit_study *study, const char *path, const ifit_options *options,
                         ifit_error *error);

/* Adds a copy of `count` columns of `rows` numbers, under headers such as "speed (km/h)" and "cor".
 * NaN is an empty cell. `name` stands in for a file name. */
bool ifit_study_add_columns(ifit_study *study, const char *name, size_t count,
                            const char *const *headers, const double *const *columns, size_t rows,
                            const ifit_options *options, ifit_error *error);

/* The same for a table that may also have texts, such as the names of specimens. */
bool ifit_study_add_data(ifit_study *study, const ifit_data *data, const ifit_options *options,
                         ifit_error *error);

/* Releases a study. NULL is allowed. */
void ifit_study_free(ifit_study *study);

/* Fits the study under the options of `fit`, which override its own. It writes no file. If the
 * progress handler stops it, the result is the best so far and is marked unfinished. */
ifit_result *ifit_fit(const ifit_study *study, const ifit_options *options, ifit_error *error);

/* Reads a result.json that this release or an earlier one wrote. A damaged one is an error. */
ifit_result *ifit_result_read(const char *path, ifit_error *error);

/* The same from the text of a result.json, such as ifit_result_format gives. */
ifit_result *ifit_result_parse(const char *json, ifit_error *error);

/* Looks up a physical or base parameter. False if the law has no such parameter. */
bool ifit_result_parameter(const ifit_result *result, const char *name, ifit_fitted *fitted);

/* The rms error of a quantity such as "cor" in an experiment, counted from 0; or NaN. */
double ifit_result_rmse(const ifit_result *result, size_t experiment, const char *quantity);

/* Whether the search ran to its end, and was not stopped by the progress handler. */
bool ifit_result_finished(const ifit_result *result);

/* The fitted law, ready to simulate. `options` give its loading, and may be NULL. */
ifit_model *ifit_result_model(const ifit_result *result, const ifit_options *options,
                              ifit_error *error);

/* The summary table (IFIT_TEXT), result.json (IFIT_JSON) or curves.csv (IFIT_CSV). */
char *ifit_result_format(const ifit_result *result, ifit_format format, ifit_error *error);

/* The report as one page of HTML, which needs no other file. */
char *ifit_result_html(const ifit_result *result, ifit_error *error);

/* The folder that the option "out" named, or else "out/" and the name of the first input. For a
 * file named result.json that was read, it is that file's folder. */
const char *ifit_result_folder(const ifit_result *result);

/* Writes result.json, curves.csv, report.html and the report's figures and tables: each whole or
 * not at all, never over an input. It removes the figures of a report that it replaces. */
bool ifit_result_write(const ifit_result *result, const char *folder, ifit_error *error);

/* Does what the command `report` does: reads a result and writes it to its folder, or to "out". */
ifit_result *ifit_report(const char *path, const ifit_options *options, ifit_error *error);

/* Releases a result. NULL is allowed. */
void ifit_result_free(ifit_result *result);

#ifdef __cplusplus
}
#endif
#endif
