/* A damaged glTF can crash assimp or keep it busy for ever, so it runs in a process of its own.
 * What comes back from there is trusted no more than the file was. */
#include "asset/mesh_stream.h"
#include "io/missing_file.h"

#include <errno.h>

/* assimp holds a mesh several times over, with a block of the heap for each face. */
enum { WORKING_COPIES = 4, BASE_SECONDS = 5 };

typedef struct Receiver {
  Mesh *mesh;
  Sources *sources;
  ReadFiles *files;
  Place place;
  size_t room; /* Bytes of asset memory that are still free. */
  Report *report;
  FILE *stream;
  MeshPart part; /* The one that is arriving. */
  int first_vertex;
  size_t geometry_bytes;
  bool is_refused; /* With a reason. */
} Receiver;

static bool refuse(Receiver *receiver, const char *fault, const char *more) {
  receiver->is_refused = true;
  return report_error(receiver->report, receiver->place, "%s%s", fault, more);
}

static bool take_room(Receiver *receiver, size_t bytes) {
  const size_t while_growing = 2;
  if (bytes > receiver->room)
    return refuse(receiver, "with this mesh the scene's assets are over ",
                  limit_describe(&receiver->sources->limits, LIMIT_ASSET_MEMORY).text);
  receiver->room -= bytes;
  receiver->geometry_bytes += bytes;
  return memory_has_room(while_growing * receiver->geometry_bytes) ||
         refuse(receiver, OUT_OF_MEMORY, " for the mesh");
}

/* A file that is out of reach counts as missing, since assimp goes on to try other places. */
static bool give_file(Receiver *receiver, char *name) {
  Sources *sources = receiver->sources;
  if (!sources_probe(sources, name)) path_use_slashes(name);
  const char *path = sources_intern(sources, name);
  bool exists = sources_probe(sources, path) && file_is_regular(path);
  ARRAY_PUSH(receiver->files, (ReadFile){path, file_stamp(path)});
  Text bytes = {0};
  Report failure = {0};
  if (exists && !sources_read(sources, path, LIMIT_ASSET_FILE, &bytes, &failure))
    receiver->is_refused = !report_error(receiver->report, receiver->place, "in \"%s\", %s",
                                         path_name(path), failure.problems.items->message);
  /* If the worker has gone, its last records say why. */
  if (!receiver->is_refused &&
      isolator_reply(receiver->stream, &(RecordHeader){RECORD_FILE, exists, bytes.length},
                     sizeof(RecordHeader)))
    isolator_reply(receiver->stream, bytes.data, bytes.length);
  report_clear(&failure);
  text_free(&bytes);
  return !receiver->is_refused &&
         (memory_has_room(0) || refuse(receiver, OUT_OF_MEMORY, " for the mesh"));
}

static bool refuse_missing(Receiver *receiver, char *path) {
  receiver->is_refused = true;
  path_use_slashes(path);
  if (!sources_admit(receiver->sources, receiver->place, path, receiver->report)) return false;
  char *cause = missing_file_cause(NULL, path);
  report_error(receiver->report, receiver->place, "the mesh needs \"%s\", which is not there%s",
               path, cause);
  free(cause);
  return false;
}

static bool take_image(Receiver *receiver, const Text *bytes, bool is_opaque) {
  Image image;
  ImageFile file = {bytes, receiver->place.file, &receiver->sources->limits, receiver->room};
  receiver->is_refused = !image_decode(&image, file, is_opaque, receiver->report);
  if (receiver->is_refused) return false;
  receiver->room -= image_footprint(&image);
  ARRAY_PUSH(&receiver->mesh->embedded, memory_copy(&image, sizeof image));
  return true;
}

static bool take_vertices(Receiver *receiver, const Text *bytes) {
  Mesh *mesh = receiver->mesh;
  size_t count = bytes->length / sizeof(MeshVertex);
  receiver->first_vertex = mesh->vertices.count;
  if (!take_room(receiver, bytes->length) ||
      count > (size_t)(INT32_MAX / 3 * 2 - mesh->vertices.count))
    return false;
  for (size_t i = 0; i < count; i++) {
    MeshVertex vertex = ((const MeshVertex *)bytes->data)[i];
    if (!isfinite(vertex.position[0] + vertex.position[1] + vertex.position[2]))
      return refuse(receiver, "the mesh has a position that is not a finite number", "");
    ARRAY_PUSH(&mesh->vertices, vertex);
  }
  return true;
}

