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

/* Hears how far a fit has come, from 0 to 1, and returns false to stop it early. It is called very
 * often and from any of the fit's threads, but from one at a time. */
typedef bool ifit_progress_handler(void *context, const char *stage, double fraction);

/* Hears a warning: a short fixed code, and a sentence for the user. */
typedef void ifit_warning_handler(void *context, const char *code, const char *message);

/* The library's version, as "MAJOR.MINOR.PATCH". */
const char *ifit_version(void);

/* An empty set of options, or NULL when memory runs out. */
ifit_options *ifit_options_new(void);

/* Does what the flag `--key value` does, as in ("mass", "146 g") or ("fix", "n=1,p=1.5"). */
bool ifit_options_set(ifit_options *options, const char *key, const char *value, ifit_error *error);

/* The same from `count` values, which become a list, a range or repeats of the flag, as the key
 * needs. `name` is NULL, or an entry of a map, as in ("bound", "k", {"1e5", "1e7"}, 2). */
bool ifit_options_set_items(ifit_options *options, const char *key, const char *name,
                            const char *const *items, size_t count, ifit_error *error);

/* Describes, one to a line, the options that a command such as "fit" takes. */
char *ifit_options_help(const char *command, ifit_error *error);

/* Sets who hears of the progress of calls that take these options. */
void ifit_options_on_progress(ifit_options *options, ifit_progress_handler *handler, void *context);

/* Sets who hears their warnings. A fit's are also stored in its result. */
void ifit_options_on_warning(ifit_options *options, ifit_warning_handler *handler, void *context);

/* Releases the options. NULL is allowed. */
void ifit_options_free(ifit_options *options);

#ifdef __cplusplus
}
#endif
#endif
