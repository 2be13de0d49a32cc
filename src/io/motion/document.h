/* The JSON document of `bounce` or `shake`. */
#ifndef IFIT_IO_MOTION_DOCUMENT_H
#define IFIT_IO_MOTION_DOCUMENT_H

#include "io/json.h"
#include "result/motion/result.h"

/* Writes one object: the keys that both commands have, and then those of `own`, which it releases.
 */
void ifit_write_motion_json(ifit_text *text, const ifit_motion_result *result, const char *format,
                            json_t *own);

#endif
