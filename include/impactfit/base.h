/* What every part of the API shares: errors, options and the version. */
#ifndef IMPACTFIT_BASE_H
#define IMPACTFIT_BASE_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Why a call failed. The values are the command's exit statuses. */
typedef enum { IFIT_OK = 0, IFIT_FAILED = 1, IFIT_BAD_INPUT = 2 } ifit_status;

/* Filled in by a call that returns false or NULL. Any call accepts NULL in its place. */
typedef struct {
  ifit_status status;
  char message[1020];
} ifit_error;

/* The form in which a call returns text. The caller releases the text with free(). */
typedef enum { IFIT_TEXT = 0, IFIT_JSON = 1, IFIT_CSV = 2 } ifit_format;

/* Settings, under the names of the command's flags. A NULL set of options is an empty one. */
typedef struct ifit_options ifit_options;

/* The library's version, as "MAJOR.MINOR.PATCH". */
const char *ifit_version(void);

/* An empty set of options, or NULL when memory runs out. */
ifit_options *ifit_options_new(void);

/* Does what the flag `--key value` does, as in ("mass", "146 g") or ("fix", "n=1,p=1.5"). */
bool ifit_options_set(ifit_options *options, const char *key, const char *value, ifit_error *error);

/* Releases the options. NULL is allowed. */
void ifit_options_free(ifit_options *options);

#ifdef __cplusplus
}
#endif
#endif
