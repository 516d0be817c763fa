/* What --output names in a run with no window: a film of its pictures, an object's map, or a glTF.
 * Without that option it is none of them, and does nothing. */
#pragma once

#include "export/baker.h"
#include "export/film.h"
#include "export/glb_run.h"
#include "session/session.h"

typedef struct Outlet {
  Session *session;
  Film *film;
  Baker *baker;
  GlbRun *glb;
} Outlet;

/* Before the load. It adds to `shot` what the film needs. Either way, end with outlet_close. */
void outlet_open(Outlet *outlet, Session *session, Shot *shot, Report *report);
/* After the load, and before any tick: refuses what will not fit. */
void outlet_begin(Outlet *outlet, int64_t frames, Report *report);

/* Otherwise the scene need not be drawn. */
static inline bool outlet_takes_pictures(const Outlet *outlet) {
  return !outlet->baker && !outlet->glb;
}
/* Otherwise it takes only the last frame. */
bool outlet_takes_each(const Outlet *outlet);

/* These three are as for a Film. */
bool outlet_has_frame(const Outlet *outlet, int64_t number, uint64_t fingerprint);
bool outlet_add(Outlet *outlet, double blend, int64_t number, uint64_t fingerprint, Report *report);
bool outlet_close(Outlet *outlet, FilmEnding ending, Report *report);
