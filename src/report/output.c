/* The public calls that turn a result into text and files. */
#include "command/simulate/model.h"
#include "core/files.h"
#include "io/json.h"
#include "io/result_check.h"
#include "io/result_json.h"
#include "io/threads.h"
#include "report/report.h"
#include "result/json_result.h"

char *ifit_result_format(const ifit_result *result, ifit_format format, ifit_error *error) {
  ifit_text text = {0};
  if (format == IFIT_JSON)
    ifit_write_result_json(result, &text);
  else if (format == IFIT_CSV)
    ifit_write_curves(&text, result->json);
  else
    ifit_write_summary(&text, result->json);
  return ifit_text_finish(&text, error);
}

/* A law that is not one of ours cannot be checked, and is reported as it stands. */
static bool check_law(const json_t *fit, const char *origin, ifit_error *error) {
  if (!ifit_law_find(ifit_json_text(fit, "model")))
    return true;
  ifit_model *model = ifit_model_build_json(fit, origin, NULL, error);
  const bool admissible = model != NULL;
  ifit_model_free(model);
  return admissible;
}

/* A stored result may have been trimmed to what a simulation needs. */
static bool check_stored(const ifit_result *result, ifit_error *error) {
  const json_t *ranking = json_object_get(result->json, "ranking");
  bool whole = ifit_check_result(result->json, IFIT_WHOLE_RESULT, result->origin, error) &&
               (ranking || check_law(result->json, result->origin, error));
  for (size_t i = 0; i < json_array_size(ranking) && whole; i++)
    whole = check_law(json_array_get(ranking, i), result->origin, error);
  return whole;
}

static bool is_stored_in(const ifit_result *result, const char *folder) {
  ifit_text path = {0};
  ifit_text_printf(&path, "%s/%s", folder, ifit_output_file_names[IFIT_RESULT_FILE]);
  const bool same = result->origin && ifit_same_file(ifit_text_view(&path), result->origin);
  ifit_text_free(&path);
  return same;
}

bool ifit_result_write(const ifit_result *result, const char *folder, ifit_error *error) {
  if (!folder || !*folder)
    return ifit_reject(error, "ifit_result_write needs a folder");
  if (result->origin && !check_stored(result, error))
    return false;
  ifit_page *page = ifit_report_begin(result->json);
  if (!page)
    return ifit_no_memory(error);
  ifit_text *json = is_stored_in(result, folder)
                        ? NULL
                        : ifit_page_file(page, ifit_output_file_names[IFIT_RESULT_FILE]);
  ifit_text *curves = ifit_page_file(page, ifit_output_file_names[IFIT_CURVES_FILE]);
  /* Without memory for them, both files are one stand-in, which threads must not share. */
  const bool ready = !ifit_page_failed(page);
#pragma omp parallel sections num_threads(result->threads) if (ready)
  {
#pragma omp section
    ifit_report_fill(page, result->json);
#pragma omp section
    if (json)
      ifit_write_result_json(result, json);
#pragma omp section
    ifit_write_curves(curves, result->json);
  }
  const ifit_destination destination = {folder, ifit_output_file_names[IFIT_REPORT_FILE],
                                        result->inputs, result->input_count};
  const bool written = ifit_page_write(page, &destination, error);
  ifit_page_free(page);
  return written;
}

ifit_result *ifit_report(const char *path, const ifit_options *options, ifit_error *error) {
  const ifit_setting *out = ifit_options_get(options, "out");
  int threads = 1;
  if (!ifit_options_check_uses(options, IFIT_FOR_REPORT, "a report", error) ||
      !ifit_options_threads(options, &threads, error))
    return NULL;
  ifit_result *result = ifit_result_read(path, error);
  if (!result)
    return NULL;
  result->threads = threads;
  result->folder = out ? ifit_arena_printf(&result->arena, "%s", out->value) : result->folder;
  if (result->folder ? ifit_result_write(result, result->folder, error) : ifit_no_memory(error))
    return result;
  ifit_result_free(result);
  return NULL;
}
