/* The editor's model: what each edit makes of the file, what it refuses, and where new things go.
 */
#include "editing.h"
#include "editor/files.h"
#include "param/groups.h"
#include "scene/unsaved.h"

#define SCENE(objects) "{\n  \"version\": 1,\n  \"objects\": {\n" objects "  }\n}\n"
#define LAND "    \"land\": {\"type\": \"terrain\", \"amplitude\": 0, \"level\": -4.0},\n"
#define AIR "    \"air\": {\"type\": \"wind\"}\n"

static void add(Editing *editing, const char *title, Pose view) {
  Offers offers = offers_list(editing_world(editing));
  const Offer *offer = offers.items;
  while (offer < offers.items + offers.count && strcmp(offer->title, title) != 0) offer++;
  CHECK(offer < offers.items + offers.count, "%s is not on offer", title);
  CHECK(editor_add_offer(&editing->editor, offer, view), "%s", editing_status(editing));
  offers_free(&offers);
}

static void expect_entry(Editing *editing, const char *name, const char *json) {
  const Value *entry = value_get(scene_objects(editing_world(editing)), name);
  Value wanted = json_constant(json);
  Text text = {0};
  json_write(entry, &text);
  CHECK(value_equal(entry, &wanted), "%s is %s", name, text.data);
  text_free(&text);
  value_free(&wanted);
}

#define NAMED(land, more)                                                                          \
  SCENE("    // The land.\n"                                                                       \
        "    \"" land "\"  : {\"type\": \"terrain\", \"level\": 1.50" more "}, // \"land\"\n"      \
        "    \"lawn\": {\"type\": \"grass\", \"ground\": /* on */ \"" land "\"},\n"                \
        "    \"sign\": {\"type\": \"text\", \"text\": \"land\"}\n")

TEST(a_rename_changes_the_name_and_its_references_but_not_the_look) {
  Editing editing;
  editing_open(&editing, NAMED("land", ""));
  double height =
      ground_height(world_follow(editing_world(&editing), (Ref){"land"}, ROLE_GROUND), 7, 9, 0);
  assert_true(editor_rename(&editing.editor, "land", "isle"));
  editing_expect(&editing, NAMED("isle", ", \"seed\": \"land\""));
  assert_true(editor_duplicate(&editing.editor, "isle"));
  World *world = editing_world(&editing);
  assert_true(ground_height(world_follow(world, (Ref){"isle"}, ROLE_GROUND), 7, 9, 0) == height);
  assert_true(ground_height(world_follow(world, (Ref){"isle2"}, ROLE_GROUND), 7, 9, 0) != height);
  editor_undo(&editing.editor);
  assert_true(editor_rename(&editing.editor, "isle", "land"));
  editing_expect(&editing, NAMED("land", ""));
  editing_close(&editing);
}

TEST(a_delete_takes_its_line_and_clears_what_named_it) {
  Editing editing;
  editing_open(&editing,
               SCENE("    \"fish\": {\"type\": \"flock\", \"follow\": \"lamp\", \"count\": 1,\n"
                     "      \"avoid\": [\"camera\", \"lamp\"]},\n\n"
                     "    \"lamp\": {\"type\": \"light\"},\n\n" AIR));
  assert_true(editor_delete(&editing.editor, "lamp"));
  CHECK_HAS(editing_status(&editing), "fish.avoid, fish.follow");
  editing_expect(&editing, SCENE("    \"fish\": {\"type\": \"flock\", \"count\": 1,\n"
                                 "      \"avoid\": [\"camera\"]},\n\n" AIR));
  editing_close(&editing);
}

