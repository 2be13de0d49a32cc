/* Restitution from simulated recordings with noise and echoes, and the memory that a long one
 * takes. Usage: sound [RECORDINGS [FIRST_SEED [LAW]]] */
#include "support/command.h"
#include "support/sound_record.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

static const double allowed_error = 0.005;

/* The error of the fitted law's cor at the speed of the second bounce. Infinite if it is refused.
 */
static double error_of_fit(const sound_record *record, const char *law, bool *warned) {
  const run_result fit = run_shell(
      "impactfit fit simulated.wav --mass 0.1 --model %s --uncertainty none --out fit --json", law);
  *warned = fit.status != 0;
  if (fit.status != 0)
    return INFINITY;
  json_t *result = json_loads(fit.out, 0, NULL);
  *warned = has_warning(result, "reading") || has_warning(result, "missed-trigger") ||
            has_warning(result, "false-trigger") || has_warning(result, "poor-fit");
  json_decref(result);
  const double speed = 9.81 * (record->times[1] - record->times[0]) / 2;
  json_t *table = run_json("impactfit simulate --from fit/result.json --speed %g --json", speed);
  return fabs(number_at(table, "impacts/0/cor") - record->cor);
}

static void measure_memory(void) {
  const sound_record record = simulate_sound(3, 48000);
  write_wav(scratch_path("long.wav"), &record, (size_t)600 * 48000, 1);
  free(record.samples);
  const int status = run_shell("impactfit inspect long.wav").status;
  struct rusage usage;
  getrusage(RUSAGE_CHILDREN, &usage);
  printf("Ten minutes at 48 kHz: status %d, %.0f MB.\n", status, (double)usage.ru_maxrss / 1024);
}

int main(int argc, char **argv) {
  const unsigned count = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 100;
  const unsigned first = argc > 2 ? (unsigned)strtoul(argv[2], NULL, 10) : 1001;
  measure_memory();
  unsigned within = 0, warned_within = 0, silent = 0;
  for (unsigned seed = first; seed < first + count; seed++) {
    const sound_record record = simulate_sound(seed, seed % 2 ? 44100 : 16000);
    write_wav(scratch_path("simulated.wav"), &record, record.count, 1);
    free(record.samples);
    bool warned = false;
    const double error = error_of_fit(&record, argc > 3 ? argv[3] : "bw-shc", &warned);
    within += error <= allowed_error;
    warned_within += error <= allowed_error && warned;
    silent += error > allowed_error && !warned;
    if (error > allowed_error)
      printf("seed %u: cor %.3f is missed by %.4f, %s\n", seed, record.cor, error,
             warned ? "with a warning or an error" : "in silence");
  }
  printf("%u of %u are within %g, of which %u warn. %u miss in silence.\n", within, count,
         allowed_error, warned_within, silent);
  return 0;
}
