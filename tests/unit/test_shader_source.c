/* #include in shaders, and drivers' messages traced back through it. */
#include "gpu/shader_log.h"
#include "gpu/shader_source.h"
#include "scratch.h"

typedef struct Built {
  Sources sources;
  ShaderSource source;
  Report report;
} Built;

static bool build(Built *built, const char *text) {
  *built = (Built){0};
  scratch_open(&built->sources);
  scratch_write(&built->sources, "shaders/lib/a.glsl", "#include \"b.glsl\"\nA\n");
  scratch_write(&built->sources, "shaders/lib/b.glsl", "#include \"a.glsl\"\r\n\r\nB");
  scratch_write(&built->sources, "shaders/near.glsl", "SHIPPED\n");
  scratch_write(&built->sources, "mine/near.glsl", "NEAR\n");
  const char *path = scratch_write(&built->sources, "mine/main.frag", text);
  shader_source_begin(&built->source, false, " FLAG  LEVEL=2 ");
  return shader_source_add(&built->source, &built->sources, path, &built->report);
}

static void release(Built *built) {
  report_clear(&built->report);
  shader_source_free(&built->source);
  scratch_close(&built->sources);
}

static void check_problem(Built *built, const char *file, int line, const char *message) {
  CHECK(built->report.problems.count == 1, "%d problems", built->report.problems.count);
  const Problem *problem = built->report.problems.items;
  assert_string_equal(path_name(problem->file), file);
  assert_int_equal(problem->line, line);
  CHECK_HAS(problem->message, message);
  report_clear(&built->report);
}

static const char MAIN[] = "#version 100\n#include \"lib/a.glsl\"\n #  include \"near.glsl\"\n"
                           "#include \"lib/b.glsl\"\nMAIN\n";

TEST(each_file_is_included_once_and_the_nearest_wins) {
  Built built;
  assert_true(build(&built, MAIN));
  assert_string_equal(built.source.text.data,
                      "#version 330 core\n#define FLAG\n#define LEVEL 2\n\nB\nA\nNEAR\nMAIN\n");
  release(&built);
}

TEST(another_spelling_of_a_path_is_the_same_file) {
  Built built;
  assert_true(build(&built, "#include \"near.glsl\"\n#include \"../mine/near.glsl\"\n"));
  assert_null(strstr(built.source.text.data, "NEAR\nNEAR"));
  release(&built);
}

TEST(comments_hide_includes_and_keep_lines) {
  Built built;
  assert_false(
      build(&built, "/* é\n#include \"x\"\n*/ // #include \"y\"\n#include \"gone.glsl\"\n"));
  check_problem(&built, "main.frag", 4, "gone.glsl");
  assert_null(strstr(built.source.text.data, "é"));
  release(&built);
  assert_false(build(&built, "\n#include <near.glsl>\n"));
  check_problem(&built, "main.frag", 2, "double quotes");
  release(&built);
}

TEST(each_drivers_log_names_the_real_line) {
  const struct {
    const char *log, *file;
    int line;
  } logs[] = {{"0:4(1): warning: unused\n0:5(12): error: oops\n", "b.glsl", 3},
              {"0(6) : error C1008: oops\r\n", "a.glsl", 2},
              {"ERROR: 0:7: oops\nERROR: 1 compilation errors.\n", "near.glsl", 1},
              {"0:999(1): error: oops at the end", "main.frag", 5},
              {"0:2(1): error: oops in a define", "fallback", 0},
              {"oops, with no place", "fallback", 0}};
  Built built;
  assert_true(build(&built, MAIN));
  for (int i = 0; i < COUNT_OF(logs); i++) {
    shader_log_explain(&built.source, logs[i].log, "fallback", &built.report);
    check_problem(&built, logs[i].file, logs[i].line, "oops");
  }
  release(&built);
}

TEST(a_link_error_keeps_its_cause) {
  const struct {
    const char *log, *file;
    int line;
  } logs[] = {{"Fragment info\n-------------\n(0) : error C2003: oops\n", "fallback", 0},
              {"Fragment info\r\n-------------\r\n0(6) : error C3002: oops\r\n", "a.glsl", 2},
              {"Link info\n---------\nerror: oops\n", "fallback", 0},
              {"error: first\nerror: oops\n", "fallback", 0},
              {"Vertex info\n-----------\n0(2) : error C5145: oops\n", "other.vert", 1}};
  Built built;
  assert_true(build(&built, MAIN));
  ShaderSource stages[2] = {{.text = {0}}, built.source};
  shader_source_begin(&stages[0], false, "");
  assert_true(shader_source_add(&stages[0], &built.sources,
                                scratch_write(&built.sources, "mine/other.vert", "VERTEX\n"),
                                &built.report));
  for (int i = 0; i < COUNT_OF(logs); i++) {
    shader_log_explain_link(stages, logs[i].log, "fallback", &built.report);
    assert_null(strstr(built.report.problems.items->message, "---"));
    check_problem(&built, logs[i].file, logs[i].line, "oops");
  }
  shader_source_free(&stages[0]);
  release(&built);
}

RUN_TESTS(CASE(a_link_error_keeps_its_cause), CASE(each_file_is_included_once_and_the_nearest_wins),
          CASE(another_spelling_of_a_path_is_the_same_file),
          CASE(comments_hide_includes_and_keep_lines), CASE(each_drivers_log_names_the_real_line))
