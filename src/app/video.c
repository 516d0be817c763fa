#include "app/video.h"

#include "app/output.h"
#include "base/file.h"
#include "platform/child.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* A GIF counts in hundredths of a second, and browsers show a frame of one hundredth for ten. */
static const double FASTEST_GIF = 50;

/* Without -xerror, ffmpeg 5 reports success when it cannot write a file's end. */
#define FFMPEG "ffmpeg", "-nostdin", "-y", "-xerror", "-loglevel", "error"
/* The pixels are sRGB. Left alone, ffmpeg would convert them with BT.601's matrix and not say so.
 */
static const char TO_BT709[] =
    "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=yuv420p,"
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";
#define COLOR_TAGS                                                                                 \
  "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",               \
      "-color_range", "tv"

struct Video {
  char *path, *target; /* As given, and with links followed. */
  Format format;
  size_t frame_bytes;
  Child *ffmpeg;
  bool stopped_reading;
  /* Each of these starts with SCHEME. A GIF's palette needs all its frames, so they wait in a file.
   */
  char *draft, *frames, *palette;
  bool in_place; /* The target is a device or a pipe, which no draft can replace. */
};

/* With it, ffmpeg takes no name for an option or an address. */
#define SCHEME "file:"
static const char *path_of(const char *address) { return address + strlen(SCHEME); }

typedef ARRAY(const char *) Arguments;

static void add_all(Arguments *arguments, const char *const *more) {
  while (*more) ARRAY_PUSH(arguments, *more++);
}
#define ADD(arguments, ...) add_all(arguments, (const char *const[]){__VA_ARGS__, NULL})

static Child *start(const Video *video, Arguments *arguments, Report *report) {
  ARRAY_PUSH(arguments, NULL);
  Child *child = child_start(arguments->items);
  if (!child)
    report_error(report, (Place){.file = video->path},
                 "a video needs the program ffmpeg, which cannot be started (%s); install it (on "
                 "Debian: sudo apt install ffmpeg), or write PNG frames, which need none: --output "
                 "frames/%%04d.png",
                 strerror(errno));
  ARRAY_FREE(arguments);
  return child;
}

static Child *start_encoder(const Video *video, int width, int height, double fps, Report *report) {
  char size[32], rate[32], filters[400];
  snprintf(size, sizeof size, "%dx%d", width, height);
  snprintf(rate, sizeof rate, "%.10g", fps);
  Arguments arguments = {0};
  ADD(&arguments, FFMPEG, "-f", "rawvideo", "-pixel_format", "rgb0", "-video_size", size,
      "-framerate", rate, "-i", "pipe:0");
  if (video->format == FORMAT_GIF) {
    ADD(&arguments, "-c:v", "ffv1", "-f", "nut", video->frames, "-vf", "palettegen", "-c:v", "ffv1",
        "-f", "nut", video->palette);
  } else if (video->format == FORMAT_WEBM) {
    ADD(&arguments, "-vf", TO_BT709, COLOR_TAGS, "-c:v", "libvpx-vp9", "-crf", "24", "-b:v", "0",
        "-cpu-used", "5", "-row-mt", "1", "-f", "webm", video->draft);
  } else {
    /* H.264 with halved color has even sides, so an odd one repeats its last pixel. */
    int right = width % 2, below = height % 2;
    snprintf(filters, sizeof filters,
             "pad=iw+%d:ih+%d,fillborders=right=%d:bottom=%d:mode=smear,%s", right, below, right,
             below, TO_BT709);
    ADD(&arguments, "-vf", right || below ? filters : TO_BT709, COLOR_TAGS, "-c:v", "libx264",
        "-crf", "18", "-preset", "faster", "-movflags", "+faststart", "-f", "mp4", video->draft);
  }
  return start(video, &arguments, report);
}

static bool fail(const Video *video, Report *report) {
  return report_error(report, (Place){.file = video->path}, "cannot write the file: %s",
                      strerror(errno));
}

