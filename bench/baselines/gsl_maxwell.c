/* gsl_shc.c carried over to bw-maxwell: the same stepper, driver and search for the release.
 * Usage: gsl_maxwell B_b Gamma_b kappa sigma_b n p TOL < speeds   (prints cor per line) */
#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  double B, G, kappa, sigma, n, p;
} Law;

/* The states are y, v and z. The compression is not needed for cor. */
static double force(const Law *q, const double *s) {
  return q->kappa * copysign(pow(fabs(s[0]), q->p), s[0]) +
         (1 - q->kappa) * copysign(pow(fabs(s[2]), q->p), s[2]);
}

static int rhs(double t, const double s[], double d[], void *law) {
  const Law *q = law;
  const double f = force(q, s), w = s[1] - q->sigma * f, zn = pow(fabs(s[2]), q->n);
  (void)t;
  d[0] = w;
  d[1] = -f;
  d[2] = w - q->B * copysign(zn, s[2]) * fabs(w) - q->G * zn * w;
  return GSL_SUCCESS;
}

int main(int argc, char **argv) {
  if (argc != 8)
    return 2;
  double a[7], v0;
  for (int i = 0; i < 7; i++)
    a[i] = atof(argv[i + 1]);
  Law q;
  gsl_odeiv2_system sys = {rhs, NULL, 3, &q};
  gsl_odeiv2_step *step =
      gsl_odeiv2_step_alloc(getenv("RK8") ? gsl_odeiv2_step_rk8pd : gsl_odeiv2_step_rkck, 3);
  gsl_odeiv2_control *control = gsl_odeiv2_control_y_new(a[6], a[6]);
  gsl_odeiv2_evolve *evolve = gsl_odeiv2_evolve_alloc(3);
  while (scanf("%lf", &v0) == 1) {
    const double scale = pow(v0, 2 * a[4] / (a[5] + 1));
    q = (Law){a[0] * scale, a[1] * scale, a[2], a[3] * pow(v0, (a[5] - 1) / (a[5] + 1)),
              a[4],         a[5]};
    double s[3] = {0, 1, 0}, before[3], err[3], t = 0, t0, h = 0.01;
    gsl_odeiv2_evolve_reset(evolve);
    do {
      memcpy(before, s, sizeof s);
      t0 = t;
      gsl_odeiv2_evolve_apply(evolve, control, step, &sys, &t, 100, &h, s);
    } while (t < 100 && (s[1] > 0 || force(&q, s) > 0));
    double lo = 0, hi = t - t0, f_lo = force(&q, before), f_hi = force(&q, s);
    for (int i = 0; i < 5; i++) { /* false position on the last step */
      const double mid = lo + (hi - lo) * f_lo / (f_lo - f_hi);
      memcpy(s, before, sizeof s);
      gsl_odeiv2_step_apply(step, t0, mid, s, err, NULL, NULL, &sys);
      const double f = force(&q, s);
      if (f > 0)
        lo = mid, f_lo = f, f_hi /= 2;
      else
        hi = mid, f_hi = f, f_lo /= 2;
    }
    printf("%.12g\n", -s[1]);
  }
}
