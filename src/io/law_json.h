/* What `models --json` prints. */
#ifndef IFIT_IO_LAW_JSON_H
#define IFIT_IO_LAW_JSON_H

#include "core/text.h"
#include "law/law.h"

/* Describes every built-in law, or `only` that one if it is not NULL. */
void ifit_write_laws_json(const ifit_law *only, ifit_text *text);

#endif
