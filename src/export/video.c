#include "export/video.h"

#include "base/exporting.h"
#include "base/vector.h"
#include "cli/output.h"
#include "export/h264.h"
#include "io/file.h"
#include "platform/child.h"

#include <errno.h>

/* A GIF counts in hundredths of a second, and browsers show a frame of one hundredth for ten. */
static const double FASTEST_GIF = 50;

/* For an encoder that needs a bit rate. Water and grass are hard to pack. */
static const double BITS_PER_PIXEL = 0.4, LEAST_BIT_RATE = 1e6, MOST_BIT_RATE = 2e8;
enum { MOST_QUOTED = 2000 };

/* The pixels are sRGB. Left alone, ffmpeg would convert them with BT.601's matrix and not say so.
 */
#define TO_BT709(pixels, more)                                                                     \
  "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd" more ",format=" pixels    \
  ",setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"
#define FROM_BT709 ":in_color_matrix=bt709:in_range=tv" /* As pack_deep leaves them. */
#define COLOR_TAGS                                                                                 \
  "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",               \
      "-color_range", "tv"

/* With it, ffmpeg takes no name for an option or an address. */
#define SCHEME "file:"

typedef struct Part {
  Draft draft;
  char *address; /* Starts with SCHEME. */
} Part;

struct Video {
  char *path;
  Format format;
  VideoShape shape;
  H264 h264;
  int64_t added;
  size_t frame_bytes;
  Child *ffmpeg;
  bool stopped_reading;
  Part film;
  /* A GIF's palette needs all its frames, and a sound their count, so they wait in a file. */
  Part frames, palette;
};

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
                 "Debian: sudo apt install ffmpeg; on Windows: winget install ffmpeg; on macOS: "
                 "brew install ffmpeg), or write PNG frames, which need none: --output "
                 "frames/%%04d.png",
                 disk_failure(errno));
  ARRAY_FREE(arguments);
  return child;
}

static void add_container(Arguments *arguments, const Video *video, const Part *part) {
  if (video->format == FORMAT_MP4) ADD(arguments, "-movflags", "+faststart");
  ADD(arguments, "-f",
      video->format == FORMAT_WEBM  ? "webm"
      : video->format == FORMAT_MOV ? "mov"
                                    : "mp4",
      part->address);
}

/* Halved color needs even sides, so an odd one repeats its last pixel. */
static void write_padding(char *filters, size_t size, int right, int below, const char *then) {
  if (right || below)
    snprintf(filters, size, "pad=iw+%d:ih+%d,fillborders=right=%d:bottom=%d:mode=smear,%s", right,
             below, right, below, then);
  else
    snprintf(filters, size, "%s", then);
}

static Child *start_encoder(const Video *video, Report *report) {
  VideoShape shape = video->shape;
  char size[32], rate[32], bit_rate[32], filters[400];
  snprintf(size, sizeof size, "%dx%d", shape.width, shape.height);
  snprintf(rate, sizeof rate, "%.10g", shape.fps);
  Arguments arguments = {0};
  ADD(&arguments, FFMPEG, "-f", "rawvideo", "-pixel_format",
      video->format == FORMAT_MOV ? "ayuv64le"
      : shape.has_alpha           ? "rgba"
                                  : "rgb0",
      "-video_size", size, "-framerate", rate, "-i", "pipe:0");
  if (video->format == FORMAT_GIF) {
    ADD(&arguments, "-c:v", "ffv1", "-f", "nut", video->frames.address, "-vf", "palettegen", "-c:v",
        "ffv1", "-f", "nut", video->palette.address);
    return start(video, &arguments, report);
  }
  if (video->format == FORMAT_WEBM) {
    ADD(&arguments, "-vf", shape.has_alpha ? TO_BT709("yuva420p", "") : TO_BT709("yuv420p", ""),
        COLOR_TAGS, "-c:v", "libvpx-vp9", "-crf", "24", "-b:v", "0", "-cpu-used", "5", "-row-mt",
        "1");
  } else if (video->format == FORMAT_MOV) {
    write_padding(filters, sizeof filters, shape.has_alpha ? 0 : shape.width % 2, 0,
                  shape.has_alpha ? TO_BT709("yuva444p10le", FROM_BT709)
                                  : TO_BT709("yuv422p10le", FROM_BT709));
    ADD(&arguments, "-vf", filters, COLOR_TAGS, "-c:v", "prores_ks", "-profile:v",
        shape.has_alpha ? "4444" : "hq");
  } else {
    write_padding(filters, sizeof filters, shape.width % 2, shape.height % 2,
                  TO_BT709("yuv420p", ""));
    ADD(&arguments, "-vf", filters, COLOR_TAGS, "-c:v", video->h264.encoder);
    snprintf(bit_rate, sizeof bit_rate, "%.0f",
             clamp(BITS_PER_PIXEL * shape.width * shape.height * shape.fps, LEAST_BIT_RATE,
                   MOST_BIT_RATE));
    if (video->h264.has_constant_quality)
      ADD(&arguments, "-crf", "18", "-preset", "faster");
    else
      ADD(&arguments, "-b:v", bit_rate);
  }
  add_container(&arguments, video, shape.sound ? &video->frames : &video->film);
  return start(video, &arguments, report);
}

