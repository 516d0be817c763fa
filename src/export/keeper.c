#include "export/keeper.h"

#include "asset/fonts.h"
#include "cli/output.h"
#include "gpu/shader_source.h"

#include <ctype.h>
#include <errno.h>

/* By any spelling or link, and whether or not it is there yet. */
static bool is_same_file(const char *a, const char *b) {
  FileStamp first = file_stamp(a), second = file_stamp(b);
  if (first.inode || second.inode)
    return first.inode == second.inode && first.device == second.device && file_is_regular(a);
  char *real_a = path_resolve(a), *real_b = path_resolve(b);
  bool is_same = paths_are_same(real_a, real_b);
  free(real_a);
  free(real_b);
  return is_same;
}

static bool is_frame(const Options *options, int64_t number, const char *path) {
  FrameRange range = options_frames(options);
  bool may_be_written = options->watch || (number >= range.first &&
                                           (range.is_open || number - range.first < range.count));
  char *frame = may_be_written ? output_path(options->output, number) : NULL;
  bool is_same = frame && is_same_file(frame, path);
  free(frame);
  return is_same;
}

/* There may be no end of frames, so only the numbers that stand in the file's name are tried. One
 * that is a link to it is caught when its turn comes. */
static bool is_any_frame(const Options *options, const char *path) {
  const int most_digits = 18;
  char *real = path_resolve(path);
  bool found = false;
  for (const char *start = real; *start && !found; start++) {
    int64_t number = 0;
    for (int i = 0; i < most_digits && isdigit((unsigned char)start[i]) && !found; i++) {
      number = 10 * number + (start[i] - '0');
      found = is_frame(options, number, path);
    }
  }
  free(real);
  return found;
}

static bool is_picture_or_video(const Options *options, const char *path) {
  if (!options->output) return false;
  char *notes = options->bake ? output_map_notes(options->output) : NULL;
  bool is_notes = notes && is_same_file(notes, path);
  free(notes);
  if (is_notes) return true;
  if (output_is_numbered(options->output)) return is_any_frame(options, path);
  char *still = output_path(options->output, 0);
  bool is_same = is_same_file(still, path);
  free(still);
  return is_same;
}

/* The option that writes `path`, or NULL. The name `own` is left out. */
static const char *writer_of(const Options *options, const char *path, const char *own) {
  if (options->check) return NULL;
  if (options->record && options->record != own && is_same_file(options->record, path))
    return "--record";
  if (options->stats && options->stats != own && is_same_file(options->stats, path))
    return "--stats";
  return options->output != own && is_picture_or_video(options, path) ? "--output" : NULL;
}

bool keeper_expects(const Keeper *keeper, const char *path) {
  return writer_of(keeper->options, path, NULL) != NULL;
}

/* `own` is the option's own string. */
static bool check_other_outputs(const Keeper *keeper, const char *path, const char *own,
                                Report *report) {
  /* A stream takes one after the other. */
  const char *other = file_is_stream(path) ? NULL : writer_of(keeper->options, path, own);
  return !other ||
         report_error(report, (Place){.file = path},
                      "%s writes this file too; give each output a name of its own", other);
}

/* Text is drawn in whichever of the system's fonts has its characters. */
static bool check_font(const char *path, Report *report) {
  return !fonts_is_font_file(path) ||
         report_error(report, (Place){.file = path}, "this is a font; name another file to write");
}

bool keeper_init(Keeper *keeper, const Options *options, Sources *sources, Report *report) {
  *keeper = (Keeper){.options = options, .sources = sources};
  const char *const paths[] = {options->record, options->stats};
  bool ready = keeper_review(keeper, report);
  /* A file that cannot be written should fail before an hour of rendering, not after. */
  for (int i = 0; i < COUNT_OF(paths) && ready && !options->check; i++)
    ready = !paths[i] || (check_other_outputs(keeper, paths[i], paths[i], report) &&
                          check_font(paths[i], report) && file_prepare(paths[i], report));
  return ready;
}

void keeper_free(Keeper *keeper) {
  ARRAY_EACH (each, &keeper->replaced) free(each->path), free(each->copy);
  ARRAY_FREE(&keeper->replaced);
  draft_close(&keeper->shelf);
  free(keeper->cleared);
}

char *keeper_keep(const Keeper *keeper, const char *from, const char *path, const char *tag,
                  Report *report) {
  const char *ending = strrchr(path_name(path), '.');
  if (!ending || ending == path_name(path)) ending = path + strlen(path);
  for (int number = 1;; number++) {
    char *name = text_format("%.*s%s-%d%s", (int)(ending - path), path, tag, number, ending);
    bool is_free = !keeper_expects(keeper, name);
    if (is_free && file_duplicate(from, name)) return name;
    bool is_stuck = is_free && errno != EEXIST;
    if (is_stuck)
      report_error(report, (Place){.file = name}, "cannot write the file: %s", disk_failure(errno));
    free(name);
    if (is_stuck) return NULL;
  }
}

/* The name under which the run reads this file, or NULL. */
static const char *reader_of(const Keeper *keeper, const char *path) {
  FileStamp stamp = file_is_regular(path) ? file_stamp(path) : (FileStamp){0};
  for (int i = 0; stamp.inode && i < keeper->sources->used.count; i++) {
    const char *used = keeper->sources->used.items[i].path;
    FileStamp other = file_stamp(used);
    if (other.inode == stamp.inode && other.device == stamp.device) return used;
  }
  return NULL;
}

bool keeper_reads(const Keeper *keeper, const char *path) {
  return reader_of(keeper, path) != NULL;
}

