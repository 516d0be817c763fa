#include "cli/option_rules.h"

#include "base/exporting.h"
#include "cli/export_options.h"
#include "cli/output.h"

static bool check_film(Options *options, Report *report) {
  enum { USUAL_BLUR_SAMPLES = 16 };
  const char *output = options->output;
  if (output && !output_check_name(output, report)) return false;
  if (HAS_EXPORTS && !export_options_check(options, report)) return false;
  if (output && output_is_video(output) && options->watch)
    return report_error(report, NOWHERE,
                        "--watch writes a picture after each save, so it cannot make a video");
  if (output && output_is_video(output) && !options->frames && !options->replay)
    return report_error(report, NOWHERE, "a video needs a length; give --seconds or --frames");
  if (options->resume && (!output || !output_is_numbered(output) || options->watch))
    return report_error(
        report, NOWHERE,
        "--resume needs numbered frames, such as --output frames/%%04d.png, and no --watch");
  if (options->shutter > 0 && (!options->headless || options->watch))
    return report_error(report, NOWHERE, "--shutter needs --output or --headless, and no --watch");
  if (options->shutter > 0 && options->samples == 1)
    return report_error(report, NOWHERE,
                        "--shutter blurs by averaging, so it needs more than 1 of --samples");
  if (!options->samples) options->samples = options->shutter > 0 ? USUAL_BLUR_SAMPLES : 1;
  return true;
}

static bool check_sharing(Options *options, Report *report) {
  const char *own = options->publish ? "--publish"
                    : options->pack  ? "--pack"
                                     : NULL,
             *other = options->output                          ? "--output"
                      : options->record                        ? "--record"
                      : options->stats                         ? "--stats"
                      : options->watch                         ? "--watch"
                      : options->check                         ? "--check"
                      : options->period > 0                    ? PERIOD_OPTION
                      : options->publish && options->no_render ? "--no-render"
                                                               : NULL;
  if (own && other) return report_error(report, NOWHERE, "%s cannot go with %s", own, other);
  if (options->pack && !text_ends_with(options->pack, ".zip"))
    return report_error(report, NOWHERE, "--pack \"%s\" must end in .zip", options->pack);
  options->headless |= options->publish != NULL;
  options->no_render |= own && !options->headless;
  return true;
}

static bool check_benchmark(Options *options, Report *report) {
  options->headless |= options->benchmark;
  return !options->benchmark ||
         !(options->scene || options->new_folder || options->output || options->stats ||
           options->no_render || options->overrides.count || options->scripts.count ||
           options->record || options->replay || options->pack || options->publish ||
           options->frames || options->has_seed || options->watch || options->check) ||
         report_error(
             report, NOWHERE,
             "--benchmark plays the shipped scenes as they are, and takes only --size, --quality, "
             "--seconds, --threads and --gpu; to time another scene, use --stats");
}

bool option_rules_apply(Options *options, Report *report) {
  if (!check_benchmark(options, report)) return false;
  if (options->seconds >= 0 && options->frames)
    return report_error(report, NOWHERE, "give --frames or --seconds, not both");
  if (HAS_EXPORTS && !export_options_expand(options, report)) return false;
  if (options->seconds >= 0)
    options->frames = (int64_t)fmax(round(options->seconds * options->fps), 1);
  if (!check_sharing(options, report)) return false;
  bool needs_picture =
      options->output && output_format(options->output) != FORMAT_GLB && !options->bake;
  if (options->no_render && (needs_picture || options->headless))
    return report_error(report, NOWHERE, "--no-render draws nothing, so it cannot go with %s",
                        needs_picture ? "--output" : "--headless");
  options->no_render |= options->output && !needs_picture && !options->headless && !options->gpu;
  options->headless |= options->output && !options->no_render;
  if (options->gpu && !options->headless && strcmp(options->gpu, LIST_GPUS) != 0)
    return report_error(report, NOWHERE,
                        "--gpu needs --output or --headless; a window uses the desktop's GPU");
  if (options->monitor && (options->headless || options->no_render))
    return report_error(report, NOWHERE, "--fullscreen needs a window, so it cannot go with %s",
                        options->output      ? "--output"
                        : options->no_render ? "--no-render"
                                             : "--headless");
  return check_film(options, report);
}
