/* Finds the command, and sorts its arguments into inputs, switches and options. */
#include "command.h"
#include "progress_log.h"
#include "terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

static const command *const commands[] = {&fit_command,     &compare_command,  &report_command,
                                          &suggest_command, &simulate_command, &bounce_command,
                                          &shake_command,   &export_command,   &batch_command,
                                          &inspect_command, &models_command,   NULL};

static void print_overview(FILE *stream) {
  fputs("impactfit fits contact laws to collision measurements.\n\n"
        "usage: impactfit COMMAND [ARGUMENTS]\n\n",
        stream);
  for (const command *const *c = commands; *c; c++)
    fprintf(stream, "  %-9s %s\n", (*c)->name, (*c)->summary);
  fputs("\n`impactfit COMMAND --help` lists a command's flags.\n", stream);
}

static bool print_help(const command *c, ifit_error *error) {
  printf("usage: impactfit %s %s\n\n%s.\n\n", c->name, c->usage, c->summary);
  if (c->own_switch)
    printf("  %-26s %s\n", c->own_switch, c->switch_help);
  printf("  %-26s %s\n", "--json", "print one JSON object");
  return print_answer(ifit_options_help(c->name, error), error);
}

static bool is_help(const char *word) {
  return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool is_one_of(const char *word, const char *first, const char *second) {
  return word && (strcmp(word, first) == 0 || strcmp(word, second) == 0);
}

/* Takes `--key value` or `--key=value`, or a bare `--key` that means yes. Returns the number of
 * words used, or 0. */
static int take_option(ifit_options *options, char *const *words, ifit_error *error) {
  enum { LONGEST_KEY = 95 }; /* any longer is unknown, and is quoted only so far */
  const char *flag = words[0] + strlen("--");
  const size_t length = strcspn(flag, "=");
  char key[LONGEST_KEY + 1];
  snprintf(key, sizeof key, "%.*s", (int)length, flag);
  if (flag[length] == '=')
    return ifit_options_set(options, key, flag + length + 1, error) ? 1 : 0;
  if (is_one_of(key, "force", "attached") && !is_one_of(words[1], "yes", "no"))
    return ifit_options_set(options, key, "yes", error) ? 1 : 0;
  const bool has_value = words[1] && strncmp(words[1], "--", 2) != 0;
  return ifit_options_set(options, key, has_value ? words[1] : "", error) ? 2 : 0;
}

static bool parse(const command *c, char *const *words, arguments *given, ifit_error *error) {
  bool only_inputs = false;
  for (int used = 1; *words; words += used) {
    const char *word = *words;
    used = 1;
    if (only_inputs || word[0] != '-' || !word[1])
      given->inputs[given->input_count++] = word;
    else if (strcmp(word, "--") == 0)
      only_inputs = true;
    else if (strcmp(word, "--json") == 0)
      given->json = true;
    else if (c->own_switch && strcmp(word, c->own_switch) == 0)
      given->switched = true;
    else if (word[1] != '-')
      return complain(error, IFIT_BAD_INPUT, "unknown flag \"%.80s\"; flags start with --", word);
    else
      used = take_option(given->options, words, error);
    if (used == 0)
      return false;
  }
  if (given->input_count > c->most_inputs)
    return complain(error, IFIT_BAD_INPUT,
                    "unexpected argument \"%.80s\" (quote a value that has "
                    "spaces); usage: impactfit %s %s",
                    given->inputs[c->most_inputs], c->name, c->usage);
  if (given->input_count < c->least_inputs)
    return complain(error, IFIT_BAD_INPUT, "a file is missing; usage: impactfit %s %s", c->name,
                    c->usage);
  return true;
}

static bool run(const command *c, int count, char *const *words, ifit_error *error) {
  for (int i = 0; i < count; i++)
    if (is_help(words[i]))
      return print_help(c, error);
  arguments given = {ifit_options_new(), calloc((size_t)count + 1, sizeof(const char *))};
  bool done = false;
  if (given.options && given.inputs) {
    ifit_options_on_warning(given.options, print_warning, NULL);
    open_progress_log(c->name);
    done = parse(c, words, &given, error) && c->run(&given, error);
    close_progress_log();
  }
  ifit_options_free(given.options);
  free((void *)given.inputs);
  return done;
}

static bool dispatch(int count, char *const *words, ifit_error *error) {
  const bool wants_help = strcmp(words[0], "help") == 0 || is_help(words[0]);
  if (strcmp(words[0], "--version") == 0)
    return printf("impactfit %s\n", ifit_version()) > 0;
  if (wants_help && count == 1) {
    print_overview(stdout);
    return true;
  }
  const char *name = words[wants_help];
  for (const command *const *c = commands; *c; c++)
    if (strcmp(name, (*c)->name) == 0)
      return wants_help ? print_help(*c, error) : run(*c, count - 1, words + 1, error);
  return complain(error, IFIT_BAD_INPUT, "unknown command \"%.80s\"; see `impactfit --help`", name);
}

int main(int argc, char **argv) {
  if (argc < 2) {
    print_overview(stderr);
    return IFIT_BAD_INPUT;
  }
#ifdef __GLIBC__
  /* Each stage's large arrays go back to the system, rather than adding up in the threads' heaps.
   * The room for a record's steps, some 20 MB of which little is touched, is used again. */
  mallopt(M_MMAP_THRESHOLD, 24 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
  ifit_error error = {IFIT_FAILED, "out of memory"};
  if (dispatch(argc - 1, argv + 1, &error))
    return IFIT_OK;
  clear_progress();
  fprintf(stderr, "impactfit: %s\n", error.message);
  return (int)error.status;
}