static bool take_indices(Receiver *receiver, const Text *bytes) {
  Mesh *mesh = receiver->mesh;
  size_t count = bytes->length / sizeof(uint32_t);
  receiver->part.first_index = mesh->indices.count;
  if (!take_room(receiver, bytes->length) || count % 3 != 0 ||
      (size_t)mesh->indices.count + count > 3 * receiver->sources->limits.most[LIMIT_TRIANGLES])
    return false;
  for (size_t i = 0; i < count; i++) {
    uint32_t index = ((const uint32_t *)bytes->data)[i];
    if (index >= (uint32_t)(mesh->vertices.count - receiver->first_vertex))
      return refuse(receiver, "a face of the mesh names a vertex that is not there", "");
    ARRAY_PUSH(&mesh->indices, (uint32_t)receiver->first_vertex + index);
  }
  return true;
}

static bool take_map_name(Receiver *receiver, int kind, const char *name) {
  if (kind < 0 || kind >= MAP_KINDS || receiver->part.material.maps[kind].name) return false;
  receiver->part.material.maps[kind].name = mesh_keep_name(receiver->mesh, name);
  return true;
}

static bool take_part(Receiver *receiver, const Text *bytes) {
  if (bytes->length != sizeof(PartRecord) || !take_room(receiver, sizeof(MeshPart))) return false;
  const PartRecord *record = (const PartRecord *)bytes->data;
  Mesh *mesh = receiver->mesh;
  MeshPart *part = &receiver->part;
  part->index_count = mesh->indices.count - part->first_index;
  part->material.color = record->color, part->material.emission = record->emission;
  part->material.roughness = record->roughness, part->material.metallic = record->metallic;
  part->material.alpha_mode = record->is_opaque ? ALPHA_OPAQUE : ALPHA_MASK;
  part->first_vertex = receiver->first_vertex;
  part->vertex_count = mesh->vertices.count - part->first_vertex;
  for (int kind = 0; kind < MAP_KINDS; kind++)
    if (record->images[kind] >= 0 && record->images[kind] < mesh->embedded.count)
      part->material.maps[kind].embedded = mesh->embedded.items[record->images[kind]];
  ARRAY_PUSH(&mesh->parts, *part);
  *part = (MeshPart){.material = material_plain()};
  return true;
}

static bool take_record(Receiver *receiver, RecordHeader header, const Text *bytes) {
  switch (header.kind) {
  case RECORD_FILE: return give_file(receiver, bytes->data);
  case RECORD_MISSING: return refuse_missing(receiver, bytes->data);
  case RECORD_ERROR: return refuse(receiver, bytes->data, "");
  case RECORD_IMAGE: return take_image(receiver, bytes, header.detail != 0);
  case RECORD_VERTICES: return take_vertices(receiver, bytes);
  case RECORD_INDICES: return take_indices(receiver, bytes);
  case RECORD_MAP_NAME: return take_map_name(receiver, header.detail, bytes->data);
  case RECORD_PART: return take_part(receiver, bytes);
  default: return false;
  }
}

/* Tells whether the stream came to its proper end. */
static bool receive(Receiver *receiver) {
  FILE *stream = receiver->stream;
  RecordHeader header;
  bool taken = true;
  while (taken && fread(&header, sizeof header, 1, stream) == 1) {
    if (header.kind == RECORD_END) return true;
    if (header.size > INT64_MAX || !memory_has_room(header.size))
      return refuse(receiver, OUT_OF_MEMORY, " for the mesh");
    Text bytes = {NEW(char, header.size + 1), header.size, header.size + 1};
    taken = fread(bytes.data, 1, bytes.length, stream) == bytes.length &&
            take_record(receiver, header, &bytes);
    text_free(&bytes);
  }
  return false;
}

Isolator *mesh_importer_create(void) {
  return isolator_create(mesh_stream_write, sizeof(MeshRequest));
}

bool mesh_import(Mesh *mesh, Isolator *importer, Sources *sources, const char *path, size_t room,
                 ReadFiles *files, Report *report) {
  Receiver receiver = {mesh,
                       sources,
                       files,
                       .place = {.file = path},
                       .room = room,
                       .report = report,
                       .part.material = material_plain()};
  if (!text_ends_with(path, ".obj") && !text_ends_with(path, ".gltf") &&
      !text_ends_with(path, ".glb"))
    return refuse(&receiver, "a mesh must be an .obj, .gltf or .glb file", "");
  MeshRequest request = {.limits = sources->limits};
  snprintf(request.path, sizeof request.path, "%s", path);
  FILE *stream = isolator_start(
      importer, &request, WORKING_COPIES * sources->limits.most[LIMIT_ASSET_MEMORY], BASE_SECONDS);
  if (!stream) return refuse(&receiver, "cannot start to read the mesh: ", strerror(errno));
  receiver.stream = stream;
  bool whole = receive(&receiver), ran_out = isolator_finish(importer, stream);

  if (receiver.is_refused) return false;
  if (!whole)
    return refuse(&receiver, "the mesh is damaged: ",
                  ran_out ? "reading it takes far longer than its size can explain"
                          : "it crashed the importer");
  mesh_finish(mesh);
  return mesh->indices.count > 0 || refuse(&receiver, NO_FACES_MESSAGE, "");
}
