#include "export/film.h"

#include "asset/image_write.h"
#include "base/exporting.h"
#include "export/exr_frame.h"
#include "export/fade.h"
#include "export/video.h"
#include "gpu/readback.h"
#include "io/file.h"
#include "platform/jobs.h"
#include "platform/thread.h"

#include <errno.h>

enum { MOST_ENCODERS = 16, MOST_BYTES_WAITING = 512 << 20 };

/* A frame in the hands of an encoding thread. */
typedef struct Job {
  const Film *film;
  int64_t number;
  uint64_t fingerprint;
  void *pixels;
  char *names; /* Of its Legend. */
  bool failed;
  Report report;
} Job;

struct Film {
  Keeper *keeper;
  FilmShape shape;
  char *name;
  Format format;
  Video *video;
  bool failed;

  Pixels pixels;
  Readback readbacks[2], layers[2];
  Legend legends[2];
  Fade fade;
  int64_t added, latest; /* How many frames, and the number of the one still on the GPU. */
  uint64_t latest_fingerprint;
  Workers *encoders;
  Job jobs[MOST_ENCODERS];
  Job *idle; /* One whose frame went to the fade. */
  int job_count, most_jobs;
};

Shot film_shot(FilmShape shape, Shot shot) {
  Format format = output_format(shape.name);
  shot.linear = format == FORMAT_HDR || format == FORMAT_EXR;
  shot.is_deep = format == FORMAT_MOV;
  shot.no_sky = shape.has_alpha;
  shot.has_layers = format == FORMAT_EXR;
  if (shot.has_layers) shot.ids = IDS_SOLID;
  return shot;
}

static Pixels pixels_of(FilmShape shape) {
  Shot shot = film_shot(shape, (Shot){0});
  bool has_floats = shot.linear || shot.is_deep;
  size_t count = (size_t)shape.width * (size_t)shape.height,
         each = readback_pixel_bytes(has_floats) + shot.has_layers * sizeof(LayerTexel);
  return (Pixels){count, count * each, has_floats, shot.linear, shot.has_layers};
}

static LayerTexel *layers_of(const Job *job) {
  return (LayerTexel *)((float *)job->pixels + 4 * job->film->pixels.count);
}

static void divide_by_alpha(uint8_t *pixels, size_t count) {
  for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4)
    for (int i = 0; i < 3 && pixel[3] < UINT8_MAX; i++)
      pixel[i] = pixel[3] ? (uint8_t)clamp_int((pixel[i] * UINT8_MAX + pixel[3] / 2) / pixel[3], 0,
                                               UINT8_MAX)
                          : 0;
}

static bool write_picture(Job *job, const char *path) {
  const FilmShape *shape = &job->film->shape;
  if (HAS_EXPORTS && job->film->format == FORMAT_EXR)
    return exr_frame_write(path,
                           (ExrFrame){shape->width, shape->height, job->pixels, layers_of(job),
                                      job->names, shape->fps, job->fingerprint},
                           &job->report);
  if (HAS_EXPORTS && job->film->format == FORMAT_HDR)
    return image_write_hdr(path, job->pixels, shape->width, shape->height, job->fingerprint,
                           &job->report);
  return image_write_png(path,
                         (PngShape){shape->width, shape->height,
                                    shape->has_alpha ? PNG_RGBA : PNG_RGBX,
                                    .mark = job->fingerprint},
                         job->pixels, &job->report);
}

static void encode(void *task) {
  Job *job = task;
  const Film *film = job->film;
  if (film->shape.has_alpha && !film->pixels.has_floats)
    divide_by_alpha(job->pixels, film->pixels.count);
  char *path = output_path(film->name, job->number);
  job->failed = film->video ? !video_add(film->video, job->pixels) : !write_picture(job, path);
  free(path);
}

