#include "cli/export_options.h"

#include "base/period.h"
#include "cli/frames.h"
#include "cli/output.h"

static Format format_of(const Options *options) {
  return options->output ? output_format(options->output) : FORMAT_UNKNOWN;
}

bool export_options_expand(Options *options, Report *report) {
  const double gif_fps = 25, longest_fade = 2, faded_share = 0.25;
  if (options->loop == 0) return true;
  const char *other = options->frames         ? "--frames"
                      : options->seconds >= 0 ? "--seconds"
                      : options->period > 0   ? PERIOD_OPTION
                                              : NULL;
  if (other)
    return report_error(report, NOWHERE,
                        "--loop is both the length and the period, so it cannot go with %s", other);
  if (!options->output)
    return report_error(report, NOWHERE, "--loop needs --output; to watch a loop, give --period");
  if (format_of(options) == FORMAT_GIF && !options->has_fps) options->fps = gif_fps;
  double frames = fmax(round(options->loop * options->fps), ceil(SHORTEST_PERIOD * options->fps));
  options->seconds = options->period = frames / options->fps;
  if (options->fade < 0 && !options->bake && format_of(options) != FORMAT_GLB)
    options->fade = fmin(longest_fade, faded_share * options->seconds);
  return true;
}

static bool check_fade(const Options *options, Report *report) {
  if (options->fade <= 0) return true;
  const char *output = options->output;
  if (!output || !(output_is_video(output) || output_is_numbered(output)) || options->watch)
    return report_error(report, NOWHERE,
                        "%s needs a video or numbered frames as its --output, and no --watch",
                        options->loop > 0 ? "--loop" : "--fade");
  if (!options->frames)
    return report_error(report, NOWHERE, "--fade needs a length; give --seconds or --frames");
  int64_t frames = options_frames(options).count;
  return options_fade_frames(options) <= frames ||
         report_error(report, NOWHERE, "--fade is longer than the film; give at most %g",
                      (double)frames / options->fps);
}

/* The first option that is given and that only a picture can have, or NULL. */
static const char *option_for_pictures(const Options *options) {
  return options->fade > 0      ? "--fade"
         : options->transparent ? "--transparent"
         : options->shutter > 0 ? "--shutter"
         : options->samples > 0 ? "--samples"
         : options->watch       ? "--watch"
                                : NULL;
}

static bool check_bake(const Options *options, Report *report) {
  Format format = format_of(options);
  if (!options->bake)
    return (!options->has_sheet && options->square_side == 0) ||
           report_error(report, NOWHERE, "%s needs " BAKE_OPTION,
                        options->has_sheet ? "--sheet" : "--square");
  if (format != FORMAT_PNG && format != FORMAT_EXR)
    return report_error(report, NOWHERE,
                        BAKE_OPTION " needs an --output that ends in .png or .exr");
  if (options->has_sheet && output_is_numbered(options->output))
    return report_error(report, NOWHERE,
                        "--sheet makes one image, so --output may have no frame number");
  return true;
}

bool export_options_check(const Options *options, Report *report) {
  Format format = format_of(options);
  const char *pictorial = option_for_pictures(options);
  if (pictorial && (options->bake || format == FORMAT_GLB))
    return report_error(report, NOWHERE, "%s is for pictures, so it cannot go with %s", pictorial,
                        options->bake ? BAKE_OPTION : "a .glb");
  if (options->sound && format != FORMAT_MP4 && format != FORMAT_WEBM && format != FORMAT_MOV)
    return report_error(report, NOWHERE,
                        "--sound needs an --output that ends in .mp4, .webm or .mov");
  if (options->transparent && format != FORMAT_PNG && format != FORMAT_EXR &&
      format != FORMAT_WEBM && format != FORMAT_MOV)
    return report_error(report, NOWHERE,
                        "--transparent needs an --output that ends in .png, .exr, .webm or .mov");
  return check_bake(options, report) && check_fade(options, report);
}
