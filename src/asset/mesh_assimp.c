/* OBJ and glTF through assimp, in the process that mesh_import.c starts. It ends straight
 * afterwards, so what is read is not freed. assimp reads through our own file functions, so that
 * materials and buffers are watched and confined like any other source. */
#include "asset/assimp_file.h"
#include "asset/mesh_stream.h"
#include "platform/isolate.h"

#include <assimp/GltfMaterial.h>
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

/* Several times what reading takes. */
enum { BYTES_PER_SECOND = 256 << 10, TRIANGLES_PER_SECOND = 10000 };

typedef struct Import {
  const char *path;
  const LimitSet *limits;
  FILE *stream;
  bool is_obj;
  char *missing;         /* A file that assimp wanted, unless it then found another of its kind. */
  struct aiFileIO files; /* assimp keeps a pointer to it for as long as the scene. */
  const struct aiScene *scene;
  int (*sent)[2]; /* For each embedded image, with its alpha and without: 1 + its place, or 0. */
  int sent_count;
} Import;

static void send(const Import *import, RecordKind kind, int detail, const void *bytes,
                 size_t size) {
  fwrite(&(RecordHeader){kind, detail, size}, sizeof(RecordHeader), 1, import->stream);
  if (size) fwrite(bytes, 1, size, import->stream);
  fflush(import->stream);
}

/* Takes the message over. Returns false. */
static bool refuse(const Import *import, char *message) {
  send(import, RECORD_ERROR, 0, message, strlen(message));
  free(message);
  return false;
}

static bool read_bytes(Import *import, const char *path, Text *bytes) {
  RecordHeader reply = {0};
  send(import, RECORD_FILE, 0, path, strlen(path));
  if (!isolator_await(import->stream, &reply, sizeof reply) || !reply.detail) {
    if (!import->missing) import->missing = memory_string(path);
    return false;
  }
  if (!memory_has_room(reply.size))
    return refuse(import, memory_string(OUT_OF_MEMORY " for the mesh"));
  *bytes = (Text){NEW(char, reply.size + 1), reply.size, reply.size + 1};
  return isolator_await(import->stream, bytes->data, bytes->length);
}

static struct aiFile *open_file(struct aiFileIO *io, const char *path, const char *mode) {
  (void)mode;
  Import *import = (Import *)io->UserData;
  Text bytes = {0};
  if (!read_bytes(import, path, &bytes)) return NULL;
  isolator_extend((int)(bytes.length / BYTES_PER_SECOND));
  bool is_material = text_ends_with(path, ".mtl");
  if (is_material) import->missing = NULL;
  if (is_material || text_ends_with(path, ".obj") || text_ends_with(path, ".gltf"))
    text_decode(&bytes);
  /* assimp drops an OBJ's last line unless it ends. */
  if (is_material || text_ends_with(path, ".obj")) text_put(&bytes, "\n");
  return assimp_file_open(bytes);
}

static double number_of(const struct aiMaterial *material, const char *key, unsigned type,
                        unsigned index, double otherwise) {
  ai_real number = 0;
  return aiGetMaterialFloatArray(material, key, type, index, &number, NULL) == aiReturn_SUCCESS &&
                 isfinite(number)
             ? number
             : otherwise;
}

static Color color_of(const struct aiMaterial *material, const char *key, unsigned type,
                      unsigned index, Color otherwise) {
  struct aiColor4D color;
  if (aiGetMaterialColor(material, key, type, index, &color) != aiReturn_SUCCESS ||
      !isfinite(color.r + color.g + color.b))
    return otherwise;
  return (Color){color.r, color.g, color.b};
}

/* glTF names its images by URI, so a space comes as %20. */
static void decode_uri(char *uri) {
  char *to = uri;
  for (; *uri; uri++, to++) {
    bool escaped = *uri == '%' && strspn(uri + 1, "0123456789abcdefABCDEF") >= 2;
    *to = (char)(escaped ? strtol((char[]){uri[1], uri[2], 0}, NULL, 16) : *uri);
    if (escaped) uri += 2;
  }
  *to = '\0';
}

/* An image that a material uses. */
typedef struct MapUse {
  struct aiString name; /* Empty for none. */
  unsigned uv_set;
} MapUse;

static MapUse map_of(const Import *import, const struct aiMaterial *material, MapKind kind) {
  /* After the proper slot comes the one that Blender's OBJ exporter, or an older assimp, uses. */
  const enum aiTextureType slots[MAP_KINDS][2] = {
      {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE},
      {aiTextureType_NORMALS, aiTextureType_HEIGHT},
      {aiTextureType_DIFFUSE_ROUGHNESS,
       import->is_obj ? aiTextureType_SHININESS : aiTextureType_UNKNOWN},
      {aiTextureType_METALNESS, import->is_obj ? aiTextureType_REFLECTION : aiTextureType_UNKNOWN}};
  MapUse use = {0};
  for (int i = 0; i < 2 && kind <= MAP_METALLIC && !use.name.length; i++)
    aiGetMaterialTexture(material, slots[kind][i], 0, &use.name, NULL, &use.uv_set, NULL, NULL,
                         NULL, NULL);
  return use;
}

