#include "io/prior_settings.h"

#include "io/tolerance.h"

#include <math.h>
#include <string.h>

/* A prior whose centre lies more widths than this outside the allowed values leaves them less than
 * 1% of its weight. */
static const double most_widths_outside = 2.5;

/* The default bounds make way for a prior out to this many widths. Those of a scale then lie a
 * factor further out still, so that they do not hold back data that contradict the prior. */
static const double reach = 6, spare_factor = 1e4;

typedef struct {
  ifit_limits *limits;
  ifit_parameter_id id;
  ifit_prior *prior;
  ifit_arena *arena;
  ifit_error *error;
} reading;

static bool parse_part(const reading *r, const char *text, size_t length, double *value) {
  const char *part = ifit_arena_trimmed(r->arena, text, length);
  return part ? ifit_parameter_parse(&r->limits->blank, r->id, part, value, r->error)
              : ifit_no_memory(r->error);
}

static bool parse_normal(const reading *r, const char *text) {
  ifit_dimension dimension = ifit_slot_dimension(&r->limits->blank, r->id.slot, r->id.form);
  /* A unit that depends on a free exponent cannot be typed, and the mean's parser says so. */
  if (isnan(dimension.length)) {
    const char *sign = strstr(text, "+-");
    if (sign && !parse_part(r, text, (size_t)(sign - text), &r->prior->centre))
      return false;
    dimension = IFIT_PURE;
  }
  ifit_toleranced read;
  if (!ifit_toleranced_parse(text, dimension, &read, r->error))
    return false;
  r->prior->shape = IFIT_NORMAL;
  r->prior->centre = read.value;
  r->prior->width = read.sd;
  return read.sd > 0 ||
         ifit_reject(r->error, "the prior \"%.80s\" has no width; to hold a value, use --fix",
                     text);
}

/* Where "times or divided by" begins, or NULL. It ends with its slash. */
static const char *find_factor_sign(const char *text) {
  static const char *const signs[] = {"x/", "*/", "\xC3\x97/"};
  for (size_t i = 0; i < IFIT_COUNT(signs); i++)
    if (strstr(text, signs[i]))
      return strstr(text, signs[i]);
  return NULL;
}

static bool parse_log_normal(const reading *r, const char *text) {
  const char *sign = find_factor_sign(text), *after = strchr(sign, '/') + 1;
  double factor = 0;
  if (!parse_part(r, text, (size_t)(sign - text), &r->prior->centre) ||
      !ifit_quantity_parse(after + strspn(after, " "), IFIT_PURE, &factor, r->error))
    return false;
  if (!(r->prior->centre > 0 && factor > 1))
    return ifit_reject(r->error,
                       "the log-normal prior \"%.80s\" needs a median above 0 and a factor above 1",
                       text);
  r->prior->shape = IFIT_LOG_NORMAL;
  r->prior->width = log(factor);
  return true;
}

static bool parse_uniform(const reading *r, const char *text, ifit_range *range) {
  const char *colon = strchr(text, ':');
  if (colon == text || !colon[1])
    return ifit_reject(
        r->error, "the uniform prior \"%.80s\" needs both ends; --bound takes one alone", text);
  if (!parse_part(r, text, (size_t)(colon - text), &range->low) ||
      !parse_part(r, colon + 1, strlen(colon + 1), &range->high))
    return false;
  r->prior->shape = IFIT_UNIFORM;
  r->prior->centre = (range->low + range->high) / 2;
  r->prior->width = (range->high - range->low) / sqrt(12);
  return range->low < range->high ||
         ifit_reject(r->error,
                     "the uniform prior \"%.80s\" must run from a lower to a higher value", text);
}

/* `likely` receives the values that the prior does not all but rule out. */
static bool parse(const reading *r, ifit_range *likely) {
  const char *text = r->prior->setting->value;
  if (strchr(text, ':'))
    return parse_uniform(r, text, likely);
  if (!ifit_has_tolerance(text) && !find_factor_sign(text))
    return ifit_reject(r->error,
                       "\"%.80s\" is no prior; write 1.5+-0.1 for a normal one, 1e6x/3 for a "
                       "log-normal one with that median and factor, or 1:2 for a uniform one",
                       text);
  if (!(ifit_has_tolerance(text) ? parse_normal(r, text) : parse_log_normal(r, text)))
    return false;
  *likely = (ifit_range){ifit_prior_value(r->prior, -most_widths_outside),
                         ifit_prior_value(r->prior, most_widths_outside)};
  return true;
}

