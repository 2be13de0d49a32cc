/* Records store this digest, so a change to the bytes that go into it makes every batch start anew.
 */
#include "io/batch/fingerprint.h"

#include "core/files.h"
#include "io/study.h"
#include "law/law.h"

#include <string.h>

/* With its terminator, so that neighbours cannot run together. */
static void add_string(ifit_text *bytes, const char *string) {
  ifit_text_append(bytes, string, strlen(string) + 1);
}

/* False if the file cannot be read. */
static bool add_file(ifit_text *bytes, const char *path) {
  const ifit_digest digest = ifit_file_digest(path);
  add_string(bytes, ifit_base_name(path));
  add_string(bytes, digest.hex);
  return *digest.hex;
}

static bool add_files(ifit_text *bytes, const ifit_batch_task *task) {
  const bool has_own_study = task->study->path && !task->settings->template.path;
  if (has_own_study && !add_file(bytes, task->study->path))
    return false;
  for (const char *const *file = task->files; *file; file++)
    if (!add_file(bytes, *file))
      return false;
  return true;
}

/* The first key in the alphabet after `previous`, or NULL. */
static const char *key_after(const ifit_options *options, const char *previous) {
  const char *key = NULL;
  for (const ifit_setting *s = options->first; s; s = s->next)
    if (strcmp(s->key->name, previous) > 0 && (!key || strcmp(s->key->name, key) < 0))
      key = s->key->name;
  return key;
}

/* By key, so that the order of the flags does not count. */
static void add_options(ifit_text *bytes, const ifit_options *options) {
  for (const char *key = key_after(options, ""); key; key = key_after(options, key))
    for (const ifit_setting *s = ifit_options_get(options, key); s; s = ifit_setting_next(s)) {
      add_string(bytes, key);
      add_string(bytes, s->name);
      add_string(bytes, s->value);
    }
}

/* False for a program's own law: that is code, which may have changed under the same name. */
static bool add_laws(ifit_text *bytes, const ifit_options *options) {
  for (const ifit_attached_law *own = options->laws; own; own = own->next) {
    if (!own->law->source)
      return false;
    add_string(bytes, own->law->source);
  }
  return true;
}

ifit_digest ifit_batch_fingerprint(const ifit_batch_task *task) {
  ifit_digest digest = {""};
  ifit_text bytes = {0};
  add_string(&bytes, ifit_version());
  add_options(&bytes, task->options);
  add_string(&bytes, ifit_text_view(&task->settings->template.text));
  if (add_laws(&bytes, task->options) && add_laws(&bytes, &task->study->options) &&
      add_files(&bytes, task) && !bytes.failed)
    digest = ifit_bytes_digest(bytes.data, bytes.length);
  ifit_text_free(&bytes);
  return digest;
}