static void put_back(Keeper *keeper, Report *report) {
  ARRAY_EACH (each, &keeper->replaced) {
    const char *name = each->copy ? reader_of(keeper, each->path) : NULL;
    if (!name) continue;
    if (each->is_take) handle_close(*keeper->take), *keeper->take = NULL;
    char *take = each->is_take ? keeper_keep(keeper, name, name, "", report) : NULL;
    if (take) report_warning((Place){.file = name}, "this run's take is now \"%s\"", take);
    if ((take || !each->is_take) && file_copy_over(each->copy, each->path, report))
      report_warning((Place){.file = name}, "the file has been put back as it was before the run");
    free(take);
    free(each->copy);
    each->copy = NULL;
  }
  keeper->owes_files = false;
}

/* A shader's includes are not looked for until it is drawn, which may be late or never. */
static void find_includes(Sources *sources) {
  for (int i = 0; i < sources->used.count; i++) {
    UsedFile *file = &sources->used.items[i];
    if (file->was_read) continue;
    file->was_read = true;
    ShaderSource source = {0};
    Report ignored = {0};
    if (file_is_regular(file->path)) shader_source_add(&source, sources, file->path, &ignored);
    report_clear(&ignored);
    shader_source_free(&source);
  }
}

static void refuse_input(Keeper *keeper, const char *input, const char *writer, Report *report) {
  keeper->has_clash = keeper->owes_files = true;
  report_error(report, (Place){.file = input},
               "the scene reads this file, so %s may not replace it; name another file to write",
               writer);
}

bool keeper_review(Keeper *keeper, Report *report) {
  const Options *options = keeper->options;
  Sources *sources = keeper->sources;
  if (keeper->reviewed < sources->used.count &&
      (options->record || options->stats || options->output)) {
    find_includes(sources);
    ARRAY_EACH (file, &sources->used) {
      const char *writer =
          file->order < keeper->reviewed ? NULL : writer_of(options, file->path, NULL);
      if (writer) refuse_input(keeper, file->path, writer, report);
      keeper->reads_take |= writer && options->record && is_same_file(options->record, file->path);
    }
    keeper->reviewed = sources->used.count;
  }
  if (keeper->owes_files && !keeper->open_films) put_back(keeper, report);
  return !keeper->has_clash;
}

static void clear_leftovers(Keeper *keeper, const char *path) {
  char *real = path_resolve(path), *folder = path_beside(real, ".");
  if (!keeper->cleared || strcmp(keeper->cleared, folder) != 0) drafts_clear_beside(real);
  free(keeper->cleared);
  keeper->cleared = folder;
  free(real);
}

bool keeper_claim_last(Keeper *keeper, const char *path, Report *report) {
  const Options *options = keeper->options;
  bool is_named = path == options->record || path == options->stats;
  keeper_review(keeper, report);
  const char *input = reader_of(keeper, path);
  if (input)
    refuse_input(keeper, input,
                 path == options->pack     ? "--pack"
                 : options->publish        ? "--publish"
                 : !is_named               ? "--output"
                 : path == options->record ? "--record"
                                           : "--stats",
                 report);
  /* A site has fonts of its own, which its record tells from the user's. */
  bool is_of_site = options->publish && path != options->pack;
  if (input || (!is_of_site && !check_font(path, report)) ||
      !check_other_outputs(keeper, path, is_named ? path : options->output, report))
    return false;
  if (!file_is_stream(path)) clear_leftovers(keeper, path);
  return true;
}

/* Takes `copy` over. Only the first write of a file counts. */
static void note_replaced(Keeper *keeper, const char *path, char *copy, bool is_take) {
  Replaced replaced = {path_resolve(path), copy, is_take};
  int at = 0;
  if (ARRAY_FIND(&keeper->replaced, replaced.path, &at))
    free(replaced.path), free(copy);
  else
    ARRAY_INSERT(&keeper->replaced, at, replaced);
}

static bool shelve(Keeper *keeper, const char *path, const char *real, Report *report) {
  char *beside = path_beside(real, ".replaced");
  if (!keeper->shelf.path) draft_close(&keeper->shelf), draft_open_folder(&keeper->shelf, beside);
  char *copy =
      keeper->shelf.path ? text_format("%s/%d", keeper->shelf.path, keeper->replaced.count) : NULL;
  bool shelved =
      (copy && file_duplicate(real, copy)) ||
      report_error(report, (Place){.file = path}, "cannot write the file: %s", disk_failure(errno));
  if (shelved)
    note_replaced(keeper, real, copy, false);
  else
    free(copy);
  free(beside);
  return shelved;
}

bool keeper_claim(Keeper *keeper, const char *path, Report *report) {
  if (!keeper_claim_last(keeper, path, report)) return false;
  char *real = path_resolve(path);
  bool claimed = true;
  if (file_is_regular(real) && !ARRAY_FIND(&keeper->replaced, real, &(int){0}))
    claimed = shelve(keeper, path, real, report);
  else if (keeper->options->watch) /* Its next picture replaces only this one. */
    note_replaced(keeper, real, NULL, false);
  free(real);
  return claimed;
}

bool keeper_claim_take(Keeper *keeper, const char *path, Handle **file, Report *report) {
  keeper->take = file;
  if (!keeper_claim_last(keeper, path, report)) return false;
  bool is_there = file_stamp(path).size > 0;
  char *earlier = is_there ? keeper_keep(keeper, path, path, "", report) : NULL;
  if (is_there && !earlier) return false;
  if (earlier) report_warning((Place){.file = path}, "the earlier take is kept as \"%s\"", earlier);
  note_replaced(keeper, path, earlier, true);
  return true;
}
