#include "experiment/cycle/points.h"

#include "experiment/cycle/strokes.h"
#include "experiment/signal/samples.h"

#include <math.h>
#include <stdint.h>

enum { MOST_MOVES = 5000 };

typedef struct {
  size_t most_strokes, fewest_points, points_per_stroke;
  /* Moves, as shares of the depth. After a turn, where laws are stiff, they start short and grow.
   */
  double shortest, growth, longest;
  double most_runs, runs_at_jump; /* of a steep point, and of one where the force jumps */
} resolution;

static const resolution resolutions[IFIT_FIDELITY_COUNT] = {
    [IFIT_ROUGH] = {12, 60, 6, 3e-3, 1, 0.08, 1, 1},
    [IFIT_FINE] = {60, 240, 10, 5e-4, 0.6, 0.03, 2, 24},
    [IFIT_EXACT] = {SIZE_MAX, 1500, 6, 2e-4, 0.4, 0.02, 8, 8},
};

/* The last move to a place may exceed its limit by this factor, which saves a very short one. */
static const double overlong_ratio = 1.2;

/* A point is steep if the force changed quickly within so many points before it: by more than this
 * share of what the longest move would change it on a straight line to the peak. */
enum { STEEP_MEMORY = 3 };
static const double steep_share = 0.5;

/* The force jumps at a point if it bends there by this share of the peak, by more than noise, and
 * by this many times as much as it does a few points away. */
enum { JUMP_REACH = 3 };
static const double jump_share = 0.005, jump_ratio = 5;

/* As shares of the depth: how far before the earliest contact point the motion starts, and the
 * least travel that the pace of the first stroke is taken over. */
static const double run_up_share = 0.01, least_travel_share = 0.01;

/* In free travel, moves are measured against the depth or this share of the longest stroke,
 * whichever is larger, so that a long approach does not take countless ones. */
static const double stroke_share = 0.1;

/* A stretch of free travel has this many stops for each of the longest moves in the depth. */
static const double free_stop_share = 0.5;

/* An attached specimen is brought to its record's start in as many moves as this share of the depth
 * takes. */
static const double slack_moves_share = 0.4;

/* The strokes of a cheaper fidelity must reach this share of the peak force. An attached specimen
 * may yield early and be taken much further, so they must reach this share of its depth too. */
static const double loaded_share = 0.5;

/* The speed jumps between two points if it changes by this share of itself, and by this many times
 * as much as it does from sample to sample beside them. */
static const double jolt_share = 0.1, jolt_ratio = 5;

/* The samples of a point. */
typedef struct {
  size_t first, end;
} span;

typedef struct {
  const cycle_record *record;
  const resolution *resolution;
  const cycle_points *points;
  double depth, peak;
  double free_unit; /* what moves in free travel are measured against */
  double least_jump;
  double longest;   /* move, for the point in hand */
  ifit_move *moves; /* NULL while they are only counted */
  size_t count, next_turn;
  double time, position, turned_at; /* after the last move */
} move_plan;

static void add_move(move_plan *plan, double time, ifit_move move) {
  move.duration = time - plan->time;
  if (plan->moves)
    plan->moves[plan->count] = move;
  plan->count++;
  plan->time = time;
  plan->position = move.position;
}

/* Goes straight to the end of `last`, in moves that are short enough. */
static void go(move_plan *plan, double time, ifit_move last) {
  const resolution *r = plan->resolution;
  const double speed = (last.position - plan->position) / (time - plan->time);
  /* The limit only matters where rounding or overflow stops all progress. */
  for (int moves = 0; moves < MOST_MOVES; moves++) {
    const double since = fabs(plan->position - plan->turned_at);
    const double most = fmin(plan->longest, r->shortest * plan->depth + r->growth * since);
    const double left = fabs(last.position - plan->position);
    if (!(left > overlong_ratio * most))
      break;
    const double share = fmin(0.5, most / left);
    add_move(plan, plan->time + share * (time - plan->time),
             (ifit_move){.position = plan->position + share * (last.position - plan->position),
                         .speed = speed,
                         .point = last.point});
  }
  add_move(plan, time, last);
}

static double interpolated(const double *values, double index) {
  const size_t whole = (size_t)index;
  const double part = index - (double)whole;
  return part > 0 ? values[whole] + part * (values[whole + 1] - values[whole]) : values[whole];
}

static void go_to_sample(move_plan *plan, double index, double share, size_t point) {
  const cycle_record *record = plan->record;
  go(plan, interpolated(record->time, index),
     (ifit_move){0, interpolated(record->position, index), interpolated(record->speed, index),
                 share, point});
}

