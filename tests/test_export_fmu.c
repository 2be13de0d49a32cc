/* The FMU, unpacked, compiled and run in a host's own scene, and the MATLAB file's name.
 * `./run test-simulators` runs them in FMPy and Octave. */
#include "core/text.h"
#include "support/command.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

#define DEGRADING                                                                                  \
  "--law " IFIT_SOURCE_DIR "/examples/laws/degrading.yaml --mass 0.2 --set k=2e4,alpha=0.2,"       \
  "x_yield=2e-3,lean=0.6,n=2,d_strength=0.02,d_stiffness=0.1,slip=0.3,width=0.2,centre=0.1"
#define BOUC_WEN                                                                                   \
  "--model bw-maxwell --mass 0.2 --set k=2e6,alpha=0.3,beta=300,gamma=-200,n=1.2,p=1.5,c=2000"

/* It moves a body by Verlet, with the unit as its force, and throws it twice at the surface. */
static const char host[] =
    "#include \"unit.c\"\n#include <stdio.h>\n"
    "int main(void) {\n"
    "  const callbacks none = {0};\n"
    "  const unsigned in[] = {IN_X, IN_V}, out = FORCE;\n"
    "  const double h = 2e-7;\n"
    "  void *unit = fmi2Instantiate(\"a\", 1, GUID, NULL, &none, 0, 0);\n"
    "  int status = !unit || fmi2ExitInitializationMode(unit);\n"
    "  for (double speed = 1.5; speed > 0; speed -= 1) {\n"
    "    double y[2] = {-1e-6, speed}, F = 0;\n"
    "    for (; !status && y[0] >= -1e-6; y[0] += h * y[1]) {\n"
    "      status = fmi2SetReal(unit, in, 2, y) || fmi2GetReal(unit, &out, 1, &F) ||\n"
    "               fmi2DoStep(unit, 0, h, 1);\n"
    "      y[1] -= h * F / 0.2;\n"
    "    }\n"
    "    printf(\"%.9f\\n\", -y[1] / speed);\n"
    "  }\n"
    "  return status;\n"
    "}\n";

static const char *member_of(const char *archive, const char *name) {
  static char content[1 << 16];
  zip_t *zip = zip_open(scratch_path(archive), ZIP_RDONLY | ZIP_CHECKCONS, NULL);
  zip_file_t *file = zip ? zip_fopen(zip, name, 0) : NULL;
  require(file, "%s lacks %s", archive, name);
  const zip_int64_t count = zip_fread(file, content, sizeof content);
  zip_fclose(file);
  zip_discard(zip);
  return format("%.*s", (int)count, content);
}

static void check_in_a_host(const char *law) {
  run_json("impactfit export %s --to fmu --out unit.fmu --json", law);
  const char *xml = member_of("unit.fmu", "modelDescription.xml");
  XML_Parser parser = XML_ParserCreate(NULL);
  const bool well_formed = XML_Parse(parser, xml, (int)strlen(xml), true) == XML_STATUS_OK;
  XML_ParserFree(parser);
  const char *guid = strstr(xml, "guid=");
  require(well_formed && guid, "%s", xml);
  guid += strlen("guid=");
  scratch_file("unit.c", member_of("unit.fmu", "sources/impactfit_contact.c"));
  const run_result run =
      run_shell("cc -std=c99 -Wall -Wextra -Wpedantic -Werror '-DGUID=%.*s' host.c -lm && ./a.out",
                (int)strcspn(guid, "\n"), guid);
  require(run.status == 0, "%s", run.err);
  json_t *ours = run_json("impactfit simulate %s --speed 1.5,0.5 --json", law);
  char *end = NULL;
  assert_near(strtod(run.out, &end), number_at(ours, "impacts/0/cor"), 1e-4);
  assert_near(strtod(end, NULL), number_at(ours, "impacts/1/cor"), 1e-4);
}

static void an_fmu_gives_each_impact_of_a_scene_afresh(void **state) {
  (void)state;
  scratch_file("host.c", host);
  check_in_a_host(BOUC_WEN);
  check_in_a_host(DEGRADING);
}

static void an_fmu_is_a_file_that_is_the_same_each_time(void **state) {
  (void)state;
  assert_refused("impactfit export " BOUC_WEN " --to fmu", "name it with --out");
  const char *line = "impactfit export " BOUC_WEN " --to fmu --out";
  assert_int_equal(run_shell("%s a.fmu && %s b.fmu && cmp a.fmu b.fmu", line, line).status, 0);
  scratch_file("mine.fmu", "PK\3\4 another tool's");
  assert_refused(format("%s mine.fmu", line), "mine.fmu");
}

/* Its `reach` starts as the eleventh power of time, and its `e` from rounding. */
static void a_state_that_starts_slowly_stalls_no_integrator(void **state) {
  (void)state;
  const run_result run = run_shell("impactfit export " DEGRADING " --to python >law.py && "
                                   "python3 -BS law.py 1.5 | tail -1 | cut -d, -f2");
  json_t *ours = run_json("impactfit simulate " DEGRADING " --speed 1.5 --json");
  assert_near(strtod(run.out, NULL), number_at(ours, "impacts/0/cor"), 1e-5);
}

static void a_matlab_function_has_the_name_of_its_file(void **state) {
  (void)state;
  run_json("impactfit export " BOUC_WEN " --to matlab --out ball_law.m --json");
  assert_contains(read_file(scratch_path("ball_law.m")),
                  "\nfunction [F, rate, hold] = ball_law(x, v, ");
  assert_refused("impactfit export " BOUC_WEN " --to matlab --out my-law.m", "cannot be one");
  assert_refused("impactfit export " BOUC_WEN " --to matlab --out end.m", "cannot be one");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_fmu_gives_each_impact_of_a_scene_afresh),
      cmocka_unit_test(an_fmu_is_a_file_that_is_the_same_each_time),
      cmocka_unit_test(a_state_that_starts_slowly_stalls_no_integrator),
      cmocka_unit_test(a_matlab_function_has_the_name_of_its_file),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
