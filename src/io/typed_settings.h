/* The settings of a fit as its result keeps them. */
#ifndef IFIT_IO_TYPED_SETTINGS_H
#define IFIT_IO_TYPED_SETTINGS_H

#include "io/options.h"
#include "io/schema.h"
#include "io/study.h"
#include "result/fit.h"

/* False for the settings that only say where and how a job runs, which are never stored. */
bool ifit_shapes_result(const ifit_key *key);

/* A path is bytes, and JSON holds text. So a backslash, a control character and the bytes of a name
 * that is not UTF-8 become a backslash and three octal digits, as for printf. NULL gives NULL. */
const char *ifit_path_as_text(const char *path, ifit_arena *arena);
const char *ifit_path_from_text(const char *text, ifit_arena *arena);

ifit_typed_paths ifit_study_paths(const ifit_study *study, ifit_arena *arena);

/* Copies those that have any of `uses` and can change a result's numbers. */
ifit_typed_settings ifit_options_as_typed(const ifit_options *options, unsigned uses,
                                          ifit_arena *arena);

/* An object with a text, a list of texts or an object of texts under each key. */
extern const ifit_json_custom ifit_typed_settings_json;

/* The value of --diameter among them, in metres; or 0. */
double ifit_typed_diameter(const ifit_typed_settings *settings);

#endif
