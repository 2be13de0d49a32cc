#include "support/browser.h"

#include "support/command.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Chromium reads its commands from descriptor 3, and answers on 4. */
static _Noreturn void become_chromium(const char *program, const char *profile, int commands,
                                      int answers) {
  const int quiet = open("/dev/null", O_WRONLY | O_CLOEXEC);
  const int in = fcntl(commands, F_DUPFD_CLOEXEC, 10), out = fcntl(answers, F_DUPFD_CLOEXEC, 10);
  dup2(quiet, STDOUT_FILENO);
  dup2(quiet, STDERR_FILENO);
  dup2(in, 3);
  dup2(out, 4);
  /* It refuses to start as root with its sandbox. */
  execl(program, program, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
        "--disable-background-networking", "--disable-component-update", "--disable-sync",
        "--remote-debugging-pipe", profile, geteuid() == 0 ? "--no-sandbox" : (char *)NULL,
        (char *)NULL);
  _exit(127);
}

static json_t *receive(browser *b) {
  char *line = NULL;
  size_t size = 0;
  json_t *message = getdelim(&line, &size, '\0', b->from) > 0 ? json_loads(line, 0, NULL) : NULL;
  free(line);
  require(message, "Chromium ended, or sent something that is not JSON");
  if (json_object_get(message, "method"))
    json_array_append(b->events, message);
  json_decref(b->answer);
  return b->answer = message;
}

static json_t *call(browser *b, const char *method, json_t *parameters) {
  json_t *request = json_pack("{si ss so ss*}", "id", ++b->calls, "method", method, "params",
                              parameters, "sessionId", b->session);
  require(json_dumpf(request, b->to, 0) == 0 && fputc('\0', b->to) == 0 && fflush(b->to) == 0,
          "cannot send %s", method);
  json_decref(request);
  while (json_integer_value(json_object_get(receive(b), "id")) != b->calls)
    continue;
  require(json_object_get(b->answer, "result"), "%s: %s", method,
          text_at(b->answer, "error/message"));
  return json_object_get(b->answer, "result");
}

json_t *browser_call(browser *b, const char *method, const char *parameters) {
  char *text = strdup(parameters);
  for (char *c = text; c && *c; c++)
    *c = (char)(*c == '\'' ? '"' : *c);
  json_t *parsed = json_loads(text, 0, NULL);
  free(text);
  return call(b, method, parsed);
}

/* The path of a Chromium that runs, or "". Ubuntu's package may be only a stub that asks for a snap
 * to be installed. */
static const char *find_chromium(void) {
  return run_shell("for name in chromium chromium-browser; do "
                   "if $name --version 2>/dev/null | grep -q '^Chrom[a-z]* [0-9]'; then "
                   "printf %%s \"$(command -v $name)\"; break; fi; done")
      .out;
}

bool browser_start(browser *b) {
  const char *program = find_chromium();
  const char *profile = format("--user-data-dir=%s", scratch_path("profile"));
  int commands[2], answers[2];
  if (!*program)
    return false;
  require(pipe2(commands, O_CLOEXEC) == 0 && pipe2(answers, O_CLOEXEC) == 0, "no pipes");
  *b = (browser){fork(), .events = json_array()};
  if (b->process == 0)
    become_chromium(program, profile, commands[0], answers[1]);
  close(commands[0]);
  close(answers[1]);
  b->to = fdopen(commands[1], "w");
  b->from = fdopen(answers[0], "r");
  const char *target =
      text_at(browser_call(b, "Target.createTarget", "{'url': 'about:blank'}"), "targetId");
  json_t *attached = browser_call(b, "Target.attachToTarget",
                                  format("{'targetId': '%s', 'flatten': true}", target));
  b->session = format("%s", text_at(attached, "sessionId"));
  const char *const domains[] = {"Page.enable", "Runtime.enable", "Log.enable", "Network.enable"};
  for (size_t i = 0; i < IFIT_COUNT(domains); i++)
    browser_call(b, domains[i], "{}");
  return true;
}

void browser_stop(browser *b) {
  b->session = NULL;
  browser_call(b, "Browser.close", "{}");
  fclose(b->to);
  fclose(b->from);
  waitpid(b->process, NULL, 0);
  json_decref(b->events);
  json_decref(b->answer);
}

json_t *browser_value(browser *b, const char *expression) {
  json_t *answer = call(b, "Runtime.evaluate",
                        json_pack("{ss sb sb}", "expression", expression, "awaitPromise", true,
                                  "returnByValue", true));
  require(!json_object_get(answer, "exceptionDetails"), "%s: %s", expression,
          text_at(answer, "result/description"));
  return json_object_get(json_object_get(answer, "result"), "value");
}

size_t browser_events(const browser *b, const char *method) {
  size_t count = 0;
  for (size_t i = 0; i < json_array_size(b->events); i++)
    count += strncmp(text_at(json_array_get(b->events, i), "method"), method, strlen(method)) == 0;
  return count;
}

void browser_open(browser *b, const char *path) {
  json_array_clear(b->events);
  call(b, "Page.navigate", json_pack("{ss}", "url", format("file://%s", path)));
  while (browser_events(b, "Page.loadEventFired") == 0)
    receive(b);
}
