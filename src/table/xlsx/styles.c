#include "table/xlsx/styles.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FORMATS = 1024 };

typedef struct {
  const char *path;
  ifit_text *styles;
  bool in_cell_styles;
  size_t format_count;
  struct {
    long id;
    ifit_shown_as shown;
  } formats[MOST_FORMATS];
} styling;

static ifit_shown_as shown_by_code(const char *code) {
  for (const char *at = code; *at && *at != ';'; at++) {
    if (*at == '"' || (*at == '[' && !strchr("hHsS", at[1]))) {
      at = strchr(at + 1, *at == '"' ? '"' : ']'); /* literal text, or a colour */
      if (!at)
        break;
    } else if (strchr("\\_*", *at) && at[1]) {
      at++; /* one literal character */
    } else if (*at == '%') {
      return IFIT_SHOWN_PERCENT;
    } else if (strchr("yYdDhHmMsS", *at)) {
      return IFIT_SHOWN_DATE;
    }
  }
  return IFIT_SHOWN_PLAIN;
}

static ifit_shown_as shown_by_id(const styling *s, long id) {
  for (size_t i = 0; i < s->format_count; i++)
    if (s->formats[i].id == id)
      return s->formats[i].shown;
  /* The formats that are built in, which a workbook does not spell out. */
  if (id == 9 || id == 10)
    return IFIT_SHOWN_PERCENT;
  const bool date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) ||
                    (id >= 50 && id <= 58);
  return date ? IFIT_SHOWN_DATE : IFIT_SHOWN_PLAIN;
}

static bool on_start(void *context, const char *name, const char **attributes, ifit_error *error) {
  styling *s = context;
  const long id = strtol(ifit_xml_attribute(attributes, "numFmtId"), NULL, 10);
  s->in_cell_styles |= strcmp(name, "cellXfs") == 0;
  if (strcmp(name, "numFmt") == 0) {
    if (s->format_count == MOST_FORMATS)
      return ifit_reject(error, "%.300s: more than %d number formats; export the sheet as CSV",
                         s->path, MOST_FORMATS);
    s->formats[s->format_count].id = id;
    s->formats[s->format_count++].shown =
        shown_by_code(ifit_xml_attribute(attributes, "formatCode"));
  } else if (s->in_cell_styles && strcmp(name, "xf") == 0) {
    const char shown = (char)shown_by_id(s, id);
    ifit_text_append(s->styles, &shown, 1);
  }
  return !s->styles->failed || ifit_no_memory(error);
}

static bool on_end(void *context, const char *name, ifit_error *error) {
  (void)context, (void)error;
  return strcmp(name, "cellXfs") != 0;
}

bool ifit_read_styles(zip_t *package, const char *path, const char *part, ifit_text *styles,
                      ifit_error *error) {
  styling s = {.path = path, .styles = styles};
  const ifit_xml_handler handler = {on_start, on_end, NULL, &s};
  return ifit_package_parse(package, path, part, &handler, error);
}
