/* The exact law as a Functional Mock-up Unit of FMI 2.0: a zip of one C file and its description.
 * It is a force element, from x and v to the force. Given a speed, it runs one impact by itself. */
#include "core/digest.h"
#include "export/archive.h"
#include "export/c_dialect.h"
#include "export/identifiers.h"
#include "export/targets/fmu_source.h"
#include "law/program.h"

/* result/authorship.c knows an FMU of ours by this first member. */
#define SOURCE_FILE "impactfit_contact.c"

/* The default experiment lasts this many contacts, and has this many steps in one. */
enum { CONTACTS = 2, STEPS_IN_CONTACT = 1000 };

static const ifit_piece pieces[] = {
    {"members", "@name@", ", ", IFIT_EACH_PARAMETER},
    {"parameters", "    .@name@ = @value@, // @meaning@\n", "", IFIT_EACH_PARAMETER},
    {"references", "  case @index@: return &m->law.@name@;\n", "", IFIT_EACH_PARAMETER},
    {"described",
     "    <ScalarVariable name=\"@name@\" valueReference=\"@index@\" causality=\"parameter\" "
     "variability=\"fixed\"\n      description=\"@markup@\"><Real "
     "start=\"@value@\"/></ScalarVariable>\n",
     "", IFIT_EACH_PARAMETER},
    {"legend", "// state[@index@] is @name@, @meaning@\n", "", IFIT_EACH_VARIABLE},
    {"variables", "  const double @name@ = state[@index@];\n  (void)@name@;\n", "",
     IFIT_EACH_VARIABLE},
    {"force", "  const double @name@ = @value@;\n", "", IFIT_EACH_FORCE_LINE},
    {"rates", "  const double @name@ = @value@;\n", "", IFIT_EACH_RATE_LINE},
    {"hold", "  const double @name@ = @value@;\n", "", IFIT_EACH_HOLD_LINE},
    {"slight", "  fresh.size[@index@] = @slight@;\n", "", IFIT_EACH_EVOLVING},
    {"store", "  rate[@index@] = d@name@;\n", "", IFIT_EACH_EVOLVING},
    {"peaks", "  state[@index@] = fmax(state[@index@], state[0]);\n", "", IFIT_EACH_PEAK},
    {"catch", "    state[@index@] = state[1];\n", "", IFIT_EACH_SPEED},
    {NULL},
};

static const char taken[] = "compression velocity cor duration speed";

#define INPUT "causality=\"input\""
#define OUTPUT "causality=\"output\""
#define LATCHED OUTPUT " variability=\"discrete\""
#define PARAMETER "causality=\"parameter\" variability=\"fixed\""

enum { FIRST_OUTPUT = 2, END_OF_OUTPUTS = 7, SIGNALS = 9 };
static const struct {
  const char *name, *role, *unit, *start, *meaning;
} signals[SIGNALS] = {
    {"x", INPUT, "m", "0", "the compression, positive while the bodies overlap"},
    {"v", INPUT, "m/s", "0", "its rate"},
    {"force", OUTPUT, "N", NULL, "pushes the bodies apart"},
    {"compression", OUTPUT, "m", NULL, "x, or that of the unit's own impact"},
    {"velocity", OUTPUT, "m/s", NULL, "its rate"},
    {"cor", LATCHED, "1", NULL, "the restitution of the last contact that ended"},
    {"duration", LATCHED, "s", NULL, "how long that contact lasted"},
    {"mass", PARAMETER, "kg", "@mass@", "the effective mass"},
    {"speed", PARAMETER, "m/s", "@speed@",
     "0 to follow the inputs; otherwise the unit ignores them, and runs one impact at this speed"},
};

#define INTERFACE(name, more)                                                                      \
  "  <" name " modelIdentifier=\"impactfit_contact\" canGetAndSetFMUstate=\"true\"\n"              \
  "    canNotUseMemoryManagementFunctions=\"true\"" more ">\n"                                     \
  "    <SourceFiles><File name=\"" SOURCE_FILE "\"/></SourceFiles>\n"                              \
  "  </" name ">\n"