/* The same, by way of every turn before it. A sharp one lies between two samples, and a law with
 * memory must be taken all the way there. */
static void visit(move_plan *plan, double index, double share, size_t point) {
  const cycle_record *record = plan->record;
  while (plan->next_turn < record->strokes && (double)record->turns[plan->next_turn] < index) {
    const size_t turn = record->turns[plan->next_turn++];
    if (record->time[turn] > plan->time)
      go_to_sample(plan, (double)turn, 0, point);
    const double after = ifit_cycle_reversal(record, plan->next_turn - 2, turn);
    const double speed = record->speed[turn], furthest = record->position[turn] + after * speed;
    if (after > 0)
      go(plan, record->time[turn] + after, (ifit_move){0, furthest, speed, 0, point});
    plan->turned_at = furthest;
  }
  go_to_sample(plan, index, share, point);
}

/* The mean of a cubic over n samples is its mean at two places. */
static void visit_run(move_plan *plan, size_t first, size_t end, double share, size_t point) {
  const double n = (double)(end - first), middle = (double)first + (n - 1) / 2;
  const double offset = sqrt((n * n - 1) / 12);
  if (n > 1)
    visit(plan, middle - offset, share / 2, point);
  visit(plan, middle + offset, n > 1 ? share / 2 : share, point);
}

/* A specimen creeps back while it is left alone, so the time there is taken in steps too. */
static void cross_free_travel(move_plan *plan, size_t first, size_t end, size_t point) {
  const size_t count = end - first;
  const size_t stops = (size_t)fmin((double)count, free_stop_share / plan->resolution->longest);
  plan->longest = plan->resolution->longest * plan->free_unit;
  for (size_t i = 1; i <= stops; i++) {
    const size_t sample = first + i * count / stops - 1;
    visit(plan, (double)sample, 0, point);
  }
}

static double bend_at(const double *force, size_t p) {
  return fabs(force[p - 1] - 2 * force[p] + force[p + 1]);
}

/* A damper makes the force jump on touching, which two places in a point cannot resolve. */
static bool jumps_at(const move_plan *plan, size_t p) {
  const double *force = plan->points->force;
  if (p <= JUMP_REACH || p + JUMP_REACH + 1 >= plan->points->motion.points)
    return false;
  const double bend = fmax(bend_at(force, p), fmin(bend_at(force, p - 1), bend_at(force, p + 1)));
  const double around = fmax(bend_at(force, p - JUMP_REACH), bend_at(force, p + JUMP_REACH));
  return bend > fmax(plan->least_jump, jump_ratio * around);
}

/* Where the measured force is steep, as on touching again, a law that fits is stiff, and stays so
 * for a while. Such points are visited in several runs, with shorter moves. */
static void visit_point(move_plan *plan, const span *spans, size_t p) {
  const double *force = plan->points->force, longest = plan->resolution->longest;
  double change = 0;
  for (size_t i = p > STEEP_MEMORY ? p - STEEP_MEMORY : 0;
       i <= p && i + 1 < plan->points->motion.points; i++)
    change = fmax(change, fabs(force[i + 1] - force[i]));
  const double parts =
      fmin(plan->resolution->most_runs, ceil(change / (steep_share * longest * plan->peak) + 1e-9));
  const double at_jump = jumps_at(plan, p) ? plan->resolution->runs_at_jump : 1;
  const size_t count = spans[p].end - spans[p].first,
               runs = (size_t)fmin(fmax(parts, at_jump), (double)count);
  plan->longest = longest * plan->depth / parts;
  for (size_t i = 0; i < runs; i++) {
    const size_t first = i * count / runs, end = (i + 1) * count / runs;
    visit_run(plan, spans[p].first + first, spans[p].first + end,
              (double)(end - first) / (double)count, p);
  }
}

/* Takes an attached specimen from rest to the first sample, in the time since `plan->time`. */
static void take_up_slack(move_plan *plan) {
  const cycle_record *record = plan->record;
  const int moves = (int)ceil(slack_moves_share / plan->resolution->longest);
  const double began = plan->time, duration = record->time[0] - began;
  for (int i = 1; i <= moves; i++) {
    const double gone = i / (moves + 1.0);
    add_move(plan, began + gone * duration,
             (ifit_move){.position = record->position[0], .slack = 1 - gone});
  }
}

/* A record may start in contact, so the machine comes to it over the travel `lead`, at its first
 * speed. */
