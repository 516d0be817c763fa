/* The picture of a window that was given no --quality. The device's name gives a first guess at the
 * level. Then the resolution follows how long frames take to draw, and where the least is too slow
 * the level steps down. It never steps up, so it settles. */
#pragma once

#include "app/pace.h"
#include "session/session.h"

/* Says what it has picked. */
Quality auto_quality_guess(void);
/* Waits for the frame that began to be drawn at `began`, and may give the session a new renderer.
 */
void auto_quality_judge(Pace *pace, Session *session, double began);
