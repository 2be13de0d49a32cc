/* What a command needs of result.json, without seeing JSON. */
#ifndef IFIT_IO_RESULT_TEXT_H
#define IFIT_IO_RESULT_TEXT_H

#include "result/result.h"

/* Rejects a stored result for a fault such as "mass is missing". Returns false. */
bool ifit_reject_damaged(const char *origin, const char *fault, ifit_error *error);

/* Rejects a stored result that was trimmed, and so cannot be reported. */
bool ifit_result_check_whole(const ifit_result *result, ifit_error *error);

/* A result that was read is written as it was stored. */
void ifit_write_result_json(const ifit_result *result, ifit_text *text);

#endif