static void lay_out(move_plan *plan, double lead, const span *spans) {
  const ifit_motion *motion = &plan->points->motion;
  const cycle_record *record = plan->record;
  const size_t turn = record->turns[1];
  const double pace =
      (record->time[turn] - record->time[0]) /
      fmax(fabs(record->position[turn] - record->position[0]), least_travel_share * plan->depth);
  plan->count = 0;
  plan->next_turn = 1;
  plan->position = motion->start;
  plan->turned_at = motion->start - plan->depth;
  plan->time = record->time[0] - pace * lead;
  if (motion->attached)
    take_up_slack(plan);
  for (size_t p = 0; p < plan->points->motion.points; p++) {
    cross_free_travel(plan, p > 0 ? spans[p - 1].end : 0, spans[p].first, p);
    visit_point(plan, spans, p);
  }
}

/* How many points a stretch deserves, up to a factor: by its travel, and most just after a turn. */
static double travel_weight(double travel, double depth) {
  return travel / depth + sqrt(travel / depth);
}

/* The weight of the travel up to sample i from the one before, in a stroke that began at `turn`. */
static double travel_gain(const cycle_record *record, size_t turn, size_t i, double depth) {
  const double *x = record->position;
  return travel_weight(fabs(x[i] - x[turn]), depth) -
         travel_weight(fabs(x[i > 0 ? i - 1 : 0] - x[turn]), depth);
}

/* Splits the samples in contact of the first strokes into about `wanted` runs, half of them by
 * travel and half by time. No run goes round a turn, nor round a corner if those are few. Returns
 * the count. */
static size_t cut(const cycle_record *record, size_t strokes, double depth, size_t wanted,
                  span *spans) {
  const size_t *turns = record->turns, last = turns[strokes];
  double whole = 1e-9;
  size_t samples = 0;
  for (size_t i = 0, stroke = 0; i <= last; stroke += i++ == turns[stroke + 1])
    if (record->in_contact[i]) {
      whole += travel_gain(record, turns[stroke], i, depth);
      samples++;
    }
  size_t corners = 0, in_contact = 0;
  while (corners < record->corner_count && record->corners[corners] <= last)
    in_contact += record->in_contact[record->corners[corners++]];
  corners = in_contact <= strokes + wanted / 2 ? corners : 0;
  size_t count = 0, stroke = 0, corner = 0, first = 0;
  double filled = 0;
  for (size_t i = 0; i <= last; i++) {
    const double gain = travel_gain(record, turns[stroke], i, depth);
    const bool turning = i == turns[stroke + 1];
    const bool cornering = corner < corners && i == record->corners[corner];
    stroke += turning;
    corner += cornering;
    if (!record->in_contact[i]) {
      first = i + 1;
      continue;
    }
    filled += (double)wanted * (gain / whole + 1 / (double)samples) / 2;
    if (turning || cornering || filled >= 1 || samples <= wanted || !record->in_contact[i + 1]) {
      spans[count++] = (span){first, i + 1};
      first = i + 1;
      filled = 0;
    }
  }
  return count;
}

static void average(const cycle_record *record, const ifit_samples *samples, bool robust,
                    const span *spans, cycle_points *points) {
  const size_t *rows = record->first_row, count = points->motion.points;
  size_t all_rows = 0;
  for (size_t p = 0; p < count; p++)
    all_rows += rows[spans[p].end] - rows[spans[p].first];
  for (size_t p = 0; p < count; p++) {
    const size_t first = spans[p].first, end = spans[p].end;
    points->position[p] = ifit_average(record->position + first, end - first, false);
    points->time[p] = ifit_average(record->time + first, end - first, false);
    points->force[p] = ifit_average(record->force + first, end - first, robust);
    points->strength[p] = sqrt((double)(rows[end] - rows[first]) / (double)all_rows);
    points->lines[p] = ifit_samples_line(samples, rows[first]);
    points->samples[p] = (double)(end - first);
    const size_t before = first > 0 ? first - 1 : first,
                 after = end < record->count ? end : end - 1;
    points->span[p] = points->samples[p] * (record->time[after] - record->time[before]) /
                      (double)(after - before);
  }
  points->noise = ifit_sample_noise(record->force, record->count, 1);
}

/* The row at the very moment may have been left out. */
static void find_jolts(const cycle_record *record, const span *spans, cycle_points *points) {
  const double *v = record->speed;
  for (size_t p = 1; p < points->motion.points; p++) {
    const size_t a = spans[p - 1].end - 1, b = spans[p].first;
    if (a == 0 || b > a + 2 || b + 1 >= record->count)
      continue;
    const double beside = fmax(fabs(v[a] - v[a - 1]), fabs(v[b + 1] - v[b]));
    if (fabs(v[b] - v[a]) > fmax(jolt_ratio * beside, jolt_share * fmax(fabs(v[a]), fabs(v[b]))))
      points->jolts[points->jolt_count++] =
          (cycle_jolt){(record->time[a] + record->time[b]) / 2, p};
  }
}

