/* A flock that plays a clip, beside the same flock with its mesh at rest. */
#include "bench.h"
#include "platform/clock.h"

enum { RINGS = 24, SIDES = 16, VERTICES = RINGS * SIDES, CORNERS = 6 * (RINGS - 1) * SIDES };
enum { JOINTS = 8, KEYS = 17, WIDTH = 1280, HEIGHT = 720 };

/* The buffer of a glTF file: a spindle along x, on a chain of joints that a wave runs down. */
typedef struct Eel {
  float positions[VERTICES][3], normals[VERTICES][3], weights[VERTICES][4];
  uint16_t joints[VERTICES][4], indices[CORNERS];
  float binds[JOINTS][16], times[KEYS], turns[JOINTS][KEYS][4];
} Eel;

static void shape_eel(Eel *eel) {
  for (int i = 0; i < VERTICES; i++) {
    int ring = i / SIDES;
    double along = ring / (RINGS - 1.0), place = along * (JOINTS - 3), t = place - floor(place);
    Vec3 out = {0, cos(TAU * i / SIDES), sin(TAU * i / SIDES)};
    put_vec3(eel->positions[i], vec3_step((Vec3){along, 0, 0}, out, 0.1 * sin(PI * along)));
    put_vec3(eel->normals[i], out);
    const double weights[4] = {pow(1 - t, 3), 3 * t * (1 - t) * (1 - t), 3 * t * t * (1 - t),
                               pow(t, 3)};
    for (int k = 0; k < 4; k++) {
      eel->weights[i][k] = (float)weights[k];
      eel->joints[i][k] = (uint16_t)clamp_int((int)place + k, 0, JOINTS - 1);
    }
    int next = ring * SIDES + (i + 1) % SIDES;
    const int corners[6] = {i, next, i + SIDES, next, next + SIDES, i + SIDES};
    for (int k = 0; ring + 1 < RINGS && k < 6; k++) eel->indices[6 * i + k] = (uint16_t)corners[k];
  }
  for (int joint = 0; joint < JOINTS; joint++) {
    for (int k = 0; k < 16; k += 5) eel->binds[joint][k] = 1;
    eel->binds[joint][12] = -(float)joint / JOINTS;
    for (int key = 0; key < KEYS; key++) {
      eel->times[key] = (float)key / (KEYS - 1);
      double half = 0.1 * sin(TAU * eel->times[key] + joint);
      eel->turns[joint][key][1] = (float)sin(half), eel->turns[joint][key][3] = (float)cos(half);
    }
  }
}

static void put_accessor(Text *text, size_t offset, int component, int count, const char *type) {
  text_printf(text,
              "%s{\"bufferView\": 0, \"byteOffset\": %zu, \"componentType\": %d, \"count\": %d, "
              "\"type\": \"%s\"}",
              offset ? ", " : "", offset, component, count, type);
}

