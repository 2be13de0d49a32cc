/* Writes the definition of a law that has equations, as io/law_file.h reads it. */
#ifndef IFIT_IO_LAW_DEFINITION_H
#define IFIT_IO_LAW_DEFINITION_H

#include "core/text.h"
#include "law/law.h"

/* On one line. JSON is YAML too. */
void ifit_write_definition_json(const ifit_law *law, ifit_text *text);

void ifit_write_definition_yaml(const ifit_law *law, ifit_text *text);

#endif
