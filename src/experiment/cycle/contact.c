#include "experiment/cycle/contact.h"

#include "experiment/signal/samples.h"

#include <math.h>

enum {
  BLOCKS_PER_STROKE = 50, /* of local means, within the contact */
  MOST_BLOCKS = 2000,     /* that the noise is taken from */
  FAR_LAG = 3,            /* in blocks; it shows noise that neighbours share */
  FEWEST_BLOCKS = 30,     /* that show the noise at that lag */
  SHORTEST_WAIT = 8,      /* in samples */
  FEWEST_AROUND_A_CORNER = 40,
};

/* A local mean stands out if it is this many deviations from 0, which is rare among thousands. */
static const double quiet_sds = 5;

/* That limit is kept between these shares of the force's range: a sensor may round to the first,
 * and the second is no noise. The third stands in where a record is too short to show its noise. */
static const double least_quiet_share = 0.003, most_quiet_share = 0.2, unknown_quiet_share = 0.05;

/* A specimen holds on until its pull has fallen to this share of the strongest. */
static const double held_share = 0.25;

/* The level of a stretch of free travel is read in this share of it that lies furthest out. */
static const double far_share = 0.25;

/* The machine stands still below this share of its mean speed in motion. */
static const double still_share = 0.01;

/* The speed jumps if it changes by the first share of that mean between two samples. A sample is at
 * the jump if it is within the second share of their distance. */
static const double speed_jump_share = 0.5, corner_doubt = 0.1;

static size_t block_length(const cycle_record *record, double touch) {
  size_t touching = 0;
  for (size_t i = 0; i < record->count; i++)
    touching += record->position[i] >= touch;
  return 1 + touching / (BLOCKS_PER_STROKE * record->strokes);
}

void ifit_cycle_measure_noise(cycle_record *record, double touch) {
  const size_t length = record->local_length = block_length(record, touch);
  double means[MOST_BLOCKS] = {0}, low = INFINITY, high = -INFINITY;
  size_t blocks = 0;
  for (size_t first = 0, end = 0; first < record->count; first = end) {
    end = first + 2 * length <= record->count ? first + length : record->count;
    const double mean = ifit_average(record->force + first, end - first, true);
    for (size_t i = first; i < end; i++)
      record->local_force[i] = mean;
    if (blocks < MOST_BLOCKS)
      means[blocks++] = mean;
    low = fmin(low, mean);
    high = fmax(high, mean);
  }
  const double noise =
      fmax(ifit_sample_noise(means, blocks, 1), ifit_sample_noise(means, blocks, FAR_LAG));
  const double least = blocks < FEWEST_BLOCKS ? unknown_quiet_share : least_quiet_share;
  record->quiet =
      fmin(most_quiet_share * (high - low), fmax(quiet_sds * noise, least * (high - low)));
}

/* The mean force where a stretch of free travel is furthest from the specimen. */
static double far_level(const cycle_record *record, size_t first, size_t end, double edge) {
  double lowest = edge, sum = 0, count = 0;
  for (size_t i = first; i < end; i++)
    lowest = fmin(lowest, record->position[i]);
  for (size_t i = first; i < end; i++)
    if (record->position[i] <= lowest + far_share * (edge - lowest)) {
      sum += record->force[i];
      count++;
    }
  return sum / count;
}

/* A pull is measured from the stretch's own level, since drift or the drag of a liquid can lower
 * the whole way back. */
static void mark_holding(cycle_record *record, size_t first, size_t end, double edge,
                         double lowest_force) {
  const double level = far_level(record, first, end, edge);
  const double least = fmax(record->quiet, held_share * (level - lowest_force));
  for (size_t i = first; i < end && level - record->local_force[i] > least; i++)
    record->in_contact[i] = true;
}

void ifit_cycle_mark_contact(cycle_record *record, double edge) {
  double lowest_force = INFINITY;
  for (size_t i = 0; i < record->count; i++) {
    record->in_contact[i] = record->position[i] >= edge;
    lowest_force = fmin(lowest_force, record->local_force[i]);
  }
  for (size_t first = 1; first < record->count; first++) {
    if (record->in_contact[first] || record->position[first - 1] < edge)
      continue;
    size_t end = first;
    while (end < record->count && !record->in_contact[end])
      end++;
    mark_holding(record, first, end, edge, lowest_force);
  }
}

/* A hold in which the force relaxes to nothing is no wait, so its start is judged too. */
static bool is_wait(const cycle_record *record, size_t first, size_t end) {
  if (end - first < SHORTEST_WAIT || end - first < record->local_length)
    return false;
  const double *force = record->force + first;
  return fabs(ifit_average(force, record->local_length, true)) <= record->quiet &&
         fabs(ifit_average(force, end - first, true)) <= record->quiet;
}

/* The mean speed along the travel. */
static double usual_speed(const cycle_record *record) {
  double travel = 0, sum = 0;
  for (size_t i = 1; i < record->count; i++) {
    const double moved = fabs(record->position[i] - record->position[i - 1]);
    travel += moved;
    sum += moved * fabs(record->speed[i]);
  }
  return sum / travel;
}

void ifit_cycle_unmark_waits(cycle_record *record) {
  const double still = still_share * usual_speed(record);
  for (size_t first = 0, end = 0; first < record->count; first = end + 1) {
    end = first;
    while (end < record->count && fabs(record->speed[end]) < still)
      end++;
    if (!is_wait(record, first, end))
      continue;
    for (size_t i = first; i < end; i++)
      record->in_contact[i] = false;
  }
}

/* Only the ends of long pieces count: a rough motion has corners everywhere. The corner is where
 * the tangents on either side cross. */
void ifit_cycle_unmark_corners(cycle_record *record) {
  const double *x = record->position, *v = record->speed;
  const double least_jump = speed_jump_share * usual_speed(record);
  for (size_t c = 0; c + 1 < record->corner_count; c++) {
    const size_t i = record->corners[c], before = c > 0 ? record->corners[c - 1] : 0;
    if (record->corners[c + 1] - before < FEWEST_AROUND_A_CORNER ||
        !(fabs(v[i] - v[i + 1]) > least_jump))
      continue;
    const double chord = (x[i + 1] - x[i]) / (record->time[i + 1] - record->time[i]);
    const double place = (chord - v[i + 1]) / (v[i] - v[i + 1]);
    record->in_contact[i] &= place > corner_doubt;
    record->in_contact[i + 1] &= place < 1 - corner_doubt;
  }
}
