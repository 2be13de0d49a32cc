#include "export/target.h"

#define EACH_TARGET(DO)                                                                            \
  DO(lammps)                                                                                       \
  DO(mujoco)                                                                                       \
  DO(simbody)                                                                                      \
  DO(drake)                                                                                        \
  DO(c)                                                                                            \
  DO(python)                                                                                       \
  DO(modelica)

#define DECLARE(name) extern const ifit_target ifit_target_##name;
EACH_TARGET(DECLARE)

#define LIST(name) &ifit_target_##name,
static const ifit_target *const targets[] = {EACH_TARGET(LIST)};

const ifit_target *ifit_target_chosen(const ifit_options *options, ifit_error *error) {
  const char *names[IFIT_COUNT(targets) + 1] = {NULL};
  ifit_text known = {0};
  for (size_t i = 0; i < IFIT_COUNT(targets); i++) {
    names[i] = targets[i]->name;
    ifit_text_join(&known, ", ", names[i]);
  }
  int index = -1;
  if (ifit_options_choice(options, "to", names, &index, error) && index < 0)
    (void)ifit_reject(error, "--to is missing; give one of: %s", ifit_text_view(&known));
  ifit_text_free(&known);
  return index < 0 ? NULL : targets[index];
}
