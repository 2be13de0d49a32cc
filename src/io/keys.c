#include "io/keys.h"

#include "core/text.h"

#include <string.h>

enum {
  READING = IFIT_FOR_READING | IFIT_FOR_EXPERIMENT,
  LOADING = IFIT_FOR_EXPERIMENT | IFIT_FOR_SIMULATION,
  RUNNING = IFIT_FOR_FIT | IFIT_FOR_SIMULATION,
};

static const ifit_key keys[] = {
    {"model", NULL, IFIT_KEY_SINGLE, RUNNING, "NAME",
     "the contact law (see `impactfit models`); in a fit, auto picks the best"},
    {"models", NULL, IFIT_KEY_LIST, IFIT_FOR_COMPARISON, "NAME,...",
     "the laws to rank (default: those that suit), or all; LAW:n=1:p=1.5 is a variant"},
    {"set", NULL, IFIT_KEY_MAP_LIST, IFIT_FOR_SIMULATION, "NAME=VALUE,...",
     "its physical or base parameters"},
    {"from", NULL, IFIT_KEY_SINGLE, IFIT_FOR_SIMULATION, "RESULT",
     "take the law and the mass from a result.json"},
    {"tolerance", NULL, IFIT_KEY_SINGLE, IFIT_FOR_SIMULATION, "NUMBER",
     "bound on the error of the outputs (default 1e-6)"},
    {"bands", NULL, IFIT_KEY_SINGLE, IFIT_FOR_SIMULATION, "yes|no|new",
     "add bands, or a new specimen's (default: with --from, if it has intervals)"},

    {"speed", NULL, IFIT_KEY_SINGLE, READING | IFIT_FOR_SIMULATION, "LIST",
     "impact speeds, as 1,2,5 or FROM:TO:COUNT; in a fit, one for each loop"},
    {"mass", NULL, IFIT_KEY_SINGLE, LOADING, "MASS", "mass of the body (default 1 kg)"},
    {"mass2", NULL, IFIT_KEY_SINGLE, LOADING, "MASS", "mass of a second, free body"},
    {"gravity", NULL, IFIT_KEY_SINGLE, LOADING, "ACCELERATION", "gravity presses the contact"},
    {"incline", NULL, IFIT_KEY_SINGLE, LOADING, "ANGLE", "gravity presses it along a slope"},
    {"push", NULL, IFIT_KEY_SINGLE, LOADING, "FORCE", "a constant force presses it"},
    {"push-table", NULL, IFIT_KEY_SINGLE, LOADING, "FILE",
     "a force that changes: columns time,u or time,u1,u2"},
    {"friction", NULL, IFIT_KEY_SINGLE, LOADING, "ACCELERATION", "rolling friction"},

    {"diameter", NULL, IFIT_KEY_SINGLE, IFIT_FOR_EXPERIMENT, "LENGTH",
     "of a ball: corrects flights and heights for air drag"},
    {"drag-coefficient", NULL, IFIT_KEY_SINGLE, IFIT_FOR_EXPERIMENT, "NUMBER",
     "its drag coefficient (default 0.5)"},
    {"onset", NULL, IFIT_KEY_SINGLE, READING, "TIME", "when the contact in a pulse begins"},
    {"filter", NULL, IFIT_KEY_SINGLE, IFIT_FOR_EXPERIMENT, "CLASS",
     "SAE J211 class for a pulse: 60, 180, 600 or 1000"},

    {"fix", NULL, IFIT_KEY_MAP_LIST, IFIT_FOR_FIT, "NAME=VALUE,...", "hold parameters"},
    {"bound", "bounds", IFIT_KEY_MAP_LIST, IFIT_FOR_FIT, "NAME=LOW:HIGH,...", "limit parameters"},
    {"start", "starts", IFIT_KEY_MAP_LIST, IFIT_FOR_FIT, "NAME=VALUE,...",
     "also search from these values"},
    {"constraint", "constraints", IFIT_KEY_LIST, IFIT_FOR_FIT, "TEXT",
     "such as \"beta + gamma <= 50\" or \"cor(40) >= 0.4\""},
    {"solver", NULL, IFIT_KEY_SINGLE, IFIT_FOR_FIT, "NAME", "auto (default), bobyqa or cobyla"},
    {"loss", NULL, IFIT_KEY_SINGLE, IFIT_FOR_FIT, "NAME", "squares (default), huber or cauchy"},
    {"uncertainty", NULL, IFIT_KEY_SINGLE, IFIT_FOR_FIT, "NAME",
     "auto (default), linear, profile, bootstrap, posterior or none"},
    {"level", NULL, IFIT_KEY_SINGLE, IFIT_FOR_FIT, "SHARE",
     "of intervals and bands, such as 0.9 or 90% (default 0.95)"},
    {"replicates", NULL, IFIT_KEY_SINGLE, IFIT_FOR_FIT, "N",
     "refits of the bootstrap (default 200)"},
    {"weight", NULL, IFIT_KEY_SINGLE, IFIT_FOR_EXPERIMENT, "NUMBER",
     "how much an experiment counts (default 1)"},
    {"role", NULL, IFIT_KEY_SINGLE, IFIT_FOR_EXPERIMENT, "NAME",
     "fit (default), or validate: predicted, never fitted"},

    {"kind", NULL, IFIT_KEY_SINGLE, READING, "NAME", "the kind of experiment, if in doubt"},
    {"column", "columns", IFIT_KEY_MAP, READING, "NAME=COLUMN",
     "pick a column by number, letter or header; a unit may follow"},
    {"scale", NULL, IFIT_KEY_MAP_LIST, READING, "NAME=FACTOR,...", "multiply columns"},
    {"rows", NULL, IFIT_KEY_MAP, READING, "COLUMN=LOW:HIGH",
     "keep the rows in a range, or with a text as in material=steel"},
    {"sheet", NULL, IFIT_KEY_SINGLE, READING, "NAME",
     "the sheet of a workbook, by name or number, or all"},
    {"run", NULL, IFIT_KEY_SINGLE, READING, "N", "one of several runs side by side, or all"},
    {"lines", NULL, IFIT_KEY_SINGLE, READING, "FIRST:LAST", "read only these lines of the file"},
    {"header", NULL, IFIT_KEY_SINGLE, READING, "LINE", "the line that names the columns, or none"},
    {"delimiter", NULL, IFIT_KEY_SINGLE, READING, "NAME", "comma, semicolon, tab, space or bar"},
    {"decimal", NULL, IFIT_KEY_SINGLE, READING, "NAME", "the decimal mark: point or comma"},
    {"encoding", NULL, IFIT_KEY_SINGLE, READING, "NAME", "the encoding of the text, such as GBK"},
    {"time-step", NULL, IFIT_KEY_SINGLE, READING, "TIME",
     "time between rows, or a rate, for a record without a time column"},
    {"time-start", NULL, IFIT_KEY_SINGLE, READING, "TIME", "the time of its first row (default 0)"},

    {"title", NULL, IFIT_KEY_SINGLE, IFIT_FOR_FIT, "TEXT", "the title of the report"},
    {"out", NULL, IFIT_KEY_SINGLE, IFIT_FOR_FIT, "DIR", "where to write (default out/INPUT)"},
    {"seed", NULL, IFIT_KEY_SINGLE, RUNNING, "N", "seed of the search (default 1)"},
    {"threads", NULL, IFIT_KEY_SINGLE, RUNNING, "N", "threads to use (default: one a core)"},
    {NULL},
};

