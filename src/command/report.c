/* The public calls that turn a result into text and files. */
#include "command/replacement.h"
#include "core/files.h"
#include "core/parallel.h"
#include "io/output_settings.h"
#include "io/report_settings.h"
#include "io/result_text.h"
#include "report/curves.h"
#include "report/draws.h"
#include "report/fit/document.h"
#include "report/summary.h"
#include "result/folder.h"
#include "result/model.h"

#include <impactfit/output.h>

char *ifit_result_format(const ifit_result *result, ifit_format format, ifit_error *error) {
  ifit_text text = {0};
  if (format == IFIT_JSON)
    ifit_write_result_json(result, &text);
  else if (format == IFIT_CSV)
    ifit_write_curves(&text, result);
  else
    ifit_write_summary(&text, result);
  return ifit_text_finish(&text, error);
}

/* A stored result may have been trimmed or edited. A law that is not built in cannot be checked,
 * and is reported as it stands. */
static bool check_stored(const ifit_result *result, ifit_error *error) {
  if (!ifit_result_check_whole(result, error))
    return false;
  for (size_t i = 0; i < result->fit_count; i++) {
    const ifit_law *law = ifit_fit_law(&result->fits[i]);
    ifit_contact contact;
    if (law && !ifit_fit_contact(&result->fits[i], law, result->origin, &contact, error))
      return false;
  }
  return true;
}

char *ifit_result_html(const ifit_result *result, ifit_error *error) {
  if (result->origin && !check_stored(result, error))
    return NULL;
  ifit_page *page = ifit_report_begin(result);
  ifit_text text = {.failed = !page};
  if (page) {
    ifit_report_fill(page, result);
    ifit_page_html(page, &text);
    ifit_page_free(page);
  }
  return ifit_text_finish(&text, error);
}

static bool is_stored_in(const ifit_result *result, const char *folder) {
  ifit_text path = {0};
  ifit_text_printf(&path, "%s/%s", folder, ifit_output_file_names[IFIT_RESULT_FILE]);
  const bool same = result->origin && ifit_same_file(ifit_text_view(&path), result->origin);
  ifit_text_free(&path);
  return same;
}

enum { PAGE, JSON, CURVES, DRAWS, OUTPUT_COUNT };

typedef struct {
  const ifit_result *result;
  ifit_page *page;
  ifit_text *json; /* or NULL */
  ifit_text *curves;
  ifit_text *draws; /* or NULL */
} outputs;

static void fill_output(void *context, size_t index) {
  const outputs *all = context;
  if (index == PAGE)
    ifit_report_fill(all->page, all->result);
  if (index == JSON && all->json)
    ifit_write_result_json(all->result, all->json);
  if (index == CURVES)
    ifit_write_curves(all->curves, all->result);
  if (index == DRAWS && all->draws)
    ifit_write_draws(all->draws, all->result->fits->inference.region->draws);
}

bool ifit_result_write(const ifit_result *result, const char *folder, ifit_error *error) {
  if (!folder || !*folder)
    return ifit_reject(error, "ifit_result_write needs a folder");
  if (result->origin && !check_stored(result, error))
    return false;
  ifit_destination destination = ifit_result_destination(result, folder);
  if (is_stored_in(result, folder))
    destination.stored = result->stored ? result->stored : "";
  if (!ifit_destination_check(&destination, error))
    return false;
  ifit_page *page = ifit_report_begin(result);
  if (!page)
    return ifit_no_memory(error);
  ifit_text *json =
      destination.stored ? NULL : ifit_page_file(page, ifit_output_file_names[IFIT_RESULT_FILE]);
  ifit_text *curves = ifit_page_file(page, ifit_output_file_names[IFIT_CURVES_FILE]);
  const ifit_region_result *region = result->fits->inference.region;
  ifit_text *draws = region && region->draws ? ifit_page_file(page, IFIT_DRAWS_NAME) : NULL;
  /* Without memory for them, these files are one stand-in, which threads must not share. */
  ifit_parallel_for(ifit_page_failed(page) ? 1 : result->threads, OUTPUT_COUNT, fill_output,
                    &(outputs){result, page, json, curves, draws});
  const bool written = ifit_page_write(page, &destination, error);
  ifit_page_free(page);
  return written;
}

bool ifit_result_replace(const ifit_result *result, const char *folder,
                         ifit_warning_handler *handler, void *context, ifit_error *error) {
  ifit_arena arena = {0};
  const char *notice =
      handler && folder ? ifit_replacement_notice(result, folder, true, &arena) : NULL;
  const bool written = ifit_result_write(result, folder, error);
  if (written && notice)
    handler(context, "replaced", notice);
  ifit_arena_free(&arena);
  return written;
}

bool ifit_result_save(const ifit_result *result, const ifit_options *options, ifit_error *error) {
  ifit_report_settings settings;
  if (!ifit_read_report_settings(&settings, options, error))
    return false;
  ifit_result to_save = *result;
  to_save.threads = settings.threads;
  to_save.force = settings.force;
  return ifit_result_replace(&to_save, settings.folder ? settings.folder : result->folder,
                             settings.listener.on_warning, settings.listener.warning_context,
                             error);
}

bool ifit_study_check_folder(const ifit_study *study, const ifit_options *options,
                             ifit_error *error) {
  if (!study)
    return ifit_reject(error, "ifit_study_check_folder needs a study");
  ifit_arena arena = {0};
  ifit_destination to;
  const bool usable = ifit_read_study_destination(&to, study, options, &arena, error) &&
                      (!to.folder || ifit_destination_check(&to, error));
  ifit_arena_free(&arena);
  return usable;
}

ifit_result *ifit_report(const char *path, const ifit_options *options, ifit_error *error) {
  ifit_report_settings settings;
  if (!ifit_read_report_settings(&settings, options, error))
    return NULL;
  ifit_result *result = ifit_result_read(path, error);
  if (!result)
    return NULL;
  result->threads = settings.threads;
  result->force = settings.force;
  if (settings.folder)
    result->folder = ifit_arena_printf(&result->arena, "%s", settings.folder);
  if (result->folder ? ifit_result_replace(result, result->folder, settings.listener.on_warning,
                                           settings.listener.warning_context, error)
                     : ifit_no_memory(error))
    return result;
  ifit_result_free(result);
  return NULL;
}
