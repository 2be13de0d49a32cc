#include "export/catalogue.h"

#define EACH_TARGET(DO)                                                                            \
  DO(lammps)                                                                                       \
  DO(mujoco)                                                                                       \
  DO(simbody)                                                                                      \
  DO(drake)                                                                                        \
  DO(c)                                                                                            \
  DO(python)                                                                                       \
  DO(matlab)                                                                                       \
  DO(modelica)                                                                                     \
  DO(fmu)

#define DECLARE(name) extern const ifit_target ifit_target_##name;
EACH_TARGET(DECLARE)

#define LIST(name) &ifit_target_##name,
static const ifit_target *const targets[] = {EACH_TARGET(LIST)};

#define NAME(name) #name,
const char *const ifit_target_names[] = {EACH_TARGET(NAME) NULL};

const ifit_target *ifit_target_at(int index) {
  return targets[index];
}
