#include "command/batch/state.h"

void ifit_batch_warn(const ifit_batch *batch, const char *code, const char *format, ...) {
  const ifit_listener *listener = &batch->settings.listener;
  if (!listener->on_warning)
    return;
  ifit_text text = {0};
  va_list arguments;
  va_start(arguments, format);
  ifit_text_vprintf(&text, format, arguments);
  va_end(arguments);
  listener->on_warning(listener->warning_context, code, ifit_text_view(&text));
  ifit_text_free(&text);
}

const char *ifit_item_path(const ifit_batch *batch, const ifit_batch_item *item, const char *file,
                           ifit_arena *arena) {
  return ifit_arena_printf(arena, "%s/%s%s%s", batch->settings.folder, item->name, *file ? "/" : "",
                           file);
}

ifit_destination ifit_batch_destination(const ifit_batch *batch) {
  return (ifit_destination){batch->settings.folder, IFIT_BATCH_OUTPUT, batch->settings.force};
}