static bool create_draft(Video *video, Report *report) {
  struct stat old;
  bool exists = stat(video->path, &old) == 0;
  char *real = realpath(video->path, NULL);
  video->target = real ? real : memory_string(video->path);
  video->in_place = exists && !S_ISREG(old.st_mode);
  long id = (long)getpid();
  video->frames = text_format(SCHEME "%s.%ld.frames", video->path, id);
  video->palette = text_format(SCHEME "%s.%ld.palette", video->path, id);
  video->draft = video->in_place ? text_format(SCHEME "%s", video->path)
                                 : text_format(SCHEME "%s.%ld.part", video->target, id);
  if (video->in_place) return true;
  int descriptor = open(path_of(video->draft), O_WRONLY | O_CREAT | O_TRUNC, 0666);
  if (descriptor < 0) return fail(video, report);
  if (exists) fchmod(descriptor, old.st_mode & 07777);
  close(descriptor);
  return true;
}

static void video_free(Video *video) {
  child_kill(video->ffmpeg);
  if (!video->in_place) unlink(path_of(video->draft));
  unlink(path_of(video->frames));
  unlink(path_of(video->palette));
  char *strings[] = {video->path, video->target, video->draft, video->frames, video->palette};
  for (int i = 0; i < COUNT_OF(strings); i++) free(strings[i]);
  free(video);
}

Video *video_open(const char *path, int width, int height, double fps, Report *report) {
  if (!file_prepare(path, report)) return NULL;
  Video *video = NEW(Video, 1);
  *video = (Video){.path = memory_string(path),
                   .format = output_format(path),
                   .frame_bytes = (size_t)width * (size_t)height * 4};
  if (video->format == FORMAT_GIF && fps > FASTEST_GIF) {
    report_warning((Place){.file = path},
                   "a GIF shows at most 50 frames a second, so this one will "
                   "be slow; for true speed give --fps 50 or --fps 25");
    fps = FASTEST_GIF;
  }
  if (create_draft(video, report)) video->ffmpeg = start_encoder(video, width, height, fps, report);
  if (video->ffmpeg) return video;
  video_free(video);
  return NULL;
}

bool video_add(Video *video, const void *rgbx) {
  video->stopped_reading =
      video->stopped_reading || !child_write(video->ffmpeg, rgbx, video->frame_bytes);
  return !video->stopped_reading;
}

static bool finish(Video *video, Report *report) {
  Text said = {0};
  bool succeeded = child_finish(video->ffmpeg, &said) && !video->stopped_reading;
  video->ffmpeg = NULL;
  while (said.length && said.data[said.length - 1] == '\n') said.data[--said.length] = '\0';
  if (!succeeded)
    report_error(report, (Place){.file = video->path}, "ffmpeg could not write the video: %s",
                 said.length ? said.data : "it gave no reason");
  text_free(&said);
  return succeeded;
}

static bool fit_to_palette(Video *video, Report *report) {
  Arguments arguments = {0};
  /* An ordered dither holds still from frame to frame, and so packs better. */
  ADD(&arguments, FFMPEG, "-f", "nut", "-i", video->frames, "-f", "nut", "-i", video->palette,
      "-lavfi", "paletteuse=dither=bayer:bayer_scale=4", "-f", "gif", video->draft);
  video->ffmpeg = start(video, &arguments, report);
  return video->ffmpeg && finish(video, report);
}

static bool replace_target(const Video *video, Report *report) {
  if (video->in_place) return true;
  int descriptor = open(path_of(video->draft), O_RDONLY);
  bool replaced = (descriptor >= 0 && fsync(descriptor) == 0 &&
                   rename(path_of(video->draft), video->target) == 0) ||
                  fail(video, report);
  if (descriptor >= 0) close(descriptor);
  return replaced;
}

bool video_close(Video *video, bool keep, Report *report) {
  bool whole = true;
  if (keep || video->stopped_reading)
    whole = finish(video, report) &&
            (video->format != FORMAT_GIF || fit_to_palette(video, report)) &&
            replace_target(video, report);
  video_free(video);
  return whole;
}