TEST(what_is_added_is_laid_out_as_its_neighbor_is) {
  const char *const pairs[][2] = {
      {SCENE(AIR), SCENE("    \"air\": {\"type\": \"wind\"},\n"
                         "    \"air2\": {\"type\": \"wind\", \"speed\": 2}\n")},
      {SCENE("    \"air\": { \"type\": \"wind\" }, // Gentle.\n"),
       SCENE("    \"air\": { \"type\": \"wind\" }, // Gentle.\n"
             "    \"air2\": { \"type\": \"wind\", \"speed\": 2 },\n")},
      {"{\r\n\t\"version\": 1,\r\n\t\"objects\": {\r\n\t\t\"air\": {\r\n\t\t\t\"type\": "
       "\"wind\"\r\n"
       "\t\t}\r\n\t}\r\n}",
       "{\r\n\t\"version\": 1,\r\n\t\"objects\": {\r\n\t\t\"air\": {\r\n\t\t\t\"type\": "
       "\"wind\"\r\n"
       "\t\t},\r\n\t\t\"air2\": {\r\n\t\t\t\"type\": \"wind\",\r\n\t\t\t\"speed\": 2\r\n\t\t}\r\n"
       "\t}\r\n}"}};
  for (int i = 0; i < COUNT_OF(pairs); i++) {
    Editing editing;
    editing_open(&editing, pairs[i][0]);
    assert_true(editor_duplicate(&editing.editor, "air"));
    editing_set(&editing, "air2", "speed", "2");
    editing_expect(&editing, pairs[i][1]);
    editing_close(&editing);
  }
}

#define TOUR(middle)                                                                               \
  SCENE("    \"tour\": {\"type\": \"path\", \"points\": [\n      [0.0, 0, 0], // start\n" middle   \
        "      [9.0, 0, 0] // end\n    ]}\n")

TEST(a_point_is_inserted_on_a_line_of_its_own) {
  Editing editing;
  editing_open(&editing, TOUR(""));
  Value point = editor_point((Vec3){4.0349, -0.001, 1.0 / 3}, 0.05);
  assert_true(editor_insert_item(&editing.editor, "tour", "points", 1, &point));
  assert_int_equal(editing.editor.selection.item, 1);
  editing_expect(&editing, TOUR("      [4.03, 0, 0.33],\n"));
  value_free(&point);
  editing_close(&editing);
}

TEST(a_scene_that_extends_another_says_only_what_differs) {
  Editing editing;
  stage_open(&editing.stage);
  stage_write(&editing.stage, "base/raft.obj", "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n");
  stage_write(&editing.stage, "base/base.json",
              SCENE("\"raft\": {\"type\": \"model\", \"file\": \"raft.obj\"},\n"
                    "\"camera\": {\"type\": \"camera\", \"target\": \"raft\"},\n" AIR));
  editing_start(&editing, "{\n  \"version\": 1,\n  \"extends\": \"base/base.json\"\n}\n");
  assert_true(editor_rename(&editing.editor, "raft", "punt"));
  assert_true(editor_delete(&editing.editor, "air"));
  editing_expect(&editing, "{\n  \"version\": 1,\n  \"extends\": \"base/base.json\",\n"
                           "  \"objects\": {\n"
                           "    \"camera\": {\"target\": \"punt\"},\n"
                           "    \"punt\": {\"type\": \"model\", \"file\": \"base/raft.obj\"},\n"
                           "    \"raft\": null,\n    \"air\": null\n  }\n}\n");
  editing_close(&editing);
}

TEST(bad_names_are_explained_and_change_nothing) {
  const char *const cases[][3] = {{"air", "land", "taken"},      {"air", "sky", "taken"},
                                  {"air", "2nd", "no digit"},    {"air", "a b", "letters"},
                                  {"air", "", "letters"},        {"air", "a\"", "letters"},
                                  {"camera", "eye", "is given"}, {"made", "b", "main.lua:1"}};
  Editing editing;
  stage_open(&editing.stage);
  stage_write(&editing.stage, "main.lua", "scene.made = {type = 'wind'}");
  editing_start(&editing,
                "{\"version\": 1, \"scripts\": [\"main.lua\"], \"objects\": {" LAND AIR "}}");
  for (int i = 0; i < COUNT_OF(cases); i++) {
    assert_false(editor_rename(&editing.editor, cases[i][0], cases[i][1]));
    CHECK_HAS(editing_status(&editing), cases[i][2]);
  }
  assert_int_equal(editing.editor.history.done.count + unsaved_count(editing_world(&editing)), 0);
  editing_close(&editing);
}