/* Gives the map's place among the images sent, or -1 for one that is a file. */
static int send_map(Import *import, MapKind kind, struct aiString name, bool is_opaque) {
  long index = name.data[0] == '*' ? strtol(name.data + 1, NULL, 10) : -1;
  if (index < 0 || index >= (long)import->scene->mNumTextures) {
    if (!import->is_obj) decode_uri(name.data);
    send(import, RECORD_MAP_NAME, (int)kind, name.data, strlen(name.data));
    return -1;
  }
  int *sent = &import->sent[index][is_opaque];
  if (!*sent) {
    /* glTF embeds only compressed images, whose size assimp gives as a width. */
    const struct aiTexture *texture = import->scene->mTextures[index];
    send(import, RECORD_IMAGE, is_opaque, texture->pcData, texture->mWidth);
    *sent = ++import->sent_count;
  }
  return *sent - 1;
}

static PartRecord part_of(const Import *import, const struct aiMaterial *material,
                          const MapUse maps[MAP_KINDS]) {
  const Color white = {1, 1, 1};
  struct aiString name = {0}, alpha = {0};
  aiGetMaterialString(material, AI_MATKEY_NAME, &name);
  aiGetMaterialString(material, AI_MATKEY_GLTF_ALPHAMODE, &alpha);
  PartRecord part = {.color = color_of(material, AI_MATKEY_BASE_COLOR,
                                       color_of(material, AI_MATKEY_COLOR_DIFFUSE, white)),
                     .emission = color_of(material, AI_MATKEY_COLOR_EMISSIVE, (Color){0}),
                     .roughness = number_of(material, AI_MATKEY_ROUGHNESS_FACTOR, 1),
                     .metallic = number_of(material, AI_MATKEY_METALLIC_FACTOR, 0),
                     .is_opaque = strcmp(alpha.data, "OPAQUE") == 0};
  if (aiGetMaterialTextureCount(material, aiTextureType_EMISSIVE))
    part.emission = (Color){0}; /* The factor alone would light it all. */
  /* For a glTF it adds a nameless one at the end, of bare metal, which Blender shows as plain. */
  bool is_last = material == import->scene->mMaterials[import->scene->mNumMaterials - 1],
       is_default = strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0 ||
                    (!import->is_obj && is_last && !name.length && part.metallic == 1);
  if (!import->is_obj && !is_default) return part;

  /* In an OBJ a map replaces its number, and assimp makes up the numbers that are left out. */
  double shininess = number_of(material, AI_MATKEY_SHININESS, 0);
  if (part.roughness <= 0 || part.roughness >= 1)
    part.roughness = shininess > 0 ? 1 - sqrt(fmin(shininess, 1000) / 1000) : PLAIN_ROUGHNESS;
  if (maps[MAP_COLOR].name.length || is_default) part.color = white;
  if (maps[MAP_ROUGHNESS].name.length) part.roughness = 1;
  if (maps[MAP_METALLIC].name.length) part.metallic = 1;
  if (is_default) part.metallic = 0;
  return part;
}

static Vec3 vector_of(struct aiVector3D v) { return (Vec3){v.x, v.y, v.z}; }

static bool is_triangle(const struct aiMesh *mesh, const struct aiFace *face) {
  return face->mNumIndices == 3 && face->mIndices[0] < mesh->mNumVertices &&
         face->mIndices[1] < mesh->mNumVertices && face->mIndices[2] < mesh->mNumVertices;
}

/* Where only some faces have normals, assimp leaves the others' at zero. */
static void mend_normals(const struct aiMesh *mesh) {
  for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
    for (int corner = 0; is_triangle(mesh, face) && corner < 3; corner++) {
      struct aiVector3D *normal = &mesh->mNormals[face->mIndices[corner]];
      double length = vec3_length(vector_of(*normal));
      if (length > 0 && isfinite(length)) continue;
      Vec3 a = vector_of(mesh->mVertices[face->mIndices[0]]),
           across = vec3_cross(vec3_sub(vector_of(mesh->mVertices[face->mIndices[1]]), a),
                               vec3_sub(vector_of(mesh->mVertices[face->mIndices[2]]), a)),
           unit = vec3_unit(across, VEC3_UP);
      *normal = (struct aiVector3D){(float)unit.x, (float)unit.y, (float)unit.z};
    }
  }
}

