/* The keys of one experiment in a result. */
#include "experiment/catalogue.h"
#include "io/result_schema.h"
#include "io/typed_settings.h"
#include "result/rig.h"

#define WHOLE IFIT_NEEDED_WHOLE

const ifit_rule ifit_number_schema = {.type = IS_NUMBER, .nullable = true};
static const ifit_rule a_finite_number = {.type = IS_NUMBER};
static const ifit_rule a_measurement = {.type = IS_MODERATE, .nullable = true};
static const ifit_rule a_size = {.type = IS_NOT_NEGATIVE, .nullable = true};
static const ifit_rule a_line = {.type = IS_COUNT, .nullable = true};

/* clang-format off */
#define NUMBER(key, owner, member) {IFIT_FIELD(key, IS_NUMBER, owner, member), .nullable = true}
#define COUNT(key, owner, member) {IFIT_FIELD(key, IS_COUNT, owner, member)}

/* Lists of one length. The one named "at" is read first, and sets it. */
#define AXIS(owner, item) {IFIT_ITEMS("at", IS_LIST, owner, at, count, double), .need = WHOLE, .each = (item)}
#define BESIDE(owner, member, type, item) \
  IFIT_ITEMS(#member, IS_LIST, owner, member, count, type), .each = (item), .as_long_as = "at"
#define COLUMN(owner, member, item) {BESIDE(owner, member, double, item), .need = WHOLE}
#define EXTRA_COLUMN(owner, member, item) {BESIDE(owner, member, double, item), .sparse = true}
#define LINES(owner) {BESIDE(owner, line, size_t, &a_line), .need = WHOLE}

static const ifit_rule a_series = {.type = IS_OBJECT, IFIT_MEMBERS(
    {IFIT_FIELD("name", IS_TEXT, ifit_data_series, name), WHOLE},
    {IFIT_FIELD("unit", IS_TEXT, ifit_data_series, unit), WHOLE},
    {IFIT_FIELD("axis", IS_TEXT, ifit_data_series, axis), WHOLE},
    {IFIT_FIELD("axis_unit", IS_TEXT, ifit_data_series, axis_unit), WHOLE},
    AXIS(ifit_data_series, &a_measurement),
    COLUMN(ifit_data_series, measured, &a_measurement),
    COLUMN(ifit_data_series, fitted, &ifit_number_schema),
    LINES(ifit_data_series),
    EXTRA_COLUMN(ifit_data_series, mass, &ifit_number_schema),
    EXTRA_COLUMN(ifit_data_series, gravity, &ifit_number_schema),
    EXTRA_COLUMN(ifit_data_series, fitted_at, &ifit_number_schema),
    EXTRA_COLUMN(ifit_data_series, sd, &a_size),
    EXTRA_COLUMN(ifit_data_series, at_sd, &a_size),
    EXTRA_COLUMN(ifit_data_series, distance, &ifit_number_schema),
    {IFIT_ITEMS("conditions", IS_MAP, ifit_data_series, conditions, condition_count, ifit_condition_values), .sparse = true,
     .each = &(const ifit_rule){IFIT_ITEMS(NULL, IS_LIST, ifit_condition_values, values, count, double), .each = &a_finite_number}},
    {IFIT_FIELD("curve", IS_OBJECT, ifit_data_series, curve), WHOLE, IFIT_MEMBERS(
        AXIS(ifit_law_curve, &ifit_number_schema),
        COLUMN(ifit_law_curve, value, &ifit_number_schema),
        EXTRA_COLUMN(ifit_law_curve, low, &ifit_number_schema),
        EXTRA_COLUMN(ifit_law_curve, high, &ifit_number_schema))},
    {IFIT_FIELD("true_curve", IS_OBJECT, ifit_data_series, true_curve), .size = sizeof(ifit_law_curve),
     IFIT_MEMBERS(
        AXIS(ifit_law_curve, &ifit_number_schema),
        COLUMN(ifit_law_curve, value, &ifit_number_schema))},
    {IFIT_FIELD("set_aside", IS_OBJECT, ifit_data_series, set_aside), .size = sizeof(ifit_set_aside),
     IFIT_MEMBERS(
        AXIS(ifit_set_aside, &ifit_number_schema),
        COLUMN(ifit_set_aside, measured, &ifit_number_schema),
        LINES(ifit_set_aside))})};

static const ifit_rule push_table[] = {
    {IFIT_ITEMS("time", IS_LIST, ifit_push_table, time, count, double), .need = WHOLE,
     .each = &a_finite_number, .ascending = true},
    {IFIT_ITEMS("u", IS_LIST, ifit_push_table, force, count, double), .need = WHOLE,
     .each = &a_finite_number, .as_long_as = "time"},
    {.last = true}};

static const ifit_rule pulse[] = {
    NUMBER("sign", ifit_pulse_details, sign),
    NUMBER("filter", ifit_pulse_details, filter),
    COUNT("impacts_found", ifit_pulse_details, found),
    COUNT("first_impact", ifit_pulse_details, first),
    {IFIT_ITEMS("impacts", IS_LIST, ifit_pulse_details, impacts, count, ifit_recorded_impact),
     IFIT_EACH_OBJECT(
        {IFIT_FIELD("speed", IS_POSITIVE, ifit_recorded_impact, speed)},
        NUMBER("onset", ifit_recorded_impact, onset),
        NUMBER("baseline", ifit_recorded_impact, baseline),
        COUNT("samples", ifit_recorded_impact, samples),
        COUNT("clipped", ifit_recorded_impact, clipped),
        {"fitted", IS_OBJECT, IFIT_MEMBERS(
            NUMBER("cor", ifit_recorded_impact, fitted[IFIT_COR]),
            NUMBER("duration", ifit_recorded_impact, fitted[IFIT_DURATION]),
            NUMBER("max_compression", ifit_recorded_impact, fitted[IFIT_MAX_COMPRESSION]),
            NUMBER("peak_force", ifit_recorded_impact, fitted[IFIT_PEAK_FORCE]))})},
    {.last = true}};

static const ifit_rule cycle[] = {
    NUMBER("peak_force", ifit_cycle_details, peak_force),
    NUMBER("contact_point", ifit_cycle_details, contact_point),
    NUMBER("baseline", ifit_cycle_details, baseline),
    {"signs", IS_OBJECT, IFIT_MEMBERS(
        NUMBER("displacement", ifit_cycle_details, displacement_sign),
        NUMBER("force", ifit_cycle_details, force_sign))},
    NUMBER("machine_speed", ifit_cycle_details, machine_speed),
    COUNT("strokes", ifit_cycle_details, strokes),
    COUNT("rows", ifit_cycle_details, rows),
    COUNT("free_rows", ifit_cycle_details, free_rows),
    {IFIT_FIELD("attached", IS_FLAG, ifit_cycle_details, attached)},
    {.last = true}};

static const ifit_rule bounces[] = {
    NUMBER("drag", ifit_bounce_details, drag),
    COUNT("contact_count", ifit_bounce_details, found),
    {IFIT_ITEMS("contacts", IS_LIST, ifit_bounce_details, bounces, count, ifit_recorded_bounce),
     IFIT_EACH_OBJECT(
        COUNT("line", ifit_recorded_bounce, line),
        NUMBER("time", ifit_recorded_bounce, time),
        NUMBER("speed", ifit_recorded_bounce, speed),
        NUMBER("rebound_speed", ifit_recorded_bounce, rebound_speed),
        NUMBER("fitted_rebound_speed", ifit_recorded_bounce, fitted_rebound_speed))},
    {.last = true}};

static const ifit_rule track[] = {
    NUMBER("gravity_sd", ifit_track_details, gravity_sd),
    NUMBER("friction_sd", ifit_track_details, friction_sd),
    NUMBER("surface", ifit_track_details, surface),
    NUMBER("noise", ifit_track_details, noise),
    NUMBER("cor_scatter", ifit_track_details, cor_scatter),
    {IFIT_FIELD("pixel", IS_POSITIVE, ifit_track_details, pixel), .sparse = true},
    {IFIT_FIELD("pixel_sd", IS_NOT_NEGATIVE, ifit_track_details, pixel_sd), .sparse = true},
    {.last = true}};

static const ifit_rule triggers[] = {COUNT("runs", ifit_trigger_details, runs), {.last = true}};

static const ifit_rule bodies[] = {
    NUMBER("mass_ratio", ifit_body_details, mass_ratio),
    NUMBER("mass_ratio_sd", ifit_body_details, mass_ratio_sd),
    NUMBER("second_axis", ifit_body_details, second_axis),
    NUMBER("pendulum_period", ifit_body_details, period),
    NUMBER("collision_scatter", ifit_body_details, scatter),
    {IFIT_FIELD("contact_resolved", IS_FLAG, ifit_body_details, resolved)},
    {.last = true}};

/* What only some kinds find has its keys among the experiment's own. */
#define DETAILS(member, type, rules) \
  {IFIT_FIELD(NULL, IS_OBJECT, ifit_description, member), .size = sizeof(type), .members = (rules)}

#define OF_PARAMETER(key, type, member) IFIT_FIELD(key, type, ifit_rig_entry, parameter.member)

static const ifit_rule a_rig_entry = {.type = IS_OBJECT, IFIT_MEMBERS(
    {OF_PARAMETER("value", IS_NUMBER, estimate.value), WHOLE},
    {OF_PARAMETER("unit", IS_TEXT, unit), WHOLE},
    {OF_PARAMETER("status", IS_CHOICE, estimate.standing), WHOLE, .names = ifit_standing_names},
    {OF_PARAMETER("interval", IS_INTERVAL, estimate.interval), WHOLE},
    {OF_PARAMETER("method", IS_CHOICE, estimate.method), .names = ifit_method_names},
    {IFIT_FIELD("source", IS_CHOICE, ifit_rig_entry, source), .names = ifit_rig_source_names},
    {IFIT_FIELD("finding", IS_TEXT, ifit_rig_entry, finding), .sparse = true})};

static const ifit_rule description[] = {
    {IFIT_FIELD("gravity", IS_NUMBER, ifit_description, gravity)},
    {IFIT_FIELD("push", IS_NUMBER, ifit_description, push)},
    {IFIT_FIELD("friction", IS_NOT_NEGATIVE, ifit_description, friction)},
    {IFIT_FIELD("push_table", IS_OBJECT, ifit_description, push_table),
     .size = sizeof(ifit_push_table), .members = push_table},
    {IFIT_FIELD("speed", IS_POSITIVE, ifit_description, speed), .sparse = true},
    {IFIT_ITEMS("rmse", IS_MAP, ifit_description, rmse, rmse_count, ifit_named_value), .need = WHOLE,
     .each = &(const ifit_rule){IFIT_FIELD(NULL, IS_NOT_NEGATIVE, ifit_named_value, value),
                                .nullable = true}},
    {IFIT_ITEMS("rig", IS_MAP, ifit_description, rig, rig_count, ifit_rig_entry), .each = &a_rig_entry},
    {IFIT_FIELD("rig_doubt", IS_TEXT, ifit_description, rig_doubt), .sparse = true},
    DETAILS(pulse, ifit_pulse_details, pulse),
    DETAILS(cycle, ifit_cycle_details, cycle),
    DETAILS(track, ifit_track_details, track),
    DETAILS(triggers, ifit_trigger_details, triggers),
    DETAILS(bodies, ifit_body_details, bodies),
    DETAILS(bounces, ifit_bounce_details, bounces),
    {IFIT_ITEMS("quantities", IS_LIST, ifit_description, series, series_count, ifit_data_series),
     .need = WHOLE, .each = &a_series, .filled = true},
    {.last = true}};
/* clang-format on */

const ifit_rule ifit_description_schema = {.type = IS_OBJECT, .members = description};

static bool read_kind(json_t *json, void *value, ifit_arena *arena) {
  (void)arena;
  const ifit_kind **kind = value;
  *kind = json_is_string(json) ? ifit_kind_named(json_string_value(json)) : NULL;
  return *kind != NULL;
}

static json_t *write_kind(const void *value) {
  return json_string((*(const ifit_kind *const *)value)->name);
}

static const ifit_json_custom kind_json = {"the name of a kind of experiment", read_kind,
                                           write_kind};
static const char *const roles[] = {"fit", "validate", NULL};

/* clang-format off */
const ifit_rule ifit_experiment_schema = {.type = IS_OBJECT, IFIT_MEMBERS(
    {IFIT_FIELD("file", IS_TEXT, ifit_experiment_result, file), WHOLE},
    {IFIT_FIELD("sha256", IS_TEXT, ifit_experiment_result, sha256), .nullable = true},
    {IFIT_FIELD("kind", IS_CUSTOM, ifit_experiment_result, kind), WHOLE,
     .custom = &kind_json},
    {IFIT_FIELD("role", IS_EITHER, ifit_experiment_result, validates), WHOLE, .names = roles},
    {IFIT_FIELD("specimen", IS_TEXT, ifit_experiment_result, specimen), .sparse = true},
    {IFIT_FIELD("continues", IS_FLAG, ifit_experiment_result, continues), .sparse = true},
    {IFIT_FIELD("weight", IS_NOT_NEGATIVE, ifit_experiment_result, weight)},
    {IFIT_FIELD("points", IS_COUNT, ifit_experiment_result, points), WHOLE},
    {IFIT_FIELD("mass", IS_POSITIVE, ifit_experiment_result, mass)},
    {IFIT_FIELD("settings", IS_CUSTOM, ifit_experiment_result, settings),
     .custom = &ifit_typed_settings_json},
    {IFIT_FIELD(NULL, IS_OBJECT, ifit_experiment_result, description), .members = description})};
/* clang-format on */
