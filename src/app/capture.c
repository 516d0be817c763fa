#include "app/capture.h"

#include <inttypes.h>

typedef struct Stem {
  char text[24];
} Stem;

static bool is_taken(const Keeper *keeper, Stem stem) {
  static const char *const endings[] = {".png", ".mp4", ""};
  bool taken = false;
  for (int i = 0; i < COUNT_OF(endings); i++) {
    char *path = text_format("%s%s", stem.text, endings[i]);
    taken |= file_stamp(path).inode != 0 || keeper_expects(keeper, path);
    free(path);
  }
  return taken;
}

/* Stills and clips share their numbers. */
static Stem free_stem(const Keeper *keeper) {
  Stem stem;
  int number = 0;
  do snprintf(stem.text, sizeof stem.text, "eelgrass-%04d", ++number);
  while (is_taken(keeper, stem));
  return stem;
}

static void print_and_clear(Report *report) {
  report_print(report, stderr);
  report_clear(report);
}

void capture_still(Session *session, Shot shot) {
  char *path = text_format("%s.png", free_stem(&session->keeper).text);
  shot.patient = true;
  if (session_save_picture(session, shot, path, 0)) fprintf(stderr, "Saved %s\n", path);
  free(path);
}

void clip_start(Clip *clip, Session *session, int width, int height) {
  *clip = (Clip){.width = width, .height = height};
  Stem stem = free_stem(&session->keeper);
  FilmShape shape = {clip->name, width, height, .fps = session->options->fps};
  Report no_video = {0}, report = {0};
  snprintf(clip->name, sizeof clip->name, "%s.mp4", stem.text);
  clip->film = film_open(&session->keeper, shape, &no_video);
  if (!clip->film) {
    snprintf(clip->name, sizeof clip->name, "%s/%%05d.png", stem.text);
    clip->film = film_open(&session->keeper, shape, &report);
    if (clip->film) report_warning(NOWHERE, "%s", no_video.problems.items->message);
  }
  if (clip->film) fprintf(stderr, "Filming to %s; F10 stops.\n", clip->name);
  report_clear(&no_video);
  print_and_clear(&report);
}

void clip_add(Clip *clip, const RenderTarget *picture) {
  Report report = {0};
  bool fits =
      picture->shape.color.width == clip->width && picture->shape.color.height == clip->height;
  if (!fits) fputs("The window has changed its size, so the clip ends.\n", stderr);
  bool added = fits && film_add(clip->film, picture, clip->frames, 0, &report);
  clip->frames += added;
  print_and_clear(&report);
  if (!added) clip_stop(clip);
}

void clip_stop(Clip *clip) {
  Report report = {0};
  /* Another window may have taken the same name meanwhile. */
  if (clip->film && film_close(clip->film, FILM_FRAGMENT, &report) && clip->frames)
    fprintf(stderr, "Saved %s, of %" PRId64 " frames\n", clip->name, clip->frames);
  print_and_clear(&report);
  *clip = (Clip){0};
}