TEST(the_lines_of_a_script_that_name_it_are_pointed_out) {
  Editing editing;
  stage_open(&editing.stage);
  stage_write(&editing.stage, "main.lua",
              "-- scene.air\nlocal air = 1\nfunction on.key()\n  scene.air.speed = air\n"
              "  print(scene['air'], scene.airy)\nend\n");
  editing_start(&editing, "{\"version\": 1, \"scripts\": [\"main.lua\"], \"objects\": {" AIR "}}");
  assert_true(editor_rename(&editing.editor, "air", "gale"));
  assert_string_equal(editing_status(&editing),
                      "Renamed \"air\" to \"gale\".\n"
                      "main.lua:4: this line names \"air\", and is yours to change\n"
                      "main.lua:5: this line names \"air\", and is yours to change");
  editing_close(&editing);
}

TEST(an_edit_that_the_scene_cannot_load_with_is_taken_back_whole) {
  Editing editing;
  stage_open(&editing.stage);
  stage_write(&editing.stage, "main.lua", "scene.lawn = {type = 'grass', sway = 'air'}");
  editing_start(&editing, "{\"version\": 1, \"scripts\": [\"main.lua\"], \"objects\": {" AIR "}}");
  editing_set(&editing, "air", "speed", "9");
  assert_false(editor_delete(&editing.editor, "air"));
  CHECK_HAS(editing_status(&editing), "main.lua:1");
  const Slot *speed = world_slot(editing_world(&editing), "air", "speed");
  assert_true(speed->is_tuned && speed->value.number == 9);
  editor_undo(&editing.editor);
  assert_int_equal(editing.editor.history.done.count + unsaved_count(editing_world(&editing)), 0);
  editing_close(&editing);
}

TEST(a_file_that_is_edited_meanwhile_gets_both_sides_work) {
  Editing editing;
  editing_open(&editing, SCENE(LAND AIR));
  assert_true(editor_rename(&editing.editor, "air", "gale"));
  editing_set(&editing, "gale", "speed", "20");
  const char *typed =
      SCENE("    // New.\n" LAND "    \"air\": {\"type\": \"wind\", \"direction\": 5}\n");
  stage_write(&editing.stage, "scene.json", typed);
  assert_false(editor_save(&editing.editor));
  Text kept = editing_read(&editing);
  assert_string_equal(kept.data, typed);
  assert_true(session_load(&editing.stage.session, LOAD_RELOAD));
  editing_expect(&editing,
                 SCENE("    // New.\n" LAND
                       "    \"gale\": {\"type\": \"wind\", \"direction\": 5, \"speed\": 20}\n"));
  /* What is typed after a save stays too, when an earlier edit is undone. */
  stage_write(&editing.stage, "scene.json",
              SCENE("    \"gale\": {\"type\": \"wind\", \"speed\": 20} // Mine.\n"));
  assert_true(session_load(&editing.stage.session, LOAD_RELOAD));
  editor_undo(&editing.editor);
  editor_undo(&editing.editor);
  editing_expect(&editing, SCENE("    \"air\": {\"type\": \"wind\"} // Mine.\n"));
  text_free(&kept);
  editing_close(&editing);
}

TEST(two_new_objects_of_one_name_both_survive) {
  Editing editing;
  editing_open(&editing, SCENE(AIR));
  editing.stage.session.is_quiet = true;
  assert_true(editor_duplicate(&editing.editor, "air"));
  stage_write(&editing.stage, "scene.json", SCENE("    \"air2\": {\"type\": \"light\"},\n" AIR));
  assert_false(session_load(&editing.stage.session, LOAD_RELOAD));
  CHECK_HAS(editing.stage.session.problems.problems.items->message, "not saved yet");
  assert_false(editor_save(&editing.editor));
  stage_write(&editing.stage, "scene.json", SCENE("    \"lamp\": {\"type\": \"light\"},\n" AIR));
  assert_true(session_load(&editing.stage.session, LOAD_RELOAD));
  editing_expect(&editing,
                 SCENE("    \"lamp\": {\"type\": \"light\"},\n    \"air\": {\"type\": \"wind\"},\n"
                       "    \"air2\": {\"type\": \"wind\"}\n"));
  editing_close(&editing);
}

