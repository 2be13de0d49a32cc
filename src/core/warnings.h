/* What the user should know about a piece of work that nevertheless succeeded. */
#ifndef IFIT_CORE_WARNINGS_H
#define IFIT_CORE_WARNINGS_H

#include "core/arena.h"

/* `code` is short and fixed, for programs. `message` is one or more sentences, for people. */
typedef struct {
  const char *code, *message;
} ifit_warning;

/* A growing list. It lives in `arena`, where a failed allocation shows. */
typedef struct {
  size_t count, capacity;
  ifit_warning *items;
  ifit_arena *arena;
} ifit_warnings;

/* A list that starts as a copy of `first`, or empty if that is NULL. NULL if memory runs out. */
ifit_warnings *ifit_warnings_new(ifit_arena *arena, const ifit_warnings *first);

/* Appends a warning. With NULL for the list, it is dropped. */
void ifit_warn(ifit_warnings *warnings, const char *code, const char *format, ...)
    IFIT_PRINTF(3, 4);

bool ifit_has_warning(const ifit_warnings *warnings, const char *code);

/* A list in which warnings that differ only in their file or their numbers are one: the first of
 * them, with a word on the rest. It lives in `arena`. */
ifit_warnings ifit_merge_warnings(const ifit_warnings *warnings, ifit_arena *arena);

/* Who hears of a call's progress and warnings. Either handler may be NULL. */
typedef struct {
  ifit_progress_handler *on_progress;
  ifit_warning_handler *on_warning;
  void *progress_context, *warning_context;
} ifit_listener;

/* Passes the warnings, merged, to the listener's handler. */
void ifit_announce(const ifit_warnings *warnings, ifit_listener listener);

#endif
