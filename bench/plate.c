/* The random plate: memory against the number of flights, speed against a plain Runge-Kutta loop,
 * and why the plateau of the master curves lies below 1. */
#include "sim/plate/ball.h"
#include "sim/plate/memoryless.h"
#include "support/plain_plate.h"

#include <impactfit/shake.h>

#include <gsl/gsl_randist.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum { MILLION = 1000000 };

static double cpu_seconds(void) {
  return (double)clock() / CLOCKS_PER_SEC;
}

static ifit_shaking *shake(const char *control, const char *flights) {
  const char *const settings[][2] = {{"cor", "0.8"},
                                     {"tau-corr", "2"},
                                     {"control", control},
                                     {"flights", flights},
                                     {"threads", "1"}};
  ifit_error error;
  ifit_options *options = ifit_options_new();
  bool ready = true;
  for (size_t i = 0; i < IFIT_COUNT(settings) && ready; i++)
    ready = ifit_options_set(options, settings[i][0], settings[i][1], &error);
  ifit_shaking *shaking = ready ? ifit_shake(options, &error) : NULL;
  ifit_options_free(options);
  if (!shaking) {
    fprintf(stderr, "%s\n", error.message);
    exit(1);
  }
  return shaking;
}

static void show_memory(void) {
  static const char *const flights[] = {"1e4", "1e5", "1e6", "1e7"};
  puts("flights  peak memory of the process so far (kB)");
  for (size_t i = 0; i < IFIT_COUNT(flights); i++) {
    ifit_shaking_free(shake("5", flights[i]));
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%7s  %ld\n", flights[i], usage.ru_maxrss);
  }
}

/* Where flights are long, the plain loop flies fewer, and its time is scaled to a million. */
static void race(const char *control, long plain_flights) {
  double start = cpu_seconds();
  ifit_shaking *shaking = shake(control, "1e6");
  const double ours = cpu_seconds() - start;
  plain_plate plain = {0.8, 2, ifit_shaking_value(shaking, 0, "lambda"), plain_flights};
  double theirs[2], speed = 0;
  for (int i = 0; i < 2; i++) {
    plain.gaussian = i == 0 ? gsl_ran_gaussian : gsl_ran_gaussian_ziggurat;
    start = cpu_seconds();
    speed += run_plain_plate(&plain, 1).speed / 2;
    theirs[i] = (cpu_seconds() - start) * MILLION / (double)plain_flights;
  }
  printf("%7s  %9.2f  %8.1f %6.1fx  %8.1f %6.1fx  %9.3f %6.3f\n", control, ours, theirs[0],
         theirs[0] / ours, theirs[1], theirs[1] / ours,
         ifit_shaking_value(shaking, 0, "speed_over_v_wb"),
         speed / ifit_shaking_value(shaking, 0, "v_wb"));
  ifit_shaking_free(shaking);
}

/* Far into regime I, with and without the flights that end before the plate has forgotten. */
static void explain_plateau(double cor) {
  const double control = 1000, long_flight = 10;
  static ifit_plate plate;
  ifit_plate_build(&plate, 2);
  const ifit_restitution law = {1, &cor};
  ifit_memoryless reference;
  if (!ifit_memoryless_solve(&law, &reference, NULL))
    exit(1);
  const double lambda = control * ifit_plate_alpha(plate.sigma) / reference.mean;
  const ifit_ball_rules rules = {&plate, law, pow(plate.sigma.speed, 2) / lambda,
                                 IFIT_PLATE_LEVELS - 1};
  ifit_ball ball = ifit_ball_start(&plate, 1);
  double flights[2] = {0}, speed[2] = {0};
  for (ifit_ball_flight flight; flights[0] < MILLION;)
    if (ifit_ball_advance(&ball, &rules, INFINITY, &flight))
      for (int i = 0; i <= (flight.duration > long_flight); i++) {
        flights[i]++;
        speed[i] += flight.speed / (plate.sigma.speed * reference.mean);
      }
  printf("%4.2f  %11.3f  %11.3f  %12.3f\n", cor, speed[0] / flights[0], 1 - flights[1] / flights[0],
         speed[1] / flights[1]);
}

int main(void) {
  show_memory();
  puts("\nCPU seconds for a million flights at cor 0.8 and tau_corr 2, and mean V / V_WB\n"
       "control  impactfit  gsl_ran_gaussian  its ziggurat      impactfit  plain");
  race("2", MILLION);
  race("5", MILLION);
  race("7", MILLION / 2);
  race("30", MILLION / 10);
  puts("\nmean V / V_WB at a control parameter of 1000; a short flight lasts under 10 / Omega_c\n"
       " cor  all flights  share short  long flights");
  explain_plateau(0.5);
  explain_plateau(0.8);
  explain_plateau(0.9);
  return 0;
}
