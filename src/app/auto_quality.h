/* The --quality of a window that was given none. The device's name gives a first guess, and then
 * the level steps down for as long as frames take too long to draw. It never steps up, so it
 * settles. */
#pragma once

#include "session/session.h"

/* All-zero starts a trial. */
typedef struct AutoQuality {
  int frames, slow_frames;
  int width, height; /* Of the picture that is on trial. */
} AutoQuality;

/* Says what it has picked. */
Quality auto_quality_guess(void);
/* Whether the frame about to be drawn, at this size, should be judged. */
bool auto_quality_is_trying(AutoQuality *trial, const Session *session, int width, int height);
/* Waits for the frame that began to be drawn at `began`, and may give the session a new renderer.
 */
void auto_quality_judge(AutoQuality *trial, Session *session, double began);
