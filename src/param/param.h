/* Parameter tables. A type describes each of its parameters once, and JSON, --set, Lua, the panel,
 * the schema, the editor stubs and the reference page all work from that row. param_decode is the
 * only way into a parameter's field, for defaults as for users' values. */
#pragma once

#include "base/report.h"
#include "param/mesh_lists.h"
#include "param/value.h"

#include <stddef.h>

/* The strings in these fields belong to the Value that they were decoded from. */
typedef struct Ref {
  const char *name; /* NULL for none. */
} Ref;

typedef struct RefList {
  Ref *items;
  int count;
} RefList;

typedef struct FileName {
  const char *name; /* NULL for none. */
} FileName;

typedef struct String {
  const char *text; /* NULL for none. */
} String;

/* A point, an object, or neither. */
typedef struct Target {
  Ref object;
  Vec3 point;
  bool is_point;
} Target;

typedef struct PointList {
  Vec3 *items;
  int count;
} PointList;

/* Structs described by the parameter's `fields`. */
typedef struct RecordList {
  void *items; /* NULL when the parameter is null, but not when it is []. */
  int count;
} RecordList;

typedef struct Uniform {
  const char *name;
  int size;
  double numbers[4];
} Uniform;

typedef struct UniformList {
  Uniform *items;
  int count;
} UniformList;

typedef enum ParamKind {
  PARAM_NUMBER,
  PARAM_INTEGER,
  PARAM_BOOL,
  PARAM_CHOICE,
  PARAM_PAIR,
  PARAM_POINT,
  PARAM_COLOR,
  PARAM_REF,
  PARAM_REFS,
  PARAM_FILE,
  PARAM_STRING,
  PARAM_TARGET,
  PARAM_POINTS,
  PARAM_RECORDS,
  PARAM_UNIFORMS,
  PARAM_MESH
} ParamKind;

/* What a lone assignment to a parameter makes jump, where frames would otherwise interpolate. */
enum { JUMP_PLACE = 1, JUMP_TURN = 2, JUMP_ALL = JUMP_PLACE | JUMP_TURN };

/* What a row is to the editor's handles. The marked rows of a table, or of one item in a list of
 * records, describe one thing. Where they give it no height, it stands on the object's ground. */
typedef enum HandleMark {
  HANDLE_NONE,
  HANDLE_PLACE, /* A point, or [x, z]. Each point of a list is a thing of its own. */
  HANDLE_X,
  HANDLE_Y,
  HANDLE_Z,
  HANDLE_HEADING, /* With a pitch and no place, it is a direction in the sky. */
  HANDLE_PITCH,
  HANDLE_ROLL,
  HANDLE_SCALE, /* A number or a point that the thing's size is in proportion to. */
  HANDLE_RADIUS,
  HANDLE_EXTENT,    /* Whole widths along the world's axes: a point, or [x, z]. */
  HANDLE_HEIGHT,    /* Of the thing's top, in metres. */
  HANDLE_AIM,       /* A target that it looks at. */
  HANDLE_CLOSED,    /* Whether its list of points goes round to the first. */
  HANDLE_IN_PICTURE /* [x, y] from 0 to 1, from the top left. */
} HandleMark;

/* How the editor joins a new object to the scene's ground, water or wind through a parameter. */
typedef enum Joining {
  JOINS_ALWAYS,
  JOINS_NEVER,
  JOINS_AFLOAT, /* Only if it is put on the water. */
  JOINS_WITHIN, /* And it is put in that water. */
  JOINS_ASHORE  /* For a range of heights: on land, it starts above the water. */
} Joining;

typedef struct ParamTable ParamTable;

typedef struct Param {
  const char *name;
  size_t offset, size;
  const char *initial; /* JSON; NULL if the parameter must be given. */
  const char *unit, *doc;
  double min, max;               /* Of a number, or of each number in a pair or a point. */
  double slider_min, slider_max; /* Where the range is too wide to drag over. */
  const char *const *choices;    /* Ends with NULL. */
  /* For each choice, a JSON object with the defaults that it gives to other rows. Only a table's
   * first row may have these. */
  const char *const *presets;
  const ParamTable *fields;
  /* A heading in the panel and the reference, for this row and those up to the next that has one.
   * It may come again further down. */
  const char *group;
  /* When the row has any effect, as groups.h spells it. The second holds for as far as `group`. */
  const char *when, *group_when;
  const char *joins_when; /* Likewise. */
  const char *example; /* JSON, for a new object in the editor, where the default shows nothing. */
  ParamKind kind;
  Joining joins;
  int most;       /* Items in a list. */
  unsigned roles; /* An object that this names must have one of these. */
  unsigned jumps;
  HandleMark handle;
  bool loads;    /* A change has the object load its assets again. */
  bool spreads;  /* A point may be given as one number, for all three axes. */
  bool moves;    /* It reads as it is now, and --set and the panel set it without pinning it. */
  bool lays_out; /* Running state cannot show a change, so the object starts afresh. */
  /* It is newer than its type's first release, so at its default it is left out of the world's
   * hash, and the checks in older recordings still agree. */
  bool is_added;
  /* A rule beyond the range. Returns NULL, or what is wrong, for the caller to free. */
  char *(*check)(const void *field);
} Param;

