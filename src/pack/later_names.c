#include "pack/later_names.h"

#include "io/file_kind.h"
#include "pack/filling.h"
#include "pack/mentions.h"
#include "param/json.h"

enum { MOST_STEPS = 5 * 1000 * 1000 };

typedef struct Script {
  const char *path;
  Mentions mentions;
  bool is_shipped;
} Script;

typedef struct Finder {
  Session *session;
  Sources *sources;
  ARRAY(Script) scripts;
  Words places;      /* A file or a folder for each folder that has a script, or lies above one. */
  Strings templates; /* Of package.path. */
  Strings filled;    /* Every name that has been made from a pattern. */
  Filler filler;
  char *data;       /* The player's folder, as a file to look beside. */
  bool has_named;   /* Some string in a script is a file's name. */
  bool has_endings; /* Some string ends as a file's name does. */
  bool has_preload; /* A module need not be a file. */
  bool warns;       /* In the last round. */
} Finder;

static bool starts_with(const char *string, const char *start) {
  return strncmp(string, start, strlen(start)) == 0;
}

static void add_place(Finder *finder, const char *path) {
  size_t length = (size_t)(path_name(path) - path);
  ARRAY_EACH (place, &finder->places) {
    if ((size_t)(path_name(*place) - *place) == length && strncmp(*place, path, length) == 0)
      return;
  }
  ARRAY_PUSH(&finder->places, path);
}

static void add_string(Finder *finder, const char *string, const char *script) {
  filler_add_word(&finder->filler, string, script);
  finder->has_endings |= kind_is_nameable(file_kind(string));
  for (size_t length = 0; *string; string += length + (string[length] != '\0')) {
    length = strcspn(string, ";");
    char *part = text_format("%.*s", (int)length, string);
    if (strchr(part, '?') && file_kind(part) == KIND_SCRIPT) sorted_add(&finder->templates, part);
    free(part);
  }
}

static bool is_in_data(const Finder *finder, const char *path, const char *folder) {
  return starts_with(path, finder->data) && starts_with(path + strlen(finder->data), folder);
}

static void add_script(Finder *finder, const char *path) {
  ARRAY_EACH (script, &finder->scripts) {
    if (script->path == path) return;
  }
  Text code = {0};
  Report ignored = {0};
  if (!is_in_data(finder, path, "scripts/lib/") &&
      sources_read_text(finder->sources, path, &code, &ignored)) {
    Script script = {path, mentions_read(code.data, finder->session->host.types),
                     is_in_data(finder, path, "scripts/") &&
                         !is_in_data(finder, finder->session->scene_path, "scenes/")};
    ARRAY_EACH (string, &script.mentions.strings) add_string(finder, *string, path);
    ARRAY_EACH (key, &script.mentions.keys) sorted_add(&finder->filler.keys, *key);
    finder->has_preload |= script.mentions.has_preload;
    ARRAY_PUSH(&finder->scripts, script);
    add_place(finder, path);
  }
  report_clear(&ignored);
  text_free(&code);
}

/* `require` also looks in each folder between a module and the script that it was found from. */
static void add_modules(Finder *finder) {
  ARRAY_EACH (naming, &finder->sources->namings) {
    if (file_kind(naming->path) != KIND_SCRIPT) continue;
    add_script(finder, naming->path);
    if (!naming_is_near(naming) || !naming->beside || path_root_length(naming->name)) continue;
    size_t start = strlen(naming->path) - strlen(naming->name);
    for (const char *slash = naming->path + start; (slash = strchr(slash, '/')); slash++) {
      char *folder = text_format("%.*s", (int)(slash + 1 - naming->path), naming->path);
      add_place(finder, sources_intern(finder->sources, folder));
      free(folder);
    }
  }
}

/* A star stands for the faces of a cube. */
static bool find_beside(Finder *finder, const char *beside, const char *name) {
  static const char *const faces[] = {"px", "nx", "py", "ny", "pz", "nz"};
  const char *star = strchr(name, '*');
  bool found = sources_find(finder->sources, beside, name) != NULL;
  for (int i = 0; star && i < COUNT_OF(faces); i++) {
    char *face = text_format("%.*s%s%s", (int)(star - name), name, faces[i], star + 1);
    found |= sources_find(finder->sources, beside, face) != NULL;
    free(face);
  }
  return found;
}

/* A name is looked for beside whichever script assigns it, which need not be the one that holds it.
 */
static bool find_anywhere(Finder *finder, const char *own, const char *name) {
  bool found = own && find_beside(finder, own, name);
  ARRAY_EACH (script, &finder->scripts) {
    if (script->is_shipped || (found && path_root_length(name))) continue;
    const char *tried = NULL;
    if (!found || sources_find_beside(finder->sources, script->path, name, &tried))
      found |= find_beside(finder, script->path, name);
  }
  return found;
}

static char *show_pattern(const char *pattern) {
  char *shown = memory_string(pattern);
  for (char *gap = shown; (gap = strpbrk(gap, GAPS));) *gap = '*';
  return shown;
}

