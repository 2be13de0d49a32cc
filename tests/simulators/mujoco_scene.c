/* mujoco_scene MODEL SPEED PHASES GRAVITY drops a scene's one free body, which rests on a plane at
 * z = 0, so that it touches at evenly spaced moments within a step. It prints each restitution, as
 * the root of the ratio of the heights after and before, with its depth and duration. Under gravity
 * it then drops the body askew, and prints its largest energy and how fast it moves in the end. */
#include <math.h>
#include <mujoco/mujoco.h>
#include <stdio.h>
#include <stdlib.h>

enum { Z = 2, QUATERNION = 3, ARGUMENTS = 5, STEPS = 500, SETTLING_STEPS = 10000 };

/* At the plane, by the sum that MuJoCo's update keeps constant in flight. */
static double flight_speed(const mjModel *model, const mjData *data) {
  const double g = -model->opt.gravity[Z], v = data->qvel[Z];
  const double height = data->qpos[Z] - model->qpos0[Z];
  return sqrt(fmax(0, v * (v - g * model->opt.timestep) + 2 * g * height));
}

static void bounce(const mjModel *model, mjData *data, double speed, double phase) {
  const double step = model->opt.timestep, g = -model->opt.gravity[Z];
  const double height = phase * speed * step;
  mj_resetData(model, data);
  data->qpos[Z] += height;
  data->qvel[Z] = g * step / 2 - sqrt(speed * speed - 2 * g * height + g * g * step * step / 4);
  double depth = 0, duration = 0;
  for (int i = 0; i < STEPS && (depth == 0 || data->qpos[Z] < model->qpos0[Z]); i++) {
    mj_step(model, data);
    depth = fmax(depth, model->qpos0[Z] - data->qpos[Z]);
    duration += data->qfrc_constraint[Z] > 0 ? step : 0;
  }
  printf("cor = %.9g\ndepth = %.9g\nduration = %.9g\n", flight_speed(model, data) / speed, depth,
         duration);
}

static void settle(mjModel *model, mjData *data) {
  static const double askew[] = {0.3, 0.2, 0.1}, height = 0.2;
  model->opt.enableflags |= mjENBL_ENERGY;
  mj_resetData(model, data);
  data->qpos[Z] += height;
  mju_quatIntegrate(data->qpos + QUATERNION, askew, 1);
  mj_forward(model, data);
  const double first = data->energy[0];
  double most = 0;
  for (int i = 0; i < SETTLING_STEPS; i++) {
    mj_step(model, data);
    most = fmax(most, data->energy[0] + data->energy[1]);
  }
  printf("energy = %.9g\nlast_speed = %.9g\n", most / first, fabs(data->qvel[Z]));
}

int main(int argc, char **argv) {
  char problem[1000] = "usage: mujoco_scene MODEL SPEED PHASES GRAVITY";
  mjModel *model = argc == ARGUMENTS ? mj_loadXML(argv[1], NULL, problem, sizeof problem) : NULL;
  if (!model) {
    fprintf(stderr, "%s\n", problem);
    return 1;
  }
  const long phases = strtol(argv[3], NULL, 10);
  model->opt.gravity[Z] = -strtod(argv[4], NULL);
  mjData *data = mj_makeData(model);
  for (long i = 0; i < phases; i++)
    bounce(model, data, strtod(argv[2], NULL), ((double)i + 0.5) / (double)phases);
  if (model->opt.gravity[Z] < 0)
    settle(model, data);
  mj_deleteData(data);
  mj_deleteModel(model);
  return 0;
}