static Text describe_eel(void) {
  enum { SHORTS = 5123, FLOATS = 5126, FIRST_TURNS = 7 };
  Text text = {0};
  text_printf(&text,
              "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0, %d]}], "
              "\"buffers\": [{\"uri\": \"eel.bin\", \"byteLength\": %zu}], "
              "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": %zu}], "
              "\"meshes\": [{\"primitives\": [{\"indices\": 4, \"attributes\": {\"POSITION\": 0, "
              "\"NORMAL\": 1, \"WEIGHTS_0\": 2, \"JOINTS_0\": 3}}]}], \"accessors\": [",
              JOINTS, sizeof(Eel), sizeof(Eel));
  put_accessor(&text, offsetof(Eel, positions), FLOATS, VERTICES, "VEC3");
  put_accessor(&text, offsetof(Eel, normals), FLOATS, VERTICES, "VEC3");
  put_accessor(&text, offsetof(Eel, weights), FLOATS, VERTICES, "VEC4");
  put_accessor(&text, offsetof(Eel, joints), SHORTS, VERTICES, "VEC4");
  put_accessor(&text, offsetof(Eel, indices), SHORTS, CORNERS, "SCALAR");
  put_accessor(&text, offsetof(Eel, binds), FLOATS, JOINTS, "MAT4");
  put_accessor(&text, offsetof(Eel, times), FLOATS, KEYS, "SCALAR");
  for (size_t i = 0; i < JOINTS; i++)
    put_accessor(&text, offsetof(Eel, turns) + i * sizeof(float[KEYS][4]), FLOATS, KEYS, "VEC4");
  text_put(&text, "], \"nodes\": [");
  for (int i = 0; i < JOINTS; i++) {
    text_printf(&text, "{\"translation\": [%g, 0, 0]", i ? 1.0 / JOINTS : 0);
    if (i + 1 < JOINTS) text_printf(&text, ", \"children\": [%d]", i + 1);
    text_put(&text, "}, ");
  }
  text_put(&text,
           "{\"mesh\": 0, \"skin\": 0}], \"skins\": [{\"inverseBindMatrices\": 5, \"joints\": [");
  for (int i = 0; i < JOINTS; i++) text_printf(&text, "%s%d", i ? ", " : "", i);
  text_put(&text, "]}], \"animations\": [{\"name\": \"swim\", \"samplers\": [");
  for (int i = 0; i < JOINTS; i++)
    text_printf(&text, "%s{\"input\": 6, \"output\": %d}", i ? ", " : "", FIRST_TURNS + i);
  text_put(&text, "], \"channels\": [");
  for (int i = 0; i < JOINTS; i++)
    text_printf(&text, "%s{\"sampler\": %d, \"target\": {\"node\": %d, \"path\": \"rotation\"}}",
                i ? ", " : "", i, i);
  text_put(&text, "]}]}");
  return text;
}

static void save(const char *beside, const char *name, const void *bytes, size_t size) {
  char *path = path_beside(beside, name);
  Report report = {0};
  bench_require(file_write(path, bytes, size, &report), "a scene to measure can be written");
  free(path);
}

static void play_frame(void *session) {
  const Shot shot = {.width = WIDTH, .height = HEIGHT, .blend = 1, .patient = true};
  bench_require(session_tick(session) && session_draw(session, shot), "the flock plays");
  device_finish();
}

/* The flock fills the picture, and has it to itself. */
void bench_skinned(Bench *bench) {
  const char *scene = "{\"version\": 1, \"objects\": {"
                      "\"camera\": {\"position\": [0, 0, 14], \"target\": [0, 0, 0]}, "
                      "\"eels\": {\"type\": \"flock\", \"count\": 2000, \"radius\": 6, "
                      "\"length\": 0.8, \"file\": \"eel.gltf\"}}}";
  char *path = text_format("%s/skinned.json", bench->scratch_folder);
  Eel *eel = NEW(Eel, 1);
  shape_eel(eel);
  Text gltf = describe_eel();
  save(path, "eel.bin", eel, sizeof *eel);
  save(path, "eel.gltf", gltf.data, gltf.length);
  save(path, path_name(path), scene, strlen(scene));

  Session sessions[2];
  Options options[2];
  uint8_t *pictures[2];
  for (int i = 0; i < 2; i++) {
    bench_open(bench, &sessions[i], &options[i],
               (const char *[]){path, i ? NULL : "--set", "eels.animation=swim", NULL});
    session_start_renderer(&sessions[i], QUALITY_HIGH);
    bench_require(session_load(&sessions[i], LOAD_RESTART), "the flock loads");
    play_frame(&sessions[i]);
    pictures[i] = NEW(uint8_t, 4 * WIDTH * HEIGHT);
    target_read(renderer_picture(sessions[i].renderer), pictures[i]);
  }
  bench_require(memcmp(pictures[0], pictures[1], (size_t)4 * WIDTH * HEIGHT) != 0,
                "the clip changes the picture");
  Times times = bench_race((Work){play_frame, &sessions[0]}, (Work){play_frame, &sessions[1]}, 7,
                           clock_seconds);
  bench_cost("A frame of 2,000 skinned members with 736 triangles each, 1280×720, `high`",
             times.ours, "the mesh at rest", times.theirs, 1.5);
  for (int i = 0; i < 2; i++) {
    free(pictures[i]);
    bench_close(&sessions[i], &options[i]);
  }
  text_free(&gltf);
  free(eel);
  free(path);
}
