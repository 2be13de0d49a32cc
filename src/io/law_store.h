/* The laws that users have typed. Options, results and models all point to their law, and any may
 * outlive the others. So each distinct definition is kept once, for as long as the program runs. */
#ifndef IFIT_IO_LAW_STORE_H
#define IFIT_IO_LAW_STORE_H

#include "io/yaml_tree.h"
#include "law/law.h"

/* A law that lives in `arena`, and is not kept. Errors begin with the line. */
const ifit_law *ifit_law_from_tree(const ifit_yaml *map, ifit_arena *arena, ifit_error *error);

/* The kept law of a definition, or NULL. Errors begin with the line. */
const ifit_law *ifit_keep_law(const ifit_yaml *map, ifit_error *error);
const ifit_law *ifit_keep_law_text(const char *bytes, size_t length, ifit_error *error);

/* The same of a file. Errors begin with its path. */
const ifit_law *ifit_keep_law_file(const char *path, ifit_error *error);

/* A built-in law, run from its equations alone as a user's would be. */
const ifit_law *ifit_law_as_typed(const ifit_law *law, ifit_error *error);

/* Rejects a user's law that has the name of a released one, unless it is that law unchanged. It
 * may stand in for any other, so that a law that is built in later breaks nobody's file. */
bool ifit_check_namesake(const ifit_law *law, ifit_error *error);

#endif
