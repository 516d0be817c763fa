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

static void race_lines(Session *session, const char *work, const char *ours, const char *baseline,
                       const char *theirs, double most) {
  Line lines[] = {{.session = session, .code = ours}, {.session = session, .code = theirs}};
  Times times = bench_race((Work){run_line, &lines[0]}, (Work){run_line, &lines[1]}, RUNS,
                           bench_thread_seconds);
  bench_require(lines[0].ran && lines[1].ran, "both lines of Lua run");
  bench_cost(work, times.ours, baseline, times.theirs, most);
  text_free(&lines[0].answer);
  text_free(&lines[1].answer);
}

static void time_traversals(Session *session) {
#define FILL "local t = {} for i = 1, 50000 do t['k' .. i] = i end "
  race_lines(session, "Lua: `next` through 50,000 names", FILL "for _ in next, t do end", "`pairs`",
             FILL "for _ in pairs(t) do end", 2);
  race_lines(session, "Lua: emptying those by `t[next(t)] = nil`",
             FILL "while next(t) do t[next(t)] = nil end", "`pairs`",
             FILL "for key in pairs(t) do t[key] = nil end", 2);
}

typedef struct Checked {
  Session *session;
  int ticks;
} Checked;

static void check_growing_state(void *context) {
  const Checked *checked = context;
  Line line = {.session = checked->session, .code = "state.trail = {}"};
  run_line(&line);
  line.code = "table.insert(state.trail, {1, 2, 3})";
  for (int i = 0; i < checked->ticks; i++) {
    world_step(checked->session->world);
    run_line(&line);
    scripts_check(checked->session->scripts);
  }
  text_free(&line.answer);
}

static void time_checks(Session *session) {
  Times times =
      bench_race((Work){check_growing_state, &(Checked){session, 6000}},
                 (Work){check_growing_state, &(Checked){session, 600}}, 3, bench_thread_seconds);
  bench_cost("A recording's checks for 100 s, as `state` grows", times.ours, "those for 10 s",
             times.theirs, 15);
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
  time_traversals(&session);
  time_checks(&session);
  bench_close(&session, &options);
}
