/* The XML parts of a workbook's zip archive, streamed through expat. */
#ifndef IFIT_TABLE_XLSX_PACKAGE_H
#define IFIT_TABLE_XLSX_PACKAGE_H

#include "core/text.h"

#include <zip.h>

/* Element and attribute names come without their namespace prefixes. A callback that returns false
 * ends the part: with an error if it has set one, else because it has seen enough. */
typedef struct {
  bool (*start)(void *context, const char *name, const char **attributes, ifit_error *error);
  bool (*end)(void *context, const char *name, ifit_error *error);
  ifit_text *content; /* collects the text since the last start of an element; may be NULL */
  void *context;
} ifit_xml_handler;

/* Opens an archive that unpacks to no more than the limit, or returns NULL. */
zip_t *ifit_package_open(const char *location, const char *path, ifit_error *error);

bool ifit_package_has(zip_t *package, const char *part);

/* Whether a part holds these bytes, which is far quicker to learn than to parse it. */
bool ifit_package_mentions(zip_t *package, const char *part, const char *word);

/* Errors of the archive and of XML name `path`; those of the handler are left as they are. */
bool ifit_package_parse(zip_t *package, const char *path, const char *part,
                        const ifit_xml_handler *handler, ifit_error *error);

/* The value of an attribute, or "". */
const char *ifit_xml_attribute(const char **attributes, const char *name);
bool ifit_xml_flag(const char **attributes, const char *name, bool absent);

#endif