#define REMEDY                                                                                     \
  "write each name in full in a string, or give --seconds or --replay for a run that opens it"

static bool is_used(const Finder *finder, const char *path) {
  ARRAY_EACH (naming, &finder->sources->namings) {
    if (strcmp(naming->path, path) == 0) return true;
  }
  return false;
}

static void warn_of_gaps(const Finder *finder, Place place, const char *pattern,
                         const Filled *filled) {
  const char *first = NULL;
  int left = 0;
  ARRAY_EACH (name, &filled->others) {
    if (!is_used(finder, *name) && !left++) first = *name;
  }
  char *shown = show_pattern(pattern);
  if (left == 1)
    report_warning(place, "\"%s\" fits \"%s\", but nothing names it, so it is left out; " REMEDY,
                   first, shown);
  else if (left)
    report_warning(place,
                   "\"%s\" and %d more fit \"%s\", but nothing names them, so they are left "
                   "out; " REMEDY,
                   first, left - 1, shown);
  else if (!filled->explained.count && !filled->others.count)
    report_warning(
        place, "cannot tell which file is named here (\"%s\"), so the pack may lack it; " REMEDY,
        shown);
  free(shown);
}

static void free_filled(Filled *filled) {
  strings_free(&filled->explained);
  strings_free(&filled->others);
}

static void warn_of_missing(Finder *finder, Place place, const char *name) {
  ARRAY_EACH (whole, &finder->filled) {
    if (text_ends_with(*whole, name)) return;
  }
  char *last = text_format("/%s", name);
  bool is_end_of_one = false;
  ARRAY_EACH (naming, &finder->sources->namings)
    is_end_of_one |= text_ends_with(naming->path, last);
  free(last);
  if (is_end_of_one) return;
  Report why = {0};
  sources_require(finder->sources, place, name, &why);
  ARRAY_EACH (problem, &why.problems)
    report_warning(place, "the pack lacks \"%s\": %s", name, problem->message);
  report_clear(&why);
}

/* Not a piece of one, such as ".png", nor a sentence or a pattern. */
static bool looks_whole(const char *name) {
  return path_name(name)[0] != '.' && !strpbrk(name, "%?\n") && !strstr(name, ": ");
}

static void find_file(Finder *finder, const Script *script, const Mention *mention) {
  const char *pattern = mention->pattern;
  Place place = {script->path, mention->line, 0};
  bool has_ending = kind_is_nameable(file_kind(pattern)),
       is_assigned = mention->role == MENTION_FILE, warns = finder->warns && !script->is_shipped;
  if (!strpbrk(pattern, GAPS)) {
    /* An image or a shader may have any ending, but a mesh, which is a `file`, may not. */
    if (!has_ending && !(is_assigned && pattern[0] && !mention->is_mesh)) return;
    bool found = has_ending ? find_anywhere(finder, script->path, pattern)
                            : find_beside(finder, script->path, pattern);
    finder->has_named |= found;
    if (!found && warns && looks_whole(pattern)) warn_of_missing(finder, place, pattern);
    return;
  }
  if (!has_ending && pattern[strlen(pattern) - 1] != GAP_ANY[0]) return;
  Filled filled = {0};
  if (pattern[1] && (has_ending || finder->has_endings)) {
    filler_fill(&finder->filler, finder->data, pattern, &filled);
    strings_free(&filled.others);
    ARRAY_EACH (each, &finder->places) filler_fill(&finder->filler, *each, pattern, &filled);
  }
  ARRAY_EACH (name, &filled.explained) {
    if (!kind_is_nameable(file_kind(*name)) || !find_anywhere(finder, script->path, *name))
      continue;
    finder->has_named = true;
    sorted_add(&finder->filled, *name);
  }
  /* With no fixed part, it is most likely one of the strings that have been found. */
  bool is_bare = !pattern[strspn(pattern, GAPS)];
  if (warns && (has_ending || (is_assigned && !(is_bare && finder->has_named))))
    warn_of_gaps(finder, place, pattern, &filled);
  free_filled(&filled);
}

static char *apply_template(const char *template, const char *module) {
  Text file = {0};
  while (starts_with(template, "./")) template += 2;
  module += starts_with(module, "./") ? 2 : module[0] == '.';
  for (; *template; template ++) {
    if (*template != '?') text_add(&file, template, 1);
    for (const char *at = module; *template == '?' && *at; at++)
      text_add(&file, *at == '.' ? "/" : at, 1);
  }
  return file.data;
}

static bool find_module_beside(Finder *finder, const char *beside, const char *module,
                               Filled *unexplained) {
  bool found = false;
  ARRAY_EACH (template, &finder->templates) {
    char *pattern = apply_template(*template, module);
    Filled filled = {0};
    filler_fill(&finder->filler, beside, pattern, &filled);
    ARRAY_EACH (name, &filled.explained)
      found |= sources_find_beside(finder->sources, beside, *name, &(const char *){0}) != NULL;
    ARRAY_EACH (name, &filled.others) sorted_add(&unexplained->others, *name);
    free_filled(&filled);
    free(pattern);
  }
  return found;
}

