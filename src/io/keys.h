/* The catalogue of settings. Each is a flag of the command and a key of a study file. */
#ifndef IFIT_IO_KEYS_H
#define IFIT_IO_KEYS_H

#include "core/error.h"
#include "core/spelling.h"

typedef enum {
  IFIT_KEY_SINGLE,   /* one value */
  IFIT_KEY_LIST,     /* each use adds an item */
  IFIT_KEY_MAP,      /* each use sets one name=value */
  IFIT_KEY_MAP_LIST, /* each use sets name=value,name=value,... */
} ifit_key_shape;

/* What a setting acts on. */
enum {
  IFIT_FOR_READING = 1,
  IFIT_FOR_EXPERIMENT = 2,
  IFIT_FOR_FIT = 4,
  IFIT_FOR_SIMULATION = 8,
  IFIT_FOR_COMPARISON = 16,
  IFIT_FOR_REPORT = 32,
  IFIT_FOR_SUGGESTION = 64,
  IFIT_FOR_BOUNCE = 128,
  IFIT_FOR_SHAKE = 256,
  IFIT_FOR_EXPORT = 512,
  IFIT_FOR_BATCH = 1024,
  IFIT_FOR_MODELS = 2048,
};

typedef struct ifit_key {
  const char *name;
  const char *plural; /* another spelling, or NULL */
  ifit_key_shape shape;
  unsigned uses;
  const char *placeholder, *help;
} ifit_key;

/* Commands with settings of their own list them in io/keys/, up to an entry without a name. Such
 * a list may repeat a name from another, with the same shape, to use it too. */
extern const ifit_key ifit_report_keys[], ifit_suggest_keys[], ifit_bounce_keys[],
    ifit_shake_keys[], ifit_export_keys[], ifit_batch_keys[];

/* Settings of one subject, which several commands take. */
extern const ifit_key ifit_cycle_keys[], ifit_rig_keys[], ifit_law_keys[], ifit_output_keys[],
    ifit_file_keys[], ifit_record_keys[], ifit_specimen_keys[], ifit_material_keys[],
    ifit_link_keys[], ifit_posterior_keys[];

/* What a key acts on, by every list that names it. */
unsigned ifit_key_uses(const ifit_key *key);

/* The key of that name, with `_` standing for `-`. If there is none, the error names the nearest.
 */
const ifit_key *ifit_key_find(const char *name, ifit_error *error);

/* Offers the spellings of the keys that have any of `uses`. */
void ifit_offer_keys(ifit_spelling *spelling, unsigned uses);

#endif
