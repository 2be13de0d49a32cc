/* Microsoft's compound file (MS-CFB): streams in chains of sectors, as on a disk. */
#ifndef IFIT_TABLE_XLS_COMPOUND_H
#define IFIT_TABLE_XLS_COMPOUND_H

#include "core/text.h"

#define IFIT_COMPOUND_SIGNATURE "\xd0\xcf\x11\xe0"
#define IFIT_XLS_DAMAGE "the workbook is damaged or cut short; save it again, as .xlsx if you can"
#define IFIT_XLS_LOCKED "this is a password-protected workbook; save it without the password"

/* Copies out the stream that holds the workbook. Errors do not name the file. */
bool ifit_compound_workbook(const char *file, size_t size, ifit_text *stream, ifit_error *error);

#endif
