/* An editor on a Stage. */
#pragma once

#include "editor/newcomer.h"
#include "editor/objects.h"
#include "param/json.h"
#include "stage.h"

typedef struct Editing {
  Stage stage;
  Editor editor;
} Editing;

static inline void editing_act(void *session, const Action *action, Text *answer, Report *report) {
  session_act(session, action, answer, report);
}

static inline World *editing_world(const Editing *editing) { return editing->stage.session.world; }

/* For a stage that is open, and has its other files. */
static inline void editing_start(Editing *editing, const char *scene) {
  Session *session = &editing->stage.session;
  stage_write(&editing->stage, "scene.json", scene);
  assert_true(session_load(session, LOAD_RESTART));
  editing->editor = (Editor){.history.actor = {editing_act, session, &session->world}};
}

static inline void editing_open(Editing *editing, const char *scene) {
  stage_open(&editing->stage);
  editing_start(editing, scene);
}

static inline void editing_close(Editing *editing) {
  editor_free(&editing->editor);
  stage_close(&editing->stage);
}

static inline const char *editing_status(const Editing *editing) {
  return text_string(&editing->editor.status);
}

/* With the reload that the player's watch would make. */
static inline void editing_save(Editing *editing) {
  CHECK(editor_save(&editing->editor), "%s", editing_status(editing));
  assert_true(session_load(&editing->stage.session, LOAD_RELOAD));
}

static inline Text editing_read(const Editing *editing) {
  Text text = {0};
  assert_true(file_read(editing->stage.session.scene_path, 1 << 20, &text, &(Report){0}));
  return text;
}

static inline void editing_expect(Editing *editing, const char *wanted) {
  editing_save(editing);
  Text text = editing_read(editing);
  CHECK(strcmp(text.data, wanted) == 0, "the file is\n%s\nand not\n%s", text.data, wanted);
  text_free(&text);
}

/* As one step. */
static inline void editing_set(Editing *editing, const char *object, const char *param,
                               const char *json) {
  Value value = json_constant(json);
  CHECK(editor_set(&editing->editor, object, param, &value), "%s", editing_status(editing));
  editor_apply(&editing->editor);
  editor_end_gesture(&editing->editor);
  value_free(&value);
}