static const ifit_parameter *parameter_of(const reading *r) {
  return &r->limits->blank.law->parameters[r->id.slot];
}

static ifit_bound *bound_of(const reading *r) {
  return &r->limits->bound[r->id.slot][r->id.form];
}

static bool overlap(ifit_range a, ifit_range b) {
  return fmax(a.low, b.low) < fmin(a.high, b.high);
}

static bool check_possible(const reading *r, ifit_range likely) {
  const char *text = r->prior->setting->value;
  const ifit_bound *bound = bound_of(r);
  if (!overlap(likely, ifit_admissible_range(parameter_of(r))))
    return ifit_reject(r->error, "the prior \"%.80s\" is impossible: the parameter must be %s",
                       text, ifit_admissible_text(parameter_of(r)));
  if (bound->setting && !overlap(likely, bound->range))
    return ifit_reject(r->error, "the prior \"%.80s\" excludes the bounds \"%.80s\" of %s", text,
                       bound->setting->value, bound->setting->origin);
  return true;
}

/* The bounds that take the place of the defaults, which know nothing of the prior. */
static ifit_range room_for(const reading *r) {
  const ifit_parameter *parameter = parameter_of(r);
  const ifit_prior *prior = r->prior;
  const double low = ifit_prior_value(prior, -reach), high = ifit_prior_value(prior, reach);
  if (parameter->nature == IFIT_EXPONENT)
    return (ifit_range){-INFINITY, high > parameter->search.high ? high : INFINITY};
  if (parameter->nature < IFIT_STIFFNESS)
    return (ifit_range){-INFINITY, INFINITY};
  const double most = spare_factor * fmax(high, -low);
  if (prior->shape == IFIT_LOG_NORMAL)
    return (ifit_range){low / spare_factor, most};
  if (parameter->nature == IFIT_BALANCE)
    return (ifit_range){-most, most};
  const bool never_zero = parameter->nature == IFIT_STIFFNESS || parameter->inverse;
  return (ifit_range){never_zero ? fmax(low, high / spare_factor) / spare_factor : -INFINITY, most};
}

static void set_limits(const reading *r, ifit_range likely) {
  const ifit_range admissible = ifit_admissible_range(parameter_of(r));
  const bool uniform = r->prior->shape == IFIT_UNIFORM;
  const ifit_range room = uniform ? likely : room_for(r);
  ifit_bound *bound = bound_of(r);
  ifit_range range = bound->setting ? bound->range : (ifit_range){-INFINITY, INFINITY};
  if ((uniform || isinf(range.low)) && room.low > admissible.low)
    range.low = fmax(range.low, room.low);
  if (uniform || isinf(range.high))
    range.high = fmin(range.high, fmin(room.high, uniform ? admissible.high : INFINITY));
  if (isfinite(range.low) || isfinite(range.high))
    *bound = (ifit_bound){bound->setting ? bound->setting : r->prior->setting, range};
  ifit_given *start = &r->limits->start[r->id.slot];
  const double centre = r->prior->centre;
  if (!start->setting && centre > fmax(range.low, admissible.low) &&
      centre < fmin(range.high, admissible.high))
    *start = (ifit_given){r->prior->setting, r->id.form, centre};
}

static bool read_prior(ifit_prior *priors, reading r, const ifit_setting *setting) {
  if (!ifit_parameter_find(r.limits->blank.law, setting->name, &r.id, r.error))
    return false;
  r.prior = &priors[r.id.slot];
  const ifit_setting *fixed = r.limits->fixed[r.id.slot].setting;
  if (r.prior->setting)
    return ifit_reject(r.error, "%s and %s are two forms of one parameter; give only one a prior",
                       r.prior->setting->name, setting->name);
  if (fixed)
    return ifit_reject(r.error, "%s holds %s, so it can have no prior", fixed->origin, fixed->name);
  *r.prior = (ifit_prior){setting, .form = r.id.form};
  ifit_range likely;
  if (!parse(&r, &likely) || !check_possible(&r, likely))
    return false;
  set_limits(&r, likely);
  return true;
}

bool ifit_priors_read(ifit_prior *priors, ifit_limits *limits, const ifit_options *options,
                      ifit_error *error) {
  for (const ifit_setting *s = ifit_options_get(options, "prior"); s; s = ifit_setting_next(s)) {
    ifit_arena arena = {0};
    const bool done = read_prior(priors, (reading){limits, .arena = &arena, .error = error}, s);
    ifit_arena_free(&arena);
    if (!done)
      return ifit_fail_at(error, "%s %s", s->origin, s->name);
  }
  return true;
}