TEST(an_object_that_is_edited_after_its_delete_stays) {
  const char *typed = SCENE(LAND "    \"air\": {\"type\": \"wind\", \"speed\": 1 /* mine */}\n");
  Editing editing;
  editing_open(&editing, SCENE(LAND AIR));
  assert_true(editor_delete(&editing.editor, "air"));
  stage_write(&editing.stage, "scene.json", typed);
  assert_true(session_load(&editing.stage.session, LOAD_RELOAD));
  editing_expect(&editing, typed);
  CHECK_HAS(editing_status(&editing), "air is deleted");
  editing_close(&editing);
}

TEST(a_drag_is_one_step_and_one_that_is_cancelled_is_none) {
  Editing editing;
  Editor *editor = &editing.editor;
  editing_open(&editing, SCENE(AIR));
  for (int speed = 5; speed <= 9; speed++) {
    Value value = value_number(speed);
    assert_true(editor_set(editor, "air", "speed", &value));
    assert_true(editor_set(editor, "air", "direction", &value));
    editor_apply(editor);
  }
  editor_undo(editor);
  assert_int_equal(unsaved_count(editing_world(&editing)), 0);
  Value value = value_number(1);
  assert_true(editor_set(editor, "air", "gustiness", &value));
  editor_cancel_gesture(editor);
  editor_redo(editor);
  editing_expect(&editing,
                 SCENE("    \"air\": {\"type\": \"wind\", \"speed\": 9, \"direction\": 9}\n"));
  editing_close(&editing);
}

TEST(an_undo_straight_after_a_save_needs_no_reload_first) {
  Editing editing;
  editing_open(&editing, SCENE(AIR));
  editing_set(&editing, "air", "speed", "9");
  assert_true(editor_save(&editing.editor));
  editor_undo(&editing.editor);
  assert_true(world_slot(editing_world(&editing), "air", "speed")->value.number == 4);
  editing_close(&editing);
}

TEST(entries_with_no_type_come_back_as_they_were) {
  static const char scene[] = SCENE("    \"camera\": {\"fov\": 40},\n    \"sky\": {}\n");
  Editing editing;
  editing_open(&editing, scene);
  editing_set(&editing, "sky", "clouds", "1");
  editing_set(&editing, "camera", "roll", "5");
  editor_clear(&editing.editor, "camera", "fov");
  editing_expect(&editing, SCENE("    \"camera\": {\"roll\": 5},\n    \"sky\": {\"clouds\": 1}\n"));
  for (int i = 0; i < 3; i++) editor_undo(&editing.editor);
  editing_expect(&editing, scene);
  editing_close(&editing);
}

