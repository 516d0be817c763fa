#include "cli/options.h"

#include "base/period.h"
#include "cli/option_rules.h"
#include "param/json.h"
#include "scene/scene_file.h"

#include <string.h>

typedef struct Option Option;
typedef bool Reader(Options *options, const Option *option, const char *text, Report *report);

struct Option {
  const char *name, *argument, *help;
  Reader *read;
  size_t offset;
  double min, max;
  bool is_path;
  const char *implied; /* Its argument, unless a number follows it. */
};

static void *field_of(Options *options, const Option *option) {
  return (char *)options + option->offset;
}

static bool read_flag(Options *options, const Option *option, const char *text, Report *report) {
  (void)text, (void)report;
  return *(bool *)field_of(options, option) = true;
}

static bool read_text(Options *options, const Option *option, const char *text, Report *report) {
  *(const char **)field_of(options, option) = text;
  return text[0] || report_error(report, NOWHERE, "%s needs a %s, not an empty string",
                                 option->name, option->argument);
}

static bool parse_number(const Option *option, const char *text, bool whole, double *number,
                         Report *report) {
  char *end = NULL;
  *number = strtod(text, &end);
  if (end != text && !*end && *number >= option->min && *number <= option->max &&
      (!whole || *number == floor(*number)))
    return true;
  return report_error(report, NOWHERE, "%s needs a %snumber from %.16g to %.16g, not \"%s\"",
                      option->name, whole ? "whole " : "", option->min, option->max, text);
}

static bool read_number(Options *options, const Option *option, const char *text, Report *report) {
  return parse_number(option, text, false, field_of(options, option), report);
}

static bool read_frames(Options *options, const Option *option, const char *text, Report *report) {
  double number = 0;
  return parse_number(option, text, true, &number, report) && (options->frames = (int64_t)number);
}

static bool read_count(Options *options, const Option *option, const char *text, Report *report) {
  double number = 0;
  return parse_number(option, text, true, &number, report) &&
         (*(int *)field_of(options, option) = (int)number);
}

static bool read_seed(Options *options, const Option *option, const char *text, Report *report) {
  double number = 0;
  options->has_seed = parse_number(option, text, true, &number, report);
  if (options->has_seed) options->seed = (uint64_t)(int64_t)number;
  return options->has_seed;
}

static bool read_size(Options *options, const Option *option, const char *text, Report *report) {
  char *end = NULL;
  long width = strtol(text, &end, 10),
       height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
  if (*end || width < 1 || height < 1 || width > LARGEST_SIDE || height > LARGEST_SIDE ||
      width * height > MOST_PIXELS)
    return report_error(report, NOWHERE,
                        "%s needs WIDTHxHEIGHT, such as 1280x720, with sides from 1 to %d and at "
                        "most %d million pixels, not \"%s\"",
                        option->name, LARGEST_SIDE, MOST_PIXELS / 1000000, text);
  options->width = (int)width, options->height = (int)height;
  return options->has_size = true;
}

static bool read_fps(Options *options, const Option *option, const char *text, Report *report) {
  return options->has_fps = parse_number(option, text, false, &options->fps, report);
}

static bool read_sheet(Options *options, const Option *option, const char *text, Report *report) {
  double number = 0;
  options->has_sheet = parse_number(option, text, true, &number, report);
  options->columns = (int)number;
  return options->has_sheet;
}

static bool read_bake(Options *options, const Option *option, const char *text, Report *report) {
  const char *dot = strchr(text, '.');
  options->bake = text;
  return (dot && dot != text && dot[1]) ||
         report_error(report, NOWHERE, "%s needs NAME.MAP, such as sea.caustics, not \"%s\"",
                      option->name, text);
}

