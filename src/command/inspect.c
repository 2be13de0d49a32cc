/* What `inspect` prints. */
#include "core/escape.h"
#include "experiment/experiment.h"
#include "io/experiment_settings.h"
#include "io/json.h"

#include <impactfit/fit.h>

static bool describe(const ifit_table *table, const ifit_options *options, ifit_format format,
                     ifit_text *text, ifit_error *error) {
  ifit_error doubt;
  const ifit_kind *kind = ifit_kind_of(table, options, &doubt);
  if (!kind && ifit_options_get(options, "kind"))
    return ifit_reject(error, "%s", doubt.message);
  for (size_t i = 0; options && options->on_warning && ifit_table_warning(table, i); i++)
    options->on_warning(options->warning_context, "reading", ifit_table_warning(table, i));
  if (format == IFIT_CSV)
    return ifit_table_write_csv(table, text, error);
  if (format == IFIT_JSON) {
    json_t *json = ifit_table_describe(table);
    json_object_set_new(json, "kind", kind ? json_string(kind->name) : json_null());
    ifit_text_json(text, json);
    json_decref(json);
    return true;
  }
  ifit_table_explain(table, text);
  ifit_text_add(text, kind ? "kind: " : "kind: none. ");
  ifit_text_plain(text, kind ? kind->name : doubt.message);
  ifit_text_add(text, "\n");
  return true;
}

char *ifit_inspect(const char *path, const ifit_options *options, ifit_format format,
                   ifit_error *error) {
  if (!ifit_options_check_uses(options, IFIT_FOR_READING | IFIT_FOR_EXPERIMENT | IFIT_FOR_FIT,
                               "inspect", error))
    return NULL;
  ifit_table *table = ifit_table_read(path, options, error);
  ifit_text text = {0};
  char *answer = table && describe(table, options, format, &text, error)
                     ? ifit_text_finish(&text, error)
                     : NULL;
  ifit_text_free(&text);
  ifit_table_free(table);
  return answer;
}