Film *film_open(Keeper *keeper, FilmShape shape, Report *report) {
  bool is_video = output_is_video(shape.name);
  char *first = output_path(shape.name, shape.first);
  bool is_free = keeper_claim_last(keeper, first, report) && (is_video || draft_try(first, report));
  free(first);
  if (!is_free) return NULL;
  Video *video = is_video ? video_open((VideoShape){shape.name, shape.width, shape.height,
                                                    shape.fps, shape.has_alpha, shape.sound},
                                       report)
                          : NULL;
  if (is_video && !video) return NULL;
  keeper->open_films++;
  Film *film = NEW(Film, 1);
  *film = (Film){.keeper = keeper,
                 .shape = shape,
                 .name = memory_string(shape.name),
                 .format = output_format(shape.name),
                 .pixels = pixels_of(shape),
                 .video = video};
  /* Only numbered frames may be finished out of order. */
  int room = (int)(MOST_BYTES_WAITING / film->pixels.bytes);
  film->most_jobs =
      output_is_numbered(shape.name)
          ? clamp_int(room < thread_processor_count() ? room : thread_processor_count(), 1,
                      MOST_ENCODERS)
          : 1;
  film->encoders = workers_create(film->most_jobs, film->most_jobs, encode);
  return film;
}

static bool is_held(const Film *film, int64_t number) {
  return number - film->shape.first < film->shape.faded;
}

static bool is_past_end(const Film *film, int64_t number) {
  return film->shape.faded && number - film->shape.first >= film->shape.length;
}

bool film_has_frame(const Film *film, int64_t number, uint64_t fingerprint) {
  if (is_held(film, number) || is_past_end(film, number)) return false;
  char *path = output_path(film->name, number);
  bool written =
      fingerprint && image_is_written(path, film->shape.width, film->shape.height, fingerprint);
  free(path);
  return written;
}

/* Only the first failure is told, since a full disk would fail every frame alike. */
static Job *collect(Film *film, bool wait, Report *report) {
  Job *job = workers_collect(film->encoders, wait);
  if (!job) return NULL;
  if (!film->failed) report_move(report, &job->report);
  report_clear(&job->report);
  film->failed |= job->failed;
  return job;
}

static bool claim(const Job *job, Report *report) {
  if (job->film->video) return true;
  char *path = output_path(job->film->name, job->number);
  bool claimed = keeper_claim(job->film->keeper, path, report);
  free(path);
  return claimed;
}

static Job *free_job(Film *film, Report *report) {
  Job *job = film->idle ? film->idle : collect(film, film->job_count == film->most_jobs, report);
  film->idle = NULL;
  if (job) return job;
  job = &film->jobs[film->job_count++];
  *job = (Job){.film = film, .pixels = memory_new(film->pixels.bytes, 1)};
  return job;
}

static bool read_latest(const Film *film, Job *job, Report *report) {
  int64_t side = (film->added - 1) % 2;
  job->number = film->latest, job->fingerprint = film->latest_fingerprint;
  if (!readback_finish(&film->readbacks[side], job->pixels) ||
      (film->pixels.has_layers && !readback_finish(&film->layers[side], layers_of(job))))
    return report_error(report, (Place){.file = film->name},
                        "the OpenGL driver could not give the picture back; lower --size");
  if (HAS_EXPORTS && film->pixels.has_layers) {
    legend_apply(&film->legends[side], layers_of(job), film->pixels.count);
    free(job->names);
    job->names = memory_string(film->legends[side].names.data);
  }
  return true;
}

/* A frame past the end takes the number of the one that it fades into. */
static bool fade(Film *film, Job *job, Report *report) {
  const FilmShape *shape = &film->shape;
  bool is_done = true;
  if (is_held(film, job->number)) {
    char *beside = output_path(film->name, shape->first);
    is_done = fade_hold(&film->fade, beside, film->pixels, job->pixels);
    film->idle = job;
    free(beside);
  } else if (is_past_end(film, job->number)) {
    job->number -= shape->length, job->fingerprint = 0;
    is_done = fade_mix(&film->fade, film->pixels, job->pixels,
                       smoothstep(-1, (double)shape->faded, (double)(job->number - shape->first)));
  }
  return is_done || report_error(report, (Place){.file = film->name},
                                 "cannot keep the frames of the fade: %s", disk_failure(errno));
}

