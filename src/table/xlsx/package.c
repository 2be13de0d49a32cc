#include "table/xlsx/package.h"

#include "table/limits.h"

#include <expat.h>
#include <string.h>

enum { BLOCK_BYTES = 1 << 16, MOST_DEPTH = 64 };

typedef struct {
  XML_Parser parser;
  const ifit_xml_handler *handler;
  ifit_error error;
  const char *flaw; /* what is wrong with the part itself */
  bool stopped;
  size_t depth, unreported; /* the bytes since expat last had something to report */
} parsing;

static const char *local_name(const char *name) {
  const char *colon = strchr(name, ':');
  return colon ? colon + 1 : name;
}

const char *ifit_xml_attribute(const char **attributes, const char *name) {
  for (; *attributes; attributes += 2)
    if (strcmp(local_name(attributes[0]), name) == 0)
      return attributes[1];
  return "";
}

bool ifit_xml_flag(const char **attributes, const char *name, bool absent) {
  const char *value = ifit_xml_attribute(attributes, name);
  return *value ? strcmp(value, "1") == 0 || strcmp(value, "true") == 0 : absent;
}

static void stop(parsing *p, const char *flaw) {
  p->flaw = flaw;
  p->stopped = true;
  XML_StopParser(p->parser, XML_FALSE);
}

static void on_start(void *context, const char *name, const char **attributes) {
  parsing *p = context;
  const ifit_xml_handler *handler = p->handler;
  p->unreported = 0;
  if (p->stopped)
    return;
  if (handler->content && handler->content->data)
    handler->content->data[handler->content->length = 0] = '\0';
  if (++p->depth > MOST_DEPTH)
    stop(p, "its elements nest too deeply");
  else if (!handler->start(handler->context, local_name(name), attributes, &p->error))
    stop(p, NULL);
}

static void on_end(void *context, const char *name) {
  parsing *p = context;
  p->depth--;
  if (!p->stopped && p->handler->end &&
      !p->handler->end(p->handler->context, local_name(name), &p->error))
    stop(p, NULL);
}

static void on_text(void *context, const char *bytes, int length) {
  parsing *p = context;
  if (!p->stopped && p->handler->content)
    ifit_text_append(p->handler->content, bytes, (size_t)length);
}

/* Workbooks have no document types, whose entities could multiply the text. */
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int internal) {
  (void)name, (void)system, (void)public, (void)internal;
  stop(context, "it declares a document type");
}

/* `left` is the size that the archive states, which a damaged one may exceed. */
static void parse_stream(parsing *p, zip_file_t *file, zip_uint64_t left) {
  for (zip_int64_t count = 1; count > 0 && !p->stopped && !p->flaw;) {
    void *block = XML_GetBuffer(p->parser, BLOCK_BYTES);
    if (!block) {
      (void)ifit_no_memory(&p->error);
      return;
    }
    count = zip_fread(file, block, BLOCK_BYTES);
    if (count < 0 || (zip_uint64_t)count > left)
      p->flaw = "it cannot be unpacked";
    else if (p->unreported > IFIT_LONGEST_LINE)
      p->flaw = "it has an element of more than 1 MiB";
    else if (XML_ParseBuffer(p->parser, (int)count, count == 0) != XML_STATUS_OK && !p->stopped)
      p->flaw = XML_ErrorString(XML_GetErrorCode(p->parser));
    left -= (zip_uint64_t)count;
    p->unreported += BLOCK_BYTES;
  }
}

static void parse_part(parsing *p, zip_t *package, const char *part) {
  zip_stat_t status;
  zip_file_t *file = zip_stat(package, part, ZIP_FL_NOCASE, &status) == 0
                         ? zip_fopen_index(package, status.index, 0)
                         : NULL;
  if (!file) {
    p->flaw = "it is missing or locked";
    return;
  }
  XML_SetUserData(p->parser, p);
  XML_SetElementHandler(p->parser, on_start, on_end);
  XML_SetCharacterDataHandler(p->parser, on_text);
  XML_SetStartDoctypeDeclHandler(p->parser, on_doctype);
  parse_stream(p, file, status.size);
  zip_fclose(file);
}

bool ifit_package_parse(zip_t *package, const char *path, const char *part,
                        const ifit_xml_handler *handler, ifit_error *error) {
  parsing p = {.parser = XML_ParserCreate(NULL), .handler = handler};
  if (!p.parser)
    return ifit_no_memory(error);
  parse_part(&p, package, part);
  XML_ParserFree(p.parser);
  if (handler->content && handler->content->failed)
    return ifit_no_memory(error);
  if (p.flaw)
    return ifit_reject(error, "%.300s: the workbook is damaged in \"%.80s\" (%s); save it again",
                       path, part, p.flaw);
  if (p.error.status != IFIT_OK && error)
    *error = p.error;
  return p.error.status == IFIT_OK;
}

bool ifit_package_has(zip_t *package, const char *part) {
  return zip_name_locate(package, part, ZIP_FL_NOCASE) >= 0;
}

bool ifit_package_mentions(zip_t *package, const char *part, const char *word) {
  zip_file_t *file = zip_fopen(package, part, ZIP_FL_NOCASE);
  if (!file)
    return false;
  char block[BLOCK_BYTES];
  const size_t length = strlen(word);
  bool found = false;
  for (size_t kept = 0, total = 0; !found && total <= IFIT_MOST_UNPACKED;) {
    const zip_int64_t count = zip_fread(file, block + kept, sizeof block - kept);
    if (count <= 0)
      break;
    const size_t filled = kept + (size_t)count;
    found = memmem(block, filled, word, length) != NULL;
    total += (size_t)count;
    kept = filled < length ? filled : length; /* for a word that two blocks share */
    memmove(block, block + filled - kept, kept);
  }
  zip_fclose(file);
  return found;
}

static bool fits_limit(zip_t *package) {
  zip_uint64_t left = IFIT_MOST_UNPACKED;
  for (zip_int64_t i = zip_get_num_entries(package, 0); i-- > 0;) {
    zip_stat_t status;
    if (zip_stat_index(package, (zip_uint64_t)i, 0, &status) != 0)
      continue;
    if (status.size > left)
      return false;
    left -= status.size;
  }
  return true;
}

zip_t *ifit_package_open(const char *location, const char *path, ifit_error *error) {
  zip_t *package = zip_open(location, ZIP_RDONLY, NULL);
  if (package && fits_limit(package))
    return package;
  if (package) {
    (void)ifit_reject(error,
                      "%.300s: the workbook unpacks to more than %d MiB; export the sheet as CSV",
                      path, IFIT_MOST_UNPACKED >> 20);
    zip_discard(package);
  } else {
    (void)ifit_reject(error, "%.300s: the workbook is damaged or cut short; save it again", path);
  }
  return NULL;
}
