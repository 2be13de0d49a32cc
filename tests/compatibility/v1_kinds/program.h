/* A program that uses the files which impactfit 0.1 left. It works on a copy of this folder. */
#ifndef PROGRAM_H
#define PROGRAM_H

#include <impactfit/base.h>

/* Every call is given this. */
extern ifit_error error;

/* What is being checked, for the message of a failure. */
extern const char *subject;

_Noreturn void failed(const char *file, int line, const char *condition);
#define CHECK(condition) ((condition) ? (void)0 : failed(__FILE__, __LINE__, #condition))

bool near(double actual, double expected, double relative);

/* Whether a call's text holds `part`. It releases the text. */
bool holds(char *text, const char *part);

/* Options from keys and values in turn. They last until the next such call. */
ifit_options *options_of(const char *const *words);
#define OPTIONS(...) options_of((const char *const[]){__VA_ARGS__, NULL})

/* A file's text, to be released with free(). */
char *read_file(const char *path);

/* Whether `csv` has every row and column of the file `stored`, with numbers within `relative`.
 * It may have more columns, anywhere. It is released. */
bool has_table(char *csv, const char *stored, double relative);

void use_stored_results(void);
void resume_stored_batch(void);
void use_own_law_in_every_way(void);

#endif