/* `blamed` is the file that ffmpeg could not do `work` on. */
static bool finish(Video *video, const char *blamed, const char *work, Report *report) {
  Text said = {0};
  bool succeeded = child_finish(video->ffmpeg, &said) && !video->stopped_reading;
  video->ffmpeg = NULL;
  while (said.length && said.data[said.length - 1] == '\n') said.data[--said.length] = '\0';
  if (!succeeded)
    report_error(report, (Place){.file = blamed}, "ffmpeg could not %s: %.*s", work, MOST_QUOTED,
                 said.length ? said.data : "it gave no reason");
  text_free(&said);
  return succeeded;
}

static bool finish_writing(Video *video, Report *report) {
  return video->ffmpeg && finish(video, video->path, "write the video", report);
}

/* A sound that is too short goes on in silence. With no `seconds`, it is only tried. A playlist is
 * not followed to the network. */
static Child *start_sound(const Video *video, double seconds, Report *report) {
  const double tried_seconds = 0.1;
  char *address = text_format(SCHEME "%s", video->shape.sound), filters[128];
  snprintf(filters, sizeof filters,
           "asetpts=N/SR/TB,aformat=channel_layouts=7.1|5.1|stereo|mono,apad,atrim=end=%.6f",
           seconds > 0 ? seconds : tried_seconds);
  Arguments arguments = {0};
  ADD(&arguments, FFMPEG, "-protocol_whitelist", "file", "-i", address);
  if (seconds > 0) ADD(&arguments, "-i", video->frames.address, "-map", "1:v", "-c:v", "copy");
  ADD(&arguments, "-map", "0:a:0", "-map_metadata", "-1", "-map_chapters", "-1", "-af", filters,
      "-ar", "48000", "-c:a",
      video->format == FORMAT_MOV    ? "pcm_s24le"
      : video->format == FORMAT_WEBM ? "libopus"
                                     : "aac");
  if (video->format != FORMAT_MOV) ADD(&arguments, "-b:a", "192k");
  if (seconds > 0)
    add_container(&arguments, video, &video->film);
  else
    ADD(&arguments, "-f", "null", "-");
  Child *child = start(video, &arguments, report);
  free(address);
  return child;
}

static bool try_sound(Video *video, Report *report) {
  const char *sound = video->shape.sound;
  if (!HAS_EXPORTS || !sound) return true;
  if (!file_is_regular(sound))
    return report_error(report, (Place){.file = sound}, "--sound needs a file, and %s",
                        file_exists(sound) || file_is_folder(sound) ? "this is none"
                                                                    : "there is none of this name");
  video->ffmpeg = start_sound(video, 0, report);
  return video->ffmpeg && finish(video, sound, "take a sound from this file", report);
}

static bool open_part(const Video *video, Part *part, Report *report) {
  if (!draft_open(&part->draft, video->path))
    return report_error(report, (Place){.file = video->path}, "cannot write the file: %s",
                        disk_failure(errno));
  part->address = text_format(SCHEME "%s", part->draft.path);
  return true;
}

/* A device or a pipe is written as it is, since no draft can replace it. */
static bool open_parts(Video *video, Report *report) {
  bool is_gif = video->format == FORMAT_GIF;
  if (file_is_stream(video->path)) video->film.address = text_format(SCHEME "%s", video->path);
  return (video->film.address || open_part(video, &video->film, report)) &&
         ((!is_gif && !video->shape.sound) || open_part(video, &video->frames, report)) &&
         (!is_gif || open_part(video, &video->palette, report));
}

