/* The public calls that turn a result into text and files. */
#include "core/files.h"
#include "report/report.h"
#include "study/result.h"

char *ifit_result_format(const ifit_result *result, ifit_format format, ifit_error *error) {
  ifit_text text = {0};
  if (format == IFIT_JSON)
    ifit_text_json(&text, result->json);
  else if (format == IFIT_CSV)
    ifit_write_curves(&text, result->json);
  else
    ifit_write_summary(&text, result->json);
  return ifit_text_finish(&text, error);
}

bool ifit_result_write(const ifit_result *result, const char *folder, ifit_error *error) {
  if (!folder || !*folder)
    return ifit_reject(error, "ifit_result_write needs a folder");
  if (!ifit_result_check_folder(result, folder, error))
    return false;
  ifit_file files[IFIT_OUTPUT_FILES];
  for (size_t i = 0; i < IFIT_OUTPUT_FILES; i++)
    files[i] = (ifit_file){ifit_output_file_names[i]};
#pragma omp parallel sections num_threads(result->threads)
  {
#pragma omp section
    ifit_text_json(&files[IFIT_RESULT_FILE].content, result->json);
#pragma omp section
    ifit_write_curves(&files[IFIT_CURVES_FILE].content, result->json);
#pragma omp section
    ifit_write_page(&files[IFIT_REPORT_FILE].content, result->json);
  }
  const bool written = ifit_write_files(folder, files, IFIT_OUTPUT_FILES, error);
  for (size_t i = 0; i < IFIT_OUTPUT_FILES; i++)
    ifit_text_free(&files[i].content);
  return written;
}
