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
static void time_statement(Bench *bench, Session *session, const char *work, const char *statement,
                           double limit) {
  char *code = text_format("local fish, floor, x = scene.fish, scene.floor collectgarbage('stop') "
                           "local before = collectgarbage('count') "
                           "for i = 1, %d do %s end local grown = collectgarbage('count') - before "
                           "collectgarbage('restart') return grown < 4",
                           REPEATS, statement);
  Line line = {.session = session, .code = code};
  bench_limit(work, bench_median(run_line, &line, RUNS) / REPEATS, limit);
  bench_require(bench, line.ran && strcmp(text_string(&line.answer), "true") == 0,
                "numbers allocate nothing");
  text_free(&line.answer);
  free(code);
}

static void run_tick(void *session) { session_tick(session); }

void bench_script(Bench *bench) {
  Session session;
  Options options;
  bench_open(bench, &session, &options, (const char *[]){"tests/bench/tweens.json", NULL});
  bench_require(bench, session_load(&session, LOAD_RESTART), "the scene of tweens loads");
  if (session.world) {
    time_statement(bench, &session, "Lua: reading a parameter", "x = fish.cohesion", 300e-9);
    time_statement(bench, &session, "Lua: writing a parameter", "fish.cohesion = i % 3", 300e-9);
    time_statement(bench, &session, "Lua: a call of `height`", "x = floor:height(i, 7)", 500e-9);
    bench_limit("Lua: a tick of 1,000 tweens of parameters", bench_median(run_tick, &session, 200),
                1e-3);
    bench_require(bench, !report_failed(&session.problems), "the tweens run");
  }
  bench_close(&session, &options);
}
