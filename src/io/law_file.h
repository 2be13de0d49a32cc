/* A law's definition as YAML: in a file of its own, in a study, or as the JSON of a result. */
#ifndef IFIT_IO_LAW_FILE_H
#define IFIT_IO_LAW_FILE_H

#include "io/yaml_tree.h"
#include "law/typed.h"

enum { IFIT_LARGEST_LAW_FILE = 64 << 10 };

/* Reads a definition into a draft, with copies of its texts. Errors begin with the line. */
bool ifit_law_draft_read(const ifit_yaml *map, ifit_typed_draft *draft, ifit_arena *arena,
                         ifit_error *error);

#endif
