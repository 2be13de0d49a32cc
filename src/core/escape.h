/* Writing users' text so that it stays text. Bytes that are not UTF-8 become U+FFFD. */
#ifndef IFIT_CORE_ESCAPE_H
#define IFIT_CORE_ESCAPE_H

#include "core/arena.h"
#include "core/text.h"

/* For a terminal: control characters become spaces. */
void ifit_text_plain(ifit_text *text, const char *string);

/* For HTML and SVG, in content or in a quoted attribute. */
void ifit_text_markup(ifit_text *text, const char *string);

/* The same, but line breaks stay. */
void ifit_text_markup_lines(ifit_text *text, const char *string);

/* A relative path as the target of a link, which cannot be taken for another site or a script. */
void ifit_text_address(ifit_text *text, const char *path);

/* For Markdown, in a paragraph or a table's cell. */
void ifit_text_markdown(ifit_text *text, const char *string);

/* For LaTeX, in text mode. */
void ifit_text_latex(ifit_text *text, const char *string);

/* One word of a POSIX shell's command, in quotes if it needs them. */
void ifit_text_shell(ifit_text *text, const char *string);

/* One CSV field, which a spreadsheet will not take for a formula. */
void ifit_text_csv(ifit_text *text, const char *string);

/* A copy that is valid UTF-8, and otherwise the same. NULL if memory runs out. */
const char *ifit_arena_valid_text(ifit_arena *arena, const char *string);

#endif