static bool read_square(Options *options, const Option *option, const char *text, Report *report) {
  double numbers[3] = {0};
  int count = 0;
  char *end = NULL;
  bool is_read = true;
  for (const char *at = text; is_read && count < COUNT_OF(numbers); at = end + 1) {
    numbers[count++] = strtod(at, &end);
    is_read = end != at && fabs(numbers[count - 1]) <= WORLD_EXTENT;
    if (*end != ',') break;
  }
  options->square_side = numbers[count - 1];
  options->square_center = count == 1 ? (Vec2){0} : (Vec2){numbers[0], numbers[1]};
  return (is_read && !*end && count != 2 && options->square_side >= option->min &&
          options->square_side <= option->max) ||
         report_error(report, NOWHERE,
                      "%s needs X,Z,SIDE or SIDE, such as 0,0,200, with a side from %g to %.0f m, "
                      "not \"%s\"",
                      option->name, option->min, option->max, text);
}

static bool read_quality(Options *options, const Option *option, const char *text, Report *report) {
  for (options->quality = 0; options->quality < QUALITY_LEVELS; options->quality++)
    if (strcmp(text, quality_name(options->quality)) == 0) return options->has_quality = true;
  return report_error(report, NOWHERE, "%s must be low, medium, high or ultra, not \"%s\"",
                      option->name, text);
}

static bool read_script(Options *options, const Option *option, const char *text, Report *report) {
  (void)option, (void)report;
  ARRAY_PUSH(&options->scripts, text);
  return true;
}

static bool read_allow(Options *options, const Option *option, const char *text, Report *report) {
  ARRAY_PUSH(&options->allowed, text);
  return file_is_folder(text) ||
         report_error(report, NOWHERE, "%s needs a folder, and \"%s\" is none", option->name, text);
}

static bool read_limit(Options *options, const Option *option, const char *text, Report *report) {
  (void)option;
  return limits_change(&options->limits, text, report);
}

static bool read_set(Options *options, const Option *option, const char *text, Report *report) {
  const char *dot = strchr(text, '.'), *equals = strchr(text, '=');
  if (!dot || !equals || dot == text || equals <= dot + 1)
    return report_error(report, NOWHERE,
                        "%s needs NAME.PARAM=VALUE, such as fish.count=3000, not \"%s\"",
                        option->name, text);
  Override override = {.object = text_format("%.*s", (int)(dot - text), text),
                       .param = text_format("%.*s", (int)(equals - dot - 1), dot + 1)};
  Report not_json = {0};
  if (!json_parse(NULL, equals + 1, strlen(equals + 1), &override.value, &not_json))
    override.value = value_string(equals + 1);
  report_clear(&not_json);
  ARRAY_PUSH(&options->overrides, override);
  return true;
}

#define FLAG(field) .read = read_flag, .offset = offsetof(Options, field)
#define TEXT(field) .read = read_text, .offset = offsetof(Options, field)
#define PATH(field) TEXT(field), .is_path = true
#define NUMBER(field, low, high)                                                                   \
  .read = read_number, .offset = offsetof(Options, field), .min = (low), .max = (high)
#define COUNT(field, high)                                                                         \
  .read = read_count, .offset = offsetof(Options, field), .min = 1, .max = (high)

