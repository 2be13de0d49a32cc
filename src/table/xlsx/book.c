#include "table/xlsx/book.h"

#include "table/xlsx/rich_text.h"
#include "table/xlsx/styles.h"

#include <stdint.h>
#include <string.h>

typedef struct {
  uint32_t start, unstyled;
} string_place;

typedef struct {
  ifit_book *book;
  const char *index_part, *strings_part, *styles_part;
  int folder; /* the length of the index's folder, with its slash */
  ifit_rich_text string;
} opening;

/* Sets `part`, once, to the name in the archive of a target relative to the index. */
static void set_part(opening *o, const char **part, const char *target) {
  int folder = *target == '/' ? 0 : o->folder;
  target += *target == '/' ? 1 : strncmp(target, "./", 2) == 0 ? 2 : 0;
  for (; folder > 0 && strncmp(target, "../", 3) == 0; target += 3)
    do
      folder--;
    while (folder > 0 && o->index_part[folder - 1] != '/');
  if (!*part)
    *part = ifit_arena_printf(&o->book->arena, "%.*s%.200s", folder, folder ? o->index_part : "",
                              target);
}

static bool start_in_root(void *context, const char *name, const char **attributes,
                          ifit_error *error) {
  opening *o = context;
  const char *type = strrchr(ifit_xml_attribute(attributes, "Type"), '/');
  if (strcmp(name, "Relationship") == 0 && type && strcmp(type, "/officeDocument") == 0)
    set_part(o, &o->index_part, ifit_xml_attribute(attributes, "Target"));
  return !o->book->arena.failed || ifit_no_memory(error);
}

static bool start_in_index(void *context, const char *name, const char **attributes,
                           ifit_error *error) {
  ifit_book *book = ((opening *)context)->book;
  if (strcmp(name, "calcPr") == 0)
    book->uncalculated = ifit_xml_flag(attributes, "fullCalcOnLoad", false) ||
                         !ifit_xml_flag(attributes, "calcOnSave", true);
  if (strcmp(name, "sheet") != 0)
    return true;
  const char *state = ifit_xml_attribute(attributes, "state");
  const char *title =
      ifit_arena_printf(&book->arena, "%.200s", ifit_xml_attribute(attributes, "name"));
  if (!ifit_workbook_add_sheet(&book->workbook, title, *state && strcmp(state, "visible") != 0,
                               error))
    return ifit_fail_at(error, "%.300s", book->workbook.path);
  book->ids[book->workbook.sheet_count - 1] =
      ifit_arena_printf(&book->arena, "%.200s", ifit_xml_attribute(attributes, "id"));
  return !book->arena.failed || ifit_no_memory(error);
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
    set_part(o, &o->strings_part, target);
  else if (strcmp(type, "/styles") == 0)
    set_part(o, &o->styles_part, target);
  for (size_t i = 0; i < book->workbook.sheet_count && strcmp(type, "/worksheet") == 0; i++)
    if (strcmp(book->ids[i], ifit_xml_attribute(attributes, "Id")) == 0) {
      set_part(o, &book->parts[i], target);
      break;
    }
  return !book->arena.failed || ifit_no_memory(error);
}

static bool start_in_strings(void *context, const char *name, const char **attributes,
                             ifit_error *error) {
  (void)error;
  ifit_rich_text_start(&((opening *)context)->string, name, attributes);
  return true;
}

static bool end_in_strings(void *context, const char *name, ifit_error *error) {
  opening *o = context;
  ifit_book *book = o->book;
  ifit_text *whole = &o->string.whole;
  ifit_rich_text_end(&o->string, name);
  if (strcmp(name, "si") != 0)
    return true;
  const string_place place = {(uint32_t)book->strings.length, (uint32_t)o->string.unstyled};
  ifit_text_append(&book->places, (const char *)&place, sizeof place);
  ifit_text_append(&book->strings, ifit_text_view(whole), whole->failed ? 0 : whole->length);
  ifit_text_append(&book->strings, "", 1);
  ifit_rich_text_clear(&o->string);
  return !(book->places.failed || book->strings.failed || whole->failed) || ifit_no_memory(error);
}