TEST(new_things_are_in_view_and_joined_to_what_is_there) {
  Editing editing;
  editing_open(
      &editing,
      SCENE("\"land\": {\"type\": \"terrain\", \"amplitude\": 0, \"level\": -4,\n"
            "  \"landforms\": [{\"kind\": \"flat\", \"x\": 100, \"radius\": 30, \"height\": 6}]},\n"
            "\"sea\": {\"type\": \"water\", \"waves\": []},\n" AIR));
  const Pose over_sea = {{0, 10, 10}, -90, -45, 0}, over_land = {{100, 12, 10}, -90, -45, 0},
             under = {{0, -2, 8}, -90, 0, 0};
  const struct {
    const char *title;
    Pose view;
    const char *entry;
  } cases[] = {
      {"model", over_sea, JSON({"type" : "model", "water" : "sea", "position" : [ 0, 0, 0 ]})},
      {"model", over_land, JSON({"type" : "model", "position" : [ 100, 2, 0 ]})},
      {"light", over_land, JSON({"type" : "light", "position" : [ 100, 4, 0 ]})},
      {"fish", over_sea, JSON({
         "type" : "flock",
         "look" : "fish",
         "ground" : "land",
         "water" : "sea",
         "center" : [ 0, -2, 0 ]
       })},
      {"bird", over_sea,
       JSON({"type" : "flock", "look" : "bird", "ground" : "land", "center" : [ 0, 16, 0 ]})},
      {"palm", over_land, JSON({
         "type" : "trees",
         "species" : "palm",
         "ground" : "land",
         "water" : "sea",
         "sway" : "air",
         "patches" : [ {"x" : 100, "z" : 0, "radius" : 20} ]
       })},
      {"grass", under, JSON({
         "type" : "grass",
         "ground" : "land",
         "sway" : "sea",
         "patches" : [ {"x" : 0, "z" : 0, "radius" : 5} ]
       })},
      {"rain", over_sea, JSON({"type" : "particles", "preset" : "rain"})}};
  for (int i = 0; i < COUNT_OF(cases); i++) {
    add(&editing, cases[i].title, cases[i].view);
    assert_string_equal(editing.editor.selection.object, cases[i].title);
    expect_entry(&editing, cases[i].title, cases[i].entry);
    editor_undo(&editing.editor);
  }
  /* Fish that are put on land go to the nearest water. */
  add(&editing, "fish", over_land);
  const Value *center =
      value_get(value_get(scene_objects(editing_world(&editing)), "fish"), "center");
  double reach = hypot(center->items[0].number - 100, center->items[2].number);
  assert_true(center->items[1].number < 0 && reach > 18 && reach < 30);
  editing_close(&editing);
}

TEST(everything_on_offer_can_be_added_to_an_empty_scene) {
  Editing editing;
  editing_open(&editing, "{\"version\": 1}");
  Offers offers = offers_list(editing_world(&editing));
  assert_true(offers.count > editing_world(&editing)->host->types.count);
  ARRAY_EACH (offer, &offers) {
    CHECK(editor_add_offer(&editing.editor, offer, (Pose){{0, 2, 8}, -90, -7, 0}), "%s: %s",
          offer->title, editing_status(&editing));
    editor_undo(&editing.editor);
  }
  offers_free(&offers);
  editing_close(&editing);
}

TEST(a_model_from_elsewhere_is_copied_in_with_its_files_and_replaces_none) {
  const char *mesh = "mtllib m/a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n";
  const Pose view = {{0, 2, 8}, -90, 0, 0};
  Editing editing;
  Sources away;
  scratch_open(&away);
  editing_open(&editing, SCENE(AIR));
  const char *path = scratch_write(&away, "2 rafts.obj", mesh);
  scratch_write(&away, "m/a.mtl", "newmtl a\nKd 1 0 0\n");
  scratch_write(&away, "other.obj", mesh);
  assert_true(editor_add_model(&editing.editor, path, view));
  assert_true(editor_add_model(&editing.editor, path, view));
  scratch_write(&away, "m/a.mtl", "newmtl a\nKd 0 1 0\n");
  assert_true(editor_add_model(&editing.editor, path, view));
  assert_false(editor_add_model(&editing.editor, scratch_write(&away, "bad.glb", "no"), view));
  CHECK_HAS(editing_status(&editing), "bad.glb was not added");
  scratch_close(&away);

  const char *const files[][2] = {{"_2_rafts", "models/2 rafts/2 rafts.obj"},
                                  {"_2_rafts2", "models/2 rafts/2 rafts.obj"},
                                  {"_2_rafts3", "models/2 rafts-2/2 rafts.obj"}};
  editing_save(&editing);
  Session fresh;
  assert_true(session_init(&fresh, &editing.stage.options, ".") &&
              session_load(&fresh, LOAD_RESTART));
  for (int i = 0; i < COUNT_OF(files); i++)
    assert_string_equal(world_slot(fresh.world, files[i][0], "file")->value.string, files[i][1]);
  Strings listed = files_list(fresh.world, USE_MESH);
  assert_string_equal(listed.items[0], files[0][1]);
  assert_string_equal(listed.items[1], files[2][1]);
  CHECK_HAS(listed.items[2], "assets/");
  strings_free(&listed);
  session_free(&fresh);
  editing_close(&editing);
}