static void send_geometry(const Import *import, const struct aiMesh *mesh, unsigned uv_set) {
  const struct aiVector3D *uvs =
      mesh->mTextureCoords[uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? uv_set : 0];
  MeshVertex *vertices = NEW(MeshVertex, mesh->mNumVertices);
  mend_normals(mesh);
  for (unsigned i = 0; i < mesh->mNumVertices; i++) {
    struct aiVector3D at = mesh->mVertices[i], normal = mesh->mNormals[i],
                      uv = uvs && isfinite(uvs[i].x + uvs[i].y) ? uvs[i] : (struct aiVector3D){0};
    vertices[i] = (MeshVertex){{at.x, at.y, at.z}, uv.x, {normal.x, normal.y, normal.z}, 1 - uv.y};
  }
  send(import, RECORD_VERTICES, 0, vertices, mesh->mNumVertices * sizeof *vertices);
  free(vertices);

  uint32_t *indices = NEW(uint32_t, 3 * (size_t)mesh->mNumFaces);
  size_t count = 0;
  for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++)
    for (int corner = 0; face->mNumIndices == 3 && corner < 3; corner++)
      indices[count++] = face->mIndices[corner];
  send(import, RECORD_INDICES, 0, indices, count * sizeof *indices);
  free(indices);
}

static void send_part(Import *import, const struct aiMesh *mesh) {
  if (!(mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) || !mesh->mNormals ||
      mesh->mMaterialIndex >= import->scene->mNumMaterials)
    return;
  const struct aiMaterial *material = import->scene->mMaterials[mesh->mMaterialIndex];
  MapUse maps[MAP_KINDS];
  for (MapKind kind = 0; kind < MAP_KINDS; kind++) maps[kind] = map_of(import, material, kind);
  PartRecord part = part_of(import, material, maps);
  for (MapKind kind = 0; kind < MAP_KINDS; kind++)
    part.images[kind] = maps[kind].name.length ? send_map(import, kind, maps[kind].name,
                                                          kind == MAP_COLOR && part.is_opaque)
                                               : -1;
  /* A vertex has one uv, so every map follows the color's. */
  send_geometry(import, mesh, maps[MAP_COLOR].uv_set);
  send(import, RECORD_PART, 0, &part, sizeof part);
}

/* Counts a mesh again for each node that shows it, and stops once past `most`. */
static size_t count_triangles(const struct aiScene *scene, const struct aiNode *node, size_t most) {
  size_t count = 0;
  for (unsigned i = 0; i < node->mNumMeshes && count <= most; i++) {
    const struct aiMesh *mesh = scene->mMeshes[node->mMeshes[i]];
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++)
      count += face->mNumIndices > 2 ? face->mNumIndices - 2 : 0;
  }
  for (unsigned i = 0; i < node->mNumChildren && count <= most; i++)
    count += count_triangles(scene, node->mChildren[i], most - count);
  return count;
}

static bool refuse_failure(const Import *import) {
  const char *why = aiGetErrorString();
  if (strstr(why, "bad_alloc"))
    return refuse(import, text_format(OUT_OF_MEMORY " for the mesh, or reading it is far over %s",
                                      limit_describe(import->limits, LIMIT_ASSET_MEMORY).text));
  return refuse(import, text_format("the mesh is damaged: %s", why));
}

static bool read_scene(Import *import) {
  struct aiPropertyStore *settings = aiCreatePropertyStore();
  aiSetImportPropertyFloat(settings, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, 50);
  import->files = (struct aiFileIO){open_file, assimp_file_close, (aiUserData)import};
  import->scene = aiImportFileExWithProperties(import->path, aiProcess_ValidateDataStructure,
                                               &import->files, settings);
  if (import->missing && (!import->scene || text_ends_with(import->missing, ".mtl"))) {
    send(import, RECORD_MISSING, 0, import->missing, strlen(import->missing));
    return false;
  }
  return import->scene || refuse_failure(import);
}

static bool flatten_scene(Import *import) {
  size_t most = import->limits->most[LIMIT_TRIANGLES],
         count = count_triangles(import->scene, import->scene->mRootNode, most);
  if (count > most)
    return refuse(import, text_format("the mesh is over %s",
                                      limit_describe(import->limits, LIMIT_TRIANGLES).text));
  if (count == 0) return refuse(import, memory_string(NO_FACES_MESSAGE));
  isolator_extend((int)(count / TRIANGLES_PER_SECOND));
  import->scene = aiApplyPostProcessing(
      import->scene, aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_TransformUVCoords |
                         aiProcess_PreTransformVertices | aiProcess_GenSmoothNormals |
                         aiProcess_JoinIdenticalVertices);
  return import->scene ||
         refuse(import,
                memory_string("the mesh is damaged, or too large for the machine's memory"));
}

void mesh_stream_write(const void *request, FILE *stream) {
  const MeshRequest *asked = request;
  Import import = {asked->path, &asked->limits, stream,
                   .is_obj = text_ends_with(asked->path, ".obj")};
  if (!read_scene(&import) || !flatten_scene(&import)) return;
  import.sent = memory_new(import.scene->mNumTextures, sizeof *import.sent);
  for (unsigned i = 0; i < import.scene->mNumMeshes; i++)
    send_part(&import, import.scene->mMeshes[i]);
  send(&import, RECORD_END, 0, NULL, 0);
}