const char *ifit_book_string(const ifit_book *book, size_t index, size_t *unstyled) {
  const string_place *places = (const string_place *)book->places.data;
  if (index >= book->places.length / sizeof *places)
    return NULL;
  *unstyled = places[index].unstyled;
  return book->strings.data + places[index].start;
}

/* What an archive is whose main part, if it has one, is no workbook in XML. */
static const char *other_archive(zip_t *package, const char *main_part) {
  if (strstr(main_part, ".bin"))
    return "a binary workbook (.xlsb); save it as .xlsx or CSV";
  if (strncmp(main_part, "word/", strlen("word/")) == 0 ||
      strncmp(main_part, "ppt/", strlen("ppt/")) == 0)
    return "a Word or PowerPoint document; copy its table into a workbook or a CSV file";
  if (ifit_package_has(package, main_part))
    return NULL;
  if (ifit_package_has(package, "content.xml"))
    return "an OpenDocument file, such as .ods; save it as .xlsx or CSV";
  if (ifit_package_has(package, "Index/Document.iwa"))
    return "a document of Apple's Numbers; export it as .xlsx or CSV";
  const char *first = zip_get_name(package, 0, 0);
  if (first && strstr(first, ".npy"))
    return "an archive of NumPy arrays (.npz); write them as text with numpy.savetxt";
  return "a zip archive, and not an .xlsx workbook; unpack it, or save the sheet as .xlsx or CSV";
}

static bool find_index(opening *o, ifit_error *error) {
  zip_t *package = o->book->package;
  const char *path = o->book->workbook.path;
  const ifit_xml_handler root = {.start = start_in_root, .context = o};
  if (ifit_package_has(package, "_rels/.rels") &&
      !ifit_package_parse(package, path, "_rels/.rels", &root, error))
    return false;
  o->index_part = o->index_part ? o->index_part : "xl/workbook.xml";
  const char *slash = strrchr(o->index_part, '/');
  o->folder = slash ? (int)(slash + 1 - o->index_part) : 0;
  const char *other = other_archive(package, o->index_part);
  return !other || ifit_reject(error, "%.300s: this is %s", path, other);
}

static bool read_parts(opening *o, ifit_error *error) {
  ifit_book *book = o->book;
  const char *path = book->workbook.path;
  const ifit_xml_handler index = {.start = start_in_index, .context = o};
  const ifit_xml_handler links = {.start = start_in_links, .context = o};
  const ifit_xml_handler strings = {start_in_strings, end_in_strings, &o->string.content, o};
  const char *links_part = ifit_arena_printf(&book->arena, "%.*s_rels/%s.rels", o->folder,
                                             o->index_part, o->index_part + o->folder);
  if (!links_part)
    return ifit_no_memory(error);
  if (!ifit_package_parse(book->package, path, o->index_part, &index, error) ||
      !ifit_package_parse(book->package, path, links_part, &links, error))
    return false;
  if (o->strings_part && ifit_package_has(book->package, o->strings_part) &&
      !ifit_package_parse(book->package, path, o->strings_part, &strings, error))
    return false;
  return !o->styles_part ||
         ifit_read_styles(book->package, path, o->styles_part, &book->styles, error);
}

bool ifit_book_open(ifit_book *book, const char *location, ifit_error *error) {
  opening o = {.book = book};
  book->package = ifit_package_open(location, book->workbook.path, error);
  const bool done = book->package && find_index(&o, error) && read_parts(&o, error);
  ifit_rich_text_free(&o.string);
  return done;
}

void ifit_book_close(ifit_book *book) {
  if (book->package)
    zip_discard(book->package);
  ifit_arena_free(&book->arena);
  ifit_text_free(&book->strings);
  ifit_text_free(&book->places);
  ifit_styles_free(&book->styles);
}
