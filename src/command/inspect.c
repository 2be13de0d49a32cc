/* What `inspect` prints. */
#include "core/escape.h"
#include "io/experiment_settings.h"
#include "io/table_json.h"
#include "io/table_settings.h"
#include "table/explain.h"
#include "table/write_csv.h"

#include <impactfit/fit.h>

static void pass_on_warnings(const ifit_table *table, const ifit_listener *listener) {
  for (size_t i = 0; listener->on_warning && ifit_table_warning(table, i); i++)
    listener->on_warning(listener->warning_context, "reading", ifit_table_warning(table, i));
}

/* A table of no known kind is shown all the same, unless the user named a kind. */
static bool describe(const ifit_table *table, const ifit_options *options,
                     const ifit_inspect_settings *settings, ifit_format format, ifit_text *text,
                     ifit_error *error) {
  ifit_error why_none;
  const ifit_kind *kind = ifit_kind_of(table, options, &why_none);
  if (!kind && settings->names_kind)
    return ifit_reject(error, "%s", why_none.message);
  pass_on_warnings(table, &settings->listener);
  if (format == IFIT_CSV)
    return ifit_table_write_csv(table, text, error);
  if (format == IFIT_JSON) {
    ifit_table_write_json(table, kind ? kind->name : NULL, text);
    return true;
  }
  ifit_table_explain(table, text);
  ifit_text_add(text, kind ? "kind: " : "kind: none. ");
  ifit_text_plain(text, kind ? kind->name : why_none.message);
  ifit_text_add(text, "\n");
  return true;
}

char *ifit_inspect(const char *path, const ifit_options *options, ifit_format format,
                   ifit_error *error) {
  ifit_inspect_settings settings;
  if (!ifit_inspect_settings_read(&settings, options, error))
    return NULL;
  ifit_table *table = ifit_read_table(path, options, error);
  if (!table)
    return NULL;
  ifit_text text = {0};
  const bool described = describe(table, options, &settings, format, &text, error);
  char *answer = described ? ifit_text_finish(&text, error) : NULL;
  ifit_text_free(&text);
  ifit_table_free(table);
  return answer;
}
