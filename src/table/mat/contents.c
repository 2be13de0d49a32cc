#include "table/mat/contents.h"

#ifdef IFIT_HAVE_MATIO
#include "core/apart.h"
#include "table/limits.h"
#include "table/mat/framing.h"
#include "table/mat/matio_calls.h"
#include "table/workbook/letters.h"

#include <math.h>

enum { MOST_DEPTH = 16, MOST_ARRAYS = 20000 };

typedef struct {
  const ifit_data_file *file;
  ifit_mat_framing framing;
} source;

typedef struct {
  ifit_text *out;
  size_t arrays;
  bool damaged;
} listing;

/* All but the last function of this file run in a child process, which has this to itself. */
static bool matio_complained;

/* NOLINTNEXTLINE(readability-non-const-parameter): the type is matio's. */
static void hear_matio(int level, char *message) {
  (void)message;
  matio_complained |= level == MATIO_LOG_LEVEL_ERROR || level == MATIO_LOG_LEVEL_CRITICAL;
}

static double count_of(const matvar_t *v) {
  if (!v || !v->dims)
    return 0;
  double count = 1;
  for (int i = 0; i < v->rank; i++)
    count *= (double)v->dims[i];
  return count;
}

static size_t count_members(const matvar_t *v) {
  const bool holds = v->data && (v->class_type == MAT_C_STRUCT || v->class_type == MAT_C_CELL);
  return holds ? v->nbytes / sizeof(matvar_t *) : 0;
}

static const matvar_t *member(const matvar_t *v, size_t index) {
  return index < count_members(v) ? ((matvar_t *const *)v->data)[index] : NULL;
}

/* In bytes, as doubles. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than MOST_DEPTH. */
static double unpacked_size(const matvar_t *v, int depth) {
  if (!v || depth > MOST_DEPTH || v->class_type == MAT_C_SPARSE)
    return 0;
  double size = count_of(v) * sizeof(double);
  for (size_t i = 0; i < count_members(v); i++)
    size += unpacked_size(member(v, i), depth + 1);
  return size;
}

static double element(const matvar_t *v, size_t i) {
  switch (v->data_type) {
  case MAT_T_DOUBLE:
    return ((const double *)v->data)[i];
  case MAT_T_SINGLE:
    return ((const float *)v->data)[i];
  case MAT_T_INT8:
    return ((const int8_t *)v->data)[i];
  case MAT_T_INT16:
    return ((const int16_t *)v->data)[i];
  case MAT_T_INT32:
    return ((const int32_t *)v->data)[i];
  case MAT_T_INT64:
    return (double)((const int64_t *)v->data)[i];
  case MAT_T_UINT16:
  case MAT_T_UTF16:
    return ((const uint16_t *)v->data)[i];
  case MAT_T_UINT32:
  case MAT_T_UTF32:
    return ((const uint32_t *)v->data)[i];
  case MAT_T_UINT64:
    return (double)((const uint64_t *)v->data)[i];
  default:
    return ((const uint8_t *)v->data)[i];
  }
}

static bool is_real(const matvar_t *v) {
  return v && v->class_type >= MAT_C_DOUBLE && v->class_type <= MAT_C_UINT64 && !v->isComplex;
}

static bool has_data(listing *l, const matvar_t *v) {
  const size_t size = ifit_matio.SizeOf(v->data_type);
  l->damaged |= count_of(v) > 0 && (!v->data || v->rank < 2 ||
                                    count_of(v) * (double)(size ? size : 1) > (double)v->nbytes);
  return count_of(v) > 0 && !l->damaged;
}

/* Its data are then added, and `end_array` is given what this returns. */
static size_t begin_array(listing *l, const char *path, ifit_mat_array array) {
  const size_t start = l->out->length;
  snprintf(array.path, sizeof array.path, "%.*s", IFIT_MAT_PATH_SIZE - 1, path);
  ifit_text_append(l->out, (const char *)&array, sizeof array);
  l->arrays++;
  return start;
}

static void end_array(const listing *l, size_t start) {
  ifit_text_append(l->out, "\0\0\0\0\0\0\0", (0 - l->out->length) % sizeof(double));
  if (!l->out->failed)
    ((ifit_mat_array *)(l->out->data + start))->bytes =
        l->out->length - start - sizeof(ifit_mat_array);
}

static void add_number(const listing *l, double value) {
  ifit_text_append(l->out, (const char *)&value, sizeof value);
}

