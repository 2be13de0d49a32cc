/* mujoco_scene MODEL SPEED PHASES GRAVITY drops a scene's one free body, which rests on a plane at
 * z = 0, so that it touches at evenly spaced moments within a step. It prints each restitution, as
 * the root of the ratio of the heights after and before, and each depth. */
#include <math.h>
#include <mujoco/mujoco.h>
#include <stdio.h>
#include <stdlib.h>

enum { Z = 2, ARGUMENTS = 5, STEPS = 500 };

/* At the plane, by the sum that MuJoCo's update keeps constant in flight. */
static double flight_speed(const mjModel *model, const mjData *data) {
  const double g = -model->opt.gravity[Z], v = data->qvel[Z];
  const double height = data->qpos[Z] - model->qpos0[Z];
  return sqrt(fmax(0, v * (v - g * model->opt.timestep) + 2 * g * height));
}

int main(int argc, char **argv) {
  char problem[1000] = "usage: mujoco_scene MODEL SPEED PHASES GRAVITY";
  mjModel *model = argc == ARGUMENTS ? mj_loadXML(argv[1], NULL, problem, sizeof problem) : NULL;
  if (!model) {
    fprintf(stderr, "%s\n", problem);
    return 1;
  }
  const double speed = strtod(argv[2], NULL);
  const long phases = strtol(argv[3], NULL, 10);
  model->opt.gravity[Z] = -strtod(argv[4], NULL);
  mjData *data = mj_makeData(model);
  for (long i = 0; i < phases; i++) {
    mj_resetData(model, data);
    data->qpos[Z] += ((double)i + 0.5) / (double)phases * speed * model->opt.timestep;
    data->qvel[Z] = -speed;
    const double before = flight_speed(model, data);
    double depth = 0;
    for (int step = 0; step < STEPS && (depth == 0 || data->qpos[Z] < model->qpos0[Z]); step++) {
      mj_step(model, data);
      depth = fmax(depth, model->qpos0[Z] - data->qpos[Z]);
    }
    printf("cor = %.9g\ndepth = %.9g\n", flight_speed(model, data) / before, depth);
  }
  mj_deleteData(data);
  mj_deleteModel(model);
  return 0;
}