struct ParamTable {
  const Param *rows;
  int count;
  size_t size; /* Of the struct. */
};

/* GCC and Clang give an enum without negative values the type `unsigned`. */
#define PARAM_KIND(field)                                                                          \
  _Generic((field), double                                                                         \
           : PARAM_NUMBER, int                                                                     \
           : PARAM_INTEGER, bool                                                                   \
           : PARAM_BOOL, unsigned                                                                  \
           : PARAM_CHOICE, Vec2                                                                    \
           : PARAM_PAIR, Vec3                                                                      \
           : PARAM_POINT, Color                                                                    \
           : PARAM_COLOR, Ref                                                                      \
           : PARAM_REF, RefList                                                                    \
           : PARAM_REFS, FileName                                                                  \
           : PARAM_FILE, String                                                                    \
           : PARAM_STRING, Target                                                                  \
           : PARAM_TARGET, PointList                                                               \
           : PARAM_POINTS, RecordList                                                              \
           : PARAM_RECORDS, UniformList                                                            \
           : PARAM_UNIFORMS, MeshLists                                                             \
           : PARAM_MESH)

/* A row for a field that is nested in the struct, or named otherwise. */
#define PARAM_AT(Struct, field, label, ...)                                                        \
  {                                                                                                \
    .name = (label), .offset = offsetof(Struct, field), .size = sizeof(((Struct *)0)->field),      \
    .kind = PARAM_KIND(((Struct *)0)->field), __VA_ARGS__                                          \
  }
#define PARAM(Struct, field, ...) PARAM_AT(Struct, field, #field, __VA_ARGS__)
#define PARAM_TABLE(Struct, rows)                                                                  \
  { rows, COUNT_OF(rows), sizeof(Struct) }
#define CHOICES(...)                                                                               \
  .choices = (const char *const[]) { __VA_ARGS__, NULL }
/* Spares a preset its backslashes. */
#define JSON(...) #__VA_ARGS__

/* Ranges that many rows share. */
#define WORLD_EXTENT 1e9
#define ANY_POSITION .min = -WORLD_EXTENT, .max = WORLD_EXTENT, .unit = "m"
#define ANY_ANGLE .min = -1e15, .max = 1e15, .slider_min = -180, .slider_max = 360, .unit = "°"
#define UNIFORMS_ROW                                                                               \
  .initial = "{}", .min = -1e30, .max = 1e30, .most = 64,                                          \
  .doc = "Values for the shader's uniforms, by name: numbers, booleans, colors, or lists of 2 to " \
         "4 numbers."
#define MESH_ROW                                                                                   \
  .initial = "null", .loads = true, .is_added = true,                                              \
  .doc = "A mesh in place of a file: `points`, `faces` that each have three or four indices of "   \
         "those, and if you like `normals`, `uvs` and `colors` for each point."
#define FRACTION .min = 0, .max = 1

/* Room for a field of any kind. */
typedef union ParamField {
  double number;
  Target target;
  RecordList list;
  MeshLists mesh;
} ParamField;

static inline void *param_field(const Param *param, const void *params) {
  return (char *)params + param->offset;
}

static inline bool param_has_presets(const ParamTable *table) {
  return table->count > 0 && table->rows[0].presets;
}

/* -1 if there is none. */
int param_find(const ParamTable *table, const char *name);
void param_suggest(const ParamTable *table, Suggestion *suggestion);
/* The default of a row that has one, under the preset that `params` has, for the caller to free. */
Value param_default(const ParamTable *table, const Param *param, const void *params);
/* Checks `value` and writes it to `field`, which must hold nothing that needs releasing. `place`
 * gets the blame, refined by the position of the faulty part where it has one. */
bool param_decode(const Param *param, const Value *value, void *field, Place place, Report *report);
void param_release(const Param *param, void *field);

/* A `check` for a pair that is [low, high]. */
char *param_check_ascending(const void *field);
/* Letters, digits and _, not starting with a digit. */
bool param_is_name(const char *name);
