#include "io/motion/document.h"

void ifit_write_motion_json(ifit_text *text, const ifit_motion_result *result, const char *format,
                            json_t *own) {
  json_t *json = json_pack("{ss si ss sb so sb so}", "format", format, "version", 1, "impactfit",
                           ifit_version(), "simulated", true, "command",
                           ifit_json_string(result->command), "unfinished", result->unfinished,
                           "warnings", ifit_json_warnings(&result->warnings));
  text->failed |= json_object_update_new(json, own) != 0;
  ifit_text_json(text, json);
  json_decref(json);
}
