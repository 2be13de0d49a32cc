/* The plate is straight between steps. Steps in which nothing can happen are drawn together. */
#include "sim/plate/ball.h"

/* One call takes at most so many moves, so that its caller can be interrupted. */
enum { MOST_MOVES = 1 << 18 };

static const double step = IFIT_PLATE_STEP;

/* A rebound slower than gravity gives in this many steps sticks. */
static const double sticking_steps = 5;

const char *const ifit_sticking_names[] = {"relative", "absolute", NULL};

ifit_ball ifit_ball_start(const ifit_plate *plate, uint64_t seed) {
  ifit_ball ball = {ifit_stream_from(seed)};
  ball.plate = ifit_plate_start(plate, &ball.stream);
  return ball;
}

static inline double lesser(double a, double b) {
  return a < b ? a : b;
}

/* The longest move of at most `steps` steps, or a single step. */
static inline int level_within(double steps, int top_level) {
  const int level = 63 - __builtin_clzll((uint64_t)(int64_t)lesser(steps, 0x1p60) | 1);
  return level < top_level ? level : top_level;
}

static inline double steps_in(int level) {
  return (double)((int64_t)1 << level);
}

/* The positive root t of gap + rate t - acceleration t^2 / 2 = 0. */
static inline double closing_time(double gap, double rate, double acceleration) {
  return (rate + sqrt(rate * rate + 2 * acceleration * gap)) / acceleration;
}

static inline void launch(ifit_ball *ball, double height, double speed) {
  ball->flying = true;
  ball->height = ball->launch_height = height;
  ball->velocity = ball->launch_speed = speed;
  ball->aloft = 0;
}

static inline void coast(ifit_ball *ball, double gravity, double time) {
  ball->height += time * (ball->velocity - gravity * time / 2);
  ball->velocity -= gravity * time;
  ball->aloft += time;
}

/* Rides until the plate falls away. Returns the moves that are left. */
static int ride(ifit_ball *ball, const ifit_ball_rules *rules, double until, int moves) {
  const ifit_plate *plate = rules->plate;
  const double gravity = rules->gravity;
  const bool never = gravity > IFIT_PLATE_REACH * plate->sigma.acceleration;
  /* A move is safe if its swing cannot take the acceleration below -gravity. The search for the
   * longest starts from the one that is safe at an acceleration of 0, since few are longer. */
  int usual = 0;
  while (usual < rules->top_level && (never || plate->moves[usual + 1].swing < gravity))
    usual++;
  ifit_stream stream = ball->stream;
  ifit_plate_state now = ball->plate;
  double steps = ball->steps;
  for (; moves > 0 && steps < until && now.acceleration >= -gravity; moves--) {
    int level = usual;
    while (level > 0 && (steps + steps_in(level) > until ||
                         (!never && plate->moves[level].swing > now.acceleration + gravity)))
      level--;
    now = ifit_plate_advance(plate, level, now, &stream);
    steps += steps_in(level);
  }
  ball->stream = stream;
  ball->plate = now;
  ball->steps = steps;
  if (now.acceleration < -gravity && steps < until) {
    launch(ball, now.height, now.speed);
    ball->take_offs++;
  }
  return moves;
}

/* The time for which the plate cannot reach the ball, neither accelerating nor standing as high as
 * it ever does. */
static inline double safe_time(const ifit_ball *ball, const ifit_ball_rules *rules) {
  const double rush = rules->gravity + IFIT_PLATE_REACH * rules->plate->sigma.acceleration;
  const double chased =
      closing_time(ball->height - ball->plate.height, ball->velocity - ball->plate.speed, rush);
  if (ball->height <= IFIT_PLATE_REACH)
    return chased;
  const double above =
      closing_time(ball->height - IFIT_PLATE_REACH, ball->velocity, rules->gravity);
  return above > chased ? above : chased;
}

/* The ball is at the start of a step in which the plate, coming from `from`, meets it.
 *
 * Under the absolute rule a ball chatters on a rising plate, with rebounds as small as the change
 * of slope from one step to the next. So there the plate has its own speed, which has no jumps. */
static void land(ifit_ball *ball, const ifit_ball_rules *rules, ifit_plate_state from, double span,
                 ifit_ball_flight *flight) {
  const double gravity = rules->gravity, slope = (ball->plate.height - from.height) / span;
  const double time =
      lesser(closing_time(ball->height - from.height, ball->velocity - slope, gravity), span);
  coast(ball, gravity, time);
  const bool absolute = rules->sticking == IFIT_STICKS_ABSOLUTE;
  const double plate_speed =
      absolute ? from.speed + (ball->plate.speed - from.speed) * time / span : slope;
  const double impact_speed = plate_speed - ball->velocity;
  *flight = (ifit_ball_flight){ball->launch_height,
                               ball->launch_speed,
                               ball->aloft,
                               fabs(impact_speed),
                               ball->steps * step - span + time,
                               ball->height};
  const double rebound =
      impact_speed *
      ifit_restitution_at(&rules->restitution, fabs(impact_speed) / rules->plate->sigma.speed);
  launch(ball, ball->height, plate_speed + rebound);
  coast(ball, gravity, span - time);
  /* A step resolves one impact, so a ball that would land again within it ends it on the plate. */
  if (ball->height < ball->plate.height)
    ball->height = ball->plate.height;
  const double judged = absolute ? plate_speed + rebound : rebound;
  ball->flying = judged >= sticking_steps * gravity * step;
}

bool ifit_ball_advance(ifit_ball *ball, const ifit_ball_rules *rules, double until,
                       ifit_ball_flight *flight) {
  const double gravity = rules->gravity;
  int moves = ball->flying ? MOST_MOVES : ride(ball, rules, until, MOST_MOVES);
  for (; ball->flying && moves > 0 && ball->steps < until; moves--) {
    const int level = level_within(lesser(safe_time(ball, rules) * (1 / step), until - ball->steps),
                                   rules->top_level);
    const double span = steps_in(level) * step;
    const ifit_plate_state from = ball->plate;
    ball->plate = ifit_plate_advance(rules->plate, level, ball->plate, &ball->stream);
    ball->steps += steps_in(level);
    if (ball->height + span * (ball->velocity - gravity * span / 2) <= ball->plate.height) {
      land(ball, rules, from, span, flight);
      return true;
    }
    coast(ball, gravity, span);
  }
  return false;
}
