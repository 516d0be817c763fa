/* What Lua pays to reach the scene. */
#include "bench.h"

enum { REPEATS = 200000, RUNS = 7 };

typedef struct Line {
  Session *session;
  const char *code;
  Text answer;
  bool ran;
} Line;

static void run_line(void *context) {
  Line *line = context;
  Report report = {0};
  text_free(&line->answer);
  line->ran = scripts_run_line(line->session->scripts, line->code, &line->answer, &report);
  session_note(line->session, &report);
}

/* The loop's own cost is included. With the collector stopped, Lua's heap shows any allocation. */
static void time_statement(Session *session, const char *work, const char *statement,
                           double limit) {
  char *code = text_format("local fish, floor, x = scene.fish, scene.floor collectgarbage('stop') "
                           "local before = collectgarbage('count') "
                           "for i = 1, %d do %s end local grown = collectgarbage('count') - before "
                           "collectgarbage('restart') return grown < 4",
                           REPEATS, statement);
  Line line = {.session = session, .code = code};
  double seconds = bench_median(run_line, &line, RUNS) / REPEATS;
  bench_require(line.ran && strcmp(text_string(&line.answer), "true") == 0,
                "numbers allocate nothing");
  bench_limit(work, seconds, limit);
  text_free(&line.answer);
  free(code);
}

static void run_tick(void *session) { session_tick(session); }

void bench_script(Bench *bench) {
  Session session;
  Options options;
  bench_open(bench, &session, &options, (const char *[]){"tests/bench/tweens.json", NULL});
  bench_require(session_load(&session, LOAD_RESTART), "the scene of tweens loads");
  time_statement(&session, "Lua: reading a parameter", "x = fish.cohesion", 300e-9);
  time_statement(&session, "Lua: writing a parameter", "fish.cohesion = i % 3", 300e-9);
  time_statement(&session, "Lua: a call of `height`", "x = floor:height(i, 7)", 500e-9);
  double tick = bench_median(run_tick, &session, 200);
  bench_require(!report_failed(&session.problems), "the tweens run");
  bench_limit("Lua: a tick of 1,000 tweens of parameters", tick, 1e-3);
  bench_close(&session, &options);
}
