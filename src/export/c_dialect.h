/* How equations are spelled in C, for each target that writes it. */
#ifndef IFIT_EXPORT_C_DIALECT_H
#define IFIT_EXPORT_C_DIALECT_H

#include "export/source.h"

/* The language with these pieces, and with `taken` as in ifit_language. Parameters are members of
 * `law`. */
ifit_language ifit_c_language(const ifit_piece *pieces, const char *taken);

#endif