/* The mean speed along the first loading, over no more than the `most` travel in contact. */
static double loading_speed(const cycle_record *record, const cycle *data, double most) {
  double travel = 0, sum = 0;
  for (size_t s = 0; s < record->strokes && travel < loaded_share * data->depth; s++)
    for (size_t i = record->turns[s] + 1; i <= record->turns[s + 1] && travel < most; i++)
      if (record->in_contact[i] && (data->attached || record->position[i] > data->touch)) {
        const double moved = fabs(record->position[i] - record->position[i - 1]);
        travel += moved;
        sum += moved * moved / (record->time[i] - record->time[i - 1]);
      }
  return travel > 0 ? sum / travel : 0;
}

/* What stands for the speed of an impact: that at first touch or, for a machine that is still
 * gathering speed there, the mean of the first loading. */
static double first_speed(const cycle_record *record, const cycle *data) {
  const double touching_share = 0.1;
  return fmax(loading_speed(record, data, touching_share * data->depth),
              loading_speed(record, data, INFINITY));
}

static bool plan_motion(const cycle_record *record, const cycle *data, const resolution *r,
                        const span *spans, cycle_points *points, ifit_arena *arena) {
  ifit_motion *motion = &points->motion;
  const double first = record->position[0], run_up = run_up_share * data->depth;
  const double earliest = fmin(data->touch_range.low, data->snap_range.low);
  motion->start = data->attached ? first : fmin(first, earliest) - run_up;
  const double lead = data->attached ? fabs(first - data->touch) + run_up : first - motion->start;
  motion->speed = first_speed(record, data);
  motion->attached = data->attached;
  motion->depth = data->depth;
  motion->timed = data->timed;

  double unit = data->depth;
  for (size_t s = 0; s < record->strokes; s++)
    unit = fmax(unit, stroke_share * fabs(record->position[record->turns[s + 1]] -
                                          record->position[record->turns[s]]));
  move_plan plan = {record,
                    r,
                    points,
                    data->depth,
                    data->peak,
                    unit,
                    fmax(jump_share * data->peak, 2 * data->quiet)};
  lay_out(&plan, lead, spans);
  motion->count = plan.count;
  motion->moves = plan.moves = IFIT_NEW(arena, ifit_move, plan.count);
  if (plan.moves)
    lay_out(&plan, lead, spans);
  return plan.moves != NULL;
}

/* The first strokes, and more until they hold a fair share of the peak force. */
static size_t strokes_to_use(const cycle_record *record, const cycle *data, size_t most) {
  size_t strokes = 0;
  for (bool loaded = false; strokes < record->strokes && (strokes < most || !loaded);) {
    const size_t turn = record->turns[++strokes];
    const bool deep =
        !data->attached || fabs(record->position[turn] - data->touch) > loaded_share * data->depth;
    loaded |= deep && (record->in_contact[turn] || record->in_contact[turn - 1]) &&
              fabs(record->force[turn]) > loaded_share * data->peak;
  }
  return strokes;
}

bool ifit_cycle_points(const cycle_record *record, const ifit_samples *samples, bool robust,
                       ifit_fidelity fidelity, cycle *data, ifit_arena *arena) {
  const resolution *r = &resolutions[fidelity];
  const size_t strokes = strokes_to_use(record, data, r->most_strokes);
  const size_t shared = strokes * r->points_per_stroke;
  ifit_arena scratch = {0};
  span *spans = IFIT_NEW(&scratch, span, record->count + 1);
  if (!spans)
    return false;
  cycle_points *points = &data->points[fidelity];
  const size_t count = points->motion.points = cut(
      record, strokes, data->depth, shared > r->fewest_points ? shared : r->fewest_points, spans);
  points->position = IFIT_NEW(arena, double, count);
  points->force = IFIT_NEW(arena, double, count);
  points->time = IFIT_NEW(arena, double, count);
  points->strength = IFIT_NEW(arena, double, count);
  points->lines = IFIT_NEW(arena, size_t, count);
  points->samples = IFIT_NEW(arena, double, count);
  points->span = IFIT_NEW(arena, double, count);
  points->jolts = IFIT_NEW(arena, cycle_jolt, count);
  if (!arena->failed) {
    average(record, samples, robust, spans, points);
    find_jolts(record, spans, points);
  }
  const bool done = !arena->failed && plan_motion(record, data, r, spans, points, arena);
  ifit_arena_free(&scratch);
  return done;
}
