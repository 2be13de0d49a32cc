#include "table/columns.h"

#include <string.h>

enum { PURE, MASS, LENGTH, TIME, ANGLE, SPEED, ACCELERATION, FORCE };

static const struct {
  const char *unit;
  ifit_dimension dimension;
} quantities[] = {
    [PURE] = {"", {0, 0, 0, 0}},
    [MASS] = {"kg", {1, 0, 0, 0}},
    [LENGTH] = {"m", {0, 1, 0, 0}},
    [TIME] = {"s", {0, 0, 1, 0}},
    [ANGLE] = {"rad", {0, 0, 0, 1}},
    [SPEED] = {"m/s", {0, 1, -1, 0}},
    [ACCELERATION] = {"m/s^2", {0, 1, -2, 0}},
    [FORCE] = {"N", {1, 1, -2, 0}},
};

static const struct {
  const char *name;
  int quantity;
} roles[] = {
    [IFIT_COL_TIME] = {"time", TIME},
    [IFIT_COL_SPEED] = {"speed", SPEED},
    [IFIT_COL_SPEED_SD] = {"speed_sd", SPEED},
    [IFIT_COL_DROP_HEIGHT] = {"drop_height", LENGTH},
    [IFIT_COL_DROP_HEIGHT_SD] = {"drop_height_sd", LENGTH},
    [IFIT_COL_COR] = {"cor", PURE},
    [IFIT_COL_COR_SD] = {"cor_sd", PURE},
    [IFIT_COL_REBOUND_SPEED] = {"rebound_speed", SPEED},
    [IFIT_COL_REBOUND_SPEED_SD] = {"rebound_speed_sd", SPEED},
    [IFIT_COL_REBOUND_HEIGHT] = {"rebound_height", LENGTH},
    [IFIT_COL_REBOUND_HEIGHT_SD] = {"rebound_height_sd", LENGTH},
    [IFIT_COL_DURATION] = {"duration", TIME},
    [IFIT_COL_DURATION_SD] = {"duration_sd", TIME},
    [IFIT_COL_PEAK_FORCE] = {"peak_force", FORCE},
    [IFIT_COL_PEAK_FORCE_SD] = {"peak_force_sd", FORCE},
    [IFIT_COL_MAX_COMPRESSION] = {"max_compression", LENGTH},
    [IFIT_COL_MAX_COMPRESSION_SD] = {"max_compression_sd", LENGTH},
    [IFIT_COL_MASS] = {"mass", MASS},
    [IFIT_COL_GRAVITY] = {"gravity", ACCELERATION},
    [IFIT_COL_INCLINE] = {"incline", ANGLE},
    [IFIT_COL_RADIUS] = {"radius", LENGTH},
    [IFIT_COL_DIAMETER] = {"diameter", LENGTH},
    [IFIT_COL_SPECIMEN] = {"specimen", PURE},
    [IFIT_COL_POSITION] = {"position", LENGTH},
    [IFIT_COL_POSITION2] = {"position2", LENGTH},
    [IFIT_COL_DISPLACEMENT] = {"displacement", LENGTH},
    [IFIT_COL_FORCE] = {"force", FORCE},
    [IFIT_COL_ACCELERATION] = {"acceleration", ACCELERATION},
    [IFIT_COL_U] = {"u", FORCE},
    [IFIT_COL_U1] = {"u1", FORCE},
    [IFIT_COL_U2] = {"u2", FORCE},
    [IFIT_ROLE_NONE] = {"", PURE},
    [IFIT_ROLE_VELOCITY] = {"", SPEED},
    [IFIT_ROLE_HEIGHT] = {"", LENGTH},
    [IFIT_ROLE_COORDINATE] = {"", LENGTH},
    [IFIT_ROLE_G] = {"", ACCELERATION},
    [IFIT_ROLE_INDEX] = {"", PURE},
};

const char *ifit_column_name(ifit_column column) {
  return roles[column].name;
}

const char *ifit_column_unit(ifit_column column) {
  return quantities[roles[column].quantity].unit;
}

ifit_dimension ifit_role_dimension(int role) {
  return quantities[roles[role].quantity].dimension;
}

bool ifit_column_is_sd(int column) {
  return strstr(roles[column].name, "_sd") != NULL;
}
