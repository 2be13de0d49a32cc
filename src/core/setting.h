/* Typed settings, each of which remembers what the user typed and where. */
#ifndef IFIT_CORE_SETTING_H
#define IFIT_CORE_SETTING_H

/* One flag, one key of a study file, or one entry of a map such as --fix. Outside io/ it serves
 * only for messages to quote. */
typedef struct ifit_setting {
  const struct ifit_key *key;
  const char *name; /* of an entry in a map, else "" */
  const char *value;
  const char *origin; /* "--mass", or "study.yaml, line 3, mass" */
  struct ifit_setting *next;
} ifit_setting;

/* A number in SI. `setting` is NULL where the user gave none, and `value` is then the default. */
typedef struct {
  double value;
  const ifit_setting *setting;
} ifit_stated;

#endif