static const Option OPTIONS[] = {
    {"--set", "NAME.PARAM=VALUE", "override a parameter, with JSON or a bare string; repeatable",
     .read = read_set},
    {"--script", "FILE", "run one more Lua script, after the scene's own; repeatable",
     .read = read_script, .is_path = true},
    {"--size", "WxH", "the picture's size (1280x720)", .read = read_size},
    {"--quality", "LEVEL", "low, medium, high or ultra (high; a window suits it to the device)",
     .read = read_quality},
    {"--fullscreen", "[MONITOR]", "fill the monitor of this number (1, the main one)",
     COUNT(monitor, 64), .implied = "1"},
    {"--headless", NULL, "render with no window", FLAG(headless)},
    {"--gpu", "WHICH",
     "render headless on the GPU with this number or name; \"" LIST_GPUS "\" lists them",
     TEXT(gpu)},
    {"--no-render", NULL, "run the simulation and scripts only; needs no OpenGL", FLAG(no_render)},
    {"--start", "SECONDS", "simulate this long before the first frame", NUMBER(start, 0, 1e9)},
    {"--frames", "N", "stop after N frames (with no window, 1)", .read = read_frames, .min = 1,
     .max = 1e12},
    {"--seconds", "S", "stop after this many seconds of the scene", NUMBER(seconds, 0, 1e9)},
    {"--fps", "N", "frames for each second of the scene, with no window (60)", .read = read_fps,
     .min = 0.001, .max = 100000},
    {"--output", "FILE",
     "a.png, .exr or .hdr; a%04d.png for each frame; a.mp4, .mov, .webm, .gif or .glb",
     PATH(output)},
    {"--resume", NULL, "skip the numbered frames that are on disk and up to date", FLAG(resume)},
    {"--samples", "N", "average N pictures for each saved frame (1; 16 with --shutter)",
     COUNT(samples, 4096)},
    {"--shutter", "DEGREES", "blur motion over this much of a frame; 180 is half (0)",
     NUMBER(shutter, 0, 360)},
    {"--transparent", NULL, "leave out the sky, for a PNG, an EXR, a WebM or a MOV with alpha",
     FLAG(transparent)},
    {"--sound", "FILE", "give the video this sound, cut to its length", PATH(sound)},
    {"--loop", "SECONDS", "make a seamless loop: this period and this length, with a fade",
     NUMBER(loop, SHORTEST_PERIOD, LONGEST_PERIOD)},
    {PERIOD_OPTION, "SECONDS", "replace the scene's period",
     NUMBER(period, SHORTEST_PERIOD, LONGEST_PERIOD)},
    {"--fade", "SECONDS", "fade the film's end into its start, over this long",
     NUMBER(fade, 0, 1e9)},
    {BAKE_OPTION, "NAME.MAP",
     "write an object's map, such as sea.caustics, in place of the picture", .read = read_bake},
    {"--square", "X,Z,SIDE", "the middle and the side of what a map shows", .read = read_square,
     .min = 0.01, .max = 1e6},
    {"--sheet", "[COLUMNS]",
     "put all of a map's frames in one image (as many as make it about square)", .read = read_sheet,
     .max = LARGEST_SIDE, .implied = "0"},
    {"--record", "FILE", "save the run's input as JSON; an earlier take gets a number",
     PATH(record)},
    {"--replay", "FILE", "play recorded input back, and stop where it ends", PATH(replay)},
    {"--pack", "FILE.zip", "write the scene and the files that it uses as one zip", PATH(pack)},
    {"--publish", "FOLDER", "write a static site that plays the scene in a browser", PATH(publish)},
    {"--watch", NULL, "with no window, run in real time and reload on save", FLAG(watch)},
    {"--check", NULL, "load and validate the scene, then exit; with --headless, its GLSL too",
     FLAG(check)},
    {"--stats", "FILE", "at exit, write times of frames, ticks, passes and objects as JSON",
     PATH(stats)},
    {"--timing", NULL, "print frame, CPU and GPU times once a second", FLAG(timing)},
    {"--benchmark", NULL, "time the shipped scenes for a minute, and print a table",
     FLAG(benchmark)},
    {"--threads", "N", "threads that simulate, the main one included (one for each core)",
     COUNT(threads, 1024)},
    {"--seed", "N", "replace the scene's seed", .read = read_seed, .min = -LARGEST_SEED,
     .max = LARGEST_SEED},
    {ALLOW_OPTION, "FOLDER", "let the scene read this folder as well as its own; repeatable",
     .read = read_allow, .is_path = true},
    {"--trust", NULL, "let the scene read any file, and give scripts Lua's io, os and debug",
     FLAG(trust)},
    {LIMIT_OPTION, "NAME=NUMBER", "change a limit that an error has named; repeatable",
     .read = read_limit},
    {"--new", "FOLDER", "start a scene as FOLDER/scene.json", PATH(new_folder)},
    {"--schema", NULL, "print the JSON Schema of scene files", FLAG(schema)},
    {"--stubs", NULL, "print LuaLS definitions for scripts", FLAG(stubs)},
    {"--reference", NULL, "print every type, parameter and method as Markdown", FLAG(reference)},
    {"--help", NULL, "print this", FLAG(help)},
    {"--version", NULL, "print the version", FLAG(version)},
};

