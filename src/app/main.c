#include "app/benchmark.h"
#include "app/play.h"
#include "describe/catalog.h"
#include "describe/describe.h"
#include "describe/new_scene.h"
#include "display/headless.h"
#include "display/window.h"
#include "io/data_folder.h"
#include "objects/registry.h"
#include "platform/process.h"

static int print_description(void (*describe)(TypeList types, Text *text), Report *report) {
  Text text = {0};
  describe(registry_types(), &text);
  bool written = fwrite(text.data, 1, text.length, stdout) == text.length && fflush(stdout) == 0;
  text_free(&text);
  if (!written) report_error(report, NOWHERE, "cannot write to standard output");
  return written ? STATUS_OK : STATUS_FILE;
}

static int print_gpus(Report *report) {
  Text list = {0};
  bool listed = headless_list(&list, report);
  fputs(text_string(&list), stdout);
  text_free(&list);
  return listed ? STATUS_OK : STATUS_GRAPHICS;
}

static int offer_scenes(const Options *options, const char *data_folder, Report *report) {
  Text text = {0};
  catalog_describe(data_folder, &text);
  text_printf(&text,
              "\nPlay one with `%s NAME`, start your own with `%s --new FOLDER`, or see --help.\n",
              options->program, options->program);
  fputs(text.data, stdout);
  fflush(stdout);
  clearerr(stdout);
  text_free(&text);
  return !process_has_terminal() && window_has_display()
             ? play_from_chooser(options, data_folder, report)
             : STATUS_OK;
}

static int dispatch(const Options *options, Report *report) {
  if (options->help)
    options_print_help(options, stdout);
  else if (options->version)
    puts("Eelgrass " EELGRASS_VERSION);
  if (options->help || options->version) return STATUS_OK;
  if (options->schema) return print_description(describe_schema, report);
  if (options->stubs) return print_description(describe_stubs, report);
  if (options->reference) return print_description(describe_reference, report);
  if (options->gpu && strcmp(options->gpu, LIST_GPUS) == 0) return print_gpus(report);
  if (!options->is_bare && !options->benchmark && !options->scene == !options->new_folder) {
    report_error(
        report, NOWHERE,
        "name either a scene to play, such as \"underwater\", or a folder for --new; see --help");
    return STATUS_USAGE;
  }

  char *data_folder = data_folder_find();
  int status = STATUS_FILE;
  if (!data_folder)
    report_error(report, NOWHERE,
                 "cannot find the player's shaders folder, which must be beside the program, in a "
                 "folder above it, or in share/eelgrass beside its bin; if the program came in a "
                 "zip, unpack all of that");
  else if (options->benchmark)
    status = benchmark_run(options, data_folder, report);
  else if (options->is_bare)
    status = offer_scenes(options, data_folder, report);
  else if (options->scene)
    status = play(options, data_folder, report);
  else if (new_scene_create(options->new_folder, data_folder, registry_types(), report))
    status = STATUS_OK;
  alert_if_unseen(options, report);
  free(data_folder);
  return status;
}

int main(int count, char **arguments) {
  process_begin();
  Options options;
  Report report = {0};
  int status = options_parse(&options, count, arguments, &report) ? dispatch(&options, &report)
                                                                  : STATUS_USAGE;
  report_print(&report, stderr);
  report_clear(&report);
  options_free(&options);
  return status;
}
