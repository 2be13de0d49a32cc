/* Making a batch from its inputs and options. */
#include "command/batch/batch.h"

#include "io/threads.h"

#include <stdlib.h>

void ifit_batch_warn(const ifit_batch *batch, const char *code, const char *format, ...) {
  ifit_text text = {0};
  va_list arguments;
  va_start(arguments, format);
  ifit_text_vprintf(&text, format, arguments);
  va_end(arguments);
  if (batch->flags.on_warning)
    batch->flags.on_warning(batch->flags.warning_context, code, ifit_text_view(&text));
  ifit_text_free(&text);
}

const char *ifit_item_path(const ifit_batch *batch, const ifit_item *item, const char *file,
                           ifit_arena *arena) {
  return ifit_arena_printf(arena, "%s/%s%s%s", batch->folder, item->name, *file ? "/" : "", file);
}

/* The value of a setting that is the batch's own, and so does not go to the fits. */
static const char *take(ifit_batch *batch, const char *key) {
  const ifit_setting *setting = ifit_options_get(&batch->flags, key);
  ifit_options_remove(&batch->flags, key, NULL);
  return setting ? setting->value : NULL;
}

static bool read_options(ifit_batch *batch, const ifit_options *options, ifit_error *error) {
  if (!ifit_options_check_uses(
          options, IFIT_FOR_BATCH | IFIT_FOR_COMPARISON | IFIT_FOR_FIT | IFIT_FOR_EXPERIMENT,
          "a batch", error) ||
      !ifit_options_merge(&batch->flags, options, error) ||
      !ifit_options_threads(options, &batch->threads, error))
    return false;
  if (options) {
    ifit_options_on_warning(&batch->flags, options->on_warning, options->warning_context);
    batch->progress.handler = options->on_progress;
    batch->progress.context = options->progress_context;
  }
  const char *out = take(batch, "out"), *template = take(batch, "study");
  const ifit_setting *title = ifit_options_get(&batch->flags, "title");
  take(batch, "threads");
  batch->list = take(batch, "list");
  batch->folder = out ? out : "out/batch";
  batch->title = title ? title->value : NULL;
  batch->summary_path = ifit_arena_printf(&batch->arena, "%s/" IFIT_SUMMARY_FILE, batch->folder);
  batch->index_path = ifit_arena_printf(&batch->arena, "%s/" IFIT_INDEX_FILE, batch->folder);
  if (batch->arena.failed)
    return ifit_no_memory(error);
  return !template || ifit_template_read(batch, template, error);
}

/* As in `fit`, a study file without experiments gives its settings to the data files after it. */
static bool starts_with_settings(const ifit_batch *batch, const char *const *inputs, size_t count) {
  bool fits = !batch->template_path && count > (batch->list ? 0 : 1);
  for (size_t i = 0; i < count && fits; i++)
    fits = ifit_is_study_file(inputs[i]) == (i == 0);
  ifit_study *study = fits ? ifit_study_new() : NULL;
  fits = study && ifit_study_add_file(study, inputs[0], NULL, NULL) && study->count == 0;
  ifit_study_free(study);
  return fits;
}

static bool read_inputs(ifit_batch *batch, const char *const *inputs, size_t count,
                        ifit_error *error) {
  const bool has_settings = starts_with_settings(batch, inputs, count);
  if (has_settings && !ifit_template_read(batch, inputs[0], error))
    return false;
  for (size_t i = has_settings; i < count; i++)
    if (!ifit_batch_add_input(batch, inputs[i], error))
      return false;
  if (batch->list && !ifit_batch_add_list(batch, batch->list, error))
    return false;
  return batch->count > 0 ? ifit_batch_name_items(batch, error)
                          : ifit_reject(error, "there is nothing to fit; give study files, data "
                                               "files or folders, or name them with --list FILE");
}

ifit_batch *ifit_batch_new(const char *const *inputs, size_t count, const ifit_options *options,
                           ifit_error *error) {
  for (size_t i = 0; i < count; i++)
    if (!inputs || !inputs[i]) {
      (void)ifit_reject(error, "ifit_batch_new needs a path for each input");
      return NULL;
    }
  ifit_batch *batch = calloc(1, sizeof *batch);
  if (!batch) {
    (void)ifit_no_memory(error);
    return NULL;
  }
  batch->lock = -1;
  if (read_options(batch, options, error) && read_inputs(batch, inputs, count, error))
    return batch;
  ifit_batch_free(batch);
  return NULL;
}

size_t ifit_batch_size(const ifit_batch *batch) {
  return batch->count;
}

const char *ifit_batch_folder(const ifit_batch *batch) {
  return batch->folder;
}

void ifit_batch_free(ifit_batch *batch) {
  if (!batch)
    return;
  ifit_batch_unlock(batch);
  json_decref(batch->columns.parameters);
  json_decref(batch->columns.base);
  json_decref(batch->columns.rmse);
  json_decref(batch->columns.validation_rmse);
  ifit_text_free(&batch->template_text);
  ifit_arena_free(&batch->flags.arena);
  ifit_arena_free(&batch->arena);
  free(batch->items);
  free(batch);
}
