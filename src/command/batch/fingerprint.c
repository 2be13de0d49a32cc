/* Files count by name and content, and not by place or date, so that a copied batch still resumes.
 */
#include "command/batch/batch.h"

#include "core/files.h"

#include <string.h>
#include <sys/stat.h>

ifit_digest ifit_file_digest(const char *path) {
  ifit_digest digest;
  struct stat status;
  const bool known =
      stat(path, &status) == 0 && S_ISREG(status.st_mode) && SHA256File(path, digest.hex);
  return known ? digest : (ifit_digest){""};
}

/* With its terminator, so that neighbours cannot run together. */
static void add_string(SHA2_CTX *hash, const char *string) {
  SHA256Update(hash, (const uint8_t *)string, strlen(string) + 1);
}

static bool add_file(SHA2_CTX *hash, const char *path) {
  const ifit_digest digest = ifit_file_digest(path);
  add_string(hash, ifit_base_name(path));
  add_string(hash, digest.hex);
  return *digest.hex;
}

/* The first key in the alphabet after `previous`, or NULL. */
static const char *key_after(const ifit_options *options, const char *previous) {
  const char *key = NULL;
  for (const ifit_setting *s = options->first; s; s = s->next)
    if (strcmp(s->key->name, previous) > 0 && (!key || strcmp(s->key->name, key) < 0))
      key = s->key->name;
  return key;
}

static void add_flags(SHA2_CTX *hash, const ifit_options *flags) {
  for (const char *key = key_after(flags, ""); key; key = key_after(flags, key))
    for (const ifit_setting *s = ifit_options_get(flags, key); s; s = ifit_setting_next(s)) {
      add_string(hash, key);
      add_string(hash, s->name);
      add_string(hash, s->value);
    }
}

ifit_digest ifit_task_fingerprint(const ifit_task *task) {
  const ifit_batch *batch = task->batch;
  SHA2_CTX hash;
  SHA256Init(&hash);
  add_string(&hash, ifit_version());
  add_flags(&hash, &task->flags);
  add_string(&hash, ifit_text_view(&batch->template_text));
  /* A program's own law is code, which may have changed under the same name. */
  bool known = !task->flags.laws &&
               (batch->template_path || !task->study->path || add_file(&hash, task->study->path));
  for (const char *const *file = task->files; *file && known; file++)
    known = add_file(&hash, *file);
  ifit_digest digest = {""};
  if (known)
    SHA256End(&hash, digest.hex);
  return digest;
}
