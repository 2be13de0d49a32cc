/* A user's law within a result, so that nothing later needs its file. */
#ifndef IFIT_IO_LAW_CODEC_H
#define IFIT_IO_LAW_CODEC_H

#include "io/schema.h"

/* For a `const ifit_law *`, which is NULL unless the law was typed. */
extern const ifit_json_custom ifit_law_definition_json;

#endif