static bool is_provided(Finder *finder, const char *module) {
  char *path = text_format("%sscripts/lib/%s.lua", finder->data, module),
       *word = text_format(" %s ", module);
  bool is_there = sources_probe(finder->sources, path) ||
                  strstr(" _G coroutine debug io math os package string table utf8 ", word);
  free(word);
  free(path);
  return is_there;
}

/* A whole module's name may be one string, with dots for its slashes. */
static void add_dotted_words(Filler *filler) {
  ARRAY_EACH (word, &filler->words) {
    if (!strchr(*word, '.') || strchr(*word, ' ') || file_kind(*word)) continue;
    char *route = apply_template("?", *word);
    if (route && strchr(route, '/') && route[0] != '/') filler_add_word(filler, route, "");
    free(route);
  }
}

static void find_module(Finder *finder, const Script *script, const Mention *mention) {
  const char *module = mention->pattern;
  bool has_gaps = strpbrk(module, GAPS) != NULL;
  if (!module[0] || strstr(module, "..")) return;
  if (has_gaps) add_dotted_words(&finder->filler);
  Filled filled = {0};
  bool found = find_module_beside(finder, script->path, module, &filled);
  bool looks_on = !found || has_gaps;
  ARRAY_EACH (place, &finder->places) {
    if (looks_on) found |= find_module_beside(finder, *place, module, &filled);
  }
  Place place = {script->path, mention->line, 0};
  bool warns = finder->warns && !script->is_shipped;
  if (warns && has_gaps && (!found || filled.others.count))
    warn_of_gaps(finder, place, module, &filled);
  else if (warns && !found && mention->role == MENTION_MODULE && !finder->has_preload &&
           !is_provided(finder, module))
    report_warning(place, "the pack lacks the module \"%s\", which cannot be found", module);
  free_filled(&filled);
}

/* Scripts read the strings of `controls`, and may have an object load a file that it ignores now.
 */
static void read_world(Finder *finder, bool finds) {
  ARRAY_EACH (each, &finder->session->world->objects) {
    const ParamTable *table = &(*each)->type->params;
    sorted_add(&finder->filler.keys, (*each)->name);
    for (int i = 0; i < table->count; i++) {
      const Param *row = &table->rows[i];
      const Slot *slot = &(*each)->slots[i];
      if (finds && row->kind == PARAM_FILE && slot->value.string)
        find_beside(finder, slot->place.file, slot->value.string);
      if (!(*each)->type->declares || (row->kind != PARAM_STRING && row->kind != PARAM_CHOICE))
        continue;
      Value initial = json_constant(row->initial ? row->initial : "null");
      Words strings = {0};
      if (initial.string) ARRAY_PUSH(&strings, initial.string);
      if (slot->value.string) ARRAY_PUSH(&strings, slot->value.string);
      for (int j = 0; row->choices && row->choices[j]; j++) ARRAY_PUSH(&strings, row->choices[j]);
      ARRAY_EACH (string, &strings) {
        add_string(finder, *string, "");
        if (finds && kind_is_nameable(file_kind(*string)))
          finder->has_named |= find_anywhere(finder, NULL, *string);
      }
      ARRAY_FREE(&strings);
      value_free(&initial);
    }
  }
}

static void find_all(Finder *finder) {
  finder->filler.steps_left = MOST_STEPS;
  read_world(finder, true);
  ARRAY_EACH (script, &finder->scripts) {
    ARRAY_EACH (mention, &script->mentions.all)
      (mention->role >= MENTION_MODULE ? find_module : find_file)(finder, script, mention);
  }
}

bool later_names_find(Session *session) {
  Sources *sources = &session->host.sources;
  Finder finder = {session, sources, .filler = {.sources = sources},
                   .data = text_format("%s/", sources->data_folder)};
  sorted_add(&finder.templates, "?.lua");
  sorted_add(&finder.templates, "?/init.lua");
  const char *path = NULL;
  for (int i = 0; (path = scripts_file(session->scripts, i)); i++) add_script(&finder, path);
  read_world(&finder, false);
  /* Each module that is found has more to say. */
  for (int known = 0; add_modules(&finder), known < finder.scripts.count; find_all(&finder))
    known = finder.scripts.count;
  finder.warns = true;
  if (finder.scripts.count) find_all(&finder);
  if (finder.filler.steps_left < 0)
    report_warning((Place){.file = session->scene_path},
                   "the scripts join more strings than can be tried, so the pack may lack a file "
                   "whose name is made that way; " REMEDY);

  bool clears_file = false;
  ARRAY_EACH (script, &finder.scripts)
    clears_file |= script->mentions.clears_file, mentions_free(&script->mentions);
  ARRAY_FREE(&finder.scripts);
  ARRAY_FREE(&finder.places);
  strings_free(&finder.templates);
  strings_free(&finder.filled);
  filler_free(&finder.filler);
  free(finder.data);
  return clears_file;
}
