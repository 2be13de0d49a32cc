/* mujoco_impact MODEL [GRAVITY] runs an exported one-impact model in MuJoCo. */
#include <math.h>
#include <mujoco/mujoco.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_STEPS = 10000000, BODY_Z = 2, SURFACE_Z = 8 };

int main(int argc, char **argv) {
  char problem[1000] = "usage: mujoco_impact MODEL [GRAVITY]";
  mjModel *model = argc > 1 ? mj_loadXML(argv[1], NULL, problem, sizeof problem) : NULL;
  if (!model) {
    fprintf(stderr, "%s\n", problem);
    return 1;
  }
  if (argc > 2)
    model->opt.gravity[2] = -strtod(argv[2], NULL);
  mjData *data = mj_makeData(model);
  mj_resetDataKeyframe(model, data, 0);
  const double speed = -data->qvel[BODY_Z];
  double peak = 0, parting = -speed, force = 0;
  for (int step = 0; step < MOST_STEPS && (parting < 0 || force > 0); step++) {
    mjtNum wrench[6] = {0};
    mj_step(model, data);
    if (data->ncon > 0)
      mj_contactForce(model, data, 0, wrench);
    force = wrench[0];
    peak = fmax(peak, force);
    parting = data->qvel[BODY_Z] - (model->nv > SURFACE_Z ? data->qvel[SURFACE_Z] : 0);
  }
  printf("cor = %.9g\nduration = %.9g\npeak_force = %.9g\n", parting / speed, data->time, peak);
  mj_deleteData(data);
  mj_deleteModel(model);
  return 0;
}
