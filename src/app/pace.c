#include "app/pace.h"

#include "base/vector.h"

/* These leave some of a sixtieth of a second for the tick and the panel. */
static const double SLOW = 0.0145, AIM = 0.013; /* Seconds. */
/* Under 40 frames a second, a lighter picture is the better one. */
static const double TOO_SLOW = 1.0 / 40;
/* Where frames take this long, small steps would take too long too. */
static const double HOPELESS = 0.1;
enum { STEPS = 16, MOST_STEPS_AT_ONCE = 2, REST = 20 /* frames */ };
/* The first frames compile shaders and stream the land in. */
enum { WARMING_FRAMES = 2 };

static double scale_at(int steps_down) { return pow(LEAST_SCALE, (double)steps_down / STEPS); }

double pace_scale(const Pace *pace) { return scale_at(pace->steps_down); }

bool pace_wants_time(Pace *pace) {
  if (pace->warming < WARMING_FRAMES) return pace->warming++, false;
  if (pace->resting > 0) return pace->resting--, false;
  return true;
}

/* One slow frame may be a hitch, so it goes by the median of a few. It takes a drawing's time to go
 * with its pixels, which is the most that a step can change it by. */
bool pace_judge(Pace *pace, double seconds) {
  const double *all = pace->seconds;
  pace->seconds[pace->count++] = seconds;
  if (pace->count < PACE_MEMORY) return false;
  double usual = clamp(all[2], fmin(all[0], all[1]), fmax(all[0], all[1])),
         steps = log(AIM / fmax(usual, 1e-6)) / (2 * log(scale_at(1)));
  pace->count = 0;
  if (usual > TOO_SLOW && pace->steps_down == STEPS) {
    pace->warming = 0;
    return true;
  }
  int change = usual > SLOW ? (int)ceil(steps) : -(steps <= -1);
  int next = clamp_int(pace->steps_down +
                           (usual > HOPELESS ? change : clamp_int(change, -1, MOST_STEPS_AT_ONCE)),
                       0, STEPS);
  /* The first frame at a new size makes its targets. */
  pace->resting = next > pace->steps_down ? 1 : REST;
  pace->steps_down = next;
  return false;
}
