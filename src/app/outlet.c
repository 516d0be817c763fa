#include "app/outlet.h"

static bool is_glb(const Options *options) {
  return options->output && output_format(options->output) == FORMAT_GLB;
}

void outlet_open(Outlet *outlet, Session *session, Shot *shot, Report *report) {
  const Options *options = session->options;
  *outlet = (Outlet){.session = session};
  if (!options->output || options->check || options->bake || is_glb(options)) return;
  FrameRange range = options_frames(options);
  FilmShape shape = {options->output, options->width, options->height,
                     options->fps,    range.first,    options->transparent,
                     options->sound,  range.count,    options_fade_frames(options)};
  *shot = film_shot(shape, *shot);
  outlet->film = film_open(&session->keeper, shape, report);
}

void outlet_begin(Outlet *outlet, int64_t frames, Report *report) {
  Session *session = outlet->session;
  if (session->options->bake)
    outlet->baker = baker_open(&session->keeper, session->world, session->renderer, frames, report);
  else if (is_glb(session->options))
    outlet->glb = glb_run_open(&session->keeper, session->world, frames, report);
}

bool outlet_takes_each(const Outlet *outlet) {
  const Options *options = outlet->session->options;
  return options->output && (output_is_numbered(options->output) ||
                             output_is_video(options->output) || options->has_sheet || outlet->glb);
}

bool outlet_has_frame(const Outlet *outlet, int64_t number, uint64_t fingerprint) {
  return outlet->baker ? baker_has_frame(outlet->baker, number, fingerprint)
                       : film_has_frame(outlet->film, number, fingerprint);
}

bool outlet_add(Outlet *outlet, double blend, int64_t number, uint64_t fingerprint,
                Report *report) {
  Session *session = outlet->session;
  if (outlet->baker)
    return baker_add(outlet->baker, session->world, blend, number, fingerprint, report);
  if (outlet->glb) return glb_run_add(outlet->glb, session->world, blend, report);
  return film_add_drawn(outlet->film, session->renderer, number, fingerprint, report);
}

bool outlet_close(Outlet *outlet, FilmEnding ending, Report *report) {
  return film_close(outlet->film, ending, report) &&
         baker_close(outlet->baker, ending == FILM_WHOLE, report) &&
         glb_run_close(outlet->glb, ending == FILM_WHOLE ? outlet->session->world : NULL, report);
}
