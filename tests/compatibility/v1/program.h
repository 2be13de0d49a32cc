/* A program written against the public API of impactfit 0.1. */
#ifndef PROGRAM_H
#define PROGRAM_H

#include <impactfit/base.h>

#include <math.h>

/* The law of the study's data: k = 10 kN/m and c = 20 N s/m on 1 kg, and its exact impact. */
#define DAMPER "model", "damper", "set", "k=1e4,c=20", "mass", "1 kg"
#define DAMPER_DURATION (M_PI / sqrt(1e4 - 100))
#define DAMPER_COR exp(-10 * DAMPER_DURATION)

/* Every call is given this. */
extern ifit_error error;

_Noreturn void failed(const char *file, int line, const char *condition);
#define CHECK(condition) ((condition) ? (void)0 : failed(__FILE__, __LINE__, #condition))

bool near(double actual, double expected, double relative);

/* Whether a call's text holds `part`. It releases the text. */
bool holds(char *text, const char *part);

/* Options from keys and values in turn. They last until the next such call. */
ifit_options *options_of(const char *const *words);
#define OPTIONS(...) options_of((const char *const[]){__VA_ARGS__, NULL})

/* The path of a file beside this source. It lasts until the next such call. */
const char *kept(const char *name);

bool exists(const char *path);

void use_models(void);
void use_own_law(void);
void use_bounce_and_shake(void);
void use_study_file(void);
void use_columns(void);
void use_batch(void);
void use_stored_result(void);
void use_stored_comparison(void);

#endif
