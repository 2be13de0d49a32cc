#include "table/xlsx/styles.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  const char *path;
  ifit_styles *styles;
  bool in_cell_styles;
  bool symbol; /* of the current font */
} styling;

static bool on_start(void *context, const char *name, const char **attributes, ifit_error *error) {
  styling *s = context;
  const long id = strtol(ifit_xml_attribute(attributes, "numFmtId"), NULL, 10);
  const size_t font = strtoul(ifit_xml_attribute(attributes, "fontId"), NULL, 10);
  bool fine = true;
  s->in_cell_styles |= strcmp(name, "cellXfs") == 0;
  if (strcmp(name, "font") == 0 || strcmp(name, "name") == 0)
    s->symbol = ifit_is_symbol_font(ifit_xml_attribute(attributes, "val"));
  else if (strcmp(name, "numFmt") == 0)
    fine =
        ifit_styles_add_format(s->styles, id, ifit_xml_attribute(attributes, "formatCode"), error);
  else if (s->in_cell_styles && strcmp(name, "xf") == 0)
    fine = ifit_styles_add(s->styles, id, font, error);
  return fine || ifit_fail_at(error, "%.300s", s->path);
}

static bool on_end(void *context, const char *name, ifit_error *error) {
  const styling *s = context;
  if (strcmp(name, "font") == 0 && !ifit_styles_add_font(s->styles, s->symbol, error))
    return ifit_fail_at(error, "%.300s", s->path);
  return strcmp(name, "cellXfs") != 0;
}

bool ifit_read_styles(zip_t *package, const char *path, const char *part, ifit_styles *styles,
                      ifit_error *error) {
  styling s = {.path = path, .styles = styles};
  const ifit_xml_handler handler = {on_start, on_end, NULL, &s};
  return ifit_package_parse(package, path, part, &handler, error);
}