static const Option *find_option(const char *argument, Report *report) {
  if (strcmp(argument, "-h") == 0) argument = "--help";
  char name[64];
  snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
  Suggestion suggestion = {.typed = name};
  for (int i = 0; i < COUNT_OF(OPTIONS); i++) {
    if (strcmp(OPTIONS[i].name, name) == 0) return &OPTIONS[i];
    suggestion_offer(&suggestion, OPTIONS[i].name);
  }
  report_error(report, NOWHERE, "there is no option %s%s", name,
               suggestion_is_close(&suggestion) ? suggestion_hint(&suggestion) : "; see --help");
  return NULL;
}

static Options usual_options(const char *program) {
  return (Options){.program = program,
                   .width = 1280,
                   .height = 720,
                   .quality = QUALITY_HIGH,
                   .seconds = -1,
                   .fade = -1,
                   .limits = limits_usual(),
                   .fps = TICKS_PER_SECOND};
}

static bool is_number(const char *text) { return text[0] && !text[strspn(text, "0123456789")]; }

/* Moves `*at` on to its argument, if that is a word of its own. */
static bool read_option(Options *options, int count, char **arguments, int *at, Report *report) {
  const Option *option = find_option(arguments[*at], report);
  if (!option) return false;
  char *equals = strchr(arguments[*at], '=');
  bool has_next = *at + 1 < count;
  options->is_bare &= option->implied != NULL;
  if (equals && !option->argument)
    return report_error(report, NOWHERE, "%s takes no value", option->name);
  if (option->implied && !equals && !(has_next && is_number(arguments[*at + 1])))
    return option->read(options, option, option->implied, report);
  if (option->argument && !equals && !has_next)
    return report_error(report, NOWHERE, "%s needs %s", option->name, option->argument);
  char *text = equals ? equals + 1 : arguments[ *at += option->argument != NULL];
  if (option->is_path) path_adopt(text);
  return option->read(options, option, text, report);
}

bool options_parse(Options *options, int count, char **arguments, Report *report) {
  if (count > 0) path_adopt(arguments[0]);
  *options = usual_options(count > 0 ? path_name(arguments[0]) : "eelgrass");
  options->is_bare = true;
  bool only_names = false;
  for (int i = 1; i < count; i++) {
    char *argument = arguments[i];
    if (!only_names && strcmp(argument, "--") == 0) {
      only_names = true;
    } else if (only_names || argument[0] != '-') {
      if (options->scene)
        return report_error(report, NOWHERE, "give one scene, not both \"%s\" and \"%s\"",
                            options->scene, argument);
      path_adopt(argument);
      options->scene = argument, options->is_bare = false;
    } else if (!read_option(options, count, arguments, &i, report)) {
      return false;
    }
  }
  return option_rules_apply(options, report);
}

Options options_for_another(const Options *first, const char *scene) {
  Options options = usual_options(first->program);
  options.scene = scene;
  options.width = first->width, options.height = first->height;
  options.quality = first->quality, options.has_quality = first->has_quality;
  options.fps = first->fps, options.samples = first->samples;
  options.threads = first->threads, options.timing = first->timing;
  return options;
}

bool options_want_window(const Options *options) {
  return !options->headless && !options->no_render && !options->check &&
         (options->scene || options->is_bare);
}

void options_free(Options *options) {
  ARRAY_EACH (override, &options->overrides) {
    free(override->object);
    free(override->param);
    value_free(&override->value);
  }
  ARRAY_FREE(&options->overrides);
  ARRAY_FREE(&options->scripts);
  ARRAY_FREE(&options->allowed);
}

void options_print_help(const Options *options, FILE *stream) {
  fprintf(stream,
          "Usage: %s [OPTIONS] SCENE\n\nPlays SCENE: a JSON file, a pack, or the name of a shipped "
          "scene "
          "such as \"underwater\".\n\n",
          options->program);
  for (const Option *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++)
    fprintf(stream, "  %s %-*s %s\n", option->name, 22 - (int)strlen(option->name),
            option->argument ? option->argument : "", option->help);
  fputs("\nDefaults are in brackets. The exit status is 0 for success, 1 for a fault in a file, 2 "
        "for one\nin the command line, and 3 if there is no display or no OpenGL.\n",
        stream);
}
