/* An exported law as the JSON that docs/export.md describes. */
#ifndef IFIT_IO_EXPORT_JSON_H
#define IFIT_IO_EXPORT_JSON_H

#include "core/text.h"
#include "result/export.h"

void ifit_write_export_json(const ifit_exported_law *exported, ifit_text *text);

#endif
