/* The frame rate's keeper, on devices that are a formula. */
#include "app/pace.h"
#include "unit.h"

typedef struct Device {
  double fixed, by_pixels; /* Seconds, at the whole size. */
  int hitch_every;
} Device;

typedef struct Run {
  double seconds, largest_step;
  int changes, timed;
  bool gave_up;
} Run;

static Run run(Pace *pace, Device device, int frames) {
  Run run = {0};
  for (int frame = 1; frame <= frames && !run.gave_up; frame++) {
    double scale = pace_scale(pace);
    run.seconds = device.fixed + device.by_pixels * scale * scale;
    if (!pace_wants_time(pace)) continue;
    run.timed++;
    run.gave_up =
        pace_judge(pace, device.hitch_every && frame % device.hitch_every == 0 ? 1 : run.seconds);
    run.changes += pace_scale(pace) != scale;
    run.largest_step = fmax(run.largest_step, fabs(pace_scale(pace) / scale - 1));
  }
  return run;
}

TEST(it_settles_on_nearly_the_most_that_holds_60_frames_in_small_steps) {
  for (int ms = 16; ms <= 44; ms += 4) {
    Pace pace = {0};
    Device device = {0.002, ms / 1e3, 0};
    Run first = run(&pace, device, 60), later = run(&pace, device, 600);
    CHECK(first.seconds < 1 / 60.0 && first.seconds > 0.011, "%d ms became %g s", ms,
          first.seconds);
    assert_true(first.largest_step < 0.1 && !later.gave_up);
    assert_int_equal(later.changes, 0);
    assert_true(later.timed < 100);
  }
}

TEST(it_goes_back_to_the_whole_size_and_hitches_do_not_move_it) {
  Pace pace = {0};
  run(&pace, (Device){0, 0.04, 0}, 100);
  assert_true(pace_scale(&pace) < 0.7);
  run(&pace, (Device){0, 0.008, 0}, 600);
  assert_true(pace_scale(&pace) == 1);
  assert_int_equal(run(&pace, (Device){0, 0.008, 7}, 2000).changes, 0);
}

TEST(it_asks_for_a_lighter_picture_only_at_the_least_scale) {
  Pace pace = {0};
  assert_false(run(&pace, (Device){0, 0.09, 0}, 1000).gave_up);
  pace = (Pace){0};
  assert_true(run(&pace, (Device){0.3, 0.3, 0}, 10).gave_up);
  CHECK_NEAR(pace_scale(&pace), LEAST_SCALE, 1e-12);
}

RUN_TESTS(CASE(it_settles_on_nearly_the_most_that_holds_60_frames_in_small_steps),
          CASE(it_goes_back_to_the_whole_size_and_hitches_do_not_move_it),
          CASE(it_asks_for_a_lighter_picture_only_at_the_least_scale))
