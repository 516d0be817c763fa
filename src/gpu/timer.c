#include "gpu/timer.h"

#include "gpu/gl.h"
#include "platform/clock.h"

void timer_next_frame(PassTimer *timer) {
  timer->on &= device.can.has_timers;
  if (!timer->on) return;
  if (!timer->queries[0][0]) glGenQueries(TIMER_FRAMES * MOST_PASSES, &timer->queries[0][0]);
  timer->frame = (timer->frame + 1) % TIMER_FRAMES;
  double now = clock_seconds(), longest = now - timer->began[timer->frame];
  timer->began[timer->frame] = now;
  for (int pass = 0; pass < MOST_PASSES; pass++) {
    GLuint64 nanoseconds = 0;
    if (timer->asked[timer->frame][pass])
      glGetQueryObjectui64v(timer->queries[timer->frame][pass], GL_QUERY_RESULT, &nanoseconds);
    /* Mesa's software renderer answers its first query with the time since the machine started. */
    double seconds = (double)nanoseconds * 1e-9;
    timer->seconds[pass] = seconds <= longest ? seconds : 0;
    timer->asked[timer->frame][pass] = false;
  }
}

void timer_begin(PassTimer *timer, int pass) {
  if (!timer->on) return;
  glBeginQuery(GL_TIME_ELAPSED, timer->queries[timer->frame][pass]);
  timer->asked[timer->frame][pass] = true;
}

void timer_end(const PassTimer *timer) {
  if (timer->on) glEndQuery(GL_TIME_ELAPSED);
}

void timer_free(PassTimer *timer) {
  if (timer->queries[0][0]) glDeleteQueries(TIMER_FRAMES * MOST_PASSES, &timer->queries[0][0]);
}