static void pass_on_latest(Film *film, Report *report) {
  Job *job = free_job(film, report);
  film->failed = film->failed || !read_latest(film, job, report) ||
                 (HAS_EXPORTS && !fade(film, job, report)) || (!film->idle && !claim(job, report));
  if (!film->failed && !film->idle) workers_submit(film->encoders, job);
}

bool film_add(Film *film, const RenderTarget *picture, int64_t number, uint64_t fingerprint,
              Report *report) {
  if (film->failed) return false;
  readback_start(&film->readbacks[film->added % 2], picture);
  if (film->added) pass_on_latest(film, report);
  film->added++, film->latest = number, film->latest_fingerprint = fingerprint;
  return !film->failed;
}

bool film_add_drawn(Film *film, const Renderer *renderer, int64_t number, uint64_t fingerprint,
                    Report *report) {
  if (HAS_EXPORTS && film->pixels.has_layers && !film->failed) {
    readback_start(&film->layers[film->added % 2], renderer_layers(renderer));
    legend_take(&film->legends[film->added % 2], renderer);
  }
  return film_add(film, renderer_picture(renderer), number, fingerprint, report);
}

static bool check_faded(const Film *film, Report *report) {
  const FilmShape *shape = &film->shape;
  return !shape->faded || film->latest + 1 - shape->first >= shape->length + shape->faded ||
         report_error(
             report, (Place){.file = film->name},
             "the scene ended %.4g s into the film, which with its fade takes %.4g s; make "
             "the film shorter",
             (double)film->added / shape->fps, (double)(shape->length + shape->faded) / shape->fps);
}

static bool keep_fragment(const Film *film, const Draft *draft, Report *report) {
  char *name = keeper_keep(film->keeper, draft->path, film->name, "-part", report);
  if (name)
    report_warning((Place){.file = film->name},
                   "the file that was there stays, and the frames so far are in \"%s\"", name);
  free(name);
  return name != NULL;
}

static bool end_video(const Film *film, FilmEnding ending, Report *report) {
  bool keeps = ending != FILM_FAILED && film->added > film->shape.faded && !film->failed;
  if (!keeps && !video_has_failed(film->video)) return true;
  if (!video_finish(film->video, report)) return false;
  Draft *draft = video_draft(film->video);
  if (!draft) return true;
  if (ending == FILM_FRAGMENT && file_stamp(film->name).size > 0)
    return keep_fragment(film, draft, report);
  return keeper_claim_last(film->keeper, film->name, report) &&
         draft_commit(draft, film->name, report);
}

bool film_close(Film *film, FilmEnding ending, Report *report) {
  if (!film) return true;
  if (film->added && !film->failed) pass_on_latest(film, report);
  while (collect(film, true, report)) continue;
  if (HAS_EXPORTS && ending == FILM_WHOLE && !film->failed)
    film->failed = !check_faded(film, report);
  workers_destroy(film->encoders);
  bool whole = (!film->video || end_video(film, ending, report)) && !film->failed;
  video_close(film->video);
  film->keeper->open_films--;
  for (int i = 0; i < film->job_count; i++) free(film->jobs[i].pixels), free(film->jobs[i].names);
  for (int i = 0; i < COUNT_OF(film->readbacks); i++) {
    readback_free(&film->readbacks[i]);
    readback_free(&film->layers[i]);
    if (HAS_EXPORTS) legend_free(&film->legends[i]);
  }
  if (HAS_EXPORTS) fade_free(&film->fade);
  free(film->name);
  free(film);
  return whole;
}
