/* Headless Chromium, driven through the pipe of its DevTools protocol. */
#ifndef IFIT_TESTS_BROWSER_H
#define IFIT_TESTS_BROWSER_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct {
  pid_t process;
  FILE *to, *from;
  int calls;
  const char *session;
  json_t *events, *answer;
} browser;

/* False if there is no Chromium on the PATH. */
bool browser_start(browser *b);
void browser_stop(browser *b);

/* `parameters` is JSON with ' for ". The answer lasts until the next call. */
json_t *browser_call(browser *b, const char *method, const char *parameters);

/* The value of a JavaScript expression or its promise, which lasts until the next call. */
json_t *browser_value(browser *b, const char *expression);

/* Opens a file, and waits until it has loaded. */
void browser_open(browser *b, const char *path);

/* How many events so far have a method that starts so. */
size_t browser_events(const browser *b, const char *method);

#endif
