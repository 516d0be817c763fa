#include "editor/references.h"

#include "io/file_kind.h"
#include "scene/script_tokens.h"

bool value_names(const Value *value, const char *name) {
  if (!value) return false;
  VALUE_EACH (item, value) {
    if (value_names(item, name)) return true;
  }
  return value->string && strcmp(value->string, name) == 0;
}

Value value_renamed(const Value *value, const char *name, const char *new_name) {
  if (value->kind != VALUE_ARRAY)
    return !value_names(value, name) ? value_detached(value)
           : new_name                ? value_string(new_name)
                                     : (Value){0};
  Value list = {.kind = VALUE_ARRAY};
  VALUE_EACH (item, value) {
    if (new_name || !value_names(item, name))
      value_push(&list, NULL, value_renamed(item, name, new_name));
  }
  return list;
}

int references_describe(const World *world, const char *name, Text *text) {
  int count = 0;
  ARRAY_EACH (each, &world->objects) {
    const ParamTable *table = &(*each)->type->params;
    for (int i = 0; i < table->count && strcmp((*each)->name, name) != 0; i++) {
      if (table->rows[i].roles && value_names(&(*each)->slots[i].value, name))
        text_printf(text, "%s%s.%s", count++ ? ", " : "", (*each)->name, table->rows[i].name);
    }
  }
  return count;
}

static void search_script(const char *path, const char *code, const char *name, Report *notes) {
  ScriptTokens tokens = script_tokens(code);
  for (int i = 0, line = 0; i < tokens.count; i++) {
    const ScriptToken *token = &tokens.items[i];
    bool is_field = token_is(&tokens, i - 1, ".") && token_is(&tokens, i - 2, "scene");
    if ((!is_field && token->kind != TOKEN_STRING) || token->line == line ||
        strcmp(token->text, name) != 0)
      continue;
    line = token->line;
    report_error(notes, (Place){path_name(path), line, 0},
                 "this line names \"%s\", and is yours to change", name);
  }
  script_tokens_free(&tokens);
}

void references_in_scripts(const World *world, const char *name, Report *notes) {
  Sources *sources = &world->host->sources;
  char *library = text_format("%s/scripts/lib/", sources->data_folder);
  for (int i = 0; i < sources->files.count; i++) {
    const char *path = sources->files.items[i].path;
    if (file_kind(path) != KIND_SCRIPT || strncmp(path, library, strlen(library)) == 0) continue;
    Text code = {0};
    Report unread = {0};
    if (sources_read_text(sources, path, &code, &unread))
      search_script(path, text_string(&code), name, notes);
    report_clear(&unread);
    text_free(&code);
  }
  free(library);
}