static const ifit_key *const lists[] = {keys,
                                        ifit_file_keys,
                                        ifit_record_keys,
                                        ifit_cycle_keys,
                                        ifit_rig_keys,
                                        ifit_law_keys,
                                        ifit_specimen_keys,
                                        ifit_material_keys,
                                        ifit_link_keys,
                                        ifit_posterior_keys,
                                        ifit_output_keys,
                                        ifit_report_keys,
                                        ifit_suggest_keys,
                                        ifit_bounce_keys,
                                        ifit_shake_keys,
                                        ifit_export_keys,
                                        ifit_batch_keys,
                                        NULL};

#define EACH_KEY(key)                                                                              \
  for (const ifit_key *const *list = lists; *list; list++)                                         \
    for (const ifit_key *(key) = *list; (key)->name; (key)++)

static const struct {
  const char *name;
  unsigned uses;
} commands[] = {
    {"fit", IFIT_FOR_FIT | IFIT_FOR_EXPERIMENT},
    {"compare", IFIT_FOR_COMPARISON | IFIT_FOR_FIT | IFIT_FOR_EXPERIMENT},
    {"simulate", IFIT_FOR_SIMULATION},
    {"inspect", IFIT_FOR_READING},
    {"report", IFIT_FOR_REPORT},
    {"suggest", IFIT_FOR_SUGGESTION},
    {"bounce", IFIT_FOR_BOUNCE},
    {"shake", IFIT_FOR_SHAKE},
    {"export", IFIT_FOR_EXPORT},
    {"batch", IFIT_FOR_BATCH},
    {"models", IFIT_FOR_MODELS},
};

unsigned ifit_key_uses(const ifit_key *key) {
  unsigned uses = 0;
  EACH_KEY (other)
    uses |= strcmp(other->name, key->name) == 0 ? other->uses : 0;
  return uses;
}

char *ifit_options_help(const char *command, ifit_error *error) {
  unsigned uses = 0;
  for (size_t i = 0; i < IFIT_COUNT(commands); i++)
    uses |= strcmp(command, commands[i].name) == 0 ? commands[i].uses : 0;
  ifit_text text = {0};
  EACH_KEY (key)
    if (key->uses & uses)
      ifit_text_printf(&text, "  --%s %-*s %s\n", key->name, 23 - (int)strlen(key->name),
                       key->placeholder, key->help);
  return ifit_text_finish(&text, error);
}

static bool spells(const char *typed, const char *name) {
  if (!name)
    return false;
  while (*name && (*typed == *name || (*typed == '_' && *name == '-')))
    typed++, name++;
  return !*typed && !*name;
}

void ifit_offer_keys(ifit_spelling *spelling, unsigned uses) {
  EACH_KEY (key)
    if (key->uses & uses) {
      ifit_spelling_offer(spelling, key->name);
      ifit_spelling_offer(spelling, key->plural ? key->plural : key->name);
    }
}

const ifit_key *ifit_key_find(const char *name, ifit_error *error) {
  EACH_KEY (key)
    if (spells(name, key->name) || spells(name, key->plural))
      return key;
  ifit_spelling spelling = {.typed = name};
  ifit_offer_keys(&spelling, ~0U);
  (void)ifit_reject(error, "unknown setting \"%.80s\"; the nearest known one is \"%s\"", name,
                    spelling.nearest);
  return NULL;
}
