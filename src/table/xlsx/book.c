#include "table/xlsx/book.h"

#include "table/xlsx/rich_text.h"
#include "table/xlsx/styles.h"

#include <stdint.h>
#include <string.h>

#define INDEX_PART "xl/workbook.xml"

typedef struct {
  ifit_book *book;
  const char *strings_part, *styles_part;
  ifit_rich_text string;
} opening;

static bool start_in_index(void *context, const char *name, const char **attributes,
                           ifit_error *error) {
  ifit_book *book = ((opening *)context)->book;
  if (strcmp(name, "sheet") != 0)
    return true;
  if (book->sheet_count == IFIT_MOST_SHEETS)
    return ifit_reject(error, "%.300s: more than %d sheets; export the one you need as CSV",
                       book->path, IFIT_MOST_SHEETS);
  const char *state = ifit_xml_attribute(attributes, "state");
  book->sheets[book->sheet_count++] = (ifit_sheet){
      .name = ifit_arena_printf(&book->arena, "%.200s", ifit_xml_attribute(attributes, "name")),
      .id = ifit_arena_printf(&book->arena, "%.200s", ifit_xml_attribute(attributes, "id")),
      .hidden = *state && strcmp(state, "visible") != 0};
  return !book->arena.failed || ifit_no_memory(error);
}

/* Sets `part`, once, to the name in the archive of a target relative to the index. */
static void set_part(ifit_book *book, const char **part, const char *target) {
  if (!*part)
    *part = *target == '/' ? ifit_arena_printf(&book->arena, "%.200s", target + 1)
                           : ifit_arena_printf(&book->arena, "xl/%.200s", target);
}

static bool start_in_links(void *context, const char *name, const char **attributes,
                           ifit_error *error) {
  opening *o = context;
  ifit_book *book = o->book;
  const char *type = strrchr(ifit_xml_attribute(attributes, "Type"), '/');
  const char *target = ifit_xml_attribute(attributes, "Target");
  if (strcmp(name, "Relationship") != 0 || !type)
    return true;
  if (strcmp(type, "/sharedStrings") == 0)
    set_part(book, &o->strings_part, target);
  else if (strcmp(type, "/styles") == 0)
    set_part(book, &o->styles_part, target);
  for (size_t i = 0; i < book->sheet_count && strcmp(type, "/worksheet") == 0; i++)
    if (strcmp(book->sheets[i].id, ifit_xml_attribute(attributes, "Id")) == 0) {
      set_part(book, &book->sheets[i].part, target);
      break;
    }
  return !book->arena.failed || ifit_no_memory(error);
}

static bool start_in_strings(void *context, const char *name, const char **attributes,
                             ifit_error *error) {
  (void)attributes, (void)error;
  ifit_rich_text_start(&((opening *)context)->string, name);
  return true;
}

static bool end_in_strings(void *context, const char *name, ifit_error *error) {
  opening *o = context;
  ifit_book *book = o->book;
  ifit_text *whole = &o->string.whole;
  ifit_rich_text_end(&o->string, name);
  if (strcmp(name, "si") != 0)
    return true;
  const uint32_t start = (uint32_t)book->strings.length;
  ifit_text_append(&book->starts, (const char *)&start, sizeof start);
  ifit_text_append(&book->strings, ifit_text_view(whole), whole->failed ? 0 : whole->length);
  ifit_text_append(&book->strings, "", 1);
  whole->length = 0;
  return !(book->starts.failed || book->strings.failed || whole->failed) || ifit_no_memory(error);
}

const char *ifit_book_string(const ifit_book *book, size_t index) {
  uint32_t start = 0;
  if (index >= book->starts.length / sizeof start)
    return NULL;
  memcpy(&start, book->starts.data + index * sizeof start, sizeof start);
  return book->strings.data + start;
}

static bool read_parts(opening *o, ifit_error *error) {
  ifit_book *book = o->book;
  const ifit_xml_handler index = {.start = start_in_index, .context = o};
  const ifit_xml_handler links = {.start = start_in_links, .context = o};
  const ifit_xml_handler strings = {start_in_strings, end_in_strings, &o->string.content, o};
  if (!ifit_package_has(book->package, INDEX_PART))
    return ifit_reject(error,
                       "%.300s: this zip archive is not an .xlsx workbook; unpack it, or save the "
                       "sheet as .xlsx or CSV",
                       book->path);
  if (!ifit_package_parse(book->package, book->path, INDEX_PART, &index, error) ||
      !ifit_package_parse(book->package, book->path, "xl/_rels/workbook.xml.rels", &links, error))
    return false;
  if (o->strings_part && ifit_package_has(book->package, o->strings_part) &&
      !ifit_package_parse(book->package, book->path, o->strings_part, &strings, error))
    return false;
  return !o->styles_part ||
         ifit_read_styles(book->package, book->path, o->styles_part, &book->styles, error);
}

bool ifit_book_open(ifit_book *book, ifit_error *error) {
  opening o = {.book = book};
  book->package = ifit_package_open(book->location, book->path, error);
  const bool done = book->package && read_parts(&o, error);
  ifit_rich_text_free(&o.string);
  return done;
}

void ifit_book_close(ifit_book *book) {
  if (book->package)
    zip_discard(book->package);
  ifit_arena_free(&book->arena);
  ifit_text_free(&book->strings);
  ifit_text_free(&book->starts);
  ifit_text_free(&book->styles);
}
