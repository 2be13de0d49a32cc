/* A step of bw-shc against the bare cost of its 12 logarithms and 18 exponentials. */
#include "core/wide.h"
#include "support/contacts.h"

#include <stdio.h>
#include <time.h>

enum { VALUES = 256, JOBS = 1024, REPEATS = 200 };

static double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Nanoseconds a lane for six evaluations of the powers, with nothing to wait for. */
#define DEFINE_TIMER(name, logarithm, exponential)                                                 \
  static double name(void) {                                                                       \
    static wide x[VALUES], z[VALUES], sums[VALUES];                                                \
    double best = INFINITY;                                                                        \
    for (int repeat = 0; repeat < 10 * REPEATS; repeat++) {                                        \
      const double start = seconds();                                                              \
      for (int i = 0; i < VALUES; i++) {                                                           \
        x[i] = logarithm(wide_abs(sums[i]) + 0.1);                                                 \
        z[i] = logarithm(wide_abs(sums[i]) + 0.2);                                                 \
      }                                                                                            \
      for (int i = 0; i < VALUES; i++)                                                             \
        sums[i] = exponential(1.5 * x[i]) + exponential(1.5 * z[i]) - exponential(1.4 * z[i]);     \
      best = fmin(best, seconds() - start);                                                        \
    }                                                                                              \
    return isfinite(sums[0][0]) ? 6e9 * best / (VALUES * WIDTH) : NAN;                             \
  }

DEFINE_TIMER(own_powers, wide_log2, wide_exp2)

#if WIDTH == 4
wide glibc_log(wide x) __asm__("_ZGVdN4v_log");
wide glibc_exp(wide x) __asm__("_ZGVdN4v_exp");
DEFINE_TIMER(glibc_powers, glibc_log, glibc_exp)
#endif

static double step_time(void) {
  static ifit_job jobs[JOBS];
  static ifit_outcome outcomes[JOBS];
  ifit_contact contact =
      contact_of("bw-shc", 1, "T_b=1,sigma_b=0.1,kappa=0.5,B_b=1.2,Gamma_b=-0.6,n=1.4,p=1.5");
  contact.law = variant_of(contact.law, WIDE_ISA);
  const ifit_loading loading = {0};
  double best = INFINITY, steps = 0;
  for (int i = 0; i < JOBS; i++)
    jobs[i] = (ifit_job){&contact, &loading, 0.1 + 5.9 * i / JOBS};
  for (int repeat = 0; repeat < REPEATS; repeat++) {
    const double start = seconds();
    ifit_integrate(jobs, JOBS, &(ifit_accuracy){1e-6, true}, outcomes);
    best = fmin(best, seconds() - start);
  }
  for (int i = 0; i < JOBS; i++)
    steps += outcomes[i].steps;
  printf("\nAn impact takes %.0f attempted steps (%s).\n", steps / JOBS, ifit_isa_name(WIDE_ISA));
  return 1e9 * best / steps;
}

int main(void) {
  if (ifit_isa_best() < WIDE_ISA)
    return 0;
  const double step = step_time(), own = own_powers();
  printf("A step, with all overheads, takes %.0f ns: %.1f times its bare powers (%.0f ns).\n", step,
         step / own, own);
#if WIDTH == 4
  printf("libmvec takes %.1f times as long for those powers.\n", glibc_powers() / own);
#endif
  return 0;
}