static const char heading[] =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
    "<fmiModelDescription fmiVersion=\"2.0\" modelName=\"impactfit_contact\" guid=\"@guid@\"\n"
    "  description=\"The contact law @law@\" generationTool=\"impactfit @version@\"\n"
    "  variableNamingConvention=\"structured\" numberOfEventIndicators=\"3\">\n";

static const char exchange[] = INTERFACE("ModelExchange", "");
static const char co_simulation[] =
    INTERFACE("CoSimulation", " canHandleVariableCommunicationStepSize=\"true\"");

static const char defaults[] = "  <UnitDefinitions>\n"
                               "    <Unit name=\"1\"><BaseUnit/></Unit>\n"
                               "    <Unit name=\"m\"><BaseUnit m=\"1\"/></Unit>\n"
                               "    <Unit name=\"s\"><BaseUnit s=\"1\"/></Unit>\n"
                               "    <Unit name=\"kg\"><BaseUnit kg=\"1\"/></Unit>\n"
                               "    <Unit name=\"m/s\"><BaseUnit m=\"1\" s=\"-1\"/></Unit>\n"
                               "    <Unit name=\"N\"><BaseUnit kg=\"1\" m=\"1\" s=\"-2\"/></Unit>\n"
                               "  </UnitDefinitions>\n"
                               "  <DefaultExperiment startTime=\"0\" stopTime=\"@stop@\" "
                               "tolerance=\"1e-9\" stepSize=\"@interval@\"/>\n"
                               "  <ModelVariables>\n";

/* About how large a state gets in the example impact. */
static double nominal_of(const ifit_writing *writing, int state) {
  const ifit_mapping *mapping = writing->mapping;
  return ifit_state_unit(&writing->subject->contact, state, mapping->speed,
                         mapping->theirs.time_scale);
}

static ifit_template_values pieces_of(const ifit_writing *writing) {
  const ifit_law *law = writing->subject->contact.law;
  const ifit_language language = ifit_c_language(pieces, taken);
  ifit_template_values values = ifit_source_pieces(writing, &language);
  ifit_text piece = {0};
  ifit_fill(&piece, "@variables@  (void)law, (void)mass;\n", &values);
  ifit_put_piece(&values, "unpack", &piece);
  for (int i = 0; i < law->state_count; i++)
    ifit_text_printf(&piece, "%s%.3g", i > 0 ? ", " : "", nominal_of(writing, i));
  ifit_put_piece(&values, "nominals", &piece);
  ifit_put_number(&values, "continuous", law->state_count);
  ifit_put_text(&values, "pulls", law->pulls ? "true" : "false");
  const char *holding = law->pulls ? "x" : "x > 0 && contact_force(law, mass, state) > 0 ? 1 : -1";
  ifit_put_text(&values, "holding", law->outlasts ? "hold" : holding);
  ifit_put_number(&values, "speed", writing->subject->speed);
  ifit_put_number(&values, "example_time", writing->mapping->theirs.time_scale);
  /* The same law with the same values always gets the same identity. */
  ifit_fill(&piece, "@force@@rates@@hold@@parameters@@mass@ @speed@", &values);
  const ifit_digest digest = ifit_bytes_digest(ifit_text_view(&piece), piece.length);
  ifit_text_free(&piece);
  const char *hex = digest.hex;
  ifit_put_text(&values, "guid",
                ifit_arena_printf(writing->arena, "{%.8s-%.4s-%.4s-%.4s-%.12s}", hex, hex + 8,
                                  hex + 12, hex + 16, hex + 20));
  return values;
}

static void add_signals(const ifit_template_values *values, ifit_text *xml) {
  for (int i = 0; i < SIGNALS; i++) {
    ifit_text_printf(xml,
                     "    <ScalarVariable name=\"%s\" valueReference=\"%d\" %s\n"
                     "      description=\"%s\"><Real unit=\"%s\"",
                     signals[i].name, IFIT_FMU_FIRST_SIGNAL + i, signals[i].role,
                     signals[i].meaning, signals[i].unit);
    if (signals[i].start) {
      ifit_text_add(xml, " start=\"");
      ifit_fill(xml, signals[i].start, values);
      ifit_text_add(xml, "\"");
    }
    ifit_text_add(xml, "/></ScalarVariable>\n");
  }
}

