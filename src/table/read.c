#include "table/read.h"

#include "core/standard_input.h"
#include "table/formats/catalogue.h"
#include "table/formats/format.h"
#include "table/messages.h"
#include "table/sound/waveform.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static const ifit_table_settings defaults = {0};

/* A file is read more than once, for its checksum too, so a pipe will not do. */
static bool check_file(ifit_data_file *file, ifit_error *error) {
  struct stat status;
  if (stat(file->location, &status) != 0)
    return ifit_reject(error, "%s; check the path", strerror(errno));
  if (S_ISDIR(status.st_mode))
    return ifit_reject(error, "this is a folder; name a data file in it");
  if (!S_ISREG(status.st_mode))
    return ifit_reject(error, "this is a pipe or a device; save the data to a file, or send them "
                              "to standard input and name the file -");
  file->size = (size_t)status.st_size;
  return file->size > 0 ||
         ifit_reject(error, "the file is empty; it needs a header and rows of numbers");
}

static bool read_start(ifit_data_file *file, ifit_error *error) {
  file->stream = fopen(file->location, "rbe");
  if (!file->stream || fread(file->start, 1, sizeof file->start - 1, file->stream) == 0 ||
      fseek(file->stream, 0, SEEK_SET) != 0)
    return ifit_reject(error, "cannot read it: %s", strerror(errno));
  return true;
}

/* Its format, if that is one that is read. The caller closes the file, even after an error. */
static const ifit_file_format *open_file(const char *path, ifit_data_file *file,
                                         ifit_error *error) {
  *file = (ifit_data_file){.path = ifit_is_standard_input(path) ? "standard input" : path,
                           .location = ifit_readable_path(path, error)};
  if (file->location && check_file(file, error) && read_start(file, error)) {
    const ifit_file_format *format = ifit_format_of(file);
    if (format->read)
      return format;
    (void)ifit_reject(error, "this is %s", format->refusal);
  }
  ifit_error_prefix(error, "%.300s", file->path);
  return NULL;
}

static void close_file(const ifit_data_file *file) {
  if (file->stream)
    fclose(file->stream);
}

/* A choice that the table had no use for is refused, and the table with it. */
static ifit_table *check_choices(ifit_table *table, const ifit_file_settings *file,
                                 ifit_error *error) {
  if (!table)
    return NULL;
  if (file->channel.setting && !table->heard)
    (void)ifit_table_reject(table, 0, NULL, error,
                            "%s: this is no recording of sound; pick a column with --column",
                            file->channel.setting->origin);
  else if (file->variables && !table->variables)
    (void)ifit_table_reject(table, 0, NULL, error,
                            "%s: this is no .mat file; pick a column with --column",
                            file->variables->origin);
  else
    return table;
  ifit_table_free(table);
  return NULL;
}

ifit_table *ifit_table_read(const char *path, const ifit_table_settings *settings,
                            ifit_error *error) {
  settings = settings ? settings : &defaults;
  ifit_data_file file;
  const ifit_file_format *format = open_file(path, &file, error);
  ifit_table *table = format ? format->read(&file, settings, error) : NULL;
  close_file(&file);
  return check_choices(ifit_hear_waveform(table, settings, error), &settings->file, error);
}

ifit_table *ifit_table_from_arrays(const ifit_arrays *arrays, const ifit_table_settings *settings,
                                   ifit_error *error) {
  settings = settings ? settings : &defaults;
  return ifit_hear_waveform(ifit_table_of_columns(arrays, settings, error), settings, error);
}
