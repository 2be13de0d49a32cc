/* Spells out the command of a fit or a comparison from the settings that its result holds. */
#ifndef IFIT_IO_REPEAT_COMMAND_H
#define IFIT_IO_REPEAT_COMMAND_H

#include "result/result.h"

typedef struct {
  const char *key;
  const char *value; /* a list as "a, b", and a map as "n = 1, p = 1.5" */
} ifit_shown_setting;

typedef struct {
  const char *command; /* lines for a shell; they write a study file if flags do not suffice */
  int format_version;  /* of result.json */
  /* The study's settings, but for the title, seed, solver and loss, which a fit has as members. */
  size_t setting_count;
  ifit_shown_setting *settings;
} ifit_repeat_command;

/* False if memory runs out. */
bool ifit_spell_repeat_command(const ifit_result *result, ifit_repeat_command *repeat,
                               ifit_arena *arena);

/* The one line for a shell that fits the same inputs, as the user named them, with the same flags
 * but for that law, and without the limits that do not concern it. It has no --out, --threads or
 * --force. NULL for columns in memory, or if memory runs out. */
const char *ifit_command_for_law(const ifit_study *study, const ifit_options *flags,
                                 const char *model, ifit_arena *arena);

#endif