/* The standard counts variables from 1. */
static int place_of_state(int state) {
  return SIGNALS + 2 * state + 1;
}

static void add_states(const ifit_writing *writing, ifit_text *xml) {
  const ifit_law *law = writing->subject->contact.law;
  for (int i = 0; i < law->state_count; i++) {
    const char *name = law->program->names[i];
    ifit_text_printf(xml,
                     "    <ScalarVariable name=\"state.%s\" valueReference=\"%d\">"
                     "<Real nominal=\"%.3g\"/></ScalarVariable>\n"
                     "    <ScalarVariable name=\"der(state.%s)\" valueReference=\"%d\">"
                     "<Real derivative=\"%d\"/></ScalarVariable>\n",
                     name, IFIT_FMU_FIRST_STATE + 2 * i, nominal_of(writing, i), name,
                     IFIT_FMU_FIRST_STATE + 2 * i + 1, place_of_state(i));
  }
}

static void add_unknowns(ifit_text *xml, int first, int end, int stride) {
  for (int place = first; place < end; place += stride)
    ifit_text_printf(xml, "      <Unknown index=\"%d\"/>\n", place);
}

static void add_structure(const ifit_law *law, ifit_text *xml) {
  const int end = place_of_state(law->state_count);
  ifit_text_add(xml, "  <ModelStructure>\n    <Outputs>\n");
  add_unknowns(xml, FIRST_OUTPUT + 1, END_OF_OUTPUTS + 1, 1);
  ifit_text_add(xml, "    </Outputs>\n    <Derivatives>\n");
  add_unknowns(xml, place_of_state(0) + 1, end, 2);
  ifit_text_add(xml, "    </Derivatives>\n    <InitialUnknowns>\n");
  add_unknowns(xml, FIRST_OUTPUT + 1, END_OF_OUTPUTS + 1, 1);
  add_unknowns(xml, place_of_state(0), end, 1);
  ifit_text_add(xml, "    </InitialUnknowns>\n  </ModelStructure>\n</fmiModelDescription>\n");
}

static void describe(const ifit_writing *writing, ifit_text *xml) {
  const ifit_law *law = writing->subject->contact.law;
  const double duration = writing->mapping->theirs.duration;
  ifit_template_values values = pieces_of(writing);
  ifit_put_text(&values, "law", law->name);
  ifit_put_text(&values, "version", ifit_version());
  ifit_put_number(&values, "stop", CONTACTS * duration);
  ifit_put_number(&values, "interval", duration / STEPS_IN_CONTACT);
  ifit_fill(xml, heading, &values);
  ifit_text_add(xml, exchange);
  ifit_text_add(xml, co_simulation);
  ifit_fill(xml, defaults, &values);
  add_signals(&values, xml);
  add_states(writing, xml);
  ifit_fill(xml, "@described@  </ModelVariables>\n", &values);
  add_structure(law, xml);
  ifit_replace_noncharacters(xml);
}

static bool write_fmu(const ifit_writing *writing, ifit_error *error) {
  if (writing->mapping->theirs.ending == IFIT_GAVE_UP)
    return ifit_model_gave_up(writing->mapping->speed, error);
  const ifit_template_values values = pieces_of(writing);
  ifit_write_fmu_source(&values, writing->text);
  return true;
}

static bool pack_fmu(const ifit_writing *writing, ifit_text *file, ifit_error *error) {
  ifit_text xml = {0};
  describe(writing, &xml);
  const ifit_archive_member members[] = {{"sources/" SOURCE_FILE, writing->text},
                                         {"modelDescription.xml", &xml}};
  const bool done = ifit_write_archive(members, IFIT_COUNT(members), file, error);
  file->failed |= xml.failed;
  ifit_text_free(&xml);
  return done;
}

const ifit_target ifit_target_fmu = {
    .name = "fmu",
    .title = "FMI",
    .comment = {"", "//", ""},
    .write = write_fmu,
    .pack = pack_fmu,
};