void video_close(Video *video) {
  if (!video) return;
  child_kill(video->ffmpeg);
  Part *parts[] = {&video->film, &video->frames, &video->palette};
  for (int i = 0; i < COUNT_OF(parts); i++) draft_close(&parts[i]->draft), free(parts[i]->address);
  free(video->path);
  free(video);
}

Video *video_open(VideoShape shape, Report *report) {
  const char *path = shape.path;
  int width = shape.width, height = shape.height;
  if (!file_prepare(path, report)) return NULL;
  Video *video = NEW(Video, 1);
  *video = (Video){.path = memory_string(path),
                   .format = output_format(path),
                   .shape = shape,
                   .frame_bytes = (size_t)width * (size_t)height *
                                  (output_format(path) == FORMAT_MOV ? 8 : 4)};
  if (video->format == FORMAT_GIF && shape.fps > FASTEST_GIF) {
    report_warning((Place){.file = path},
                   "a GIF shows at most 50 frames a second, so this one will "
                   "be slow; for true speed give --fps 50 or --fps 25");
    video->shape.fps = FASTEST_GIF;
  }
  bool can_encode = video->format != FORMAT_MP4 ||
                    h264_find(&video->h264, width + width % 2, height + height % 2, path, report);
  if (can_encode && try_sound(video, report) && open_parts(video, report))
    video->ffmpeg = start_encoder(video, report);
  if (video->ffmpeg) return video;
  video_close(video);
  return NULL;
}

/* In place, to A, Y', Cb and Cr of ITU-R BT.709 in 16 bits. From RGB of that depth, ffmpeg's own
 * conversion puts white over the top of the range. */
static void pack_deep(const VideoShape *shape, void *pixels) {
  for (size_t i = 0; i < (size_t)shape->width * (size_t)shape->height; i++) {
    float pixel[4];
    memcpy(pixel, (char *)pixels + i * sizeof pixel, sizeof pixel);
    double alpha = shape->has_alpha ? fmin(fmax(pixel[3], 0), 1) : 1, rgb[3];
    for (int k = 0; k < 3; k++)
      rgb[k] = pixel[k] > 0 && alpha > 0 ? lesser(pixel[k] / alpha, 1) : 0;
    double luma = 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2];
    const uint16_t packed[] = {(uint16_t)(UINT16_MAX * alpha), (uint16_t)(256 * (16 + 219 * luma)),
                               (uint16_t)(256 * (128 + 224 * (rgb[2] - luma) / 1.8556)),
                               (uint16_t)(256 * (128 + 224 * (rgb[0] - luma) / 1.5748))};
    memcpy((char *)pixels + i * sizeof packed, packed, sizeof packed);
  }
}

bool video_add(Video *video, void *pixels) {
  if (HAS_EXPORTS && video->format == FORMAT_MOV) pack_deep(&video->shape, pixels);
  video->added++;
  video->stopped_reading =
      video->stopped_reading || !child_write(video->ffmpeg, pixels, video->frame_bytes);
  return !video->stopped_reading;
}

static bool fit_to_palette(Video *video, Report *report) {
  Arguments arguments = {0};
  /* An ordered dither holds still from frame to frame, and so packs better. */
  ADD(&arguments, FFMPEG, "-f", "nut", "-i", video->frames.address, "-f", "nut", "-i",
      video->palette.address, "-lavfi", "paletteuse=dither=bayer:bayer_scale=4", "-f", "gif",
      video->film.address);
  video->ffmpeg = start(video, &arguments, report);
  return finish_writing(video, report);
}

bool video_finish(Video *video, Report *report) {
  if (!finish_writing(video, report)) return false;
  if (!HAS_EXPORTS || !video->shape.sound)
    return video->format != FORMAT_GIF || fit_to_palette(video, report);
  video->ffmpeg = start_sound(video, (double)video->added / video->shape.fps, report);
  return finish_writing(video, report);
}

bool video_has_failed(const Video *video) { return video->stopped_reading; }

Draft *video_draft(Video *video) { return video->film.draft.path ? &video->film.draft : NULL; }