static void add_text(listing *l, const matvar_t *v, size_t row) {
  const bool utf8 = v && v->data_type == MAT_T_UTF8;
  const size_t count = !v || v->nbytes == 0 || !has_data(l, v) ? 0
                       : utf8                                  ? v->nbytes
                                                               : (size_t)count_of(v);
  for (size_t i = row; i < count; i += v->dims[0])
    if (utf8 && element(v, i) != 0)
      ifit_text_append(l->out, (const char *)v->data + i, 1);
    else
      ifit_text_add_utf16(l->out, (unsigned)fmax(0, fmin(element(v, i), 0xfffd)));
  ifit_text_append(l->out, "", 1);
}

static void list_other(listing *l, const char *path, const char *what) {
  const size_t start = begin_array(l, path, (ifit_mat_array){.type = IFIT_MAT_OTHER});
  ifit_text_append(l->out, what, strlen(what) + 1);
  end_array(l, start);
}

/* Every `stride`th member from `first` on, as one array, if each is a number, a text or empty. */
static bool list_as_one(listing *l, const char *path, const matvar_t *v, size_t first,
                        size_t stride) {
  const size_t count = (size_t)count_of(v);
  size_t numbers = 0, texts = 0, empty = 0;
  for (size_t i = 0; i < count; i++) {
    const matvar_t *m = member(v, first + i * stride);
    empty += count_of(m) == 0;
    numbers += is_real(m) && count_of(m) == 1;
    texts += count_of(m) > 0 && m->class_type == MAT_C_CHAR && m->dims[0] == 1;
  }
  if (count < 2 || empty == count || (numbers + empty < count && texts + empty < count))
    return false;
  const size_t rows = numbers && v->class_type == MAT_C_CELL ? v->dims[0] : count;
  const size_t start = begin_array(
      l, path,
      (ifit_mat_array){.type = numbers ? IFIT_MAT_NUMBERS : IFIT_MAT_TEXTS, rows, count / rows});
  for (size_t i = 0; i < count; i++) {
    const matvar_t *m = member(v, first + i * stride);
    if (numbers)
      add_number(l, m && has_data(l, m) ? element(m, 0) : NAN);
    else
      add_text(l, m, 0);
  }
  end_array(l, start);
  return true;
}

static void list(listing *l, const char *path, const matvar_t *v, int depth);