static bool applies(Editing *editing, const char *param) {
  const Object *fish = world_find(editing_world(editing), "fish");
  return editor_applies(fish, param_find(&fish->type->params, param));
}

TEST(what_does_not_apply_follows_the_other_parameters) {
  Editing editing;
  editing_open(&editing, SCENE("\"fish\": {\"type\": \"flock\", \"count\": 1}"));
  assert_true(applies(&editing, "fin_height") && applies(&editing, "color"));
  assert_false(applies(&editing, "wingspan") || applies(&editing, "glow") ||
               applies(&editing, "avoid_radius"));
  editing_set(&editing, "fish", "look", "\"butterfly\"");
  editing_set(&editing, "fish", "avoid", "[\"camera\"]");
  assert_true(applies(&editing, "wingspan") && applies(&editing, "avoid_radius"));
  editing_set(&editing, "fish", "look", "\"firefly\"");
  assert_true(applies(&editing, "glow"));
  assert_false(applies(&editing, "color") || applies(&editing, "wingspan"));
  editing_close(&editing);
}

static void check_condition(const ObjectType *type, const char *condition) {
  char *words = memory_string(condition ? condition : "");
  const Param *row = NULL;
  for (char *at = words; *at;) {
    bool is_choice = at > words && strchr("=|", condition[at - words - 1]);
    at += *at == '!';
    char *end = at + strcspn(at, " =|"), *next = end + (*end != '\0');
    *end = '\0';
    int index = is_choice ? -1 : param_find(&type->params, at);
    for (int i = 0; is_choice && row && row->choices && row->choices[i]; i++)
      if (strcmp(row->choices[i], at) == 0) index = i;
    CHECK(index >= 0, "a %s has no \"%s\" for \"%s\"", type->name, at, condition);
    if (!is_choice) row = &type->params.rows[index];
    at = next;
  }
  free(words);
}

TEST(conditions_name_what_exists_and_no_group_is_long) {
  const int longest_group = 16;
  TypeList types = registry_types();
  for (const ObjectType *const *type = types.items; type < types.items + types.count; type++) {
    const ParamTable *table = &(*type)->params;
    for (int i = 0; i < table->count; i++) {
      check_condition(*type, table->rows[i].when);
      check_condition(*type, table->rows[i].group_when);
      check_condition(*type, table->rows[i].joins_when);
      int size = 0;
      for (int j = 0; j < table->count; j++)
        size += param_groups_equal(param_group(table, i), param_group(table, j));
      CHECK(size <= longest_group, "%s.%s is in a group of %d", (*type)->name, table->rows[i].name,
            size);
    }
  }
}

RUN_TESTS(CASE(a_rename_changes_the_name_and_its_references_but_not_the_look),
          CASE(a_delete_takes_its_line_and_clears_what_named_it),
          CASE(what_is_added_is_laid_out_as_its_neighbor_is),
          CASE(a_point_is_inserted_on_a_line_of_its_own),
          CASE(a_scene_that_extends_another_says_only_what_differs),
          CASE(bad_names_are_explained_and_change_nothing),
          CASE(the_lines_of_a_script_that_name_it_are_pointed_out),
          CASE(an_edit_that_the_scene_cannot_load_with_is_taken_back_whole),
          CASE(a_file_that_is_edited_meanwhile_gets_both_sides_work),
          CASE(two_new_objects_of_one_name_both_survive),
          CASE(an_object_that_is_edited_after_its_delete_stays),
          CASE(a_drag_is_one_step_and_one_that_is_cancelled_is_none),
          CASE(an_undo_straight_after_a_save_needs_no_reload_first),
          CASE(entries_with_no_type_come_back_as_they_were),
          CASE(new_things_are_in_view_and_joined_to_what_is_there),
          CASE(everything_on_offer_can_be_added_to_an_empty_scene),
          CASE(a_model_from_elsewhere_is_copied_in_with_its_files_and_replaces_none),
          CASE(what_does_not_apply_follows_the_other_parameters),
          CASE(conditions_name_what_exists_and_no_group_is_long))
