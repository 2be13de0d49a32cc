/* Making a batch from its inputs and options. */
#include "command/batch/inputs.h"
#include "command/batch/names.h"
#include "io/study.h"

#include <stdlib.h>

static bool read_settings(ifit_batch *batch, const ifit_options *options, ifit_error *error) {
  ifit_batch_settings *settings = &batch->settings;
  if (!ifit_batch_settings_read(options, settings, &batch->arena, error))
    return false;
  batch->progress.handler = settings->listener.on_progress;
  batch->progress.context = settings->listener.progress_context;
  batch->summary_path = ifit_arena_printf(&batch->arena, "%s/" IFIT_SUMMARY_FILE, settings->folder);
  batch->index_path = ifit_arena_printf(&batch->arena, "%s/" IFIT_INDEX_FILE, settings->folder);
  return !batch->arena.failed || ifit_no_memory(error);
}

/* As in `fit`, a study file without experiments gives its settings to the data files after it. */
static bool starts_with_template(const ifit_batch_settings *settings, const char *const *inputs,
                                 size_t count) {
  const size_t fewest = settings->list ? 1 : 2;
  if (settings->template.path || count < fewest)
    return false;
  for (size_t i = 1; i < count; i++)
    if (ifit_is_study_file(inputs[i]))
      return false;
  return ifit_holds_only_settings(inputs[0]);
}

static bool read_inputs(ifit_batch *batch, const char *const *inputs, size_t count,
                        ifit_error *error) {
  ifit_batch_settings *settings = &batch->settings;
  const bool has_template = starts_with_template(settings, inputs, count);
  if (has_template &&
      !ifit_study_template_read(&settings->template, inputs[0], &batch->arena, error))
    return false;
  for (size_t i = has_template ? 1 : 0; i < count; i++)
    if (!ifit_batch_add_input(batch, inputs[i], error))
      return false;
  if (settings->list && !ifit_batch_add_list(batch, settings->list, error))
    return false;
  if (batch->count == 0)
    return ifit_reject(error, "there is nothing to fit; give study files, data files or folders, "
                              "or name them with --list FILE");
  return ifit_batch_name_items(batch, error);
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
  if (read_settings(batch, options, error) && read_inputs(batch, inputs, count, error))
    return batch;
  ifit_batch_free(batch);
  return NULL;
}

size_t ifit_batch_size(const ifit_batch *batch) {
  return batch->count;
}

const char *ifit_batch_folder(const ifit_batch *batch) {
  return batch->settings.folder;
}

void ifit_batch_free(ifit_batch *batch) {
  if (!batch)
    return;
  ifit_unlock_folder(&batch->lock);
  ifit_batch_settings_free(&batch->settings);
  ifit_arena_free(&batch->arena);
  free(batch->items);
  free(batch);
}