/* NOLINTNEXTLINE(misc-no-recursion) */
static void list_struct(listing *l, const char *path, const matvar_t *v, int depth) {
  char *const *names = ifit_matio.VarGetStructFieldnames(v);
  const size_t count = (size_t)count_of(v), fields = names && count ? count_members(v) / count : 0;
  char inner[2 * IFIT_MAT_PATH_SIZE];
  for (size_t f = 0; f < fields; f++) {
    snprintf(inner, sizeof inner, "%.150s.%.64s", path, names[f]);
    const bool listed = list_as_one(l, inner, v, f, fields);
    for (size_t i = 0; i < count && !listed; i++) {
      if (count > 1)
        snprintf(inner, sizeof inner, "%.150s(%zu).%.64s", path, i + 1, names[f]);
      list(l, inner, member(v, i * fields + f), depth + 1);
    }
  }
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void list_cells(listing *l, const char *path, const matvar_t *v, int depth) {
  char inner[2 * IFIT_MAT_PATH_SIZE];
  const bool listed = list_as_one(l, path, v, 0, 1);
  for (size_t i = 0; i < count_members(v) && !listed; i++) {
    snprintf(inner, sizeof inner, "%.150s{%zu}", path, i + 1);
    list(l, inner, member(v, i), depth + 1);
  }
}

static void list_plain(listing *l, const char *path, const matvar_t *v) {
  if ((!is_real(v) && v->nbytes == 0) || !has_data(l, v))
    return;
  const size_t count = (size_t)count_of(v), rows = v->dims[0];
  const size_t start = begin_array(
      l, path,
      (ifit_mat_array){.type = is_real(v) ? IFIT_MAT_NUMBERS : IFIT_MAT_TEXTS, rows, count / rows});
  for (size_t i = 0; i < (is_real(v) ? count : rows); i++)
    if (is_real(v))
      add_number(l, element(v, i));
    else
      add_text(l, v, i);
  end_array(l, start);
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than MOST_DEPTH. */
static void list(listing *l, const char *path, const matvar_t *v, int depth) {
  int long_sides = 0;
  for (int i = 0; v && v->dims && i < v->rank; i++)
    long_sides += v->dims[i] > 1;
  if (!v || v->class_type == MAT_C_EMPTY || l->arrays > MOST_ARRAYS)
    return;
  if (depth > MOST_DEPTH)
    list_other(l, path, "nested too deeply");
  else if (v->class_type == MAT_C_STRUCT)
    list_struct(l, path, v, depth);
  else if (v->class_type == MAT_C_CELL)
    list_cells(l, path, v, depth);
  else if (v->isComplex || v->class_type == MAT_C_SPARSE)
    list_other(l, path, v->isComplex ? "complex" : "sparse");
  else if (!is_real(v) && v->class_type != MAT_C_CHAR)
    list_other(l, path, IFIT_MAT_OBJECT);
  else if (v->rank > 2 && long_sides > 1)
    list_other(l, path, "of more than two dimensions");
  else
    list_plain(l, path, v);
}

static bool check_size(mat_t *mat, ifit_error *error) {
  double size = 0;
  for (matvar_t *v = NULL; (v = ifit_matio.VarReadNextInfo(mat)); ifit_matio.VarFree(v))
    size += unpacked_size(v, 0);
  ifit_matio.Rewind(mat);
  return size <= IFIT_MOST_UNPACKED ||
         ifit_reject(error, IFIT_MAT_TOO_LARGE, IFIT_MOST_UNPACKED >> 20);
}

/* matio has neither a name nor data for an object, and the variable without a name after it holds
 * what MATLAB knows of its class. */
static void list_variable(listing *l, mat_t *mat, matvar_t *v) {
  const bool named = v->name && *v->name;
  if (v->class_type == MAT_C_OPAQUE || v->class_type == MAT_C_OBJECT ||
      v->class_type == MAT_C_FUNCTION) {
    list_other(l, named ? v->name : "a variable of a class", IFIT_MAT_OBJECT);
  } else if (named && v->class_type != MAT_C_EMPTY) {
    l->damaged |= count_of(v) > 0 && ifit_matio.VarReadDataAll(mat, v) != 0;
    if (!l->damaged)
      list(l, v->name, v, 0);
  } else if (named) {
    list_other(l, v->name, "empty, or " IFIT_MAT_OBJECT);
  }
}

/* The process ends with this, and that closes the file. */
static bool list_file(const void *context, ifit_text *out, ifit_error *error) {
  const source *s = context;
  ifit_matio.LogInitFunc("impactfit", hear_matio);
  mat_t *mat = ifit_matio.Open(s->file->location, MAT_ACC_RDONLY);
  if (!mat)
    return ifit_reject(error, IFIT_MAT_DAMAGE ", with -v7");
  if (!check_size(mat, error))
    return false;
  listing l = {out};
  size_t count = 0;
  for (matvar_t *v = NULL; (v = ifit_matio.VarReadNextInfo(mat)); ifit_matio.VarFree(v), count++)
    list_variable(&l, mat, v);
  if (l.damaged || matio_complained || count < s->framing.variables)
    return ifit_reject(error, IFIT_MAT_DAMAGE);
  return l.arrays <= MOST_ARRAYS ||
         ifit_reject(error, "it holds more than %d arrays; save only the variables that you need",
                     MOST_ARRAYS);
}

bool ifit_mat_contents(const ifit_data_file *file, ifit_text *contents, ifit_error *error) {
  /* Room for matio's copy and a growing list of doubles, which a file may hold as single bytes; and
   * some tens of times the time that it should take. HDF5 may unpack to far more than its size. */
  enum {
    COPIES = 5,
    LEAST_BYTES = 128 << 20,
    LEAST_SECONDS = 3,
    BYTES_A_SECOND = 1 << 20,
    HDF5_PACKING = 1000
  };
  source s = {file};
  if (!ifit_mat_check_framing(file, &s.framing, error) || !ifit_matio_load(error))
    return false;
  const double bytes = fmin((double)s.framing.unpacked *
                                (s.framing.variables ? (double)sizeof(double) : HDF5_PACKING),
                            IFIT_MOST_UNPACKED);
  const ifit_apart_limits limits = {
      LEAST_BYTES + (size_t)(COPIES * bytes),
      LEAST_SECONDS + (unsigned)(bytes / BYTES_A_SECOND / sizeof(double)), IFIT_MAT_DAMAGE};
  return ifit_run_apart(list_file, &s, limits, contents, error);
}
#endif
